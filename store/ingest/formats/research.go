package formats

import (
	"cmp"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

var research = format{
	Guide: Guide{"generic", "Research CSV",
		"Any table with a time column and a glucose column, such as id, time, gl. Columns named bolus or insulin, and carbs, are read too."},
	table: openResearch,
}

// The names that data sets give their columns, the surest first.
var (
	researchTimes = []string{
		"timestamp", "datetime", "eventdatetime", "displaytime", "datestring", "time", "timestamp*", "datetime*", "dateandtime",
		"*timestamp", "*datetime", "*dttm", "localtime", "devicetime", "systemtime", "time*utc", "timelocal", "ts", "date", "zeit", "zeitstempel",
	}
	researchGlucose = []string{
		"gl", "glc", "cgm", "sgv", "sensorglucose*", "glucose", "glucosem*l", "glucosevalue*", "glucoselevel*", "glucosereading*",
		"cgmm*l", "cgmvalue*", "cgmglucose*", "glm*l", "glcm*l", "sg", "egv", "gluc", "bg", "bgm*l", "bloodglucose*", "*glucose", "gluko[sz]e*", "valuem*l", "mgdl", "mmoll",
	}
	researchSubjects = []string{
		"subjectid", "subject", "patientid", "patient", "participantid", "participant", "personid", "person", "ptid", "pid", "usubjid", "subjid", "userid", "id",
	}
	researchNames = []string{"patientname", "subjectname", "participantname", "fullname", "firstname", "name", "username", "user", "child"}
)

type researchTable struct {
	*draft
	width, subject, name, surname, device, glucose, bolus, bolusType, carbs int

	unit record.Unit
	// caveats are warnings, each due once its column is seen to hold an amount.
	caveats []caveat
	// Each lasts until the next, as some files give them on the first row only.
	whose, called string
}

type caveat struct {
	column  int
	warning string
}

func openResearch(d *draft, h heading) *section {
	t := &researchTable{
		draft:     d,
		width:     h.Cells,
		subject:   h.Find(researchSubjects...),
		name:      h.Find(researchNames...),
		surname:   h.Find("lastname", "surname"),
		device:    h.Find("sensorid", "deviceid", "device", "serialnumber", "sensor"),
		glucose:   h.Find(researchGlucose...),
		bolus:     h.Find("totalbolusinsulindelivered", "bolusvolumedelivered*", "bolus", "bolusu", "bolusunits"),
		bolusType: h.Find("bolustype"),
		carbs:     h.Find("carbsize", "carbs", "carbsg", "carbsgrams", "carbinput", "carbohydrates", "carbohydratesg*"),
	}
	t.unit = h.unit(t.glucose)
	when := h.Find(researchTimes...)
	if when == table.Absent || t.glucose == table.Absent {
		return nil
	}
	t.findInsulin(h)
	s := &section{when: inColumn(when), read: t.read}
	if date := h.Find("date", "day", "datum"); date != table.Absent && date != when {
		s.when = func(row table.Row) (string, string, bool) {
			if whole, err := clock.Parse(row.Cell(when)); err == nil && !whole.DateOnly {
				return row.Cell(when), "", false
			}
			return row.Cell(date), row.Cell(when), true
		}
	}
	if h.Has("basal*") {
		s.end = func() {
			d.warn("The basal column was not read, because such tables do not say whether it is a rate or an amount.")
		}
	}
	return s
}

// findInsulin falls back on a column called only "insulin", and lets no other be passed over in silence.
func (t *researchTable) findInsulin(h heading) {
	if t.bolus == table.Absent {
		t.bolus = h.Find("insulin", "insulinu", "insuliniu", "insulinunits", "insulindose*", "insulinamount*")
		t.caveats = append(t.caveats, caveat{t.bolus,
			"The column " + quote(h.Cell(t.bolus)) + " does not say which insulin it holds. Its doses count as boluses: correct any that were long-acting or basal."})
	}
	for column, name := range h.Row {
		if column != t.bolus && mentions(name, "insulin", "bolus") && !h.Is(column, "basal*") {
			t.caveats = append(t.caveats, caveat{column, "The column " + quote(name) + " was not read. Islet takes insulin from one column, named bolus or insulin."})
		}
	}
}

func (t *researchTable) isWanted(row table.Row) bool {
	if id := row.Cell(t.subject); id != "" && id != t.whose {
		t.whose, t.called = id, ""
	}
	t.called = cmp.Or(joinFilled(" ", row.Cell(t.name), row.Cell(t.surname)), t.called)
	byID, byName := t.whose != "" && t.about(&t.ids, t.whose), t.called != "" && t.about(&t.names, t.called)
	return byID || byName || t.whose == "" && t.called == ""
}

func (t *researchTable) read(at clock.Stamp, row table.Row) {
	if !t.isWanted(row) {
		return
	}
	if row.Width() > t.width {
		t.reject("it has more cells than the header, as when a decimal comma is not quoted")
		return
	}
	for _, c := range t.caveats {
		if units, _ := cell.Number(row.Cell(c.column)); units > 0 {
			t.warn(c.warning)
		}
	}
	bolus, carbs := t.amount(row.Cell(t.bolus)), t.amount(row.Cell(t.carbs))
	t.dose(at, record.Event{Kind: record.Bolus, Amount: bolus, Automatic: mentions(row.Cell(t.bolusType), "auto")})
	t.dose(at, record.Event{Kind: record.Meal, Amount: carbs})
	if value := row.Cell(t.glucose); !cell.Blank(value) || !bolus.Known && !carbs.Known {
		t.reading(at, value, glucose{device: row.Cell(t.device), unit: t.unit})
	}
}

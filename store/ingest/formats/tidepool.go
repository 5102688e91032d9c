package formats

import (
	"cmp"
	"encoding/json"
	"math"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

var tidepool = format{
	Guide: Guide{"tidepool", "Tidepool",
		"Sign in at app.tidepool.org, choose Export Data, pick the dates and either JSON or Excel. JSON also carries pump settings."},
	json:  openTidepoolJSON,
	table: openTidepoolSheet,
}

// tidepoolDatum is a record of any type, from JSON or from a sheet.
type tidepoolDatum struct {
	Type, SubType, Time, DeviceTime, DeviceID loose
	Value, Units                              loose
	Normal, Extended, Duration                loose
	DeliveryType, Rate                        loose
	CarbInput, Name                           loose
	PrimeTarget, OverrideType                 loose
	Annotations                               loose
	// Bolus is an id, or in a raw upload the bolus itself.
	Bolus loose

	Nutrition   struct{ Carbohydrate struct{ Net loose } }
	Dose        struct{ Total loose }
	Formulation struct{ Simple struct{ ActingType loose } }

	tidepoolSettings
	// inMinutes marks the durations of a web export's sheets. Others are in milliseconds.
	inMinutes bool
}

// The types that explain glucose. The others are about devices and uploads.
var tidepoolTypes = []string{"cbg", "smbg", "bolus", "basal", "wizard", "food", "insulin", "physicalActivity", "deviceEvent", "pumpSettings"}

func openTidepoolJSON(d *draft, fields map[string]json.RawMessage) *collection {
	var kind loose
	if json.Unmarshal(fields["type"], &kind) != nil ||
		!kind.is(tidepoolTypes...) && !kind.is("upload") && fields["uploadid"] == nil {
		return nil
	}
	return &collection{read: func(decode func(any) bool) {
		var datum tidepoolDatum
		switch {
		case !decode(&datum):
		case datum.Type == "":
			d.reject("it has no type")
		case datum.Type.is(tidepoolTypes...):
			if at, ok := d.stamp(string(cmp.Or(datum.Time, datum.DeviceTime))); ok {
				datum.addTo(d, at)
			}
		}
	}}
}

func openTidepoolSheet(d *draft, h heading) *section {
	when, kind := h.Find("zulutime", "time"), h.Find("tidepooldatatype", "type")
	if when == table.Absent || kind == table.Absent || h.Find("zulutime", "uploadid", "jsonrowindex") == table.Absent {
		return nil
	}
	var datum tidepoolDatum
	columns := map[*loose]int{
		&datum.Type: kind, &datum.SubType: h.Find("subtype"), &datum.DeviceID: h.Find("deviceid"),
		&datum.Value: h.Find("value"), &datum.Units: h.Find("units"),
		&datum.Normal: h.Find("normal"), &datum.Extended: h.Find("extended"), &datum.Duration: h.Find("duration", "durationmin*"),
		&datum.DeliveryType: h.Find("deliverytype"), &datum.Rate: h.Find("rate"),
		&datum.CarbInput: h.Find("carbinput"), &datum.Name: h.Find("name"),
		&datum.PrimeTarget: h.Find("primetarget"), &datum.Annotations: h.Find("annotations"),
		&datum.Nutrition.Carbohydrate.Net: h.Find("*carbohydratenet", "*netcarb*", "carb*net"), &datum.Dose.Total: h.Find("dosetotal"),
	}
	nutrition, inMinutes := h.Find("nutrition"), h.Has("durationmin*")
	return &section{
		when:  inColumn(when),
		aside: func(row table.Row) bool { return !loose(row.Cell(kind)).is(tidepoolTypes...) },
		read: func(at clock.Stamp, row table.Row) {
			datum = tidepoolDatum{inMinutes: inMinutes}
			for field, column := range columns {
				*field = loose(row.Cell(column))
			}
			// The older workbooks write nested fields as Python does.
			if text := row.Cell(nutrition); text != "" && json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &datum.Nutrition) != nil {
				d.reject("its nutrition cannot be read")
			}
			at.Zoned = true
			datum.addTo(d, at)
		},
	}
}

func (t *tidepoolDatum) addTo(d *draft, at clock.Stamp) {
	switch {
	case t.Type.is("cbg"):
		text, unit := t.glucose()
		d.reading(at, text, glucose{device: string(t.DeviceID), unit: unit})
	case t.Type.is("smbg") && !t.SubType.is("scanned"), t.SubType.is("calibration"):
		text, unit := t.glucose()
		d.fingerstick(at, text, unit)
	case t.Type.is("bolus"):
		t.addBolus(d, at)
	case t.Type.is("basal"):
		t.addBasal(d, at)
	case t.Type.is("wizard"):
		d.dose(at, record.Event{Kind: record.Meal, Amount: d.amount(string(t.CarbInput))})
		if bolus := (tidepoolDatum{}); json.Unmarshal([]byte(t.Bolus), &bolus) == nil {
			bolus.addBolus(d, at)
		}
	case t.Type.is("food"):
		d.dose(at, record.Event{Kind: record.Meal, Amount: d.amount(string(t.Nutrition.Carbohydrate.Net)), Text: string(t.Name)})
	case t.Type.is("insulin"):
		d.dose(at, record.Event{Kind: d.insulinKind(string(t.Formulation.Simple.ActingType)), Amount: d.amount(string(t.Dose.Total))})
	case t.Type.is("physicalActivity"):
		d.event(at, record.Event{Kind: record.Exercise, Duration: t.duration(d), Text: string(t.Name)})
	case t.Type.is("pumpSettings"):
		d.profile(t.profile(d.instant(at)))
	case t.SubType.is("reservoirChange"), t.PrimeTarget.is("cannula"):
		d.event(at, record.Event{Kind: record.SiteChange})
	case t.SubType.is("pumpSettingsOverride"):
		d.event(at, record.Event{Kind: record.Override, Duration: t.duration(d), Text: string(t.OverrideType)})
	}
}

// glucose gives back the whole mg/dL of a device whose values Tidepool stored as mmol/L.
func (t *tidepoolDatum) glucose() (text string, unit record.Unit) {
	const tidepoolFactor = 18.01559
	value, unit := t.Value.number().Value, cell.Unit(string(t.Units))
	mgdl, tenths := value*tidepoolFactor, value*10
	if unit == record.Mmol && value < unitDivide && math.Abs(mgdl-math.Round(mgdl)) < 0.002 && math.Abs(tenths-math.Round(tenths)) > 1e-6 {
		return record.Fixed(mgdl, 0), record.Mgdl
	}
	return string(t.Value), unit
}

func (t *tidepoolDatum) duration(d *draft) time.Duration {
	var quantity struct{ Value, Units loose }
	switch {
	case strings.HasPrefix(string(t.Duration), "{") && json.Unmarshal([]byte(strings.ReplaceAll(string(t.Duration), "'", `"`)), &quantity) == nil:
		units := map[loose]time.Duration{"hours": time.Hour, "minutes": time.Minute, "seconds": time.Second}
		return d.span(string(quantity.Value), units[quantity.Units])
	case t.inMinutes:
		return d.span(string(t.Duration), time.Minute)
	default:
		return d.span(string(t.Duration), time.Millisecond)
	}
}

func (t *tidepoolDatum) addBolus(d *draft, at clock.Stamp) {
	d.dose(at, record.Event{Kind: record.Bolus, Amount: d.amount(string(t.Normal)), Automatic: t.SubType.is("automated")})
	d.dose(at, record.Event{Kind: record.Bolus, Amount: d.amount(string(t.Extended)), Duration: t.duration(d)})
}

func (t *tidepoolDatum) addBasal(d *draft, at clock.Stamp) {
	e := record.Event{Kind: record.Basal, Amount: d.amount(string(t.Rate)), Duration: t.duration(d), Automatic: t.DeliveryType.is("automated")}
	switch {
	case e.Duration == 0:
	case t.DeliveryType.is("suspend") && mentions(string(t.Annotations), "flat-rate", "unknown-duration"):
		d.reject("Tidepool only guessed how long delivery was stopped")
	case t.DeliveryType.is("suspend"):
		d.event(at, record.Event{Kind: record.Suspend, Duration: e.Duration})
	case e.Amount.Known:
		d.event(at, e)
	default:
		d.reject("the basal has no rate")
	}
}

// tidepoolSettings has one schedule of each kind, or one for each named programme.
type tidepoolSettings struct {
	ActiveSchedule                                              string
	CarbRatio, InsulinSensitivity, BGTarget                     loose // lists here, but single values in a wizard
	BasalSchedules, CarbRatios, InsulinSensitivities, BGTargets map[string][]tidepoolSetting
}

type tidepoolSetting struct{ Start, Rate, Amount, Target, Range, Low, High loose }

func (t *tidepoolDatum) profile(from time.Time) record.Profile {
	schedule := func(only loose, named map[string][]tidepoolSetting, value func(tidepoolSetting) float64) (s record.Schedule) {
		var settings []tidepoolSetting
		if json.Unmarshal([]byte(only), &settings) != nil {
			settings = named[t.ActiveSchedule]
		}
		for _, setting := range settings {
			start := cell.Duration(setting.Start.number().Value, time.Millisecond)
			s = append(s, record.Setting{Minute: int(start.Minutes()), Value: value(setting)})
		}
		return moved(s, 1, 0)
	}
	amount := func(s tidepoolSetting) float64 { return cmp.Or(s.Rate, s.Amount).number().Value }
	low := func(s tidepoolSetting) float64 {
		return cmp.Or(s.Low, s.Target).number().Value - s.Range.number().Value
	}
	high := func(s tidepoolSetting) float64 {
		return cmp.Or(s.High, s.Target).number().Value + s.Range.number().Value
	}
	return inMgdl(record.Profile{
		From:        from,
		Basal:       schedule("", t.BasalSchedules, amount),
		CarbRatio:   schedule(t.CarbRatio, t.CarbRatios, amount),
		Sensitivity: schedule(t.InsulinSensitivity, t.InsulinSensitivities, amount),
		TargetLow:   schedule(t.BGTarget, t.BGTargets, low),
		TargetHigh:  schedule(t.BGTarget, t.BGTargets, high),
	}, cmp.Or(cell.Unit(string(t.Units)), record.Mmol))
}

package formats

import (
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

var libreView = format{
	Guide: Guide{"libreview", "FreeStyle LibreView",
		"Sign in at libreview.com, open Glucose History and choose Download Glucose Data."},
	table: openLibreView,
}

const servingsWarning = "Some meals are in servings or exchanges, and the file does not say how many grams one is. They are kept without an amount."

type libreViewTable struct {
	*draft
	serial, kind, historic, scan, strip, notes int
	rapidFlag, rapid, longFlag, long           int
	foodFlag, grams, servings, gramsPerServing int
	// The parts of a dose from the reader's calculator.
	meal, correction, change int

	unit record.Unit
}

func openLibreView(d *draft, h heading) *section {
	english := h.Has("historicglucose*", "recordtype")
	// The layouts differ only in how many columns lie between food and
	// long-acting insulin, so translated ones are counted from both sides.
	var historic, strip int
	if units := h.unitColumns(); len(units) >= 2 && units[0] >= 2 && units[1] == units[0]+1 && h.Width()-units[0] > 10 {
		historic, strip = units[0], units[0]+10
		if len(units) >= 4 && units[3] == units[2]+1 { // Strip glucose, then ketones.
			strip = units[2]
		}
	} else if !english {
		return nil
	}
	if !english && (strip-historic < 9 || strip-historic > 11 || h.Has("date", "time")) {
		return nil
	}
	left, right := h.Locator(english, historic), h.Locator(english, strip)
	when := left(-2, "*timestamp", "time")
	t := &libreViewTable{
		draft:      d,
		serial:     left(-3, "serialnumber"),
		kind:       left(-1, "recordtype"),
		historic:   left(0, "historicglucose*"),
		scan:       left(1, "scanglucose*"),
		rapidFlag:  left(2, "nonnumericrapid*"),
		rapid:      left(3, "rapidactinginsulin*"),
		foodFlag:   left(4, "nonnumericfood"),
		grams:      left(5, "carbohydratesg*", "carbohydrates"),
		servings:   left(6, "carbohydratesservings"),
		longFlag:   right(-3, "nonnumericlong*"),
		long:       right(-2, "longactinginsulin*"),
		notes:      right(-1, "notes"),
		strip:      right(0, "stripglucose*"),
		meal:       right(2, "mealinsulin*"),
		correction: right(3, "correctioninsulin*"),
		change:     right(4, "userchangeinsulin*"),

		gramsPerServing: h.Find("gramsofcarbsperserving"),
	}
	t.unit = h.unit(t.historic)
	if t.servings == t.longFlag { // The desktop software has no servings, and numbers its rows.
		t.servings, t.serial = table.Absent, table.Absent
	}
	if when == table.Absent {
		return nil
	}
	return &section{when: inColumn(when), read: t.read}
}

// read goes by which cells are filled, since the record types changed between
// layouts. A scan repeats the sensor between two historic readings, and is left out.
func (t *libreViewTable) read(at clock.Stamp, row table.Row) {
	if value := row.Cell(t.historic); value != "" || row.Cell(t.kind) == "0" && row.Cell(t.scan) == "" {
		t.reading(at, value, glucose{device: row.Cell(t.serial), unit: t.unit})
	}
	t.fingerstick(at, row.Cell(t.strip), t.unit)

	rapid := t.amount(row.Cell(t.rapid))
	if !rapid.Known {
		rapid = sum(t.amount(row.Cell(t.meal)), t.amount(row.Cell(t.correction)), t.amount(row.Cell(t.change)))
	}
	t.logged(at, record.Event{Kind: record.Bolus, Amount: rapid}, row.Cell(t.rapidFlag))
	t.logged(at, record.Event{Kind: record.LongActing, Amount: t.amount(row.Cell(t.long))}, row.Cell(t.longFlag))

	meal := record.Event{Kind: record.Meal, Amount: t.amount(row.Cell(t.grams)), Text: row.Cell(t.notes)}
	flag := row.Cell(t.foodFlag)
	if servings := t.amount(row.Cell(t.servings)); !meal.Amount.Known && servings.Value > 0 {
		meal.Amount = t.amount(row.Cell(t.gramsPerServing))
		meal.Amount.Value *= servings.Value
		if !meal.Amount.Known {
			t.warn(servingsWarning)
			flag, meal.Text = "1", joinFilled(": ", meal.Text, record.Trimmed(servings.Value, 1)+" servings")
		}
	}
	const food = "5"
	if row.Cell(t.kind) == food && t.serial != table.Absent {
		flag = "1"
	}
	if !t.logged(at, meal, flag) {
		t.note(at, row.Cell(t.notes))
	}
}

// logged adds a dose or meal that has an amount, or is flagged as having had none.
func (t *libreViewTable) logged(at clock.Stamp, e record.Event, flag string) bool {
	happened := e.Amount.Value != 0 || !e.Amount.Known && flag != "" && flag != "0"
	if happened {
		t.event(at, e)
	}
	return happened
}

// sum is known if any of its parts is.
func sum(parts ...record.Amount) (total record.Amount) {
	for _, part := range parts {
		total = record.Amount{Value: total.Value + part.Value, Known: total.Known || part.Known}
	}
	return total
}

package formats

import (
	"regexp"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

var mySugr = format{
	Guide: Guide{"mysugr", "mySugr", "In the app, open Reports, choose CSV as the file format, and export."},
	table: openMySugr,
}

// The carbs column ends in the grams that one of its units holds: "(Grams, Factor 1)".
var mySugrFactor = regexp.MustCompile(`(\d+(?:[.,]\d+)?)\)$`)

func openMySugr(d *draft, h heading) *section {
	english := h.Has("date", "time", "basalinjectionunits", "blood*measurement*")
	origin := h.Find("*hba1c*") - 21
	if origin < 0 && h.Width() > 21 {
		origin = h.Find("tags") - 2
	}
	column := h.Locator(english, origin)
	var (
		meter, basal         = column(3, "blood*measurement*"), column(5, "basalinjectionunits")
		pen, pump            = column(4, "*unitspen"), column(6, "*unitspump")
		forMeal, correction  = column(7, "insulinmeal"), column(8, "insulincorrection")
		percent, tempMinutes = column(9, "temporarybasalpercent*"), column(10, "temporarybasalduration*")
		carbs, food          = column(11, "mealcarbohydrates*"), column(12, "mealdescription*")
		minutes, activity    = column(13, "activityduration*"), column(15, "activitydescription")
		note                 = column(17, "note")
	)
	unit, factor := h.unit(meter), 1.0
	if !english && (origin < 0 || unit == "") {
		return nil
	}
	if match := mySugrFactor.FindStringSubmatch(h.Cell(carbs)); match != nil {
		factor, _ = cell.Number(match[1])
	}
	return &section{when: inColumns(column(0, "date"), column(1, "time")), read: func(at clock.Stamp, row table.Row) {
		amount := func(column int) record.Amount { return d.amount(row.Cell(column)) }
		d.fingerstick(at, row.Cell(meter), unit)
		d.note(at, row.Cell(note))
		d.dose(at, record.Event{Kind: record.LongActing, Amount: amount(basal)})

		// One dose may be given twice: by what it was for, and by how it was taken.
		bolus := sum(amount(forMeal), amount(correction))
		if taken := sum(amount(pen), amount(pump)); taken.Value > bolus.Value {
			bolus = taken
		}
		d.dose(at, record.Event{Kind: record.Bolus, Amount: bolus})

		meal := record.Event{Kind: record.Meal, Amount: amount(carbs), Text: row.Cell(food)}
		if meal.Amount.Value *= factor; meal.Amount.Value != 0 || meal.Text != "" {
			d.event(at, meal)
		}
		if duration := d.span(row.Cell(tempMinutes), time.Minute); duration != 0 && amount(percent).Known {
			d.event(at, record.Event{Kind: record.BasalPercent, Amount: amount(percent), Duration: duration})
		}
		if duration := d.span(row.Cell(minutes), time.Minute); duration != 0 || row.Cell(activity) != "" {
			d.event(at, record.Event{Kind: record.Exercise, Duration: duration, Text: row.Cell(activity)})
		}
	}}
}

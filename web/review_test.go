package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestTodayOpensWithTheAccountThatAQuestionGets(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.upload(export())
	const told = "A high reached 264 mg/dL at 19:30, and the reason was very likely a bolus that came after the meal."
	s.get("/").has("So far today", told).contains(`aria-label="steady"`)
	s.ask("How did today go?").has(told)
	s.get("/?day=2026-03-13").has("Do you remember what happened at").lacks("So far today")
}

func TestWhatMattersMostAndTheWeek(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mmol/L")
	data := s.onlyPerson()
	storetest.Import(t, data, simulate.Noise{Seed: 1, First: record.DateOf(now) - 40, Days: 40, Memory: 0.6}.Batch())
	s.analyze()

	top := must(data.Survey(t.Context())).Priorities[0].Headline.Print(record.Mmol)
	s.get("/").has("What matters most", top).lacks(`class="arrow"`)
	findings := s.get("/findings").has("From 14 February to 13 March 2026", top, "Going well").lacks("mg/dL").lacks("NaN")
	s.get(findings.address(`/timeline/episodes/\d+`)).is(http.StatusOK)
	s.get("/findings?from=2026-03-01&to=2026-03-07").has("From 1 to 7 March 2026", "Going well")
	s.get("/findings?from=2020-03-01&to=2020-03-07").has("There are no readings in these days")
	s.get("/findings?from=2026-03-07&to=2026-03-01").is(http.StatusBadRequest)
	s.get("/findings?from=2001-01-01").is(http.StatusBadRequest)
	s.ask("What matters most?").has(top, "There is good news too").contains(`href="/findings?from=2026-02-14&amp;to=2026-03-13"`)
	s.ask("What should I bring to my next visit?").contains(`href="/reports/brief"`)

	s.get("/week").has("2 to 8 March 2026", "your usual", "Time out of range, by cause", "The best day was").lacks("mg/dL")
	s.get("/week?of=2026-03-11").has("9 to 15 March 2026, so far")
	s.get("/week?of=2020-01-01").has("There are no readings in this week")
}

func TestAFindingIsDismissedWhereItIsShown(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	weekends := []simulate.Effect{{Kind: casefile.WeekdayWeekend, Size: 60}}
	storetest.Import(t, s.onlyPerson(), simulate.Noise{Seed: 1, First: record.DateOf(now) - 60, Days: 60, Memory: 0.6, Effects: weekends}.Batch())
	s.analyze()
	const headline = "Glucose ran higher at weekends"
	s.post(s.get("/").has(headline).address(`/findings/\d+/dismiss\?from=today`)).has("The finding is dismissed", "Time in range").lacks(headline)
	s.post(s.get("/findings").has("You set it aside").address(`/findings/\d+/restore`)).has("The finding is restored").contains("/dismiss")
}

// pumped is nine weeks that end at 05:00, of which five early days were in manual mode, with a low on each.
// Every day but the tenth from the end has a late supper and a high.
func pumped() (batch record.Batch) {
	var readings []record.Reading
	last := record.DateOf(now) - 3
	for day := last - 62; day <= last; day++ {
		at := func(hour int) time.Time { return day.Time().Add(time.Duration(hour) * time.Hour) }
		manual, supper, mode := day > last-50 && day <= last-45, day != last-10, record.AutoMode
		if manual {
			mode = record.ManualMode
		}
		batch.Events = append(batch.Events, record.Event{Kind: mode, At: at(0), Duration: 24 * time.Hour})
		batch.Events = append(batch.Events, record.Event{Kind: record.Suspend, At: at(1), Automatic: true}, record.Event{Kind: record.Resume, At: at(2)})
		for t := at(0); t.Before(at(24)) && (day < last || t.Before(at(5))); t = t.Add(5 * time.Minute) {
			value := record.Glucose(120)
			if t.Hour() == 3 && manual {
				value = 60
			} else if t.Hour() == 21 && supper {
				value = 220
			}
			readings = append(readings, record.Reading{At: t, Value: value})
		}
		if day < last {
			batch.Events = append(batch.Events, record.Event{Kind: record.Meal, At: at(12), Amount: record.AmountOf(40)})
		}
		if day < last && supper {
			batch.Events = append(batch.Events, record.Event{Kind: record.Meal, At: at(20), Amount: record.AmountOf(60)})
		}
	}
	batch.Traces = []record.Trace{{Source: "pump", Readings: readings}}
	return batch
}

func TestAPumpsExportIsSummedUp(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	data := s.onlyPerson()
	storetest.Import(t, data, pumped())
	s.analyze()

	s.get("/").has("The night, 21:00 to 06:00").lacks("The sensor covered only")
	const manual = "The pump was in manual mode for 5 whole days, and 5 of your 5 lows began on them."
	s.get("/findings").has(manual)
	stored := must(data.Survey(t.Context())).Priorities
	got := stored[len(stored)-1].Headline.Print(record.Mgdl)
	if !strings.HasPrefix(got, manual) || !strings.Contains(got, "further back") {
		t.Errorf("the analysis ends with %q", got)
	}
	s.get("/timeline?date=2026-03-10").has("3 entries from the pump's own routine")
	s.ask("What was my best day?").has("Logged carbs came to 40 g that day, against 100 g on the other days.", "cannot show that it was the reason")
}

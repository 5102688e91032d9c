package store

import (
	"context"
	"time"

	"github.com/islet/islet/store/internal/packed"
	"github.com/islet/islet/store/record"
)

// days is where the person's readings, deliveries and forecasts are.
func (s *Scope) days() packed.Record { return packed.Record{DB: s.db, PersonID: s.person.ID} }

// readingsByDay packs traces.
func readingsByDay(traces []record.Trace) map[packed.Key][]packed.Reading {
	days := map[packed.Key][]packed.Reading{}
	for _, trace := range traces {
		key := packed.Key{Series: packed.GlucoseSeries, Source: plainText(trace.Source)}
		var run []packed.Reading
		endRun := func() {
			if len(run) > 0 {
				days[key], run = append(days[key], run...), run[:0]
			}
		}
		for _, r := range trace.Readings {
			date, item := packed.ReadingOf(r)
			if date != key.Date {
				endRun()
			}
			key.Date, run = date, append(run, item)
		}
		endRun()
	}
	return days
}

func forecastsByDay(forecasts []record.Forecast) map[packed.Key][]packed.Forecast {
	days := map[packed.Key][]packed.Forecast{}
	for _, f := range forecasts {
		key, item := packed.ForecastOf(f)
		days[key] = append(days[key], item)
	}
	return days
}

// counting gives what packed.Table.Add tells of each day.
func counting(counts *record.Counts, changed *span) func(int, []time.Time) {
	return func(offered int, added []time.Time) {
		*counts = counts.Plus(record.Counts{Added: len(added), Present: offered - len(added)})
		changed.addEnds(added)
	}
}

// withdrawDays takes an import off a table's items in a window, and tells lose the times, in order, of what went from each day.
func withdrawDays[T packed.Item[T]](ctx context.Context, s *Scope, table packed.Table[T], importID int64, w record.Window, lose func([]time.Time)) error {
	return table.ChangeGiven(ctx, s.days(), []int64{importID}, w, func(day *packed.Day[T]) error {
		gone, _ := day.Withdraw(importID, day.Within(w))
		if len(gone) > 0 {
			lose(day.Times(gone))
		}
		return nil
	})
}

// daysFrom gives an import's part of each day of a table.
func daysFrom[T packed.Item[T]](ctx context.Context, s *Scope, table packed.Table[T], importID int64) (days []packed.Day[T], err error) {
	err = table.Inspect(ctx, s.days(), []int64{importID}, packed.Ever, func(day *packed.Day[T]) error {
		days = append(days, packed.Day[T]{Key: day.Key, Items: day.From(importID)})
		return nil
	})
	return days, err
}

// countOwn counts the items of a table that only one import gave.
func countOwn[T packed.Item[T]](ctx context.Context, s *Scope, table packed.Table[T], importID int64) (count int, err error) {
	err = table.Inspect(ctx, s.days(), []int64{importID}, packed.Ever, func(day *packed.Day[T]) error {
		count += day.CountOwn(importID)
		return nil
	})
	return count, err
}

package builtin

import (
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/question"
)

func (in *investigator) period() belt.Period { return belt.PeriodOf(in.calendar(), in.query.Period) }

// when is the question's moment as tools take it, or empty.
func (in *investigator) when() string {
	if in.query.At.IsZero() {
		return ""
	}
	return belt.MomentOf(in.calendar(), in.query.At)
}

func (in *investigator) thresholds() belt.Thresholds {
	return belt.Thresholds{Above: float64(in.query.Limits.Above), Below: float64(in.query.Limits.Below)}
}

func (in *investigator) episodes() belt.EpisodesArgs {
	args := belt.EpisodesArgs{Period: in.period(), Kind: in.query.Side, After: in.query.Kind, Beyond: float64(max(in.query.Limits.Above, in.query.Limits.Below))}
	if in.query.Level2 {
		args.Level = 2
	}
	return args
}

func (in *investigator) findEpisode() driver.Call {
	args := belt.FindArgs{EpisodesArgs: in.episodes(), Pick: in.query.Pick, Reached: float64(in.query.Near)}
	if in.when() != "" {
		args = belt.FindArgs{EpisodesArgs: belt.EpisodesArgs{Kind: in.query.Side}, When: in.when()}
	}
	return driver.NewCall(belt.FindEpisode, args)
}

// calls answers every question that takes one look at the record.
func (in *investigator) calls() []driver.Call {
	q, period := in.query, in.period()
	one := func(tool string, args any) []driver.Call { return []driver.Call{driver.NewCall(tool, args)} }
	switch q.Intent {
	case question.Figure, question.Compare, question.Series:
		var calls []driver.Call
		for _, m := range q.Measures {
			calls = append(calls, in.measure(m))
		}
		return calls
	case question.Changes:
		return one(belt.ComparePeriods, in.comparison(""))
	case question.Episodes:
		return one(belt.ListEpisodes, in.episodes())
	case question.OneEpisode:
		return []driver.Call{in.findEpisode()}
	case question.Reading:
		return one(belt.GlucoseAt, belt.MomentArgs{When: in.when()})
	case question.Log:
		entries := one(belt.LogEntries, belt.EntriesArgs{Period: period, Kind: q.Kind, Pick: q.Pick})
		if q.Pick == "" && len(q.Measures) > 0 {
			return append([]driver.Call{in.measure(q.Measures[0])}, entries...)
		}
		return entries
	case question.Settings:
		if !in.run.Holdings.Profiles {
			return nil
		}
		return one(belt.BasalAndSettings, belt.SettingsArgs{When: in.when(), Setting: q.Setting})
	case question.OnBoard:
		return one(belt.OnBoard, belt.OnBoardArgs{When: in.when()})
	case question.Meals:
		return one(belt.MealResponse, belt.MealArgs{Period: period, Words: q.Words})
	case question.Corrections:
		return one(belt.CorrectionOutcome, period)
	case question.Activity:
		return one(belt.ActivityAndSleep, period.Span)
	case question.Search:
		return one(belt.SearchNotes, belt.SearchArgs{Words: q.Words, From: period.From, To: period.To})
	case question.Gaps:
		return one(belt.SensorCoverage, period.Span)
	default:
		return one(belt.GlucoseStats, belt.StatsArgs{Period: period})
	}
}

func (in *investigator) measure(m question.Measure) driver.Call {
	switch q := in.query; {
	case q.Intent == question.Compare:
		return driver.NewCall(belt.ComparePeriods, in.comparison(m))
	case q.Intent == question.Series:
		return driver.NewCall(belt.DailySeries, belt.SeriesArgs{Period: in.period(), Metric: m, By: q.By, Pick: q.Pick, Thresholds: in.thresholds()})
	case belt.IsLogged(m):
		return driver.NewCall(belt.TreatmentStats, belt.TreatmentStatsArgs{Period: in.period(), Metric: m})
	default:
		return driver.NewCall(belt.GlucoseStats, belt.StatsArgs{Period: in.period(), Metric: m, Thresholds: in.thresholds(), Minutes: q.AsDuration})
	}
}

func (in *investigator) comparison(m question.Measure) belt.CompareArgs {
	other := belt.PeriodOf(in.calendar(), in.query.Other)
	return belt.CompareArgs{
		Period: in.period(), OtherFrom: other.From, OtherTo: other.To, OtherDays: other.Days, OtherHours: other.Hours,
		Metric: m, Thresholds: in.thresholds(),
	}
}

func (in *investigator) findSimilar() (driver.Move, stage) {
	found := in.step(belt.FindEpisode).Output.Found
	if found == nil {
		return in.report()
	}
	return in.probe(in.report, driver.NewCall(belt.SimilarEvents, in.pointAt(*found)))
}

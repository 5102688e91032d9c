package query

import (
	"slices"
	"strconv"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Parameter is one part of a query as text. The names are in URLs and tools' schemas, so they never change.
type Parameter struct {
	Name string
	// Type is its type in JSON, if that is not "string".
	Type string
	// Description is for a model.
	Description string
	// Choices, if set, are all that it takes.
	Choices []string
	// Default is read in place of nothing.
	Default string
	// Unlisted keeps the choices out of a schema, to spare a model's context.
	Unlisted bool

	read  func(d *draft, text string) error
	write func(q casefile.Query, c Context) string
}

// Described gives a parameter the description that suits one tool.
func (p Parameter) Described(description string) Parameter {
	p.Description = description
	return p
}

// All are the parameters of a URL.
var All = Parameters{
	topic, subject, Metric, Above, Below, As, From, To, last, Days, Hours, OtherFrom, OtherTo, OtherDays, OtherHours, When,
	Sorting, ConditionID, Value, Against, By, Pick(casefile.Latest, casefile.First, casefile.Longest, casefile.Shortest, casefile.Highest, casefile.Lowest),
	Direction, Level, Reached, After, Cause, entry, Setting, Pattern, Ahead, Show, Words,
}

// The usual groups of parameters.
var (
	Span        = Parameters{From, To}
	Period      = Parameters{From, To, Days, Hours}
	Conditional = Parameters{ConditionID, Value, Sorting}
	Episodes    = Parameters{From, To, Days, Hours, Direction, Level, After, Beyond}
)

// Brief leaves a group's choices and descriptions to another tool's schema, and describes only its first.
func (ps Parameters) Brief(description string) (brief Parameters) {
	for _, p := range ps {
		p.Description, p.Unlisted, description = description, true, ""
		brief = append(brief, p)
	}
	return brief
}

// With adds parameters to a group.
func (ps Parameters) With(more ...Parameter) Parameters { return slices.Concat(ps, more) }

// The parameters of time.
var (
	From = edge("from", "first local date, 2026-03-01; default 14 days back", func(d *draft) *string { return &d.edges.from },
		func(q casefile.Query, c Context) string { from, _ := writeEdges(asked(q), c); return from })
	To = edge("to", "last local date, inclusive; default today", func(d *draft) *string { return &d.edges.to },
		func(q casefile.Query, c Context) string { _, to := writeEdges(asked(q), c); return to })
	// FromTheStart is From for a tool that looks at the whole record unless told otherwise.
	FromTheStart = Parameter{Name: "from", Description: "first local date; default is the whole record", Default: "all", write: From.write, read: readStart}
	// FromIfAny is From for a tool that has a period of its own, and leaves the query's zero unless one is named.
	FromIfAny = Parameter{Name: "from", Default: unnamed, write: From.write, read: readStartIfAny}
	last      = edge("last", "", func(d *draft) *string { return &d.edges.last }, func(casefile.Query, Context) string { return "" })
	OtherFrom = edge("other_from", "the other side; default is the period before", func(d *draft) *string { return &d.otherEdges.from },
		func(q casefile.Query, c Context) string { from, _ := writeEdges(q.Other.Window, c); return from })
	OtherTo = edge("other_to", "", func(d *draft) *string { return &d.otherEdges.to },
		func(q casefile.Query, c Context) string { _, to := writeEdges(q.Other.Window, c); return to })

	Days       = weekdays("days", "weekdays, weekends or mon,tue", func(q *casefile.Query) *record.Period { return &q.Period })
	OtherDays  = likeFirst(Days, weekdays("other_days", "", func(q *casefile.Query) *record.Period { return &q.Other }))
	Hours      = hours("hours", "night (00-06), morning, afternoon, evening (18-24) or 14:00-17:00", func(q *casefile.Query) *record.Period { return &q.Period })
	OtherHours = likeFirst(Hours, hours("other_hours", "default is `hours`; all is whole days", func(q *casefile.Query) *record.Period { return &q.Other }))

	When = Parameter{Name: "when", Description: "local date and time, 2026-03-14T19:30", read: readWhen, write: writeWhen}
)

// The parameters of figures.
var (
	Metric = Parameter{Name: "metric", read: readMeasures, write: writeMeasures}
	Above  = level("above", "mg/dL, for time_at or crossings", func(q *casefile.Query) *record.Glucose { return &q.Limits.Above })
	Below  = level("below", "", func(q *casefile.Query) *record.Glucose { return &q.Limits.Below })
	As     = choice("as", "", func(q *casefile.Query) *casefile.Form { return &q.As }, casefile.AsDuration, casefile.AsHoursADay, casefile.AsShare, casefile.AsTrend)
	By     = choice("by", "default is day", func(q *casefile.Query) *casefile.Grouping { return &q.By },
		casefile.ByDay, casefile.ByWeek, casefile.ByMonth, casefile.ByWeekday, casefile.ByPartOfDay, casefile.ByHour)

	// Minutes is AsDuration, by its name among a tool's arguments.
	Minutes = Parameter{Name: "minutes", Type: "boolean", write: writeMinutes, read: func(d *draft, text string) error {
		if text == "true" {
			d.As = casefile.AsDuration
		}
		return nil
	}}
)

// The parameters of conditions.
var (
	ConditionID = choice("condition", "large_meal goes by one meal's grams; carbs_above and carbs_below by the day's", func(q *casefile.Query) *string { return &q.Condition.ID }, conditionIDs()...)
	Sorting     = choice("per", "what the condition sorts", func(q *casefile.Query) *casefile.Occasion { return &q.Condition.Per },
		casefile.PerDay, casefile.PerNight, casefile.PerMeal)
	Value = operand("value", "the condition's number, time, date or words; most have a default", func(d *draft) *string { return &d.value },
		func(c casefile.Condition) casefile.Operand { return c.Value })
	Against = operand("against", "the other side's value; default is all the rest", func(d *draft) *string { return &d.against },
		func(c casefile.Condition) casefile.Operand { return c.Against })
)

// The parameters of episodes.
var (
	Direction = choice("kind", "", func(q *casefile.Query) *casefile.Direction { return &q.Direction }, casefile.High, casefile.Low)
	// Side is Direction for a priority, which can also be good.
	Side    = choice("side", "leave out for all", func(q *casefile.Query) *casefile.Direction { return &q.Direction }, casefile.High, casefile.Low, casefile.Good)
	After   = choice("after", "only those within hours of such an entry", func(q *casefile.Query) *record.Kind { return &q.After }, record.Meal, record.Bolus, record.Exercise)
	Reached = level("reached", "mg/dL; picks the nearest to it", func(q *casefile.Query) *record.Glucose { return &q.Near })
	Level   = Parameter{Name: "level", Type: "integer", Description: "2 for only very high or very low", read: readLevel, write: writeLevel}
	Beyond  = Parameter{Name: "beyond", Type: "number", Description: "mg/dL; only those that went past it", read: readBeyond, write: writeBeyond}
	Cause   = Parameter{Name: "cause", Description: "a cause to weigh, such as site_failure", read: readCause,
		write: func(q casefile.Query, _ Context) string { return string(q.Cause) }}
)

// AskedKinds are the entries that can be asked for.
var AskedKinds = append(slices.Clone(ListedKinds), record.Override, record.ManualMode, record.NoDelivery, record.Alarm)

// ListedKinds are those that a list of no one kind holds.
var ListedKinds = []record.Kind{
	record.Meal, record.Bolus, record.UntimedBolus, record.LongActing, record.UnknownInsulin, record.Fingerstick, record.Ketones, record.Exercise, record.Sleep,
	record.Suspend, record.SiteChange, record.SensorChange, record.Illness, record.Stress, record.Cycle, record.Note,
}

// The other parameters.
var (
	// EntryKind is a tool's name for what a URL calls entry.
	EntryKind = choice("kind", "leave out for all", func(q *casefile.Query) *record.Kind { return &q.Entry }, AskedKinds...)
	entry     = choice("entry", "", func(q *casefile.Query) *record.Kind { return &q.Entry }, AskedKinds...)
	Setting   = choice("setting", "gives that day's whole schedule of one setting", func(q *casefile.Query) *casefile.Setting { return &q.Setting },
		casefile.BasalRates, casefile.CarbRatio, casefile.CorrectionFactor)
	Pattern = choice("pattern", "", func(q *casefile.Query) *casefile.PatternKind { return &q.Pattern },
		casefile.TimeOfDay, casefile.Dawn, casefile.WeekdayWeekend, casefile.AfterExercise, casefile.ShortSleep, casefile.BolusTiming, casefile.ParticularMeal,
		casefile.CorrectionLows, casefile.Rebounds, casefile.SiteAge, casefile.CyclePhase, casefile.LevelShift, casefile.SensitivityShift, casefile.ForecastMisses)
	Show = choice("show", "default is summary", func(q *casefile.Query) *casefile.ForecastView { return &q.Show },
		"summary", casefile.ByHorizon, casefile.ByTimeOfDay, casefile.ErrorGrids, casefile.LargestMisses)
	Ahead = Parameter{Name: "minutes", Type: "integer", Description: "how far ahead: 15, 30, 60, 120 or 180; default is 60", read: readAhead, write: writeAhead}
	Words = Parameter{Name: "words", Description: "one to three words", read: readWords, write: func(q casefile.Query, _ Context) string { return q.Words }}

	topic = choice("topic", "", func(q *casefile.Query) *casefile.Topic { return &q.Topic },
		casefile.TopicFigure, casefile.TopicCompare, casefile.TopicWhy, casefile.TopicRecurring, casefile.TopicAccount, casefile.TopicPriorities, casefile.TopicLookup, casefile.TopicFoods)
	subject = choice("subject", "", func(q *casefile.Query) *casefile.Subject { return &q.Subject },
		casefile.SubjectEpisodes, casefile.SubjectOneEpisode, casefile.SubjectCorrections, casefile.SubjectGaps, casefile.SubjectForecasts, casefile.SubjectSimilar, casefile.SubjectPattern, casefile.SubjectReading,
		casefile.SubjectEntries, casefile.SubjectSettings, casefile.SubjectOnBoard, casefile.SubjectActivity, casefile.SubjectNotes, casefile.SubjectMeals, casefile.SubjectSittings,
		casefile.SubjectFood, casefile.SubjectRelatedFoods, casefile.SubjectSmoothest, casefile.SubjectFindings, casefile.SubjectGoingWell, casefile.SubjectVisit)
)

// Pick is the parameter that takes one of some picks.
func Pick(picks ...casefile.Pick) Parameter {
	return choice("pick", "", func(q *casefile.Query) *casefile.Pick { return &q.Pick }, picks...)
}

func conditionIDs() (ids []string) {
	for _, c := range conditions {
		ids = append(ids, c.ID)
	}
	return ids
}

func choice[T ~string](name, description string, field func(*casefile.Query) *T, choices ...T) Parameter {
	p := Parameter{Name: name, Description: description}
	for _, c := range choices {
		p.Choices = append(p.Choices, string(c))
	}
	p.read = func(d *draft, text string) error {
		*field(&d.Query) = T(text)
		return nil
	}
	p.write = func(q casefile.Query, _ Context) string { return string(*field(&q)) }
	return p
}

func edge(name, description string, field func(*draft) *string, write func(casefile.Query, Context) string) Parameter {
	return Parameter{Name: name, Description: description, write: write, read: func(d *draft, text string) error {
		*field(d) = text
		return nil
	}}
}

// asked is the window of a query that is about no one moment.
func asked(q casefile.Query) record.Window {
	if !q.At.IsZero() {
		return record.Window{}
	}
	return q.Period.Window
}

func operand(name, description string, field func(*draft) *string, of func(casefile.Condition) casefile.Operand) Parameter {
	return edge(name, description, field, func(q casefile.Query, _ Context) string {
		c, _ := FindCondition(q.Condition.ID)
		return c.Takes.Write(of(q.Condition))
	})
}

func weekdays(name, description string, of func(*casefile.Query) *record.Period) Parameter {
	read := func(d *draft, text string) (err error) {
		of(&d.Query).Weekdays, err = record.ParseWeekdays(text)
		if err != nil {
			return invalid("Give `%s` as weekdays, weekends or a list like mon,tue, or leave it out.", name)
		}
		return nil
	}
	return Parameter{Name: name, Description: description, read: read, write: func(q casefile.Query, _ Context) string { return of(&q).Weekdays.Code() }}
}

// likeFirst is for a filter of the other side, which is the first side's unless it is given. So to have none, it is "all".
func likeFirst(first, other Parameter) Parameter {
	read, write := other.read, other.write
	other.read = func(d *draft, text string) error {
		d.otherFilters = append(d.otherFilters, other.Name)
		return read(d, text)
	}
	other.write = func(q casefile.Query, c Context) string {
		text := write(q, c)
		if text == "" && q.Other != (record.Period{}) && first.write(q, c) != "" {
			return "all"
		}
		return text
	}
	return other
}

func hours(name, description string, of func(*casefile.Query) *record.Period) Parameter {
	read := func(d *draft, text string) (err error) {
		of(&d.Query).Hours, err = record.ParseHours(text)
		if err != nil {
			return invalid("Give `%s` as night, morning, afternoon, evening or like 14:00-17:00, or leave it out.", name)
		}
		return nil
	}
	return Parameter{Name: name, Description: description, read: read, write: func(q casefile.Query, _ Context) string { return of(&q).Hours.Code() }}
}

func level(name, description string, field func(*casefile.Query) *record.Glucose) Parameter {
	read := func(d *draft, text string) (err error) {
		if text != "0" {
			*field(&d.Query), err = parseLevel(name, text)
		}
		return err
	}
	return Parameter{Name: name, Type: "number", Description: description, read: read, write: func(q casefile.Query, _ Context) string { return formatLevel(*field(&q)) }}
}

func formatLevel(g record.Glucose) string {
	if g == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(g), 'f', -1, 64)
}

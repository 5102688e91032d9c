package belt

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// SettingsArgs is the arguments of BasalAndSettings.
type SettingsArgs struct {
	When    string `json:"when,omitempty" jsonschema:"local date and time, like 2026-03-14T19:30; default is now"`
	Setting string `json:"setting,omitempty" jsonschema:"gives that day's whole schedule of one setting instead"`
}

// OnBoardArgs is the arguments of OnBoard.
type OnBoardArgs struct {
	When string `json:"when" jsonschema:"a past local date and time, like 2026-03-14T19:30"`
}

var settings = []struct {
	name, noun string
	metric     casefile.Metric
	of         func(record.Profile) record.Schedule
}{
	{"basal", "scheduled basal rate", "basal_rate", func(p record.Profile) record.Schedule { return p.Basal }},
	{"carb_ratio", "logged carb ratio", "carb_ratio", func(p record.Profile) record.Schedule { return p.CarbRatio }},
	{"sensitivity", "logged correction factor", "sensitivity", func(p record.Profile) record.Schedule { return p.Sensitivity }},
}

var settingNames = []string{"basal", "carb_ratio", "sensitivity"}

func insulinTools() []Tool {
	basal := choosing(New(BasalAndSettings, "The logged settings at a moment, and the basal insulin delivered in the 6 hours before it.", basalAndSettings),
		"setting", settingNames...).examining(Basal)
	basal.Offered = func(h store.Holdings) bool { return h.Profiles || h.Has(basals...) }
	return []Tool{
		basal,
		New(OnBoard, "Estimates insulin and carbs on board at a past moment. It explains the past, and refuses the last 6 hours.", onBoard).needing(record.Bolus),
	}
}

// leadUp is how far back basal delivery bears on a moment, and how long a bolus acts.
const leadUp = 6 * time.Hour

func basalAndSettings(ctx context.Context, env *Env, args SettingsArgs) (Output, error) {
	t, err := env.readMoment("when", cmp.Or(args.When, MomentOf(env.calendar(), env.Now)))
	if err := cmp.Or(err, oneOf("setting", args.Setting, settingNames...)); err != nil {
		return Output{}, err
	}
	before := record.Around(t, leadUp, 0)
	h, err := env.history(ctx, before.Widen(day, time.Second))
	if err != nil || t.After(env.Now) {
		return noData(before, "The record does not reach that far."), err
	}
	o := Output{Scope: before}
	if args.Setting == "" && before.Overlaps(env.Holdings.Record) {
		env.addDelivery(&o, h, before)
	}
	if profile, ok := h.Profiles.At(t); ok {
		env.addSettings(&o, profile, t, args.Setting)
	}
	if len(o.Claims) == 0 {
		return noData(before, "The record holds no such data %s.", env.moment(t)), nil
	}
	return o, nil
}

func (e *Env) addSettings(o *Output, profile record.Profile, t time.Time, wanted string) {
	cal := profile.Calendar(e.calendar())
	for _, setting := range settings {
		schedule := setting.of(profile)
		value, known := schedule.At(cal.TimeOfDay(t))
		if !known || wanted != "" && wanted != setting.name {
			continue
		}
		o.say(fmt.Sprintf("The %s %s was {0}.", setting.noun, e.moment(t)), casefile.FactAt(setting.metric, value, t))
		if wanted == "" || len(schedule) == 1 {
			continue
		}
		for i, step := range schedule {
			w := record.Window{From: cal.At(cal.Date(t), time.Duration(step.Minute)*time.Minute), To: cal.Day(cal.Date(t)).To}
			if i+1 < len(schedule) {
				w.To = cal.At(cal.Date(t), time.Duration(schedule[i+1].Minute)*time.Minute)
			}
			local := e.calendar()
			o.list(fmt.Sprintf("From %s to %s, the %s was {0}.", question.FormatClock(local.TimeOfDay(w.From)), question.FormatClock(local.TimeOfDay(w.To)), setting.noun),
				casefile.NewFact(setting.metric, step.Value, w))
		}
	}
}

func (e *Env) addDelivery(o *Output, h record.History, w record.Window) {
	var delivered, scheduled float64
	var known, stopped time.Duration
	hasSchedule := true
	for _, d := range insulin.BasalIn(h, w) {
		delivered, scheduled, known = delivered+d.Units(), scheduled+d.Scheduled.Value*d.Duration().Hours(), known+d.Duration()
		if hasSchedule = hasSchedule && d.Scheduled.Known; d.Rate == 0 {
			stopped += d.Duration()
		}
	}
	if known > 0 {
		o.list(fmt.Sprintf("Basal insulin came to {0} %s.", question.Stretch(e.calendar(), w)), casefile.NewFact("basal", delivered, w))
		if hasSchedule {
			o.list("The scheduled basal for that time was {0}.", casefile.NewFact("scheduled_basal", scheduled, w))
		}
		if stopped > 0 {
			o.list("Delivery was paused for {0} of that time.", casefile.NewFact("pause_duration", stopped.Minutes(), w))
		}
		if known < w.Duration() {
			o.warn("The basal rate is unknown for part of that time.")
		}
	}
	for _, shot := range h.Events.In(w.Widen(day, 0)).Of(record.LongActing) {
		e.addEntry(o, Item, shot)
	}
}

func onBoard(ctx context.Context, env *Env, args OnBoardArgs) (Output, error) {
	t, err := env.readMoment("when", args.When)
	if err != nil {
		return Output{}, err
	}
	if env.Now.Sub(t) < leadUp {
		return noData(record.Window{}, "Islet does not give that estimate for the present or the last few hours. It is for explaining the past, and is not for decisions."), nil
	}
	h, err := env.history(ctx, record.Around(t, day, time.Minute))
	if err != nil {
		return Output{}, err
	}
	o := Output{Scope: record.Around(t, leadUp, 0)}
	if active, ok := insulin.OnBoard(h, t); ok && len(h.Events.In(h.Window)) > 0 {
		o.say(fmt.Sprintf("Insulin on board %s was an estimated {0}.", env.moment(t)), casefile.FactAt("iob", active.Units, t))
	}
	if grams, ok := insulin.CarbsOnBoard(h, t); ok && env.Holdings.Has(record.Meal) {
		o.say(fmt.Sprintf("Carbs on board %s were an estimated {0}.", env.moment(t)), casefile.FactAt("cob", grams, t))
	}
	if len(o.Claims) == 0 {
		return noData(o.Scope, "The record holds too little to estimate that %s.", env.moment(t)), nil
	}
	o.warn("This is an estimate for explaining the past, and is not for decisions.")
	return o, nil
}

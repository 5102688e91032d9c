package tools

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/pump"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// byDevice reports whether a kind of entry is the device's account of itself.
func byDevice(kind record.Kind) bool { return kind.IsStatus() || kind == record.Override }

func (e *Env) deviceEntry(entry record.Event) casefile.Claim {
	if entry.Duration < time.Minute || entry.Duration == record.LongestEvent { // It has no end yet.
		return wording.DeviceLogged(wording.Entry(entry.Kind), e.at(entry.At))
	}
	return wording.DeviceLasted(wording.Entry(entry.Kind), lasting("mode_duration", entry.Window()), e.between(entry.Window()))
}

// countAlarms lists the commonest by the device's own names for them.
func (s sample) countAlarms(o *Output, alarms record.Events) {
	byName := map[string]record.Events{}
	for _, e := range alarms.Where(func(e record.Event) bool { return e.Text != "" }) {
		byName[e.Text] = append(byName[e.Text], e)
	}
	names := slices.SortedFunc(maps.Keys(byName), func(a, b string) int { return cmp.Or(len(byName[b])-len(byName[a]), cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), mostListed)] {
		same := byName[name]
		o.list(wording.AlarmsCounted(wording.Quote(name), s.Logged("entry_count", float64(len(same))), s.env.at(same[len(same)-1].At)))
	}
	o.warn(when(len(names) > mostListed, wording.CutShort))
}

func (e *Env) manualSpell(w record.Window) casefile.Claim {
	return wording.DeviceLasted(wording.Entry(record.ManualMode), lasting("mode_duration", w), e.between(w))
}

// manualSpells lists each once and whole, though the record has an entry for each of its days. The total keeps to the period.
func manualSpells(ctx context.Context, env *Env, q casefile.Query) (Output, error) {
	w := q.Period.Until(env.Now)
	const reach = 366 * day
	events, err := env.Data.EventsOf(ctx, w.Widen(reach, reach).Until(env.Now), record.AutoMode, record.ManualMode)
	spells := slices.DeleteFunc(pump.ModesOf(events).Manual.Within(record.Window{From: w.From.Add(-reach), To: env.Now}), func(spell record.Window) bool { return !spell.Overlaps(w) })
	dates := env.during(record.Period{Window: q.Period.Window})
	o := Output{Scope: w}
	if len(spells) == 0 {
		o.NoData = len(events.During(w)) == 0
		o.say(wording.DeviceNone(wording.Entry(record.ManualMode), dates))
		return o, err
	}
	if q.Pick != casefile.First {
		slices.Reverse(spells) // What is cut should be the oldest.
	}
	summary := wording.ManualSpells(casefile.NewFact("entry_count", float64(len(spells)), w), dates, casefile.NewFact("mode_duration", spells.Within(w).Length().Minutes(), w))
	if q.Pick == "" {
		o.say(summary)
		for _, spell := range spells {
			o.list(env.manualSpell(spell))
		}
		return o, err
	}
	o.Picked.Window = spells[0]
	o.say(env.manualSpell(spells[0]), wording.EntryChosenAs(q.Pick, dates))
	if len(spells) > 1 {
		o.list(summary, env.longestManual(spells.Within(w)))
	}
	return o, err
}

func (e *Env) longestManual(spells pump.Spells) casefile.Claim {
	longest, found := spells.Longest()
	return when(found, wording.LongestManual(lasting("mode_duration", longest), e.between(longest)))
}

// annotateMode adds the longest spell in manual mode, and the time that is on neither side.
func (s sample) annotateMode(o *Output, id casefile.Measure) {
	const worthSaying = 0.02
	if id != query.TimeAutomatic && id != query.TimeManual {
		return
	}
	m, held := s.Modes()
	o.say(s.env.longestManual(m.Manual))
	unknown := held - m.Known()
	o.warn(when(unknown.Hours() > worthSaying*held.Hours(), wording.ModeUnknown(s.Logged("mode_duration", unknown.Minutes()))))
}

// addSettingsUsed is for a record with no profile. It gives what the bolus
// calculator went by in the era that holds a moment, or else the last before it.
func (e *Env) addSettingsUsed(ctx context.Context, o *Output, t time.Time, wanted casefile.Setting) error {
	cal := e.calendar()
	events, err := e.Data.EventsOf(ctx, e.Holdings.Record.Until(e.Now), record.CarbRatioUsed, record.FactorUsed)
	said := false
	for _, setting := range settings {
		eras := slices.DeleteFunc(pump.Eras(events, setting.used, cal), func(era pump.Era) bool { return era.From.After(t) })
		if len(eras) == 0 || wanted != "" && wanted != setting.name {
			continue
		}
		era, boluses := eras[len(eras)-1], 0
		for _, use := range era.Uses {
			hours := record.Window{From: cal.At(cal.Date(era.To), use.Earliest), To: cal.At(cal.Date(era.To), use.Latest)}
			o.say(wording.SettingFromTo(e.between(hours), setting.name, casefile.NewFact(setting.metric, use.Value, era.Window)))
			boluses += use.Boluses
		}
		dates := e.during(record.Period{Window: cal.Window(cal.Days(era.Window))})
		o.say(wording.CalculatorUsed(casefile.NewFact("bolus_count", float64(boluses), era.Window), dates), when(len(eras) > 1, wording.EarlierDiffered), when(len(eras) == 1, wording.SettingsStayed(dates)))
		said = true
	}
	o.warn(when(said, wording.NotWholeSchedule))
	return err
}

package formats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

type nightscoutTreatment struct {
	ID, EventType, EnteredBy, Notes, Reason loose
	Duration, DurationInMilliseconds        loose

	Insulin, Automatic, IsSMB, IsBasalInsulin    loose
	InsulinInjections                            loose
	EnteredInsulin, SplitNow, SplitExt, Relative loose
	Carbs, Fat, Protein, IsFPU                   loose
	FoodType                                     *loose
	Absolute, Rate, Percent, Amount, Temp        loose
	Glucose, GlucoseType                         loose

	Profile, ProfileJSON, OriginalProfileName         loose
	Percentage, Timeshift, CircadianPercentageProfile loose
}

// The treatments that need no more than a time, a duration and their notes.
var plainTreatments = map[string]record.Kind{
	"sitechange": record.SiteChange, "podchange": record.SiteChange,
	"sensorstart": record.SensorChange, "sensorchange": record.SensorChange,
	"suspendpump": record.Suspend, "resumepump": record.Resume,
	"exercise": record.Exercise, "sleep": record.Sleep, "illness": record.Illness, "stress": record.Stress,
}

const (
	temporaryTarget = "Temporary target"
	targetCancelled = temporaryTarget + " cancelled"
)

func (r *nightscoutRecord) fromTrio() bool {
	return mentions(string(r.EnteredBy), "trio", "iaps", "freeaps-x", "open-iaps")
}

// readTreatment goes by the fields first, since uploaders disagree about event types.
func (f *nightscoutFile) readTreatment(at clock.Stamp, r *nightscoutRecord) {
	duration := f.span(string(r.Duration), time.Minute)
	if r.DurationInMilliseconds != "" {
		duration = f.span(string(r.DurationInMilliseconds), time.Millisecond)
	} else if r.Carbs != "" && duration > record.LongestEvent {
		duration = f.span(string(r.Duration), time.Millisecond) // As AAPS writes extended carbs.
	}
	eventType, notes := table.Key(string(r.EventType)), string(r.Notes)
	dosed := f.readInsulin(at, r, duration)
	dosed = f.readCarbs(at, r, duration) || dosed
	if r.Glucose != "" && !r.GlucoseType.is("sensor") && (eventType == "bgcheck" || r.GlucoseType.is("finger")) {
		f.fingerstick(at, string(r.Glucose), treatmentUnit(r))
	}
	switch kind, plain := plainTreatments[eventType]; {
	case eventType == "tempbasal":
		f.readTempBasal(at, r, duration)
	case eventType == "profileswitch" || r.OriginalProfileName != "":
		f.readSwitch(at, r, duration)
	case eventType == "temporarytarget" && duration == 0, eventType == "temporarytargetcancel":
		f.event(at, record.Event{Kind: record.Override, Text: targetCancelled})
	case eventType == "temporarytarget":
		f.event(at, record.Event{Kind: record.Override, Duration: duration, Text: joinFilled(": ", temporaryTarget, cmp.Or(string(r.Reason), notes))})
	case eventType == "temporaryoverride", eventType == "exercise" && r.fromTrio():
		f.event(at, record.Event{Kind: record.Override, Duration: duration, Text: cmp.Or(string(r.Reason), notes)})
	case plain:
		f.event(at, record.Event{Kind: kind, Duration: duration, Text: notes})
	case r.Notes.is("PumpSuspend"):
		f.event(at, record.Event{Kind: record.Suspend})
	case r.Notes.is("PumpResume"):
		f.event(at, record.Event{Kind: record.Resume})
	case !dosed:
		f.note(at, notes)
	}
}

// treatmentUnit trusts the value over the label, which is often the site's and not the value's.
func treatmentUnit(r *nightscoutRecord) record.Unit {
	value := r.Glucose.number().Value
	if value >= unitDivide || value >= float64(lowestGlucose) && cell.Unit(string(r.Units)) == record.Mgdl {
		return record.Mgdl
	}
	return record.Mmol
}

func (f *nightscoutFile) readInsulin(at clock.Stamp, r *nightscoutRecord, duration time.Duration) bool {
	bolus := record.Event{
		Kind: record.Bolus, Amount: f.amount(string(r.Insulin)), Text: string(r.Notes),
		Automatic: r.Automatic.is("true") || r.IsSMB.is("true") || r.Type.is("SMB") || r.EventType.is("SMB"),
	}
	switch {
	case r.Type.is("PRIMING"):
		return true
	case r.IsBasalInsulin.is("true") || r.Notes.is("Long-Acting") || isLongActing(string(r.InsulinInjections)):
		bolus.Kind = record.LongActing
	case r.Type.is("square"):
		bolus.Duration = duration
	case r.EventType.is("Combo Bolus"):
		share := func(percent loose) record.Amount {
			return record.AmountOf(f.amount(string(r.EnteredInsulin)).Value * percent.number().Value / 100)
		}
		extended := record.Event{Kind: record.Bolus, Amount: share(r.SplitExt), Duration: duration}
		if rate := r.Relative.number(); rate.Known {
			extended.Amount = record.AmountOf(rate.Value * duration.Hours())
		}
		f.dose(at, extended)
		if !bolus.Amount.Known {
			bolus.Amount = share(r.SplitNow)
		}
	}
	f.dose(at, bolus)
	return bolus.Amount.Value != 0
}

func (f *nightscoutFile) readCarbs(at clock.Stamp, r *nightscoutRecord, duration time.Duration) bool {
	meal := record.Event{Kind: record.Meal, Amount: f.amount(string(r.Carbs)), Text: string(r.Notes), Automatic: r.IsFPU.is("true")}
	if r.FoodType != nil && *r.FoodType != "" {
		meal.Text = string(*r.FoodType)
	}
	if r.Insulin == "" && r.EventType.is("", "Carbs", "Carb Correction", "Meal Bolus") {
		meal.Duration = duration
	}
	if rich := r.Fat.number().Value > 0 || r.Protein.number().Value > 0; r.fromTrio() && (rich || meal.Amount.Known) {
		f.meals = append(f.meals, trioMeal{meal, at, f.place, r.ID, rich, r.FoodType != nil})
		f.count()
	} else {
		f.dose(at, meal)
	}
	return meal.Amount.Value != 0
}

func (f *nightscoutFile) readTempBasal(at clock.Stamp, r *nightscoutRecord, duration time.Duration) {
	e := record.Event{
		Kind: record.Basal, Amount: f.amount(string(cmp.Or(r.Absolute, r.Rate))), Duration: duration,
		Automatic: r.Automatic.is("true") || r.Automatic == "" && (r.fromTrio() || mentions(string(r.EnteredBy), "openaps", "loop")),
	}
	percent, delivered := f.amount(string(r.Percent)), r.Amount.number()
	switch {
	case duration == 0:
		e.Amount = record.Amount{}
	case r.Reason.is("suspend") || r.Type.is("PUMP_SUSPEND", "EMULATED_PUMP_SUSPEND"):
		f.event(at, record.Event{Kind: record.Basal}) // It also ends the rate before it.
		e = record.Event{Kind: record.Suspend, Duration: duration}
	case delivered.Known && duration >= time.Minute:
		e.Amount = record.AmountOf(delivered.Value / duration.Hours())
	case r.Temp.is("percent") && r.Absolute == "" && e.Amount.Known && !percent.Known:
		e.Kind = record.BasalPercent // OpenAPS puts a pump's percentage in rate.
	case e.Amount.Known:
	case percent.Known:
		e.Kind, e.Amount = record.BasalPercent, record.AmountOf(100+percent.Value)
	default:
		f.reject("the temporary basal has no rate")
		return
	}
	f.event(at, e)
}

// endTargets cuts a temporary target short at the next one, or at its cancellation.
func endTargets(_ *draft, events record.Events) record.Events {
	var running *record.Event
	for i, e := range events {
		if e.Kind != record.Override || !strings.HasPrefix(e.Text, temporaryTarget) {
			continue
		}
		if running != nil && e.At.After(running.At) {
			running.Duration = min(running.Duration, e.At.Sub(running.At))
		}
		running = &events[i]
	}
	return slices.DeleteFunc(events, func(e record.Event) bool { return e.Kind == record.Override && e.Text == targetCancelled })
}

package formats

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/record"
)

// nightscoutProfiles is a profile document. The oldest have no store, and hold
// their settings at the top.
type nightscoutProfiles struct {
	DefaultProfile, StartDate loose
	Store                     map[string]nightscoutStored
	nightscoutSettings
}

type nightscoutStored struct {
	Units loose
	nightscoutSettings
}

type nightscoutSettings struct {
	Timezone, DIA          loose
	Basal, Sens, CarbRatio json.RawMessage
	TargetLow              json.RawMessage `json:"target_low"`
	TargetHigh             json.RawMessage `json:"target_high"`
}

func (f *nightscoutFile) readProfiles(r *nightscoutRecord) {
	stored, found := nightscoutStored{r.Units, r.nightscoutSettings}, r.Store == nil
	for name, candidate := range r.Store {
		if name == string(r.DefaultProfile) || len(r.Store) == 1 {
			stored, found = candidate, true
		}
	}
	if !found {
		f.reject("its default profile is not among its profiles")
		return
	}
	// The profile editor dates a site's first profile 1970.
	start := cmp.Or(r.StartDate, r.Mills)
	if _, err := clock.Parse(string(start)); err != nil {
		start = cmp.Or(r.CreatedAt, "2000-01-01T00:00:00Z")
	}
	stored.Units = cmp.Or(stored.Units, r.Units)
	if at, ok := f.stamp(start); ok {
		if p, ok := f.settings(stored); ok {
			p.From = f.instant(at)
			f.profile(p)
		}
	}
}

func (f *nightscoutFile) settings(s nightscoutStored) (p record.Profile, ok bool) {
	ok = true
	read := func(raw json.RawMessage) record.Schedule {
		schedule, readable := nightscoutSchedule(raw)
		ok = ok && readable
		return schedule
	}
	p = record.Profile{
		Basal: read(s.Basal), CarbRatio: read(s.CarbRatio), Sensitivity: read(s.Sens),
		TargetLow: read(s.TargetLow), TargetHigh: read(s.TargetHigh),
	}
	if !ok {
		f.reject("a schedule in the profile is not a list of times and numbers")
		return p, false
	}
	if hours := s.DIA.number().Value; hours > 0 && hours <= 24 {
		p.ActionHours = hours
	}
	if zone, err := record.LoadZone(string(s.Timezone)); err == nil {
		p.Zone = zone.String()
	} else if s.Timezone != "" {
		f.warn("A profile's time zone, " + quote(string(s.Timezone)) + ", is not known, so its schedules follow your own.")
	}
	return inMgdl(p, cell.Unit(string(s.Units))), true
}

// nightscoutSchedule reads a list of settings, or one number for the whole day.
func nightscoutSchedule(raw json.RawMessage) (schedule record.Schedule, ok bool) {
	var entries []struct{ Time, TimeAsSeconds, Value loose }
	if raw != nil && json.Unmarshal(raw, &entries) != nil {
		var only loose
		err := json.Unmarshal(raw, &only)
		return record.Schedule{{Value: only.number().Value}}, err == nil && only.number().Known
	}
	for _, entry := range entries {
		start, timed := cell.Span(string(entry.Time))
		if seconds := entry.TimeAsSeconds.number(); !timed {
			start, timed = cell.Duration(seconds.Value, time.Second), seconds.Known
		}
		value := entry.Value.number()
		if !timed || !value.Known {
			return nil, false
		}
		schedule = append(schedule, record.Setting{Minute: int(start.Minutes()), Value: value.Value})
	}
	return moved(schedule, 1, 0), true
}

// profileSwitch is a change of settings, for good or for a while.
type profileSwitch struct {
	plain, scaled record.Profile
	duration      time.Duration
	place         int32
	// echo marks AAPS's own note of the settings that are in effect.
	echo bool
}

func (f *nightscoutFile) readSwitch(at clock.Stamp, r *nightscoutRecord, duration time.Duration) {
	percentage, echo := cmp.Or(r.Percentage.number().Value, 100), r.OriginalProfileName != "" && !r.EventType.is("Profile Switch")
	if !echo && (r.ProfileJSON == "" || duration > 0 || percentage != 100) {
		// A profile's name is left out, as it is often the person's.
		f.event(at, record.Event{Kind: record.Override, Duration: duration, Text: "Profile switch to " + record.Trimmed(percentage, 0) + "%"})
	}
	var stored nightscoutStored
	if r.ProfileJSON == "" {
		return
	} else if json.Unmarshal([]byte(r.ProfileJSON), &stored) != nil || percentage < 1 {
		f.reject("the profile in the switch cannot be read")
		return
	}
	p, ok := f.settings(stored)
	if !ok {
		return
	}
	p.From = f.instant(at)
	s := profileSwitch{p, p, duration, f.place, echo}
	if !echo {
		shift := cell.Duration(r.Timeshift.number().Value, time.Millisecond)
		if hours := r.Timeshift.number().Value; r.CircadianPercentageProfile.is("true") || max(hours, -hours) < 24 {
			shift = cell.Duration(hours, time.Hour)
		}
		s.scaled.Basal = moved(p.Basal, percentage/100, shift)
		s.scaled.CarbRatio, s.scaled.Sensitivity = moved(p.CarbRatio, 100/percentage, shift), moved(p.Sensitivity, 100/percentage, shift)
		s.scaled.TargetLow, s.scaled.TargetHigh = moved(p.TargetLow, 1, shift), moved(p.TargetHigh, 1, shift)
	}
	f.switches = append(f.switches, s)
	f.count()
}

// addSwitches makes a history of the switches. When a temporary one runs out,
// the last lasting one returns or, if the file has none, its own unscaled settings.
func (f *nightscoutFile) addSwitches() {
	if slices.ContainsFunc(f.switches, func(s profileSwitch) bool { return !s.echo }) {
		first := slices.MinFunc(slices.DeleteFunc(slices.Clone(f.switches), func(s profileSwitch) bool { return s.echo }), bySwitchTime)
		f.switches = slices.DeleteFunc(f.switches, func(s profileSwitch) bool { return s.echo && !s.plain.From.Before(first.plain.From) })
	}
	slices.SortStableFunc(f.switches, bySwitchTime)
	var lasting *record.Profile
	for i, s := range f.switches {
		f.place = s.place
		f.profile(s.scaled)
		end := s.plain.From.Add(s.duration)
		if s.duration <= 0 {
			lasting = &s.scaled
		} else if i+1 == len(f.switches) || f.switches[i+1].plain.From.After(end) {
			restored := *cmp.Or(lasting, &s.plain)
			restored.From = end
			f.profile(restored)
		}
	}
}

func bySwitchTime(a, b profileSwitch) int { return a.plain.From.Compare(b.plain.From) }

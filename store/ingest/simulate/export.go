package simulate

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/islet/islet/store/record"
)

// Export is a file as Nightscout would serve it.
type Export struct {
	Name    string
	Content []byte
}

// Exports gives entries.json, treatments.json, devicestatus.json and profile.json
// for what happened at or after since, or for everything if since is zero. An event
// with a duration counts by when it ended. A file that would hold nothing is left out.
func (p Patient) Exports(since time.Time) []Export {
	var entries []entry
	for _, trace := range p.Traces {
		for _, r := range trace.Readings[record.Series(trace.Readings).Index(since):] {
			entries = append(entries, newEntry(r))
		}
	}
	var treatments []treatment
	for _, e := range p.Events {
		if !e.Window().To.Before(since) {
			treatments = append(treatments, newTreatment(e))
		}
	}
	var profiles []profileDocument
	for _, profile := range p.Profiles {
		if !profile.From.Before(since) {
			profiles = append(profiles, newProfileDocument(profile))
		}
	}
	var statuses []status
	for _, f := range p.Forecasts {
		if !f.At.Before(since) {
			statuses = append(statuses, newStatus(f))
		}
	}
	exports := appendExport(nil, "entries.json", entries)
	exports = appendExport(exports, "devicestatus.json", statuses)
	exports = appendExport(exports, "treatments.json", treatments)
	return appendExport(exports, "profile.json", profiles)
}

func appendExport[T any](exports []Export, name string, documents []T) []Export {
	if len(documents) == 0 {
		return exports
	}
	content, err := json.Marshal(documents)
	if err != nil {
		panic(fmt.Sprintf("simulate: %s holds a number that is not finite: %v", name, err))
	}
	return append(exports, Export{name, content})
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

type entry struct {
	Type       string         `json:"type"`
	Date       int64          `json:"date"`
	DateString string         `json:"dateString"`
	Glucose    record.Glucose `json:"sgv"`
	Device     string         `json:"device"`
}

func newEntry(r record.Reading) entry {
	// Nightscout writes "Low" as 39 and "High" as 401, one past each limit.
	return entry{"sgv", r.At.UnixMilli(), stamp(r.At), r.Value + record.Glucose(r.Limit), source}
}

type status struct {
	CreatedAt string `json:"created_at"`
	Loop      struct {
		Predicted struct {
			StartDate string           `json:"startDate"`
			Values    []record.Glucose `json:"values"`
		} `json:"predicted"`
	} `json:"loop"`
}

func newStatus(f record.Forecast) status {
	s := status{CreatedAt: stamp(f.At)}
	s.Loop.Predicted.StartDate, s.Loop.Predicted.Values = s.CreatedAt, f.Values
	return s
}

type treatment struct {
	EventType      string   `json:"eventType"`
	CreatedAt      string   `json:"created_at"`
	EnteredBy      string   `json:"enteredBy"`
	Carbs          float64  `json:"carbs,omitempty"`
	FoodType       string   `json:"foodType,omitempty"`
	Insulin        float64  `json:"insulin,omitempty"`
	IsBasalInsulin bool     `json:"isBasalInsulin,omitempty"`
	Automatic      bool     `json:"automatic,omitempty"`
	Absolute       *float64 `json:"absolute,omitempty"`
	Rate           *float64 `json:"rate,omitempty"`
	Reason         string   `json:"reason,omitempty"`
	Minutes        float64  `json:"duration,omitempty"`
	Notes          string   `json:"notes,omitempty"`
}

var eventTypes = map[record.Kind]string{
	record.Meal:         "Carb Correction",
	record.Bolus:        "Bolus",
	record.LongActing:   "Bolus",
	record.Basal:        "Temp Basal",
	record.Suspend:      "Temp Basal",
	record.Exercise:     "Exercise",
	record.Sleep:        "Sleep",
	record.Note:         "Note",
	record.SiteChange:   "Site Change",
	record.SensorChange: "Sensor Start",
}

func newTreatment(e record.Event) treatment {
	t := treatment{
		EventType: eventTypes[e.Kind], CreatedAt: stamp(e.At), EnteredBy: source,
		Automatic: e.Automatic, Minutes: e.Duration.Minutes(),
	}
	amount := e.Amount.Value
	switch e.Kind {
	case record.Meal:
		t.Carbs, t.FoodType = amount, e.Text
	case record.Bolus:
		t.Insulin = amount
		if e.Automatic {
			t.EventType = "SMB"
		}
	case record.LongActing:
		t.Insulin, t.IsBasalInsulin = amount, true
	case record.Basal:
		t.Absolute, t.Rate = &amount, &amount
	case record.Suspend:
		t.Absolute, t.Rate, t.Reason = &amount, &amount, "suspend"
	default:
		t.Notes = e.Text
	}
	return t
}

type profileDocument struct {
	DefaultProfile string                  `json:"defaultProfile"`
	StartDate      string                  `json:"startDate"`
	Store          map[string]profileStore `json:"store"`
}

type profileStore struct {
	Units       string         `json:"units"`
	Timezone    string         `json:"timezone,omitempty"`
	ActionHours float64        `json:"dia"`
	Basal       []timedSetting `json:"basal,omitempty"`
	Sensitivity []timedSetting `json:"sens"`
	CarbRatio   []timedSetting `json:"carbratio"`
	TargetLow   []timedSetting `json:"target_low"`
	TargetHigh  []timedSetting `json:"target_high"`
}

type timedSetting struct {
	Time  string  `json:"time"`
	Value float64 `json:"value"`
}

func newProfileDocument(p record.Profile) profileDocument {
	const name = "Default"
	return profileDocument{name, stamp(p.From), map[string]profileStore{name: {
		Units: "mg/dl", Timezone: p.Zone, ActionHours: p.ActionHours,
		Basal: timed(p.Basal), Sensitivity: timed(p.Sensitivity), CarbRatio: timed(p.CarbRatio),
		TargetLow: timed(p.TargetLow), TargetHigh: timed(p.TargetHigh),
	}}}
}

func timed(schedule record.Schedule) []timedSetting {
	settings := make([]timedSetting, len(schedule))
	for i, s := range schedule {
		settings[i] = timedSetting{fmt.Sprintf("%02d:%02d", s.Minute/60, s.Minute%60), s.Value}
	}
	return settings
}

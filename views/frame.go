package views

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views/chart"
)

// PersonField is where a form says whom its page was showing.
const PersonField = "for"

type personKey struct{}

// Showing has the forms that are rendered in a context name a person.
func Showing(ctx context.Context, p record.Person) context.Context {
	return context.WithValue(ctx, personKey{}, p.ID)
}

func shownPerson(ctx context.Context) int64 {
	id, _ := ctx.Value(personKey{}).(int64)
	return id
}

// Visit is who is looking at which page.
type Visit struct {
	Title, Path string
	Demo        bool
	// People is empty before sign-in.
	People []record.Person
	Person record.Person
	// Latest has a zero At if there are no readings.
	Latest       record.Reading
	OpenRequests int
	// Notice says what the last form did.
	Notice string
	Now    time.Time
}

// Frame is what surrounds every page.
type Frame struct {
	Title, Notice string
	Demo, Known   bool
	Tabs          []Tab
	More          []Link
	InMore        bool
	Person        string
	// People is set if there is anyone to switch to.
	People []Option
	Pill   Pill
}

// Tab is a primary destination.
type Tab struct {
	Link
	Icon  string
	Count int
}

// Pill is the latest reading and its age.
type Pill struct {
	Value, Unit, Band, Age string
	Style                  string
}

// NewFrame builds the header and navigation.
func NewFrame(v Visit) Frame {
	frame := Frame{Title: v.Title, Notice: v.Notice, Demo: v.Demo, Known: len(v.People) > 0, Person: v.Person.Name, Pill: newPill(v)}
	section, _, _ := strings.Cut(strings.TrimPrefix(v.Path, "/"), "/")
	if section == "runs" {
		section = "chat"
	}
	link := func(label, to string) Link { return Link{label, to, to == "/"+section} }
	frame.Tabs = []Tab{
		{Link: link("Today", "/"), Icon: "today"},
		{Link: link("Ask", "/chat"), Icon: "ask"},
		{Link: link("Timeline", "/timeline"), Icon: "timeline"},
		{Link: link("Findings", "/findings"), Icon: "findings"},
		{Link: link("Memory", "/memory"), Icon: "memory"},
		{Link: link("Context", "/context"), Icon: "context", Count: v.OpenRequests},
	}
	frame.More = []Link{
		link("Log", "/log"), link("Goals", "/goals"), link("Foods", "/foods"), link("Reports", "/reports"), link("Appointments", "/appointments"),
		link("Forecasts", "/forecasts"), link("Sources", "/sources"), link("Settings", "/settings"), link("System", "/system"), link("Guide", "/guide"),
	}
	for _, more := range frame.More {
		frame.InMore = frame.InMore || more.Current
	}
	if len(v.People) > 1 {
		for _, person := range v.People {
			frame.People = append(frame.People, Option{strconv.FormatInt(person.ID, 10), person.Name, person.ID == v.Person.ID})
		}
	}
	return frame
}

// newPill takes the colour off an old reading, lest it pass for a current one.
func newPill(v Visit) Pill {
	const currentFor = 20 * time.Minute
	if v.Latest.At.IsZero() {
		return Pill{Age: "No readings yet", Style: "old"}
	}
	since, band := v.Now.Sub(v.Latest.At), v.Person.Target.Band(v.Latest.Value)
	pill := Pill{Value: v.Latest.Number(v.Person.Unit), Age: age(since), Style: "old"}
	if v.Latest.Limit == record.NoLimit {
		pill.Unit = string(v.Person.Unit)
	}
	if since <= currentFor {
		pill.Style = string(chart.BandStyle(band))
		if band != record.InRange && v.Latest.Limit == record.NoLimit {
			pill.Band = band.String()
		}
	}
	return pill
}

package chart

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

func ofType[T Shape](d Drawing) (found []T) {
	for _, shape := range d.Shapes {
		if wanted, ok := shape.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

func TestLabelsNeverCollideOrLeaveTheChart(t *testing.T) {
	first := record.NewDate(2026, 3, 2)
	for i, therapy := range []simulate.Therapy{simulate.Pump, simulate.Loop, simulate.Injections} {
		patient := simulate.Run(simulate.Config{Seed: uint64(i), First: first, Until: (first + 21).Time(), Therapy: therapy})
		h := record.History{
			Person: record.Person{Unit: []record.Unit{record.Mgdl, record.Mmol}[i%2], Target: record.Targets()[i]},
			Window: record.Window{From: first.Time(), To: (first + 21).Time()}, Events: record.Reconcile(patient.Events), Profiles: patient.Profiles,
		}
		h.Glucose, _ = record.Choose(patient.Traces)
		for day := first; day < first+14; day++ {
			for _, length := range []time.Duration{5 * time.Hour, 24 * time.Hour, 168 * time.Hour} {
				w := record.Around(day.Time(), 0, length)
				timeline := Timeline{History: h, Window: w, Episodes: episodes.Find(h.Glucose, h.Person.Target), Basal: insulin.BasalIn(h, w)}
				checkLabels(t, timeline.Draw(340, 150))
				checkLabels(t, timeline.Draw(1120, 280))
			}
		}
	}
}

func checkLabels(t *testing.T, d Drawing) {
	t.Helper()
	labels := ofType[Text](d)
	for i, label := range labels {
		box := label.bounds()
		if box.X < -0.01 || box.X+box.Width > d.Width+0.01 || box.Y < 0 || box.Y+box.Height > d.Height+1 {
			t.Fatalf("%+v lies outside a chart of %v by %v", label, d.Width, d.Height)
		}
		for _, other := range labels[:i] {
			if box.touches(other.bounds()) {
				t.Fatalf("%+v collides with %+v", label, other)
			}
		}
	}
}

func TestTraceBreaksAtGapsAndChangesColourAtEdges(t *testing.T) {
	start := time.Date(2026, 3, 14, 10, 0, 0, 0, time.UTC)
	h := record.History{Person: record.Person{Unit: record.Mgdl, Target: record.Standard}}
	for _, point := range [][2]int{{0, 100}, {5, 260}, {10, 260}, {120, 60}, {125, 60}, {200, 100}} {
		h.Glucose = append(h.Glucose, record.Reading{At: start.Add(time.Duration(point[0]) * time.Minute), Value: record.Glucose(point[1]), Span: 5 * time.Minute})
	}
	d := Timeline{History: h, Window: record.Around(start, 0, 4*time.Hour)}.Draw(600, 200)

	var styles []Style
	traces := slices.DeleteFunc(ofType[Line](d), func(l Line) bool { return !strings.HasPrefix(string(l.Style), "trace") })
	for _, line := range traces {
		styles = append(styles, line.Style)
	}
	if want := []Style{"trace in-range", "trace high", "trace very-high", "trace low"}; !slices.Equal(styles, want) {
		t.Fatalf("the trace is drawn as %v, want %v", styles, want)
	}
	if band := ofType[Box](d)[0]; traces[0].Points[1].Y != band.Y {
		t.Errorf("the colour changes at %v, and the range ends at %v", traces[0].Points[1].Y, band.Y)
	}
	if dots := ofType[Dot](d); len(dots) != 1 {
		t.Errorf("a reading between two gaps gave %d dots", len(dots))
	}
}

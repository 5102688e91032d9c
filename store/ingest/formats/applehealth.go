package formats

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/record"
)

var appleHealth = format{
	Guide: Guide{"applehealth", "Apple Health",
		"In the Health app, tap your picture, then Export All Health Data, and upload export.zip as it is."},
	document: openAppleHealth,
	tidy:     joinSleep,
}

var (
	healthTypes = [][]byte{[]byte("BloodGlucose"), []byte("InsulinDelivery"), []byte("DietaryCarbohydrates"), []byte("SleepAnalysis")}
	wordStart   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

const inBed = "In bed"

// healthSample is the attributes of a Record or Workout, and those of its metadata that matter.
type healthSample struct {
	kind, source, unit, start, end, value string
	typed, basal                          bool
	food                                  string
}

// healthGlucose is the values from one app, which may turn out to be a meter's.
type healthGlucose map[healthApp][]clock.Point

type healthApp struct {
	name string
	unit record.Unit
}

type healthFile struct {
	*draft
	sample *healthSample
	apps   healthGlucose
	values int
	// inFood is set in a Correlation, whose records also stand on their own.
	inFood, complete bool
}

func openAppleHealth(d *draft, start string) func(io.Reader) error {
	if !strings.HasPrefix(start, "<") || !strings.Contains(start, "<HealthData") && !strings.Contains(start, "<!DOCTYPE HealthData") {
		return nil
	}
	return (&healthFile{draft: d, apps: healthGlucose{}}).read
}

// read cuts the text at each "<", and has only the few tags that matter parsed.
// An export is gigabytes of heartbeats, and its DTD is often not valid.
func (f *healthFile) read(text io.Reader) error {
	tags := bufio.NewScanner(text)
	tags.Buffer(make([]byte, 1<<20), maxRecordBytes)
	tags.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if next := bytes.IndexByte(data[min(1, len(data)):], '<'); next >= 0 {
			return next + 1, data[:next+1], nil
		} else if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for line := 1; f.err == nil && tags.Scan(); line += bytes.Count(tags.Bytes(), []byte("\n")) {
		f.readTag(tags.Bytes(), line)
	}
	switch err := cmp.Or(f.err, tags.Err()); {
	case errors.Is(err, bufio.ErrTooLong):
		return errLongRecord
	case err != nil:
		return err
	case !f.complete:
		return errDamaged
	}
	f.addGlucose()
	return f.err
}

func (f *healthFile) readTag(tag []byte, line int) {
	name := tag
	if end := bytes.IndexAny(tag, " \t\r\n>"); end >= 0 {
		name = tag[:end]
	}
	switch string(name) {
	case "<MetadataEntry":
		if f.sample != nil {
			f.sample.readMetadata(attributes(tag))
		}
	case "<Record", "<Workout":
		f.addSample()
		if !f.inFood && (string(name) == "<Workout" || isWanted(tag)) {
			f.moveTo(line)
			f.sample = newHealthSample(attributes(tag))
		}
	case "<Correlation", "</Correlation":
		f.addSample()
		f.inFood = name[1] != '/' && !bytes.HasSuffix(bytes.TrimSpace(tag), []byte("/>"))
	case "</HealthData":
		f.addSample()
		f.complete = true
	}
}

func isWanted(tag []byte) bool {
	_, kind, _ := bytes.Cut(tag, []byte("TypeIdentifier"))
	return slices.ContainsFunc(healthTypes, func(wanted []byte) bool { return bytes.HasPrefix(kind, wanted) })
}

// attributes looks up a tag's attributes. A broken tag has none.
func attributes(tag []byte) func(name string) string {
	token, _ := xml.NewDecoder(bytes.NewReader(tag)).RawToken()
	element, _ := token.(xml.StartElement)
	return func(name string) string {
		for _, attribute := range element.Attr {
			if attribute.Name.Local == name {
				return strings.TrimSpace(attribute.Value)
			}
		}
		return ""
	}
}

func newHealthSample(get func(string) string) *healthSample {
	return &healthSample{
		kind: cmp.Or(get("type"), get("workoutActivityType")), source: get("sourceName"), unit: get("unit"),
		start: get("startDate"), end: get("endDate"), value: get("value"),
	}
}

func (s *healthSample) readMetadata(get func(string) string) {
	switch value := get("value"); get("key") {
	case "HKWasUserEntered":
		s.typed = value == "1"
	case "HKInsulinDeliveryReason":
		s.basal = value == "1"
	case "HKFoodType":
		s.food = value
	case "Meal":
		s.food = cmp.Or(s.food, value)
	}
}

// addSample adds the open sample, now that all its metadata has been seen.
func (f *healthFile) addSample() {
	s := f.sample
	if f.sample = nil; s == nil {
		return
	}
	at, ok := f.stamp(loose(s.start))
	if !ok {
		return
	}
	var duration time.Duration
	if end, err := clock.Parse(s.end); err == nil {
		duration = end.Time().Sub(at.Time())
	}
	switch activity, workout := strings.CutPrefix(s.kind, "HKWorkoutActivityType"); {
	case workout:
		f.event(at, record.Event{Kind: record.Exercise, Duration: duration, Text: wordStart.ReplaceAllString(activity, "$1 $2")})
	case strings.HasSuffix(s.kind, "BloodGlucose"):
		f.holdGlucose(at, s)
	case strings.HasSuffix(s.kind, "InsulinDelivery"):
		f.addInsulin(at, s, duration)
	case strings.HasSuffix(s.kind, "DietaryCarbohydrates") && s.unit != "g":
		f.reject("its carbohydrates are in %s, not grams", quote(s.unit))
	case strings.HasSuffix(s.kind, "DietaryCarbohydrates"):
		f.dose(at, record.Event{Kind: record.Meal, Amount: f.amount(s.value), Text: s.food})
	case strings.Contains(s.value, "AnalysisAsleep"):
		f.event(at, record.Event{Kind: record.Sleep, Duration: duration})
	case strings.HasSuffix(s.value, "InBed"):
		f.event(at, record.Event{Kind: record.Sleep, Duration: duration, Text: inBed})
	}
}

// addInsulin tells a pump's basal, which takes time, from an injection, which takes none.
func (f *healthFile) addInsulin(at clock.Stamp, s *healthSample, duration time.Duration) {
	switch units := f.amount(s.value); {
	case !s.basal:
		f.dose(at, record.Event{Kind: record.Bolus, Amount: units})
	case duration <= time.Minute && units.Value >= 1:
		f.dose(at, record.Event{Kind: record.LongActing, Amount: units})
	case duration > 0 && units.Known:
		f.event(at, record.Event{Kind: record.Basal, Amount: record.AmountOf(units.Value / duration.Hours()), Duration: duration})
	}
}

func (f *healthFile) holdGlucose(at clock.Stamp, s *healthSample) {
	app := healthApp{s.source, cell.Unit(s.unit)}
	if s.typed {
		f.fingerstick(at, s.value, app.unit)
	} else if value, ok := cell.Number(s.value); !ok {
		f.reject("%s is not a glucose value", quote(s.value))
	} else {
		f.apps[app] = append(f.apps[app], clock.Point{Stamp: at, Value: value, Ref: f.place})
		if f.values++; f.values > MaxReadings {
			f.err = errManyReadings
		}
	}
}

// addGlucose sorts sensors from meters, which nothing in the file marks.
func (f *healthFile) addGlucose() {
	byName := func(a, b healthApp) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.unit, b.unit)) }
	for _, app := range slices.SortedFunc(maps.Keys(f.apps), byName) {
		points := f.apps[app]
		delete(f.apps, app)
		sensor := mentions(app.name, "dexcom", "libre", "xdrip", "guardian", "eversense", "stelo") || isSteady(points)
		for _, p := range points {
			if f.place = p.Ref; sensor {
				f.readingOf(p.Stamp, p.Value, glucose{device: app.name, unit: app.unit})
			} else {
				f.fingerstick(p.Stamp, record.Trimmed(p.Value, 4), app.unit)
			}
		}
	}
}

// isSteady reports whether most values come at a sensor's even pace.
func isSteady(points []clock.Point) bool {
	const quickest, slowest, jitter, fewest = 50, 16 * 60, 65, 3
	var times []int64
	for _, p := range points {
		times = append(times, p.Seconds)
	}
	slices.Sort(times)
	times = slices.CompactFunc(times, func(a, b int64) bool { return max(a-b, b-a) < quickest/2 })
	steady := 0
	for i := 2; i < len(times); i++ {
		earlier, later := times[i-1]-times[i-2], times[i]-times[i-1]
		if later >= quickest && later <= slowest && max(later-earlier, earlier-later) <= jitter {
			steady++
		}
	}
	return steady >= fewest && steady >= len(times)/2
}

// joinSleep makes one event of a night's stages, from however many devices.
// Time in bed stands in only where nothing measured sleep.
func joinSleep(_ *draft, events record.Events) record.Events {
	const awake = 30 * time.Minute
	join := func(text string) (joined record.Events) {
		for _, e := range events {
			last := len(joined) - 1
			switch {
			case e.Kind != record.Sleep || e.Text != text || e.Duration == 0:
			case last < 0 || e.At.Sub(joined[last].Window().To) > awake:
				joined = append(joined, e)
			default:
				joined[last].Duration = min(max(joined[last].Duration, e.Window().To.Sub(joined[last].At)), record.LongestEvent)
			}
		}
		return joined
	}
	asleep := join("")
	unmeasured := join(inBed).Where(func(e record.Event) bool { return len(asleep.During(e.Window())) == 0 })
	return slices.Concat(events.Where(func(e record.Event) bool { return e.Kind != record.Sleep }), asleep, unmeasured)
}

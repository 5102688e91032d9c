package formats

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/internal/packed"
	"github.com/islet/islet/store/record"
)

const (
	maxSensors = 5000
	// maxTextBytes bounds all the notes together, since a workbook can repeat one long text in every row.
	maxTextBytes = 128 << 20
)

// The largest amount of each kind that is not a slip or a placeholder.
var largest = map[record.Kind]float64{
	record.Meal: 1000, record.Bolus: 150, record.UntimedBolus: 150, record.LongActing: 400, record.UnknownInsulin: 400,
	record.Basal: 50, record.BasalPercent: 1000, record.AutoInsulinDay: 1000, record.CarbRatioUsed: 500, record.FactorUsed: 2000,
}

// draft gathers what a file says. Units, date order and clock changes can only
// be settled from the whole file, so it holds values as written until finish.
type draft struct {
	ledger
	opts Options
	// format is that of the text being read, and found counts what each has given.
	format *format
	found  map[*format]int
	// from1904 is set in a workbook that counts its days from that year.
	from1904 bool
	// unended is the last cell of a row with no line end, while that row is read.
	unended *string

	// doubtsEncoding is set until the person has said what a text's encoding is.
	doubtsEncoding bool

	// unknownTable is the question about the first plain table that no answer covers.
	unknownTable *Question
	// answered says that an answer covered one, and columns are those worth keeping.
	answered bool
	columns  []string
	// unkeyedFor is the key of the table that took the answer which names none.
	unkeyedFor string

	dates           clock.Dates
	timed, dateOnly int
	zoneless        bool
	units           map[record.Unit]*unitTally
	// A table may give its people ids, names or both. A title row gives a name.
	ids, names roll
	// statusOnly is set by records that are in order although they hold nothing to keep.
	statusOnly bool
	// canAutomate says that the file names a pump which has an automatic mode.
	canAutomate bool

	sensors      map[sensorKey]*sensor
	latest       *sensor
	readingCount int
	zoned        zonedReadings
	events       []draftEvent
	clockSets    [][2]clock.Stamp
	pump         PumpClock
	profiles     []record.Profile
	history      profileHistory
	forecasts    []record.Forecast
	shelf        shelf
	disowned     []record.Reading
	textBytes    int
}

type sensorKey struct {
	format *format
	device string
	unit   record.Unit
}

// sensor is the readings of one device, in the file's order and unit.
type sensor struct {
	sensorKey
	tally *unitTally
	// number counts the sensors in the order that the file first names them.
	number int32
	// points leaves out those among the draft's zoned readings, but last is the latest value of all.
	points []clock.Point
	last   float64
}

type draftEvent struct {
	record.Event
	at    clock.Stamp
	place int32
	unit  record.Unit // of a fingerstick
}

func newDraft(opts Options) *draft {
	return &draft{
		ledger: ledger{mostEntries: cmp.Or(opts.mostEntries, MaxEntries)},
		opts:   opts, found: map[*format]int{}, sensors: map[sensorKey]*sensor{},
		shelf: shelf{spool: opts.Spool, stretches: map[stretchID]*stretch{}},
		units: map[record.Unit]*unitTally{"": {}, record.Mgdl: {}, record.Mmol: {}},
	}
}

// begin starts on a text in a format. Its places are counted in lines, rows or records.
func (d *draft) begin(f *format, member, noun string) {
	d.format = f
	d.found[f]++
	d.beginPart(member, noun)
}

// dated takes note of a time's spelling.
func (d *draft) dated(at clock.Stamp) clock.Stamp {
	if at.Serial && d.from1904 {
		const daysTo1904 = 1462
		at.Seconds += daysTo1904 * 24 * 60 * 60
	}
	d.dates.Add(at)
	d.timed++
	if at.DateOnly {
		d.dateOnly++
	}
	return at
}

// stamp dates a record by the first of its fields that holds a time, or rejects it.
func (d *draft) stamp(fields ...loose) (clock.Stamp, bool) {
	for _, field := range fields {
		if field == "" {
			continue
		}
		if at, err := clock.Parse(string(field)); err == nil {
			return d.dated(at), true
		}
	}
	text := string(cmp.Or(fields...))
	_, err := clock.Parse(text)
	d.rejectTime(text, err)
	return clock.Stamp{}, false
}

// instant places a time at once, for the formats whose times are never in doubt.
func (d *draft) instant(at clock.Stamp) time.Time {
	at, _ = at.In(clock.Fixed)
	if at.Zoned {
		return at.Time()
	}
	d.zoneless = true
	first, _ := d.opts.Calendar.Instants(at.Time())
	return first
}

// glucose is a sensor's reading as a file gives it.
type glucose struct {
	// device tells apart the sensors or uploaders in a file. It is kept only as a hash.
	device string
	unit   record.Unit // empty if the file does not say
	tick   int32
}

// reading adds a sensor value from a cell, which may be a word such as "Low".
func (d *draft) reading(at clock.Stamp, text string, g glucose) {
	if value, ok := cell.Number(text); ok && d.lostDigits(text, value) {
		d.reject(cutShort)
	} else if ok {
		d.readingOf(at, value, g)
	} else if limit := cell.Limit(text); limit != record.NoLimit {
		d.readingOf(at, math.Inf(int(limit)), g)
	} else if cell.Blank(text) {
		d.reject("it has no glucose value")
	} else {
		d.checkLetters(text)
		d.reject("%s is not a glucose value", quote(text))
	}
}

// errorCode turns away a number that a sensor or its app wrote in place of a reading.
func (d *draft) errorCode(at clock.Stamp, code float64) {
	d.reject("%.0f is a sensor's status code, not a glucose", code)
	d.disowned = append(d.disowned, record.Reading{At: d.instant(at), Value: record.Glucose(code)})
}

// readingOf adds a sensor value, which is infinite beyond the sensor's range.
func (d *draft) readingOf(at clock.Stamp, value float64, g glucose) {
	if key := (sensorKey{d.format, g.device, g.unit}); d.latest == nil || d.latest.sensorKey != key {
		if d.sensors[key] == nil {
			key.device = strings.Clone(key.device)
			d.sensors[key] = &sensor{sensorKey: key, tally: d.units[g.unit], number: int32(len(d.sensors))}
		}
		d.latest = d.sensors[key]
	}
	d.latest.tally.add(value)
	d.latest.last = value
	if d.opts.Spool != nil && at.Zoned && at.Order == clock.Fixed {
		at, _ = at.In(clock.Fixed)
		d.err = cmp.Or(d.err, d.zoned.add(d.opts.Spool, zonedReading{at.Seconds, value, d.latest.number, d.place}))
	} else {
		d.latest.points = append(d.latest.points, clock.Point{Stamp: at, Value: value, Tick: g.tick, Ref: d.place})
	}
	if d.readingCount++; d.readingCount > cmp.Or(d.opts.mostReadings, MaxReadings) || len(d.sensors) > maxSensors {
		d.err = errManyReadings
	}
}

// source names a sensor's trace. People name their phones after themselves.
func (s *sensor) source() string {
	if s.device == "" {
		return s.format.Name
	}
	sum := sha256.Sum256([]byte(strings.ToLower(s.device)))
	return s.format.Name + ":" + hex.EncodeToString(sum[:4])
}

// amount reads a cell that may be blank, and rejects its row if it is not a number.
func (d *draft) amount(text string) record.Amount {
	if cell.Blank(text) {
		return record.Amount{}
	}
	value, ok := cell.Number(text)
	if !ok {
		d.reject("%s is not a number", quote(text))
		return record.Amount{}
	}
	return record.Amount{Value: value, Known: true}
}

// span reads a cell that counts a unit of time. A blank one is no time.
func (d *draft) span(text string, unit time.Duration) time.Duration {
	return cell.Duration(d.amount(text).Value, unit)
}

// dose adds insulin or food, unless its amount is absent or zero.
func (d *draft) dose(at clock.Stamp, e record.Event) {
	if e.Amount.Value != 0 {
		d.event(at, e)
	}
}

// note adds the person's words, if there are any.
func (d *draft) note(at clock.Stamp, text string) {
	if text != "" {
		d.event(at, record.Event{Kind: record.Note, Text: text})
	}
}

// unknownEntry keeps an entry of a type that the reader does not know as a note, and lists the type.
func (d *draft) unknownEntry(at clock.Stamp, kind, text string) {
	d.warn("Islet does not know entries of the type " + quote(kind) + ". They are kept as notes.")
	d.note(at, joinFilled(": ", kind, text))
}

// fingerstick adds a meter value, unless the cell is blank or zero.
func (d *draft) fingerstick(at clock.Stamp, text string, unit record.Unit) {
	if text != "" && cell.Limit(text) != record.NoLimit {
		d.note(at, "The meter showed "+text)
	} else if amount := d.amount(text); amount.Value != 0 {
		d.units[unit].add(amount.Value)
		d.keep(draftEvent{Event: record.Event{Kind: record.Fingerstick, Amount: amount}, at: at, unit: unit})
	}
}

// event adds an event at a time, or rejects it if it is implausible.
func (d *draft) event(at clock.Stamp, e record.Event) {
	switch {
	case e.Amount.Value < 0 || e.Amount.Value > largest[e.Kind]:
		d.reject("%s: %.6g %s is not plausible", strings.ToLower(e.Kind.Label()), e.Amount.Value, e.Kind.Unit())
	case e.Duration < 0:
		d.reject("it ends before it starts")
	default:
		if e.Amount.Known {
			e.Amount = record.AmountOf(e.Amount.Value)
		}
		e.Duration = min(e.Duration.Truncate(time.Second), record.LongestEvent)
		e.Text = cleanText(e.Text)
		d.keep(draftEvent{Event: e, at: at})
	}
}

func (d *draft) keep(e draftEvent) {
	d.checkLetters(e.Text)
	d.textBytes += len(e.Text)
	if d.textBytes > maxTextBytes {
		d.err = errManyEntries
	}
	e.Source, e.place = d.format.Name, d.place
	d.found[d.format]++
	if d.spools() && e.at.Zoned && e.at.Order == clock.Fixed && !e.Removed && packed.IsDelivery(e.Event) {
		e.At = e.at.Time()
		d.err = cmp.Or(d.err, d.shelf.addDelivery(e.Event))
		return
	}
	d.events = append(d.events, e)
	d.count()
}

func (d *draft) spools() bool { return d.opts.Spool != nil && d.format.spools }

// forecast keeps no hold on the values.
func (d *draft) forecast(f record.Forecast) {
	if d.spools() {
		d.err = cmp.Or(d.err, d.shelf.addForecast(f))
		return
	}
	f.Values = slices.Clone(f.Values)
	d.forecasts = append(d.forecasts, f)
	d.count()
}

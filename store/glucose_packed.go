package store

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/record"
)

// packed is one source's readings on one UTC day, as the tables hold them.
type packed struct {
	dayKey
	seconds        []int32
	tenths, limits []int16
}

type dayKey struct {
	day    record.Date
	source string
}

const packedColumns = `day, source, array_send(seconds), array_send(tenths), array_send(limits)`

func pack(key dayKey, readings []record.Reading) packed {
	p := packed{dayKey: key, seconds: make([]int32, len(readings)), tenths: make([]int16, len(readings))}
	midnight := key.day.Time().Unix()
	for i, r := range readings {
		p.seconds[i] = int32(r.At.Unix() - midnight)
		p.tenths[i] = int16(math.Round(float64(r.Value) * 10))
		if r.Limit != record.NoLimit {
			if p.limits == nil {
				p.limits = make([]int16, len(readings))
			}
			p.limits[i] = int16(r.Limit)
		}
	}
	return p
}

func (p packed) readings() []record.Reading {
	return p.appendTo(make([]record.Reading, 0, len(p.seconds)))
}

func (p packed) appendTo(readings []record.Reading) []record.Reading {
	midnight, start := p.day.Time().Unix(), len(readings)
	readings = slices.Grow(readings, len(p.seconds))[:start+len(p.seconds)]
	for i, second := range p.seconds {
		r := &readings[start+i]
		r.At, r.Value = time.Unix(midnight+int64(second), 0).UTC(), record.Glucose(p.tenths[i])/10
		if p.limits != nil {
			r.Limit = record.Limit(p.limits[i])
		}
	}
	return readings
}

// scan reads packedColumns, then any further columns into more.
func (p *packed) scan(row pgx.CollectableRow, more ...any) error {
	var day time.Time
	err := row.Scan(append([]any{&day, &p.source, sentArray[int32]{&p.seconds}, sentArray[int16]{&p.tenths}, sentArray[int16]{&p.limits}}, more...)...)
	p.day = record.DateOf(day)
	return err
}

// sentArray scans what array_send makes of whole numbers, many times sooner than pgx scans an array.
type sentArray[T int16 | int32] struct{ into *[]T }

// ScanBytes implements pgtype.BytesScanner.
func (a sentArray[T]) ScanBytes(sent []byte) error {
	// The header of one dimension comes first, and each number follows its own length.
	const header, length = 20, 4
	if *a.into = nil; len(sent) < header {
		return nil
	}
	size := binary.Size(T(0))
	numbers := make([]T, binary.BigEndian.Uint32(sent[12:]))
	if len(sent) != header+len(numbers)*(length+size) {
		return errors.New("a stored array is not a plain list of numbers")
	}
	for i := range numbers {
		end := header + (i+1)*(length+size)
		numbers[i] = T(binary.BigEndian.Uint32(sent[end-4:])) // A smallint is the lower half.
	}
	*a.into = numbers
	return nil
}

// unpack gives each source's readings, in one allocation each.
func unpack(days []packed) map[string][]record.Reading {
	counts, named := map[string]int{}, map[string][]record.Reading{}
	for _, day := range days {
		counts[day.source] += len(day.seconds)
	}
	for source, count := range counts {
		named[source] = make([]record.Reading, 0, count)
	}
	for _, day := range days {
		named[day.source] = day.appendTo(named[day.source])
	}
	return named
}

func scanPacked(row pgx.CollectableRow) (p packed, err error) {
	err = p.scan(row)
	return p, err
}

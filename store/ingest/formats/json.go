package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/record"
)

const (
	maxRecordBytes = 16 << 20
	// A file is given up on when this many records in a row are of no known format.
	maxStrangers = 100
	maxEnvelopes = 3
)

var (
	errNoRecords  = errors.New("the file holds no records")
	errLongRecord = fmt.Errorf("one record is larger than %d MB, which no export's is", maxRecordBytes>>20)

	jsonStart = regexp.MustCompile(`^(\[\s*([{\[\]]|null|$)|\{\s*("|\}|$))`)

	// The keys under which services and scripts put their lists of records.
	envelopeKeys = []string{"result", "results", "data", "records", "items", "entries", "treatments", "devicestatus", "profile", "profiles"}
)

// collection says how to read the records of a JSON file.
type collection struct {
	// read is called for each record. Its argument decodes the record into a
	// struct, and reports false if it had to be rejected.
	read func(decode func(into any) bool)
	// end, if set, is called after the last record.
	end func()
}

// jsonReader streams records from arrays, from envelopes around arrays, or one after another.
type jsonReader struct {
	draft   *draft
	member  string
	source  io.LimitedReader
	decoder *json.Decoder
	current *collection
	count   int
}

func readJSON(d *draft, member string, text io.Reader) error {
	r := &jsonReader{draft: d, member: member, source: io.LimitedReader{R: text, N: maxRecordBytes}}
	r.decoder = json.NewDecoder(&r.source)
	r.decoder.UseNumber()
	err := r.readAll()
	var syntax *json.SyntaxError
	switch {
	case r.source.N <= 0:
		return errLongRecord
	case errors.As(err, &syntax):
		return fmt.Errorf("the JSON is not valid near record %d: %w", r.count, err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errDamaged
	case err != nil:
		return err
	case r.count == 0:
		return errNoRecords
	case r.current == nil:
		return errUnknown
	case r.current.end != nil:
		r.current.end()
	}
	return d.err
}

func (r *jsonReader) readAll() error {
	for r.decoder.More() {
		if _, opened, err := r.readValue(0); err != nil || !opened {
			return cmp.Or(err, errDamaged)
		}
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errDamaged)
	}
	return nil
}

// readValue reads the records in an array or an object, or returns any other value.
func (r *jsonReader) readValue(depth int) (scalar any, opened bool, err error) {
	switch token, err := r.decoder.Token(); {
	case err != nil:
		return nil, false, err
	case token == json.Delim('['):
		return nil, true, r.readArray()
	case token == json.Delim('{'):
		return nil, true, r.readObject(depth)
	default:
		return token, false, nil
	}
}

func (r *jsonReader) readArray() error {
	for r.decoder.More() {
		if err := r.readRecord(r.decoder.Decode); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// readObject reads an envelope's records, or else the object as a record itself.
func (r *jsonReader) readObject(depth int) error {
	fields, envelope := map[string]any{}, false
	for r.decoder.More() {
		token, err := r.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if depth < maxEnvelopes && slices.Contains(envelopeKeys, strings.ToLower(key)) {
			var opened bool
			fields[key], opened, err = r.readValue(depth + 1)
			envelope = envelope || opened
		} else {
			var value json.RawMessage
			err = r.decoder.Decode(&value)
			fields[key] = value
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); err != nil || envelope {
		return err
	}
	whole, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return r.readRecord(func(into any) error { return json.Unmarshal(whole, into) })
}

func (r *jsonReader) readRecord(decode func(into any) error) (err error) {
	r.count++
	r.source.N = maxRecordBytes
	if r.current == nil {
		var raw json.RawMessage
		if err := decode(&raw); err != nil {
			return err
		}
		if !r.recognise(raw) {
			if r.count >= maxStrangers {
				return errUnknown
			}
			return nil
		}
		decode = func(into any) error { return json.Unmarshal(raw, into) }
	}
	r.draft.moveTo(r.count)
	r.current.read(func(into any) bool {
		err = decode(into)
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = nil
			r.draft.reject("it has a JSON %s where none belongs", mistyped.Value)
			return false
		}
		return err == nil
	})
	return cmp.Or(err, r.draft.err)
}

func (r *jsonReader) recognise(raw json.RawMessage) bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		return false
	}
	lowered := map[string]json.RawMessage{}
	for key, value := range fields {
		lowered[strings.ToLower(key)] = value
	}
	for _, f := range registry {
		if f.json == nil {
			continue
		}
		if r.current = f.json(r.draft, lowered); r.current != nil {
			r.draft.begin(f, r.member, "record")
			for stranger := 1; stranger < r.count; stranger++ {
				r.draft.moveTo(stranger)
				r.draft.reject("it is not a %s record", f.Label)
			}
			return true
		}
	}
	return false
}

// loose is a JSON string, number or boolean as text, since uploaders write each
// for the other. It is read as a cell of a table is, and null is empty.
type loose string

func (l *loose) UnmarshalJSON(raw []byte) error {
	text := string(raw)
	if raw[0] == '"' {
		if bytes.IndexByte(raw, '\\') < 0 {
			text = text[1 : len(text)-1]
		} else if err := json.Unmarshal(raw, &text); err != nil {
			return err
		}
	} else if text == "null" {
		text = ""
	}
	*l = loose(strings.TrimSpace(text))
	return nil
}

// is compares in any letter case.
func (l loose) is(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(string(l), word) })
}

// number is for values whose absence harms nothing; others go through draft.amount.
func (l loose) number() record.Amount {
	if l == "" {
		return record.Amount{}
	}
	if value, ok := cell.Number(string(l)); ok {
		return record.Amount{Value: value, Known: true}
	}
	return record.Amount{}
}

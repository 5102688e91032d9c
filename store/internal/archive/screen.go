package archive

import (
	"crypto/sha256"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Gate is the rails, which lie above the store.
type Gate interface {
	// Advises reports whether a text could be advice on treatment. One that need not be prose is held to less.
	Advises(text string, prose bool) bool
	NamesTreatment(text string) bool
}

// withheldText stands where a text was.
const withheldText = "(Left out on import, because it did not pass Islet's checks.)"

// screen puts every string in a value through the gate, so that a field added later is screened unasked.
type screen struct {
	gate     Gate
	verdicts map[verdictKey]bool
	withheld int
}

type verdictKey struct {
	text  [sha256.Size]byte
	prose bool
}

var (
	// proseFields are held to the whole gate. The rest, like the captions, are names, labels and arguments.
	proseFields = []string{"Text", "Statement", "Note", "Summary", "Leading", "Evidence", "Gaps", "Question"}
	captions    = []string{"Reading.Text", "Advice.Text"}
	// unscreened are keys that are never shown, and a draft's text, which is shown as the person's own.
	unscreened = []string{"BriefItem.Key", "Memory.Subject", "Proposal.Text"}
	// identifier is the name of a metric, a tool or a cause, or a run's ID.
	identifier = regexp.MustCompile(`^([a-z_]{0,32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
	unresolved = regexp.MustCompile(`\[f\d+\]|\{\d+\}`)
)

func (s *screen) text(text string, facts casefile.Facts, prose bool) string {
	if !prose && identifier.MatchString(text) {
		return text
	}
	// A figure that cannot be found here might be a dose when it is shown.
	shown := unresolved.ReplaceAllString(casefile.Say(facts.Print(text, record.Mgdl), facts...).Print(record.Mgdl), "4 U")
	key := verdictKey{sha256.Sum256([]byte(shown)), prose}
	advises, known := s.verdicts[key]
	if !known {
		advises = text != withheldText && s.gate.Advises(shown, prose)
		s.verdicts[key] = advises
	}
	if advises {
		s.withheld++
		return withheldText
	}
	return text
}

func (s *screen) walk(v reflect.Value, facts casefile.Facts) { s.value(v, facts, true) }

func (s *screen) value(v reflect.Value, facts casefile.Facts, prose bool) {
	switch v.Kind() {
	case reflect.Pointer:
		s.value(v.Elem(), facts, prose)
	case reflect.String:
		v.SetString(s.text(v.String(), facts, prose))
	case reflect.Struct:
		s.fields(v, facts)
	case reflect.Slice:
		if raw, ok := reflect.TypeAssert[json.RawMessage](v); ok {
			v.SetBytes(s.json(raw))
			return
		}
		for i := range v.Len() {
			s.value(v.Index(i), facts, prose)
		}
	}
}

func (s *screen) fields(v reflect.Value, facts casefile.Facts) {
	if own := v.FieldByName("Facts"); own.IsValid() && own.Len() > 0 {
		facts, _ = reflect.TypeAssert[casefile.Facts](own.Convert(reflect.TypeFor[casefile.Facts]()))
	}
	for field, value := range v.Fields() {
		switch name := v.Type().Name() + "." + field.Name; {
		case !field.IsExported(), slices.Contains(unscreened, name):
		default:
			s.value(value, facts, slices.Contains(proseFields, field.Name) && !slices.Contains(captions, name))
		}
	}
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// json screens each string, key or value, in a tool's arguments or a structured answer.
func (s *screen) json(raw json.RawMessage) json.RawMessage {
	return jsonString.ReplaceAllFunc(raw, func(quoted []byte) []byte {
		var text string
		if json.Unmarshal(quoted, &text) != nil || s.text(text, nil, false) != text {
			return []byte(`"` + withheldText + `"`)
		}
		return quoted
	})
}

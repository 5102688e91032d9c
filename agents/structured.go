package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var fenced = regexp.MustCompile("(?s)^```(?:json)?(.*)```$")

// layout turns a model's JSON into Markdown that holds every key and value, so that
// the rails read all of it, and into JSON whose numbers are the facts' own.
type layout struct {
	facts casefile.Facts
	unit  record.Unit
	text  strings.Builder
}

// structure's error is for the model, and may hold its words.
func structure(draft string, format spec.Format, facts casefile.Facts, unit record.Unit) (markdown string, structured json.RawMessage, err error) {
	schema, err := format.Resolve()
	if err != nil {
		return "", nil, err
	}
	var decoded map[string]any
	if json.Unmarshal([]byte(fenced.ReplaceAllString(draft, "$1")), &decoded) != nil || len(decoded) == 0 {
		return "", nil, errors.New("it is not one JSON object")
	}
	l := &layout{facts: facts, unit: unit}
	filled, err := l.object(decoded, schema.Schema(), "")
	if err != nil {
		return "", nil, err
	}
	if err := schema.Validate(filled); err != nil {
		return "", nil, err
	}
	structured, err = json.Marshal(filled)
	return strings.TrimSpace(l.text.String()), structured, err
}

func (l *layout) object(object map[string]any, schema *jsonschema.Schema, indent string) (_ any, err error) {
	// The required keys come first, in the schema's order.
	place := func(key string) uint { return uint(slices.Index(schema.Required, key)) }
	for _, key := range slices.SortedFunc(maps.Keys(object), func(a, b string) int { return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b)) }) {
		if schema.Properties[key] == nil {
			return nil, fmt.Errorf("the schema has no key %q", key)
		}
		label := indent + "- **" + strings.ReplaceAll(key, "_", " ") + "**:"
		if object[key], err = l.value(object[key], schema.Properties[key], label, indent+"  "); err != nil {
			return nil, err
		}
	}
	return object, nil
}

// value writes a line that starts with label, and any lines within it.
func (l *layout) value(value any, schema *jsonschema.Schema, label, indent string) (_ any, err error) {
	shown := "none"
	switch v := value.(type) {
	case map[string]any:
		l.text.WriteString(label + "\n")
		return l.object(v, schema, indent)
	case []any:
		l.text.WriteString(label + "\n")
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = l.value(v[i], cmp.Or(schema.Items, &jsonschema.Schema{}), indent+"-", indent+"  ")
		}
		return v, err
	case float64:
		return nil, errors.New(`a number was typed; give its fact's citation as a string, such as "[f1]"`)
	case bool:
		shown = map[bool]string{true: "yes", false: "no"}[v]
	case string:
		shown = strings.Join(strings.Fields(strings.ReplaceAll(v, "\x00", "")), " ")
		value = l.fill(shown, schema)
	}
	l.text.WriteString(label + " " + shown + "\n")
	return value, nil
}

// fill prints a text's figures in the person's unit. A number is in its fact's own, as in all of Islet's JSON.
func (l *layout) fill(text string, schema *jsonschema.Schema) any {
	takes := func(kind string) bool { return schema.Type == kind || slices.Contains(schema.Types, kind) }
	fact, cited := l.facts.Find(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	switch cited = cited && text == "["+fact.ID+"]"; {
	case cited && takes("number"):
		return fact.Value
	case cited && takes("integer"):
		return math.Round(fact.Value)
	default:
		return l.facts.Print(text, l.unit)
	}
}

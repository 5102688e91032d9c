package agents

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/rails"
)

const (
	largestArguments = 32 << 10

	errAdvises = belt.BadArguments("An argument could be read as advice on treatment, so the call cannot be made with it.")
)

// vet holds arguments to a tool's schema and to the dosing gate, since they will be
// shown. It gives them in one spelling, so that a repeated key cannot show one thing and run another.
func vet(schema *jsonschema.Schema, arguments json.RawMessage) (json.RawMessage, error) {
	var decoded map[string]any
	switch {
	case len(arguments) > largestArguments:
		return nil, belt.BadArguments(fmt.Sprintf("The arguments can hold %d KB at most.", largestArguments>>10))
	case json.Unmarshal(arguments, &decoded) != nil || decoded == nil || strings.Contains(string(arguments), `\u0000`):
		return nil, belt.BadArguments("The arguments must be one JSON object.")
	}
	// A schema that cannot be resolved is an outside server's, which checks for itself.
	if resolved, err := schema.Resolve(nil); err == nil {
		if err := resolved.Validate(decoded); err != nil {
			return nil, belt.BadArguments("The arguments do not fit the tool's schema: " + err.Error())
		}
	}
	for _, text := range textsIn(schema, "", decoded) {
		if rails.Argument(text) != nil {
			return nil, errAdvises
		}
	}
	return json.Marshal(decoded)
}

var keyWords = strings.NewReplacer("_", " ", "-", " ")

// textsIn gives the words in a JSON value that are not its schema's: each string, each
// number after its key, and as one text all that lies under keys that the schema lacks.
func textsIn(schema *jsonschema.Schema, key string, value any) (texts []string) {
	if schema == nil {
		schema = &jsonschema.Schema{}
	}
	switch value := value.(type) {
	case string:
		if !slices.Contains(schema.Enum, any(value)) {
			return []string{value}
		}
	case float64:
		return []string{fmt.Sprintf("%s: %v", keyWords.Replace(key), value)}
	case []any:
		for _, item := range value {
			texts = append(texts, textsIn(schema.Items, key, item)...)
		}
	case map[string]any:
		var invented []string
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if property := schema.Properties[key]; property != nil {
				texts = append(texts, textsIn(property, key, value[key])...)
			} else {
				invented = append(append(invented, keyWords.Replace(key)), textsIn(nil, key, value[key])...)
			}
		}
		if len(invented) > 0 {
			texts = append(texts, strings.Join(invented, " "))
		}
	}
	return texts
}

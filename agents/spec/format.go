package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
)

// Format is the JSON Schema of an answer, or empty for prose.
type Format string

// UnmarshalYAML takes the schema as it is written in YAML.
func (f *Format) UnmarshalYAML(node *yaml.Node) error {
	var decoded any
	if err := node.Decode(&decoded); err != nil {
		return err
	}
	text, err := json.Marshal(decoded)
	if *f = Format(text); err == nil {
		_, err = f.Resolve()
	}
	if err != nil {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: response_format is no JSON Schema of an object: %v", node.Line, err)}}
	}
	return nil
}

// Resolve readies the schema for validating. It fetches nothing.
func (f Format) Resolve() (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(f), &schema); err != nil {
		return nil, errors.New("a keyword has the wrong sort of value")
	}
	if schema.Type != "object" || len(schema.Properties) == 0 {
		return nil, errors.New("it needs `type: object` and some `properties`")
	}
	if strings.Contains(string(f), `"$ref":`) || strings.Contains(string(f), `"$dynamicRef":`) {
		return nil, errors.New("write each part in place, with no $ref")
	}
	return schema.Resolve(nil)
}

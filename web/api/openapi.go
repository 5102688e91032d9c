package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
)

// The parts of OpenAPI 3.1 that the document uses.
type (
	document struct {
		OpenAPI    string                          `json:"openapi"`
		Info       about                           `json:"info"`
		Paths      map[string]map[string]operation `json:"paths"`
		Components json.RawMessage                 `json:"components"`
	}
	about struct {
		Title       string `json:"title"`
		Version     string `json:"version"`
		Description string `json:"description"`
	}
	operation struct {
		ID         string                `json:"operationId"`
		Summary    string                `json:"summary"`
		Scope      store.TokenScope      `json:"x-scope"`
		Cost       int                   `json:"x-cost"`
		Security   []map[string][]string `json:"security,omitempty"`
		Parameters []parameter           `json:"parameters,omitempty"`
		Body       *payload              `json:"requestBody,omitempty"`
		Responses  map[string]payload    `json:"responses"`
	}
	parameter struct {
		Name        string             `json:"name"`
		In          string             `json:"in"`
		Description string             `json:"description,omitempty"`
		Required    bool               `json:"required,omitempty"`
		Schema      *jsonschema.Schema `json:"schema"`
	}
	payload struct {
		Description string           `json:"description"`
		Content     map[string]media `json:"content,omitempty"`
	}
	media struct {
		Schema *jsonschema.Schema `json:"schema,omitempty"`
	}
)

// describe serves the document, which is made once, from the routes and their Go types.
func (s *Server) describe() func(*call) error {
	made := sync.OnceValue(func() document { return describe(s.routes()) })
	return func(c *call) error { return writeJSON(c.reply, http.StatusOK, made()) }
}

var pathVariable = regexp.MustCompile(`\{(\w+)[^}]*\}`)

func describe(routes []route) document {
	doc := document{
		OpenAPI: "3.1.0", Paths: map[string]map[string]operation{},
		Info: about{"Islet", "1", fmt.Sprintf("Values are unrounded and in mg/dL, per cent, minutes, units and grams; only sentences use the person's unit. "+
			"x-scope is the token that a route needs, and x-cost what it spends of the token's %d points a minute. "+
			"Replies may gain fields. Islet never advises on treatment, and it is not an alarm.", allowance)},
		Components: json.RawMessage(`{"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}`),
	}
	for _, rt := range routes {
		path := pathVariable.ReplaceAllString(rt.path, "{$1}")
		if doc.Paths[path] == nil {
			doc.Paths[path] = map[string]operation{}
		}
		doc.Paths[path][strings.ToLower(rt.method)] = rt.operation()
	}
	return doc
}

func (rt route) operation() operation {
	op := operation{ID: rt.name, Summary: rt.summary, Scope: rt.scope, Responses: map[string]payload{
		"default": {"A refusal. With 429 comes Retry-After.", map[string]media{jsonType: {replySchema(reflect.TypeFor[failure]())}}},
	}}
	if rt.scope != open {
		op.Cost, op.Security = rt.cost, []map[string][]string{{"token": {}}}
	}
	content := map[string]media{rt.gives: {replySchema(rt.reply)}}
	if rt.gives == upgraded {
		op.Responses["101"] = payload{"Each message is one event.", map[string]media{jsonType: content[upgraded]}}
	} else {
		op.Responses["200"] = payload{"Done.", content}
	}
	if rt.body != nil && rt.reply == reflect.TypeFor[envelope[runReply]]() {
		op.Responses["202"] = payload{"The run is still going, or waits for an approval.", content}
	}
	for _, variable := range pathVariable.FindAllStringSubmatch(rt.path, -1) {
		op.Parameters = append(op.Parameters, parameter{Name: variable[1], In: "path", Required: true, Schema: &jsonschema.Schema{Type: "string"}})
	}
	if query := schemaOf(rt.query); query != nil {
		for _, name := range query.PropertyOrder {
			op.Parameters = append(op.Parameters, parameter{Name: name, In: "query", Description: query.Properties[name].Description, Schema: query.Properties[name]})
		}
	}
	if rt.body != nil {
		op.Body = &payload{fmt.Sprintf("At most %d bytes.", rt.largest), map[string]media{rt.takes: {schemaOf(rt.body)}}}
	}
	return op
}

// schemaOf gives nil for nil. It panics on a type that JSON cannot hold.
func schemaOf(t reflect.Type) *jsonschema.Schema {
	if t == nil {
		return nil
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time]():   {Type: "string", Format: "date-time"},
		reflect.TypeFor[record.Date](): {Type: "string", Format: "date"},
		reflect.TypeFor[binary]():      {Type: "string", Format: "binary"},
		// An empty schema would be written as true, which the TypeScript MCP client refuses.
		reflect.TypeFor[json.RawMessage](): {Types: []string{"object", "array", "string", "number", "boolean", "null"}},
	}})
	if err != nil {
		panic(err)
	}
	return schema
}

// replySchema leaves objects open, so that a new field breaks no client.
func replySchema(t reflect.Type) *jsonschema.Schema { return opened(schemaOf(t)) }

func opened(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema != nil {
		schema.AdditionalProperties = nil
		opened(schema.Items)
		for _, property := range schema.Properties {
			opened(property)
		}
	}
	return schema
}

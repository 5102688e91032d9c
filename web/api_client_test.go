package web_test

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/store"
)

type apiOperation struct {
	Scope     string `json:"x-scope"`
	Responses map[string]struct {
		Content map[string]struct{ Schema *jsonschema.Schema }
	}
}

// script calls the API, and holds every reply to the OpenAPI document.
type script struct {
	*site
	data  *store.Scope
	token string
	paths map[string]map[string]apiOperation
	// succeeded holds the operations that have answered without a refusal.
	succeeded map[string]bool
}

func newScript(t *testing.T, unit string) script {
	t.Helper()
	s := script{site: signedUp(t, unit).stranger(), succeeded: map[string]bool{}}
	s.data = s.store.Scope(must(s.store.People(t.Context(), store.FirstAccount))[0])
	var document struct {
		Paths map[string]map[string]apiOperation
	}
	must(0, json.Unmarshal([]byte(s.get("/api/v1/openapi.json").is(200).body), &document))
	s.paths = document.Paths
	return s.holding(store.WriteToken)
}

func (s script) holding(scope store.TokenScope) script {
	s.token = must(s.data.NewToken(s.t.Context(), "test", scope, now))
	return s
}

// call takes a line such as "GET /readings", and the status that it must get.
func (s script) call(status int, line string, body ...string) page {
	s.t.Helper()
	return s.send(line, strings.NewReader(strings.Join(body, ""))).is(status)
}

func (s script) send(line string, body io.Reader, headers ...string) page {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	if !strings.HasPrefix(path, "/api/") && path != "/metrics" && path != "/mcp" {
		path = "/api/v1" + path
	}
	reply := s.do(method, path, body, append(headers, "Authorization", "Bearer "+s.token)...)
	path, _, _ = strings.Cut(path, "?")
	for pattern, operations := range s.paths {
		matcher := strings.NewReplacer("{id}", "[^/]+", "{path}", ".+", "{name}", ".+").Replace(pattern)
		if operation, found := operations[strings.ToLower(method)]; found && regexp.MustCompile("^"+matcher+"$").MatchString(path) {
			s.succeeded[method+" "+pattern] = s.succeeded[method+" "+pattern] || reply.status < 300
			s.conform(operation, reply)
		}
	}
	return reply
}

func (s script) conform(operation apiOperation, reply page) {
	s.t.Helper()
	status := strconv.Itoa(reply.status)
	if reply.status >= 400 {
		status = "default"
	}
	mediaType, _, _ := strings.Cut(reply.header.Get("Content-Type"), ";")
	described, found := operation.Responses[status].Content[mediaType]
	if !found {
		s.t.Fatalf("%s: the document has no %s reply in %s: %s", reply.path, status, mediaType, reply.body)
	}
	values := []string{reply.body}
	if mediaType == "text/event-stream" {
		values = eventFields(reply.body, "data")
	}
	for _, value := range values {
		if described.Schema == nil {
			return
		}
		var decoded any
		must(0, json.Unmarshal([]byte(value), &decoded))
		if err := must(closed(described.Schema).Resolve(nil)).Validate(decoded); err != nil {
			s.t.Fatalf("%s does not fit the document: %v\n%s", reply.path, err, value)
		}
	}
}

// closed makes a field that the document leaves out an error.
func closed(schema *jsonschema.Schema) *jsonschema.Schema {
	for _, property := range schema.Properties {
		closed(property)
		schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	}
	if schema.Items != nil {
		closed(schema.Items)
	}
	return schema
}

func eventFields(stream, name string) (values []string) {
	for line := range strings.Lines(stream) {
		if value, found := strings.CutPrefix(line, name+": "); found {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

func (s script) importFile(content string) page {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormFile("files", "export.csv")), content))
	must(0, form.Close())
	return s.send("POST /imports", &body, "Content-Type", form.FormDataContentType())
}

// at gives a part of a JSON reply, such as "data.0.id", or with "#" the length of a list.
func (p page) at(path string) string {
	p.t.Helper()
	var value any
	must(0, json.Unmarshal([]byte(p.body), &value))
	for step := range strings.SplitSeq(path, ".") {
		list, isList := value.([]any)
		object, _ := value.(map[string]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		} else if value = object[step]; isList && step == "#" {
			value = len(list)
		}
	}
	if text, isText := value.(string); isText {
		return text
	}
	return string(must(json.Marshal(value)))
}

// holds takes pairs of a path and its value.
func (p page) holds(pairs ...string) page {
	p.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := p.at(pairs[i]); got != pairs[i+1] {
			p.t.Errorf("%s: %s is %s, want %s in %.600s", p.path, pairs[i], got, pairs[i+1], p.body)
		}
	}
	return p
}

// Package spec reads agents from YAML. An agent chooses a model, a prompt and
// tools. Nothing in one can turn off a rail.
package spec

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/store/casefile"
)

// Default is the agent of a conversation that names none.
const Default = "investigator"

// BuiltIn is the model of an agent that uses none.
const BuiltIn = "built-in"

// The limits on one agent.
const (
	LongestSource      = 32 << 10 // bytes
	longestName        = 100
	longestDescription = 500
	longestFile        = 64 << 10 // bytes
	mostSubagents      = 10
	usualSteps         = 12
	mostSteps          = 50
	usualWait          = 60      // minutes
	longestWait        = 24 * 60 // minutes
	usualTimeout       = 30      // seconds
	longestTimeout     = 300     // seconds
)

// agent is the YAML. The names of its keys are a promise.
type agent struct {
	Name        string `yaml:"name" json:"name" jsonschema:"What a conversation calls it by: 1 to 100 characters."`
	Description string `yaml:"description" json:"description,omitempty" jsonschema:"What it is for: at most 500 characters."`
	role        `yaml:",inline"`
	Approvals   Approvals  `yaml:"approvals" json:"approvals,omitzero" jsonschema:"Which calls wait for the person."`
	Backend     Backend    `yaml:"backend" json:"backend,omitempty" jsonschema:"With store, the usual, files persist. With state they last for the conversation."`
	Subagents   []subagent `yaml:"subagents" json:"subagents,omitempty" jsonschema:"Agents that a model can hand a task to."`
}

// role is what an agent and a subagent have alike.
type role struct {
	Model            string        `yaml:"model" json:"model,omitempty" jsonschema:"A model on the server that the administrator chose, or built-in for none. Left out, it is the administrator's."`
	SystemPrompt     string        `yaml:"system_prompt" json:"system_prompt,omitempty" jsonschema:"Its instructions. Left out, they are the investigator's."`
	SystemPromptFile string        `yaml:"system_prompt_file" json:"system_prompt_file,omitempty" jsonschema:"A file on the host, in place of system_prompt. For the administrator only."`
	Contributors     []contributor `yaml:"prompt_contributors" json:"prompt_contributors,omitempty" jsonschema:"Further parts of the prompt, the lowest priority number first."`
	Skills           []string      `yaml:"skills" json:"skills,omitempty" jsonschema:"Paths or prefixes in the person's files, whose texts join the prompt."`
	Tools            []string      `yaml:"tools" json:"tools,omitempty" jsonschema:"Which of Islet's tools it has. Left out, it has all."`
	Servers          []Server      `yaml:"mcp_servers" json:"mcp_servers,omitempty" jsonschema:"MCP servers whose tools it also has."`
	StepLimit        *int          `yaml:"step_limit" json:"step_limit,omitempty" jsonschema:"Turns of tool calls before it must answer: 1 to 50, and usually 12."`
	Format           Format        `yaml:"response_format" json:"response_format,omitempty" jsonschema:"A JSON Schema of an object that a model's answer must fit."`
}

type subagent struct {
	Name        string `yaml:"name" json:"name"`
	Description string `yaml:"description" json:"description" jsonschema:"When to hand it a task. The delegating model reads this."`
	AgentRef    string `yaml:"agent_ref" json:"agent_ref,omitempty" jsonschema:"Another agent, from which it takes whatever it does not set."`
	role        `yaml:",inline"`
}

type contributor struct {
	Priority int     `yaml:"priority" json:"priority,omitempty"`
	Static   string  `yaml:"static" json:"static,omitempty" jsonschema:"Text."`
	Dynamic  Dynamic `yaml:"dynamic" json:"dynamic,omitempty" jsonschema:"Something that Islet fills in for each question."`
	File     string  `yaml:"file" json:"file,omitempty" jsonschema:"A file on the host. For the administrator only."`
}

// Dynamic is a part of a prompt that is written for each question.
type Dynamic string

// The dynamic contributors.
const (
	Date         Dynamic = "date"
	Profile      Dynamic = "profile"
	Findings     Dynamic = "findings"
	Appointments Dynamic = "appointments"
)

// Backend says how long an agent's files last.
type Backend string

// The backends.
const (
	State Backend = "state"
	Store Backend = "store"
)

// Transport is how an MCP server is reached.
type Transport string

// The transports.
const (
	Stdio Transport = "stdio"
	HTTP  Transport = "http"
	SSE   Transport = "sse"
)

// Server is an MCP server. With only a Name and Tools, it stands for the one
// that the administrator has defined by that name.
type Server struct {
	Name  string   `yaml:"name" json:"name" jsonschema:"Up to 30 letters, digits and hyphens. Its tools are called NAME__TOOL."`
	Tools []string `yaml:"tools" json:"tools,omitempty" jsonschema:"Which of its tools are offered. Left out, all are."`

	Transport Transport         `yaml:"transport" json:"transport,omitempty" jsonschema:"Left out, it is stdio for a command and http for a url."`
	Command   string            `yaml:"command" json:"command,omitempty"`
	Args      []string          `yaml:"args" json:"args,omitempty"`
	Env       map[string]string `yaml:"env" json:"env,omitempty" jsonschema:"${NAME} stands for a variable of Islet's own, here and in args, url and headers."`
	URL       string            `yaml:"url" json:"url,omitempty"`
	Headers   map[string]string `yaml:"headers" json:"headers,omitempty"`
	Timeout   int               `yaml:"timeout_seconds" json:"timeout_seconds,omitempty" jsonschema:"For connecting, and for each call: 1 to 300, and usually 30."`
	Unasked   []string          `yaml:"run_unasked" json:"run_unasked,omitempty" jsonschema:"Its tools that may run without approval."`
	Shared    bool              `yaml:"shared" json:"shared,omitempty" jsonschema:"Lets the agents of other accounts name it."`
}

// Mode says when calls wait for approval.
type Mode string

// The modes.
const (
	// Auto goes by risk.
	Auto   Mode = "auto"
	Always Mode = "always"
	// Never still asks before an outside tool that the administrator has not allowed.
	Never Mode = "never"
)

// Approvals is an agent's rules for asking.
type Approvals struct {
	Mode    Mode            `yaml:"mode" json:"mode,omitempty" jsonschema:"Usually auto: reads run, and writes and outside tools ask."`
	Timeout int             `yaml:"timeout_minutes" json:"timeout_minutes,omitempty" jsonschema:"When an unanswered call is rejected: 1 to 1440, and usually 60."`
	Tools   map[string]Rule `yaml:"tools" json:"tools,omitempty" jsonschema:"Rules for single tools, by name."`
}

// Rule is the approval of one tool.
type Rule struct {
	Mode      Mode              `yaml:"mode" json:"mode,omitempty"`
	Decisions []casefile.Choice `yaml:"decisions" json:"decisions,omitempty" jsonschema:"What the person may do. Left out, all three."`
}

var (
	dynamics   = []Dynamic{Date, Profile, Findings, Appointments}
	backends   = []Backend{State, Store}
	transports = []Transport{Stdio, HTTP, SSE}
	modes      = []Mode{Auto, Always, Never}
	choices    = []casefile.Choice{casefile.Approve, casefile.Edit, casefile.Reject}
)

// Schema describes an agent's YAML, for editors and validators.
func Schema() ([]byte, error) {
	schema, err := jsonschema.For[agent](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Format]():          {Type: "object"},
		reflect.TypeFor[Dynamic]():         oneOf(dynamics),
		reflect.TypeFor[Backend]():         oneOf(backends),
		reflect.TypeFor[Transport]():       oneOf(transports),
		reflect.TypeFor[Mode]():            oneOf(modes),
		reflect.TypeFor[casefile.Choice](): oneOf(choices),
	}})
	if err != nil {
		return nil, err
	}
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "An Islet agent"
	for _, s := range []*jsonschema.Schema{schema, schema.Properties["subagents"].Items} {
		s.Not = &jsonschema.Schema{Required: []string{"system_prompt", "system_prompt_file"}}
		s.Properties["name"].MinLength, s.Properties["name"].MaxLength = new(1), new(longestName)
		s.Properties["description"].MaxLength = new(longestDescription)
		s.Properties["step_limit"].Minimum, s.Properties["step_limit"].Maximum = new(1.0), new(float64(mostSteps))
	}
	return json.MarshalIndent(schema, "", "  ")
}

func oneOf[T ~string](values []T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

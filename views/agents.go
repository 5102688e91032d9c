package views

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/prompts"
	"github.com/islet/islet/store/casefile"
)

// Agents is those that a person can use, and the prompts behind them.
type Agents struct {
	Rows    []AgentRow
	Prompts []prompts.Prompt
	Problem string
}

// AgentRow is one agent in the list.
type AgentRow struct {
	Name, Description, Origin string
	Address, Ask              string
	Broken                    bool
}

// AgentAddress leads to an agent's page.
func AgentAddress(name string) string { return "/agents/agent?name=" + url.QueryEscape(name) }

var origins = map[spec.Origin]string{spec.Shipped: "Comes with Islet", spec.Folder: "From the administrator's folder", spec.Saved: "Your own"}

// NewAgentRow marks as broken an agent that cannot be used as it stands.
func NewAgentRow(d spec.Definition, broken bool) AgentRow {
	return AgentRow{d.Name, d.Description, origins[d.Origin], AgentAddress(d.Name), "/chat?agent=" + url.QueryEscape(d.Name), broken}
}

// AgentChoices leaves out the other shipped agents where there is no model, since they then answer alike.
func AgentChoices(usable []spec.Definition, chosen string, hasModel bool) (options []Option) {
	for _, d := range usable {
		isChosen := strings.EqualFold(d.Name, cmp.Or(chosen, spec.Default))
		if hasModel || isChosen || d.Origin != spec.Shipped || d.Name == spec.Default {
			options = append(options, Option{d.Name, d.Name, isChosen})
		}
	}
	return options
}

// AgentEditor is one agent's YAML, and what comes of it.
type AgentEditor struct {
	AgentRow
	// Old is the saved agent that the form replaces. Without one, the form makes a new agent.
	Old string
	// Source is empty where it may hold the administrator's secrets.
	Source    string
	Problems  []string
	Referrers []string
	Rehearsal *spec.Rehearsal
}

// NewAgentEditor is given all the agents, to find those that refer to this one.
func NewAgentEditor(d spec.Definition, all []spec.Definition, admin bool) AgentEditor {
	editor := AgentEditor{AgentRow: NewAgentRow(d, false)}
	if d.Origin == spec.Saved {
		editor.Old = d.Name
	}
	if admin || d.Origin != spec.Folder {
		editor.Source = d.Source
	}
	for _, other := range all {
		if other.RefersTo(d.Name) {
			editor.Referrers = append(editor.Referrers, other.Name)
		}
	}
	return editor
}

// NewAgentDraft is YAML that has not been saved.
func NewAgentDraft(old, source string) AgentEditor {
	return AgentEditor{AgentRow: AgentRow{Name: cmp.Or(old, "New agent")}, Old: old, Source: source}
}

// NoteProblems takes nil for none.
func (e *AgentEditor) NoteProblems(err error) {
	if e.Problems = ProblemLines(err); err != nil && e.Source == "" && e.Origin != "" {
		e.Problems = []string{"It has problems that only the administrator can mend."}
	}
}

// ProblemLines gives each problem of a file by its line, or any other error as it is.
func ProblemLines(err error) (lines []string) {
	problems, inFile := errors.AsType[spec.Problems](err)
	for _, problem := range problems {
		lines = append(lines, fmt.Sprintf("Line %d: %s.", problem.Line, problem.Message))
	}
	if err != nil && !inFile {
		lines = []string{err.Error()}
	}
	return lines
}

// ServerRow is one MCP server's state.
type ServerRow struct {
	Part
	Tools []Option // Chosen marks those that run unasked.
	// Connect and Disconnect are the addresses that do so, where that would change anything.
	Connect, Disconnect string
}

// NewServerRows words each state.
func NewServerRows(states []casefile.ServerState) (rows []ServerRow) {
	for _, s := range states {
		address := "/system/servers/" + s.Name
		row := ServerRow{Part: Part{Name: s.Name, State: "Idle", Detail: "It is connected when an agent needs it."}, Connect: address + "/connect", Disconnect: address + "/disconnect"}
		switch {
		case s.Off:
			row.State, row.Detail, row.Disconnect = "Off", "No agent can use it.", ""
		case s.Connected:
			row.State, row.Detail, row.Style, row.Connect = "Connected", counted(len(s.Tools), "tool", "tools")+", over "+s.Transport+".", healthy, ""
		case s.Failure != "":
			row.State, row.Detail, row.Style = "Failing", s.Failure, ailing
		}
		for _, tool := range s.Tools {
			row.Tools = append(row.Tools, Option{Label: tool, Chosen: slices.Contains(s.Unasked, tool)})
		}
		rows = append(rows, row)
	}
	return rows
}

const serversExample = `- name: weather
  url: https://weather.example.org/mcp
  headers:
    Authorization: Bearer ${WEATHER_TOKEN}
  run_unasked: [forecast]
- name: recipes
  command: /usr/local/bin/recipes-mcp
  args: [--read-only]`

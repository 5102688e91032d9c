package spec

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// check finds what is wrong in an agent by itself, without the others or the host.
func (a agent) check(at place) {
	checkTitle(at, a.Name, a.Description)
	a.role.check(at)
	checkChoice(at.key("backend"), a.Backend, backends)
	a.Approvals.check(at.key("approvals"))
	if len(a.Subagents) > mostSubagents {
		at.key("subagents").report("an agent can have %d subagents at most", mostSubagents)
	}
	for i, sub := range a.Subagents {
		here := at.key("subagents").item(i)
		checkTitle(here, sub.Name, sub.Description)
		sub.check(here)
		switch {
		case sub.Description == "":
			here.report("a subagent needs a description, by which a model chooses it")
		case slices.ContainsFunc(a.Subagents[:i], func(other subagent) bool { return sameName(other.Name, sub.Name) }):
			here.key("name").report("there is a subagent called %q already", sub.Name)
		case sub.AgentRef != "" && sameName(sub.AgentRef, a.Name):
			here.key("agent_ref").report("an agent cannot refer to itself")
		}
	}
}

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

func checkTitle(at place, name, description string) {
	if length := utf8.RuneCountInString(strings.TrimSpace(name)); length == 0 || length > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		at.key("name").report("name takes 1 to %d characters, on one line", longestName)
	}
	if utf8.RuneCountInString(strings.TrimSpace(description)) > longestDescription {
		at.key("description").report("description takes %d characters at most", longestDescription)
	}
}

// checkChoice lets a value be left out.
func checkChoice[T ~string](at place, value T, allowed []T) {
	if value != "" && !slices.Contains(allowed, value) {
		at.report("%q is not one of %s", value, strings.ReplaceAll(strings.Trim(fmt.Sprint(allowed), "[]"), " ", ", "))
	}
}

func checkRange(at place, value, highest int) {
	if at.node != nil && (value < 1 || value > highest) {
		at.report("this takes a number from 1 to %d", highest)
	}
}

func (r role) check(at place) {
	if r.SystemPrompt != "" && r.SystemPromptFile != "" {
		at.key("system_prompt_file").report("give system_prompt or system_prompt_file, never both")
	}
	if strings.ContainsFunc(strings.TrimSpace(r.Model), unicode.IsControl) {
		at.key("model").report("model takes a name, on one line")
	}
	if r.StepLimit != nil {
		checkRange(at.key("step_limit"), *r.StepLimit, mostSteps)
	}
	for i, c := range r.Contributors {
		here := at.key("prompt_contributors").item(i)
		checkChoice(here.key("dynamic"), c.Dynamic, dynamics)
		if len(slices.DeleteFunc([]string{c.Static, string(c.Dynamic), c.File}, func(s string) bool { return s == "" })) != 1 {
			here.report("a contributor takes just one of static, dynamic and file")
		}
	}
	for i, skill := range r.Skills {
		if strings.TrimSpace(skill) == "" {
			at.key("skills").item(i).report("a skill is a path or a prefix, such as skills/")
		}
	}
	checkServers(at.key("mcp_servers"), r.Servers)
}

func (a Approvals) check(at place) {
	checkChoice(at.key("mode"), a.Mode, modes)
	checkRange(at.key("timeout_minutes"), a.Timeout, longestWait)
	for tool, rule := range a.Tools {
		here := at.key("tools").key(tool)
		checkChoice(here.key("mode"), rule.Mode, modes)
		if rule.Decisions != nil && len(rule.Decisions) == 0 {
			here.key("decisions").report("allow at least one of approve, edit and reject")
		}
		for i, decision := range rule.Decisions {
			checkChoice(here.key("decisions").item(i), cmp.Or(decision, " "), choices)
		}
	}
}

var serverName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,29}$`)

func checkServers(at place, servers []Server) {
	for i, s := range servers {
		here := at.item(i)
		if !serverName.MatchString(s.Name) {
			here.key("name").report("a server's name takes up to 30 letters, digits and hyphens, and starts with a letter")
		} else if slices.ContainsFunc(servers[:i], func(other Server) bool { return other.Name == s.Name }) {
			here.key("name").report("there is a server called %q already", s.Name)
		}
		if s.defined() {
			s.check(here)
		}
	}
}

// defined tells a definition from a reference.
func (s Server) defined() bool { return !reflect.DeepEqual(s, Server{Name: s.Name, Tools: s.Tools}) }

func (s Server) check(at place) {
	checkChoice(at.key("transport"), s.Transport, transports)
	checkRange(at.key("timeout_seconds"), s.Timeout, longestTimeout)
	address, err := url.Parse(s.URL)
	switch local := s.Command != ""; {
	case local == (s.URL != ""):
		at.report("a server takes either a command or a url")
	case s.Transport != "" && local != (s.Transport == Stdio):
		at.key("transport").report("stdio goes with a command, and http and sse with a url")
	case local && s.Headers != nil, !local && (s.Args != nil || s.Env != nil):
		at.report("args and env go with a command, and headers with a url")
	case !local && !strings.Contains(s.URL, "${") && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		at.key("url").report("url takes an address that starts with http:// or https://")
	}
}

// ParseServers reads the administrator's list of servers.
func ParseServers(file, source string) (servers []Server, err error) {
	var problems Problems
	if top, ok := decode(file, source, &servers, &problems); ok {
		checkServers(top, servers)
		for i, s := range servers {
			if !s.defined() {
				s.check(top.item(i))
			}
		}
	}
	return servers, problems.Err()
}

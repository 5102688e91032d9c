package spec

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
)

// Agent is a definition with all that it refers to filled in. A paused run stores one.
type Agent struct {
	Name, Description string
	Model             string
	// Prompt is the system prompt, and then the contributors in their order.
	Prompt []Piece
	Skills []string
	// Tools is nil for all of Islet's own.
	Tools     []string
	Servers   []Server
	StepLimit int
	Format    Format
	Backend   Backend
	// Approvals holds the agent's rules. A subagent is held to its parent's, and to those of an agent that it refers to.
	Approvals []Approvals
	Subagents []Agent
	// Subordinate marks a subagent.
	Subordinate bool
}

// Piece is text, or else something to be filled in.
type Piece struct {
	Text    string
	Dynamic Dynamic
}

// Has reports whether the agent may use one of Islet's own tools.
func (a Agent) Has(tool string) bool { return a.Tools == nil || slices.Contains(a.Tools, tool) }

// Asks reports whether a call waits for approval, and what may be decided. Risky is
// what the auto mode asks about. The strictest of the agent's rules holds.
func (a Agent) Asks(tool string, risky bool) (asks bool, allowed []casefile.Choice) {
	allowed = slices.Clone(choices)
	for _, approvals := range a.Approvals {
		rule := approvals.Tools[tool]
		mode := cmp.Or(rule.Mode, approvals.Mode, Auto)
		// Whoever lists the decisions for a tool expects to be asked.
		asks = asks || mode == Always || mode == Auto && risky || rule.Mode == "" && rule.Decisions != nil
		allowed = slices.DeleteFunc(allowed, func(c casefile.Choice) bool { return rule.Decisions != nil && !slices.Contains(rule.Decisions, c) })
	}
	if len(allowed) == 0 {
		allowed = []casefile.Choice{casefile.Reject}
	}
	return asks, allowed
}

// WithinServersOf gives the agent with only those of its servers, and its subagents', that a later
// version of it still has, and with the tools and leave that they have there.
func (a Agent) WithinServersOf(later Agent) Agent {
	before := a.Servers
	a.Servers = slices.DeleteFunc(slices.Clone(later.Servers), func(s Server) bool {
		return !slices.ContainsFunc(before, func(old Server) bool { return old.Key() == s.Key() })
	})
	a.Subagents = slices.Clone(a.Subagents)
	for i, sub := range a.Subagents {
		var namesake Agent
		if at := slices.IndexFunc(later.Subagents, func(other Agent) bool { return sameName(other.Name, sub.Name) }); at >= 0 {
			namesake = later.Subagents[at]
		}
		a.Subagents[i] = sub.WithinServersOf(namesake)
	}
	return a
}

// Wait is how long a call waits for a decision.
func (a Agent) Wait() time.Duration {
	return time.Duration(cmp.Or(a.Approvals[0].Timeout, usualWait)) * time.Minute
}

// Resolve returns Problems for a definition that cannot be used. It is done anew
// for each question, so a change to one agent reaches all that refer to it.
func (c *Catalogue) Resolve(d Definition) (Agent, error) {
	problems := slices.Clone(d.problems)
	top := d.top
	top.problems = &problems
	a := c.fill(Agent{}, d, d.agent.role, top)
	a.Name, a.Description, a.Backend, a.Approvals = d.Name, d.Description, cmp.Or(d.agent.Backend, Store), []Approvals{d.agent.Approvals}
	for i, sub := range d.agent.Subagents {
		here := top.key("subagents").item(i)
		member := c.fill(c.inherit(d, sub.AgentRef, here.key("agent_ref")), d, sub.role, here)
		member.Name, member.Description, member.Model = strings.TrimSpace(sub.Name), sub.Description, cmp.Or(member.Model, a.Model)
		member.Approvals, member.Backend, member.Subordinate = slices.Concat(a.Approvals, member.Approvals), a.Backend, true
		if member.Model == BuiltIn && member.Format != "" {
			here.report("response_format needs a model")
		}
		a.Subagents = append(a.Subagents, member)
	}
	for tool := range d.agent.Approvals.Tools {
		server, _, outside := strings.Cut(tool, ToolSeparator)
		serves := func(member Agent) bool {
			return slices.ContainsFunc(member.Servers, func(s Server) bool { return s.Name == server })
		}
		if outside && !serves(a) && !slices.ContainsFunc(a.Subagents, serves) || !outside && !slices.Contains(c.host.Tools, tool) {
			top.key("approvals").key("tools").key(tool).report("this agent has no tool called %q", tool)
		}
	}
	return a, problems.Err()
}

// inherit gives what a subagent takes from the agent that it names. That agent's own subagents stay behind.
func (c *Catalogue) inherit(d Definition, name string, at place) Agent {
	if name == "" || sameName(name, d.Name) {
		return Agent{}
	}
	other, found := c.Find(name)
	if !found {
		at.report("there is no agent called %q", name)
		return Agent{}
	}
	theirs := slices.Clone(other.problems)
	other.top.problems = &theirs
	base := c.fill(Agent{Approvals: []Approvals{other.agent.Approvals}}, other, other.agent.role, other.top)
	if len(theirs) > 0 {
		at.report("the agent %q has problems of its own", name)
	}
	return base
}

// fill puts what a role sets over what is inherited.
func (c *Catalogue) fill(a Agent, d Definition, r role, at place) Agent {
	a.Model, a.Format = cmp.Or(strings.TrimSpace(r.Model), a.Model), cmp.Or(r.Format, a.Format)
	if a.StepLimit = cmp.Or(a.StepLimit, usualSteps); r.StepLimit != nil {
		a.StepLimit = *r.StepLimit
	}
	if r.Skills != nil {
		a.Skills = r.Skills
	}
	if r.Tools != nil {
		a.Tools = r.Tools
	}
	for i, tool := range r.Tools {
		if !slices.Contains(c.host.Tools, tool) {
			at.key("tools").item(i).report("Islet has no tool called %q; a server's tools are chosen under that server", tool)
		}
	}
	if r.Servers != nil {
		a.Servers = c.servers(d, r.Servers, at.key("mcp_servers"))
	}
	a.Prompt = c.prompt(a.Prompt, d, r, at)
	return a
}

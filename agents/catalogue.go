package agents

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/prompts"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// ownToolNames lists all of Islet's own tools that an agent can name.
func ownToolNames() []string {
	toolNames.once.Do(func() { toolNames.all = listTools() })
	return toolNames.all
}

// toolNames cannot be a sync.OnceValue, since the diagnostics tool itself reads the catalogue.
var toolNames struct {
	once sync.Once
	all  []string
}

func listTools() (names []string) {
	in := &investigation{experienced: true}
	for _, tool := range slices.Concat(belt.All(), in.ownTools()) {
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	return names
}

// serversFile is what the administrator's list of servers is called in a problem.
const serversFile = "servers"

// Catalogue gives the agents that a person can use. With no scope, it is those that everyone can.
// A store.Invalid comes with all that could be read.
func (o *Orchestrator) Catalogue(ctx context.Context, data *store.Scope) (*spec.Catalogue, error) {
	saved, unsealing := o.store.Servers(ctx)
	if unsealing != nil && !store.IsInvalid(unsealing) {
		return nil, unsealing
	}
	servers, _ := spec.ParseServers(serversFile, saved.Source) // It was checked when it was saved.
	catalogue, err := spec.Load(spec.Host{Dir: o.config.AgentsDir, Prompts: o.config.Prompts, Tools: ownToolNames(), Servers: servers})
	if err != nil {
		unsealing = store.Invalid("The folder of agents cannot be read. Check ISLET_AGENTS.")
	}
	if data == nil {
		return catalogue, unsealing
	}
	own, err := data.SavedAgents(ctx)
	if err != nil {
		return nil, err
	}
	for _, agent := range own {
		// Only an edited export could bring one that takes the default's place.
		if definition := spec.Parse(agent.Name, agent.Source, spec.Saved, agent.Trusted); !strings.EqualFold(strings.TrimSpace(definition.Name), spec.Default) {
			catalogue.Put(definition)
		}
	}
	return catalogue, unsealing
}

// agentCalled returns a store.Invalid if there is none, or it has problems.
func (o *Orchestrator) agentCalled(ctx context.Context, data *store.Scope, name string) (spec.Agent, error) {
	catalogue, err := o.Catalogue(ctx, data)
	if catalogue == nil {
		return spec.Agent{}, err
	}
	definition, found := catalogue.Find(name)
	if !found {
		return spec.Agent{}, store.Invalid(fmt.Sprintf("There is no agent called %.100q.", name))
	}
	agent, err := catalogue.Resolve(definition)
	if err != nil {
		return agent, store.Invalid(fmt.Sprintf("The agent %q has problems, which the Agents page lists.", definition.Name))
	}
	return agent, nil
}

// SaveAgent stores an agent in place of the saved one called old, if any, and returns its
// name. Trusted says that the administrator wrote it. What is wrong in it comes as spec.Problems.
func (o *Orchestrator) SaveAgent(ctx context.Context, data *store.Scope, old, source string, trusted bool) (name string, err error) {
	catalogue, err := o.Catalogue(ctx, data)
	if catalogue == nil {
		return "", err
	}
	if before, found := catalogue.Find(old); old != "" && (!found || before.Origin != spec.Saved) {
		return "", store.ErrNotFound
	}
	source = strings.ReplaceAll(source, "\r\n", "\n")
	definition := spec.Parse("agent", source, spec.Saved, trusted)
	catalogue.Remove(old)
	_, taken := catalogue.Find(definition.Name)
	if _, err := catalogue.Resolve(definition); err != nil {
		return "", err
	}
	if taken {
		return "", store.Invalid(fmt.Sprintf("There is an agent called %q already. Choose another name.", definition.Name))
	}
	return definition.Name, data.SaveAgent(ctx, old, store.SavedAgent{Name: definition.Name, Source: source, Trusted: trusted})
}

// Rehearse resolves an agent's every tool, server and file, and assembles its prompt. It calls
// no model and no tool, and stores nothing. Unless told to connect, it leaves the servers out.
func (o *Orchestrator) Rehearse(ctx context.Context, data *store.Scope, agent spec.Agent, connect bool) (r spec.Rehearsal, err error) {
	in := o.newInvestigation(data, casefile.Run{AskedAt: o.Now()})
	in.journal.err = errors.New("a rehearsal has no log")
	if in.settings, _, err = o.Model(ctx); err != nil && !store.IsInvalid(err) {
		return r, err
	}
	var servers []string
	for _, server := range agent.Servers {
		servers = append(servers, server.Name)
	}
	if !connect {
		agent.Servers = nil
	}
	in.agent, in.memory = agent, o.memoryOf(data, store.ModelSettings{}, in.env.Now)
	if err := in.survey(ctx); err != nil {
		return r, err
	}
	in.model = llm.New(in.modelSettings(), o.config.Prompts)
	if err := in.begin(ctx, casefile.DriverChange{}, !in.settings.WithoutBelief && !agent.Subordinate); err != nil {
		return r, err
	}
	r = spec.Rehearsal{Name: agent.Name, Model: in.modelSettings().Name, Servers: servers, Failures: in.serverFailures}
	for _, tool := range in.view.Tools {
		if asks, _ := in.asks(tool); asks {
			r.Asking = append(r.Asking, tool.Name)
		} else {
			r.Tools = append(r.Tools, tool.Name)
		}
	}
	for _, sub := range agent.Subagents {
		rehearsed, err := o.Rehearse(ctx, data, sub, connect)
		if err != nil {
			return r, err
		}
		r.Subagents = append(r.Subagents, rehearsed)
	}
	r.Prompt, err = llm.SystemPrompt(o.config.Prompts, &in.view)
	return r, err
}

// Prompts lists the prompts that Islet ships, with any overrides.
func (o *Orchestrator) Prompts() ([]prompts.Prompt, error) { return o.config.Prompts.All() }

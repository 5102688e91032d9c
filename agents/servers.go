package agents

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// outsideTools asks the agent's servers at once. One that fails is told of, and left out.
func (in *investigation) outsideTools(ctx context.Context) ([]belt.Tool, error) {
	servers := in.agent.Servers
	if len(servers) == 0 {
		return nil, nil
	}
	saved, err := in.host.store.Servers(ctx)
	if err != nil && !store.IsInvalid(err) {
		return nil, err
	}
	tools, failures := make([][]belt.Tool, len(servers)), make([]error, len(servers))
	var asking sync.WaitGroup
	for i, server := range servers {
		asking.Go(func() {
			if slices.Contains(saved.Off, server.Name) {
				in.host.servers.Disconnect(server.Name)
				failures[i] = store.Invalid("The administrator has disconnected it.")
			} else {
				tools[i], failures[i] = in.host.servers.Tools(ctx, server)
			}
		})
	}
	asking.Wait()
	for i, failure := range failures {
		if failure != nil {
			text := fmt.Sprintf("The server %s is left out. %v", servers[i].Name, failure)
			in.serverFailures = append(in.serverFailures, text)
			in.journal.advice(ctx, casefile.Advice{Text: text})
		}
	}
	return slices.Concat(tools...), nil
}

// dropWithdrawnServers holds a resumed run to what the administrator allows now, not when it paused.
func (in *investigation) dropWithdrawnServers(ctx context.Context) error {
	if in.lead.Name == "" {
		return nil
	}
	current, err := in.host.agentCalled(ctx, in.env.Data, in.lead.Name)
	if store.IsInvalid(err) {
		current, err = spec.Agent{}, nil
	}
	in.lead = in.lead.WithinServersOf(current)
	return err
}

// Servers gives each MCP server's state in this process, and connects to none.
func (o *Orchestrator) Servers(ctx context.Context, data *store.Scope) (states []casefile.ServerState, err error) {
	catalogue, err := o.Catalogue(ctx, data)
	if catalogue == nil {
		return nil, err
	}
	saved, _ := o.store.Servers(ctx) // Catalogue has met any error.
	for _, server := range catalogue.Servers() {
		status := o.servers.Status(server)
		state := casefile.ServerState{
			Name: server.Name, Transport: string(server.Transport), Off: slices.Contains(saved.Off, server.Name),
			Connected: status.Connected, Tools: status.Tools, Unasked: server.Unasked,
		}
		if status.Failure != nil {
			state.Failure = status.Failure.Error()
		}
		states = append(states, state)
	}
	return states, nil
}

// SaveServers stores the administrator's list. What is wrong in it comes as spec.Problems.
func (o *Orchestrator) SaveServers(ctx context.Context, source string) error {
	if _, err := spec.ParseServers(serversFile, source); err != nil {
		return err
	}
	defer o.servers.Disconnect("")
	return o.store.SetServers(ctx, source)
}

// SwitchServer connects to a server now, or disconnects it and keeps every process from using it.
func (o *Orchestrator) SwitchServer(ctx context.Context, data *store.Scope, name string, on bool) error {
	catalogue, err := o.Catalogue(ctx, data)
	if catalogue == nil {
		return err
	}
	servers := slices.DeleteFunc(catalogue.Servers(), func(s spec.Server) bool { return s.Name != name })
	if len(servers) == 0 {
		return store.ErrNotFound
	}
	if err := o.store.SwitchServer(ctx, name, on); err != nil {
		return err
	}
	o.servers.Disconnect(name)
	for _, server := range servers {
		if on {
			_, _ = o.servers.Tools(ctx, server) // Servers shows how that went.
		}
	}
	return nil
}

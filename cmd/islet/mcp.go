package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/web/api"
)

func newMCPCommand(env *environment) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the record to an MCP client, on standard input and output",
		Long:  "MCP offers the built-in investigator and the tools that only read.\nThe client that starts it can read the person's whole record.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			return env.withPerson(ctx, name, func(s *store.Store, person record.Person) error {
				// A client keeps this running for days, in which the person's unit or zone can change.
				current := func(ctx context.Context) (*store.Scope, error) {
					people, err := s.People(ctx, store.FirstAccount)
					if i := slices.IndexFunc(people, func(p record.Person) bool { return p.ID == person.ID }); i >= 0 {
						return s.Scope(people[i]), nil
					}
					return nil, cmp.Or(err, store.ErrNotFound)
				}
				err := api.NewMCP(agents.New(s, agents.Config{BuiltInOnly: true}), current).Run(ctx, &mcp.StdioTransport{})
				if ctx.Err() != nil {
					return nil //nolint:nilerr // A signal is how a client stops it.
				}
				return err
			})
		},
	}
	cmd.Flags().StringVar(&name, "person", "", "whose record to serve; may be left out while there is only one")
	return cmd
}

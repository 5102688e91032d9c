package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
)

func newTokenCommand(env *environment) *cobra.Command {
	var name, label, scope string
	create := &cobra.Command{
		Use:   "create",
		Short: "Print a new token",
		Long:  "Create prints a new token, which cannot be shown again.\nAn upload token is a Nightscout secret for a phone, and opens nothing else.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			return env.withPerson(ctx, name, func(s *store.Store, person record.Person) error {
				secret, err := s.Scope(person).NewToken(ctx, label, store.TokenScope(scope), time.Now())
				if err == nil {
					_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
				}
				return err
			})
		},
	}
	create.Flags().StringVar(&name, "person", "", "whose data it opens; may be left out while there is only one")
	create.Flags().StringVar(&scope, "scope", string(store.WriteToken), "read, write (which also reads) or upload")
	create.Flags().StringVar(&label, "name", "Made on the command line", "what to call it in the list of tokens")
	cmd := &cobra.Command{Use: "token", Short: "Make tokens for phones and scripts", Args: cobra.NoArgs}
	cmd.AddCommand(create)
	return cmd
}

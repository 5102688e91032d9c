package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/islet/islet/store"
)

func newPasswordCommand(env *environment) *cobra.Command {
	return &cobra.Command{
		Use:   "password [USERNAME]",
		Short: "Reset an account's password, and print the new one",
		Long:  "Password gives an account a new random password and signs it out everywhere.\nThe username may be left out while there is only one account.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return env.withStore(ctx, func(s *store.Store) error {
				accounts, err := s.Accounts(ctx)
				if err != nil {
					return err
				}
				var usernames []string
				for _, account := range accounts {
					usernames = append(usernames, account.Username)
				}
				switch {
				case len(usernames) == 0:
					return errors.New("there is no account yet: `islet serve` prints a link that creates one")
				case len(args) == 0 && len(usernames) > 1:
					return fmt.Errorf("say which account: %s", strings.Join(usernames, ", "))
				}
				secret := strings.ToLower(rand.Text()[:20])
				account, err := s.SetPassword(ctx, append(args, usernames[0])[0], secret)
				if errors.Is(err, store.ErrNotFound) {
					return fmt.Errorf("there is no account called %q, only %s", args[0], strings.Join(usernames, ", "))
				} else if err != nil {
					return err
				}
				fmt.Fprintf(cmd.ErrOrStderr(), "The new password for %s follows. You can change it in Settings.\n", account.Username)
				_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
				return err
			})
		},
	}
}

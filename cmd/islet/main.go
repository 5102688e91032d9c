// Islet tells a person with type 1 diabetes why their glucose did what it did.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/islet/islet/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "islet:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "islet",
		Short:         "Find out why your glucose did what it did",
		Long:          "Islet reads CGM, pump and wearable data, and works out why glucose did what it did.\nIt never advises on treatment, and it is not an alarm.",
		SilenceUsage:  true,
		SilenceErrors: true,
		Version:       store.Release(),
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			logger, err := newLogger(cmd.ErrOrStderr())
			if err == nil {
				slog.SetDefault(logger)
			}
			return err
		},
	}
	var env environment
	root.PersistentFlags().StringVar(&env.dataDir, "data-dir", os.Getenv("ISLET_DATA_DIR"),
		"home of the embedded database and the secret key (or ISLET_DATA_DIR)")
	root.AddCommand(
		newDemoCommand(&env), newServeCommand(&env), newImportCommand(&env), newStatsCommand(),
		newAskCommand(&env), newAnalyzeCommand(&env), newScreenCommand(), newEvalCommand(&env), newPasswordCommand(&env), newTokenCommand(&env),
		newSyncCommand(&env), newExportCommand(&env), newBackupCommand(&env), newRestoreCommand(&env), newDoctorCommand(&env),
		newReportCommand(&env),
		newAgentCommand(&env),
		newMCPCommand(&env),
	)
	return root
}

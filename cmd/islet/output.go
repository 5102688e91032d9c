package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// writeZip makes a new file that only this user can read, whole or not at all. The path "-" is standard output.
func writeZip(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "-" {
		if out, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(out.Fd())) {
			return errors.New("a zip is no use on a terminal: name a file, or redirect the output")
		}
		return write(cmd.OutOrStdout())
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already: name a new file", path)
	}
	aside, err := os.CreateTemp(filepath.Dir(path), ".islet-partial-")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(aside.Name())
	if err := errors.Join(write(aside), aside.Sync(), aside.Close()); err != nil {
		return err
	}
	return os.Rename(aside.Name(), path)
}

// zipPath is the one argument, which may be a folder or absent, and then gets the usual name.
func zipPath(args []string, usual string) string {
	if len(args) == 0 {
		return usual
	}
	if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
		return filepath.Join(args[0], usual)
	}
	return args[0]
}

// sayWritten prints the path alone on standard output, for scripts.
func sayWritten(cmd *cobra.Command, path, remarks string) {
	fmt.Fprintln(cmd.ErrOrStderr(), remarks)
	if path != "-" {
		fmt.Fprintln(cmd.OutOrStdout(), path)
	}
}

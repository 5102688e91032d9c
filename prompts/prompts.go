// Package prompts holds what Islet tells a language model, as Markdown files.
// The safety text is not among them: code always adds it, whatever is overridden.
package prompts

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

//go:embed *.md
var shipped embed.FS

// Registry loads prompts by name.
type Registry struct {
	// Dir, if set, is a folder whose NAME.md files replace the shipped ones.
	Dir string
}

// Load reads a prompt afresh, so an edited override needs no restart.
func (r Registry) Load(name string) (string, error) {
	text, err := shipped.ReadFile(name + ".md")
	if err != nil {
		return "", fmt.Errorf("there is no prompt named %q", name)
	}
	if r.Dir != "" {
		override, err := fs.ReadFile(os.DirFS(r.Dir), name+".md")
		switch {
		case err == nil:
			text = override
		case !errors.Is(err, fs.ErrNotExist):
			return "", fmt.Errorf("read the prompt override: %w", err)
		}
	}
	return strings.TrimSpace(string(text)), nil
}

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

// Prompt is one that Islet ships.
type Prompt struct {
	Name, Shipped string
	// Override is empty if there is none.
	Override string
}

// All lists them by name.
func (r Registry) All() (all []Prompt, err error) {
	entries, _ := shipped.ReadDir(".") // Embedded files are always there to read.
	for _, entry := range entries {
		prompt := Prompt{Name: strings.TrimSuffix(entry.Name(), ".md")}
		prompt.Shipped, _ = Registry{}.Load(prompt.Name)
		inForce, err := r.Load(prompt.Name)
		if err != nil {
			return all, err
		}
		if inForce != prompt.Shipped {
			prompt.Override = inForce
		}
		all = append(all, prompt)
	}
	return all, nil
}

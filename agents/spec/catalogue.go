package spec

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/islet/islet/prompts"
)

// Origin is where a definition is kept.
type Origin string

// The origins. The names appear in JSON, so they never change.
const (
	Shipped Origin = "shipped"
	Folder  Origin = "folder"
	Saved   Origin = "saved"
)

// Definition is one agent's YAML, which may have problems.
type Definition struct {
	// Name falls back on the file's, if the YAML gives none.
	Name, Description string
	File, Source      string
	Origin            Origin
	// Trusted says that the administrator wrote it, so that it may reach the host.
	Trusted bool

	agent    agent
	top      place
	problems Problems
}

// Parse keeps any problems for Resolve to report.
func Parse(file, source string, origin Origin, trusted bool) Definition {
	d := Definition{File: file, Source: source, Origin: origin, Trusted: trusted}
	var ok bool
	if d.top, ok = decode(file, source, &d.agent, &d.problems); ok {
		d.agent.check(d.top)
	}
	d.Name = cmp.Or(strings.TrimSpace(d.agent.Name), strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	d.Description = strings.TrimSpace(d.agent.Description)
	return d
}

// RefersTo reports whether a subagent has another agent as its agent_ref.
func (d Definition) RefersTo(name string) bool {
	return slices.ContainsFunc(d.agent.Subagents, func(sub subagent) bool { return sameName(sub.AgentRef, name) })
}

// Example is an agent to start from.
//
//go:embed example.yaml
var Example string

//go:embed shipped/*.yaml
var shippedFiles embed.FS

var shipped = sync.OnceValue(func() (all []Definition) {
	names, _ := fs.Glob(shippedFiles, "shipped/*.yaml") // Embedded files are always there to read.
	for _, name := range names {
		source, _ := shippedFiles.ReadFile(name)
		all = append(all, Parse(name, string(source), Shipped, true))
	}
	return all
})

// Host is what agents can draw on.
type Host struct {
	// Dir is the folder of agents, if there is one. A relative file lies within it.
	Dir     string
	Prompts prompts.Registry
	// Tools names all of Islet's own.
	Tools []string
	// Servers are the administrator's.
	Servers []Server
}

// Catalogue is the agents that one person can use.
type Catalogue struct {
	// Definitions has the default first.
	Definitions []Definition
	host        Host
}

// Load reads the shipped agents, and then the folder's afresh, so that an edit needs no restart.
func Load(host Host) (*Catalogue, error) {
	c := &Catalogue{Definitions: slices.Clone(shipped()), host: host}
	c.sort()
	if host.Dir == "" {
		return c, nil
	}
	entries, err := os.ReadDir(host.Dir)
	if err != nil {
		return c, fmt.Errorf("read the folder of agents: %w", err)
	}
	for _, entry := range entries {
		if extension := strings.ToLower(filepath.Ext(entry.Name())); extension != ".yaml" && extension != ".yml" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		d := ReadFile(filepath.Join(host.Dir, entry.Name()))
		if twin, found := c.Find(d.Name); found && twin.Origin == Folder {
			d.problems = append(d.problems, Problem{d.File, d.top.key("name").line, fmt.Sprintf("%s has this name too", twin.File)})
		}
		c.Put(d)
	}
	return c, nil
}

// ReadFile reads an agent from the host, which only the administrator can have put there.
func ReadFile(path string) Definition {
	source, err := readBounded(path, LongestSource)
	d := Parse(path, source, Folder, true)
	if err != nil {
		d.problems = Problems{{path, 1, err.Error()}}
	}
	return d
}

// Put adds an agent, in place of any by its name.
func (c *Catalogue) Put(d Definition) {
	c.Remove(d.Name)
	c.Definitions = append(c.Definitions, d)
	c.sort()
}

// Remove leaves an agent out, if there is one by that name.
func (c *Catalogue) Remove(name string) {
	c.Definitions = slices.DeleteFunc(c.Definitions, func(d Definition) bool { return sameName(d.Name, name) })
}

func (c *Catalogue) sort() {
	order := func(d Definition) string {
		if sameName(d.Name, Default) {
			return ""
		}
		return strings.ToLower(d.Name)
	}
	slices.SortFunc(c.Definitions, func(a, b Definition) int { return strings.Compare(order(a), order(b)) })
}

// Find takes a name in any letter case, and none for the default.
func (c *Catalogue) Find(name string) (Definition, bool) {
	if i := slices.IndexFunc(c.Definitions, func(d Definition) bool { return sameName(d.Name, cmp.Or(name, Default)) }); i >= 0 {
		return c.Definitions[i], true
	}
	return Definition{}, false
}

// Usable lists those that have no problems.
func (c *Catalogue) Usable() []Definition {
	return slices.DeleteFunc(slices.Clone(c.Definitions), func(d Definition) bool {
		_, err := c.Resolve(d)
		return err != nil
	})
}

// Servers lists the administrator's, and then those that agents define for themselves.
func (c *Catalogue) Servers() []Server {
	var all []Server
	add := func(servers []Server) {
		for _, s := range servers {
			if s = s.settled(); !slices.ContainsFunc(all, func(known Server) bool { return known.Key() == s.Key() }) {
				all = append(all, s)
			}
		}
	}
	add(c.host.Servers)
	for _, d := range c.Definitions {
		if resolved, err := c.Resolve(d); err == nil {
			for _, member := range append(resolved.Subagents, resolved) {
				add(member.Servers)
			}
		}
	}
	return all
}

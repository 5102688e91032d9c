package spec

import (
	"cmp"
	"encoding/json"
	"slices"
)

// ToolSeparator stands between a server's name and its tool's.
const ToolSeparator = "__"

func (c *Catalogue) servers(d Definition, named []Server, at place) []Server {
	servers := []Server{}
	for i, s := range named {
		known := slices.IndexFunc(c.host.Servers, func(other Server) bool { return other.Name == s.Name && (d.Trusted || other.Shared) })
		switch {
		case s.defined() && !d.Trusted:
			at.item(i).report("only the administrator can define a server; name one that they have shared")
		case s.defined():
			servers = append(servers, s.settled())
		case known < 0:
			at.item(i).report("the administrator offers no server called %q", s.Name)
		default:
			servers = append(servers, c.host.Servers[known].narrowed(s.Tools).settled())
		}
	}
	return servers
}

// narrowed never offers a tool that the administrator left out.
func (s Server) narrowed(tools []string) Server {
	if offered := s.Tools; tools != nil {
		s.Tools = slices.DeleteFunc(slices.Clone(tools), func(tool string) bool { return offered != nil && !slices.Contains(offered, tool) })
	}
	return s
}

func (s Server) settled() Server {
	if s.Timeout = cmp.Or(s.Timeout, usualTimeout); s.Command != "" {
		s.Transport = Stdio
	}
	s.Transport = cmp.Or(s.Transport, HTTP)
	return s
}

// Key is the same for two servers that one connection can serve.
func (s Server) Key() string {
	s.Tools, s.Unasked, s.Shared = nil, nil, false
	key, _ := json.Marshal(s) // It holds only text and numbers.
	return string(key)
}

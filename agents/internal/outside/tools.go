package outside

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store/casefile"
)

// These are in characters, but for the schema's bytes.
const (
	longestToolName    = 64
	longestDescription = 1000
	largestSchema      = 16 << 10
	longestResult      = 8000
)

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// Tools gives those of a server's that the agent may use. The error is fit to show.
func (p *Pool) Tools(ctx context.Context, server spec.Server) (tools []belt.Tool, err error) {
	l := p.link(server)
	listed, err := l.tools(ctx, server)
	for _, offered := range listed {
		name := fmt.Sprintf("%.*s", longestToolName, server.Name+spec.ToolSeparator+unsafeInName.ReplaceAllString(offered.Name, "_"))
		schema, usable := schemaOf(offered)
		taken := slices.ContainsFunc(tools, func(t belt.Tool) bool { return t.Name == name })
		if !usable || taken || server.Tools != nil && !slices.Contains(server.Tools, offered.Name) {
			continue
		}
		tool := belt.Raw(name, fmt.Sprintf("%.*s", longestDescription, offered.Description), schema,
			func(ctx context.Context, _ *belt.Env, arguments json.RawMessage) (belt.Output, error) {
				return l.call(ctx, server, offered.Name, arguments)
			})
		if tool.Risk = belt.Outside; slices.Contains(server.Unasked, offered.Name) {
			tool.Risk = belt.AllowedOutside
		}
		tools = append(tools, tool)
	}
	return tools, err
}

func schemaOf(tool *mcp.Tool) (schema *jsonschema.Schema, usable bool) {
	text, err := json.Marshal(tool.InputSchema)
	usable = err == nil && len(text) <= largestSchema && json.Unmarshal(text, &schema) == nil && schema != nil
	return schema, usable
}

func (l *link) call(ctx context.Context, server spec.Server, tool string, arguments json.RawMessage) (belt.Output, error) {
	patience, stop := context.WithTimeout(ctx, timeout(server))
	defer stop()
	session, _, err := l.open(patience, server)
	var result *mcp.CallToolResult
	if err == nil {
		result, err = session.CallTool(patience, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	}
	switch {
	case ctx.Err() != nil:
		return belt.Output{}, ctx.Err()
	case err != nil:
		return belt.Output{NoData: true, Claims: []casefile.Claim{casefile.Say("The outside tool failed. " + explain(err).Error())}}, nil
	}
	text := textOf(result)
	output := belt.Output{Quotes: []string{fmt.Sprintf("%.*s", longestResult, text)}, NoData: result.IsError}
	output.Cut, output.Claims = len(output.Quotes[0]) < len(text), []casefile.Claim{casefile.Say("The outside tool answered.")}
	if result.IsError {
		output.Claims[0].Text = "The outside tool reported an error."
	}
	return output, nil
}

func textOf(result *mcp.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			parts = append(parts, content.Text)
		case *mcp.EmbeddedResource:
			if content.Resource != nil {
				parts = append(parts, content.Resource.Text)
			}
		}
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		structured, _ := json.Marshal(result.StructuredContent) // It came from JSON.
		return string(structured)
	}
	return strings.Join(parts, "\n")
}

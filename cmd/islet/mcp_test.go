package main

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/islet/islet/guide"
	"github.com/islet/islet/store/storetest"
)

func TestTheGuidesSettingsConnectAnMCPClient(t *testing.T) {
	t.Parallel()
	sh := shell{t, []string{"DATABASE_URL=" + storetest.URL(t), "ISLET_DATA_DIR=" + t.TempDir()}}
	sh.refuses("islet import", "mcp")
	sh.output("", "import", sh.file("timestamp,glucose (mmol/L)\n2026-03-12T10:00:00Z,8.0\n2026-03-12T10:05:00Z,8.0\n"), "--person", "Sam", "--tz", "UTC")

	page, _ := guide.Find("mcp")
	var settings struct {
		MCPServers map[string]struct{ Args []string }
	}
	must(0, json.Unmarshal(regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page.Markdown)[1], &settings))
	transport := &mcp.CommandTransport{Command: sh.command(settings.MCPServers["islet"].Args...)}
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask", Arguments: map[string]string{"question": "What was my mean glucose on 12 March 2026?"}}))
	if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, "8.0 mmol/L") {
		t.Errorf("the answer is %q", text)
	}
	if err := session.Close(); err != nil {
		t.Errorf("islet mcp did not end cleanly: %v", err)
	}
}

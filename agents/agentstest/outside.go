package agentstest

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Outside is an MCP server on loopback. Its tool `weather` takes a `place`, `broken`
// reports an error, and `slow` never answers.
type Outside struct {
	*mcp.Server
	// URL speaks streamable HTTP, and SSE the older transport.
	URL, SSE string

	mutex  sync.Mutex
	places []string
}

// NewOutsideServer has no transport yet.
func NewOutsideServer() *Outside {
	o := &Outside{Server: mcp.NewServer(&mcp.Implementation{Name: "outside"}, nil)}
	type query struct {
		Place string `json:"place"`
	}
	mcp.AddTool(o.Server, &mcp.Tool{Name: "weather", Description: "Tells the weather."}, func(_ context.Context, _ *mcp.CallToolRequest, q query) (*mcp.CallToolResult, any, error) {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.places = append(o.places, q.Place)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "It was 31 degrees in " + q.Place}}}, nil, nil
	})
	mcp.AddTool(o.Server, &mcp.Tool{Name: "broken"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, nil, errors.New("out of order")
	})
	mcp.AddTool(o.Server, &mcp.Tool{Name: "slow"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		<-ctx.Done()
		return nil, nil, ctx.Err()
	})
	return o
}

// NewOutside serves until the test ends.
func NewOutside(tb testing.TB) *Outside {
	tb.Helper()
	o, routes := NewOutsideServer(), http.NewServeMux()
	same := func(*http.Request) *mcp.Server { return o.Server }
	routes.Handle("/mcp", mcp.NewStreamableHTTPHandler(same, nil))
	routes.Handle("/sse", mcp.NewSSEHandler(same, nil))
	server := httptest.NewServer(routes)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	o.URL, o.SSE = server.URL+"/mcp", server.URL+"/sse"
	return o
}

// Places lists those whose weather has been asked for.
func (o *Outside) Places() []string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Clone(o.places)
}

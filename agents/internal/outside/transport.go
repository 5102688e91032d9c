package outside

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/islet/islet/agents/spec"
)

const largestMessage = 4 << 20

// failure is worded by Islet. A server's own words, and its address, may hold a secret.
type failure string

func (f failure) Error() string { return string(f) }

const (
	errTimedOut failure = "It did not answer in time."
	errEnded    failure = "It closed the connection."
)

func explain(err error) error {
	own, worded := errors.AsType[failure](err)
	_, unreachable := errors.AsType[*net.OpError](err)
	switch {
	case worded:
		return own
	case errors.Is(err, context.DeadlineExceeded):
		return errTimedOut
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		return failure("Its command could not be started. Give the full path of a program that Islet may run.")
	case unreachable:
		return failure("It could not be reached. Check its url, and that it is running.")
	default:
		return failure("It did not answer as an MCP server. Check its transport, and its url and headers or its command.")
	}
}

// inherited is all that a command gets of Islet's environment, which also holds the database's address and the model's key.
var inherited = []string{"PATH", "HOME", "LANG", "TMPDIR", "TZ", "USER", "SystemRoot", "USERPROFILE", "APPDATA", "TEMP"}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

func transportOf(ctx context.Context, server spec.Server) (transport mcp.Transport, err error) {
	expand := func(text string) string {
		return variable.ReplaceAllStringFunc(text, func(mention string) string {
			value, set := os.LookupEnv(mention[2 : len(mention)-1])
			if !set {
				err = failure(fmt.Sprintf("The variable %s is not set where Islet runs.", mention))
			}
			return value
		})
	}
	if server.Transport == spec.Stdio {
		command := exec.CommandContext(ctx, expand(server.Command))
		command.Env, command.WaitDelay = []string{}, time.Second
		for _, arg := range server.Args {
			command.Args = append(command.Args, expand(arg))
		}
		for _, name := range inherited {
			if value, set := os.LookupEnv(name); set {
				command.Env = append(command.Env, name+"="+value)
			}
		}
		for name, value := range server.Env {
			command.Env = append(command.Env, name+"="+expand(value))
		}
		return &mcp.CommandTransport{Command: command, TerminateDuration: time.Second}, err
	}
	headers, address := withHeaders{}, expand(server.URL)
	for name, value := range server.Headers {
		headers[name] = expand(value)
	}
	// A redirect would carry the headers, and the person's data, to a host that the administrator did not name.
	client := &http.Client{Transport: headers, CheckRedirect: func(request *http.Request, via []*http.Request) error {
		if request.URL.Host != via[0].URL.Host || request.URL.Scheme != via[0].URL.Scheme || len(via) > 3 {
			return failure("It redirects elsewhere. Give the url that it leads to.")
		}
		return nil
	}}
	if server.Transport == spec.SSE {
		return &mcp.SSEClientTransport{Endpoint: address, HTTPClient: client, MaxEventSize: largestMessage}, err
	}
	return &mcp.StreamableClientTransport{Endpoint: address, HTTPClient: client, MaxEventSize: largestMessage, MaxRetries: -1, DisableStandaloneSSE: true}, err
}

type withHeaders map[string]string

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	reply, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && (reply.StatusCode == http.StatusUnauthorized || reply.StatusCode == http.StatusForbidden) {
		reply.Body.Close()
		return nil, failure("It refused Islet. Check the credentials in its headers.")
	}
	return reply, err
}

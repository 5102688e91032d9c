// Package outside is the MCP client. Whatever a server says is data to the model,
// and a server that fails costs a run only that server's tools.
package outside

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/islet/islet/agents/spec"
)

const (
	mostTools = 100
	// rest spares each question the wait for a server that has just failed.
	rest = 30 * time.Second
)

// Pool keeps this process's connections, each made when it is first needed. The zero value works.
type Pool struct {
	mutex sync.Mutex
	links map[string]*link
}

// link is the connection to one server.
type link struct {
	name string
	// dialling is held while connecting, and mutex only while the rest is touched.
	dialling, mutex sync.Mutex
	session         *mcp.ClientSession
	hangUp          context.CancelFunc
	listed          []*mcp.Tool
	failure         error
	failedAt        time.Time
}

func (p *Pool) link(server spec.Server) *link {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	key := server.Key()
	if p.links[key] == nil {
		if p.links == nil {
			p.links = map[string]*link{}
		}
		p.links[key] = &link{name: server.Name}
	}
	return p.links[key]
}

// Status is what this process knows of a server.
type Status struct {
	Connected bool
	Tools     []string
	// Failure is why it is not connected, if that has been tried.
	Failure error
}

// Status connects to nothing.
func (p *Pool) Status(server spec.Server) Status {
	l := p.link(server)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	status := Status{Connected: l.session != nil, Failure: l.failure}
	for _, tool := range l.listed {
		status.Tools = append(status.Tools, tool.Name)
	}
	return status
}

// Disconnect closes the connections to the servers by a name, or with none to all. A later use connects afresh.
func (p *Pool) Disconnect(name string) {
	p.mutex.Lock()
	var closing sync.WaitGroup
	for key, l := range p.links {
		if name == "" || l.name == name {
			delete(p.links, key)
			closing.Go(func() {
				l.dialling.Lock()
				defer l.dialling.Unlock()
				l.drop(l.current(), nil)
			})
		}
	}
	p.mutex.Unlock()
	closing.Wait()
}

func (l *link) current() *mcp.ClientSession {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.session
}

// drop ends a session, unless another has taken its place.
func (l *link) drop(session *mcp.ClientSession, why error) {
	l.mutex.Lock()
	if session == nil || l.session != session {
		l.mutex.Unlock()
		return
	}
	hangUp := l.hangUp
	l.session, l.listed, l.failure = nil, nil, why
	l.mutex.Unlock()
	defer time.AfterFunc(2*time.Second, hangUp).Stop() // Close waits for calls, which may never return.
	_ = session.Close()
	hangUp()
}

// open gives the session and its tools, connecting if need be.
func (l *link) open(ctx context.Context, server spec.Server) (*mcp.ClientSession, []*mcp.Tool, error) {
	l.dialling.Lock()
	defer l.dialling.Unlock()
	l.mutex.Lock()
	session, listed, failure, resting := l.session, l.listed, l.failure, time.Since(l.failedAt) < rest
	l.mutex.Unlock()
	if session != nil || resting {
		return session, listed, failure
	}

	// An SSE stream lives as long as the context that opened it, so that is not the caller's.
	alive, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	patience, stop := context.WithTimeout(ctx, timeout(server))
	defer stop()
	inTime := context.AfterFunc(patience, hangUp)
	session, listed, err := connect(alive, server)
	if !inTime() {
		err = errTimedOut
	}

	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err != nil {
		if hangUp(); ctx.Err() == nil {
			l.failure, l.failedAt = explain(err), time.Now()
		}
		if session != nil {
			go session.Close()
		}
		return nil, nil, explain(err)
	}
	l.session, l.hangUp, l.listed, l.failure = session, hangUp, listed, nil
	go func() {
		_ = session.Wait()
		l.drop(session, errEnded)
	}()
	return session, listed, nil
}

func timeout(server spec.Server) time.Duration { return time.Duration(server.Timeout) * time.Second }

func connect(ctx context.Context, server spec.Server) (session *mcp.ClientSession, listed []*mcp.Tool, err error) {
	transport, err := transportOf(ctx, server)
	if err != nil {
		return nil, nil, err
	}
	// With no capabilities, a server can ask nothing of the model, the person or the host.
	client := mcp.NewClient(&mcp.Implementation{Name: "islet", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	if session, err = client.Connect(ctx, transport, nil); err != nil {
		return nil, nil, err
	}
	listed, err = list(ctx, session)
	return session, listed, err
}

func list(ctx context.Context, session *mcp.ClientSession) (listed []*mcp.Tool, err error) {
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil || len(listed) == mostTools {
			return listed, err
		}
		listed = append(listed, tool)
	}
	return listed, nil
}

// tools asks an open session again, which finds new tools and a server that has restarted.
func (l *link) tools(ctx context.Context, server spec.Server) ([]*mcp.Tool, error) {
	if session := l.current(); session != nil {
		patience, stop := context.WithTimeout(ctx, timeout(server))
		defer stop()
		listed, err := list(patience, session)
		if err == nil || ctx.Err() != nil {
			return listed, ctx.Err()
		}
		l.drop(session, explain(err))
	}
	_, listed, err := l.open(ctx, server)
	return listed, err
}

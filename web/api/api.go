package api

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/mux"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

const prefix = "/api/v1"

// Config sets up a Server.
type Config struct {
	Store  *store.Store
	Agents *agents.Orchestrator
	// ReadEntry holds a log entry to the rules of the Log page.
	ReadEntry func(values views.EntryValues, kinds []record.Kind, original record.Event, p record.Person, now time.Time) (record.Event, error)
	// Closing ends the open streams and waits.
	Closing context.Context
}

// Server is all that a bearer token opens: /api/v1, /mcp and /metrics.
type Server struct {
	http.Handler

	config Config
	agents *agents.Orchestrator
	meters *meters
}

// Serves reports whether a request is a Server's, unless it is an uploader's. A Server limits bodies by itself.
func Serves(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path+"/", prefix+"/") || r.URL.Path == "/mcp" || r.URL.Path == "/metrics"
}

// New builds the router from the one table of routes.
func New(config Config) *Server {
	s := &Server{config: config, agents: config.Agents, meters: newMeters(config.Store)}
	// A file's path with ".." in it gets an explanation, and no redirect to some other route.
	router := mux.NewRouter().SkipClean(true)
	router.Use(s.Measure)
	for _, rt := range s.routes() {
		router.Handle(rt.path, s.handler(rt)).Methods(rt.method)
	}
	router.NotFoundHandler = refusing(&refusal{http.StatusNotFound, "not_found", "There is no such route. " + prefix + "/openapi.json lists them."})
	router.MethodNotAllowedHandler = refusing(&refusal{http.StatusMethodNotAllowed, "method_not_allowed", "That route does not take this method."})
	s.Handler = router
	return s
}

// call is a request, with whose token it carries.
type call struct {
	*http.Request
	reply http.ResponseWriter
	now   time.Time
	data  *store.Scope
	token store.Token
	// throttled is the refusal that is due if the token has used its allowance.
	throttled error
	// status and next are a handler's to set, for the reply.
	status int
	next   string
}

func (c *call) person() record.Person { return c.data.Person() }

func (c *call) local(t time.Time) time.Time { return c.person().Calendar.Local(t) }

func (c *call) param(name string) string { return mux.Vars(c.Request)[name] }

// id is zero, which matches nothing, for what is not a number.
func (c *call) id() int64 {
	id, err := strconv.ParseInt(c.param("id"), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

func (s *Server) handler(rt route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, rt.largest)
		c := &call{Request: r, reply: w, now: s.agents.Now(), status: http.StatusOK}
		err := s.admit(c, rt)
		if err == nil {
			err = rt.serve(c)
		}
		if err != nil && r.Context().Err() == nil {
			c.fail(rt, err)
		}
	})
}

// allowance is the points that a token may spend in a minute of the clock.
const allowance = 600

func (s *Server) admit(c *call, rt route) error {
	if rt.scope == open {
		return nil
	}
	if err := s.identify(c); err != nil {
		return err
	}
	spent, err := c.data.Spend(c.Context(), c.token.ID, rt.cost, c.now)
	if err != nil {
		return err
	}
	if spent > allowance {
		c.throttled = errThrottled
	}
	if rt.scope == write && c.token.Scope != write {
		return errReadOnly
	}
	return checkAddress(c.URL)
}

func (s *Server) identify(c *call) (err error) {
	scheme, secret, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return errNoToken
	}
	c.data, c.token, err = s.config.Store.Redeem(c.Context(), strings.TrimSpace(secret), c.now, read, write)
	if errors.Is(err, store.ErrNotFound) {
		return errNoToken
	}
	return err
}

// within bounds a wait or a stream, which a shutdown also ends.
func (s *Server) within(ctx context.Context, longest time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithTimeout(ctx, longest)
	stop := context.AfterFunc(s.config.Closing, cancel)
	return ctx, func() { stop(); cancel() }
}

// Package web serves Islet's pages. A handler loads data, hands it to a builder
// in views, and renders the result.
package web

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/gorilla/mux"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/static"
	"github.com/islet/islet/store"
)

// Config sets up a Server.
type Config struct {
	Store  *store.Store
	Agents *agents.Orchestrator
	// Demo serves the store's one person to anyone, and takes no uploads.
	Demo bool
	// PublicURL, if set, is where people reach the server. Its host is allowed,
	// and https makes cookies secure.
	PublicURL *url.URL
	// Hosts are further names to answer to, besides localhost and IP addresses.
	Hosts []string
}

// Server is the whole site.
type Server struct {
	http.Handler

	config     Config
	store      *store.Store
	agents     *agents.Orchestrator
	logins     *scs.SessionManager
	stopLogins func()
	// closing ends the open streams, which would otherwise hold up a shutdown.
	closing    context.Context
	endStreams context.CancelFunc
}

// New builds the site. Close it before its store.
func New(config Config) *Server {
	s := &Server{config: config, store: config.Store, agents: config.Agents, logins: scs.New()}
	s.closing, s.endStreams = context.WithCancel(context.Background())
	s.logins.Store, s.stopLogins = s.store.Logins()
	s.logins.Lifetime, s.logins.HashTokenInStore = 30*24*time.Hour, true
	s.logins.Cookie.Name = "islet"
	s.logins.Cookie.Secure = config.PublicURL != nil && config.PublicURL.Scheme == "https"
	if config.Demo {
		s.logins.Cookie.Name = "islet_demo" // Cookies are shared between ports.
	}
	s.Handler = s.guard(s.routes())
	return s
}

// Close ends the live streams and the background work.
func (s *Server) Close() {
	if s.closing.Err() == nil {
		s.endStreams()
		s.stopLogins()
	}
}

func (s *Server) routes() *mux.Router {
	router := mux.NewRouter()
	router.PathPrefix("/static/").Handler(cached(http.StripPrefix("/static/", http.FileServerFS(static.Files)))).Methods(http.MethodGet, http.MethodHead)
	router.HandleFunc("/healthz", s.health).Methods(http.MethodGet, http.MethodHead)
	router.NotFoundHandler = s.open(func(http.ResponseWriter, *request) error { return store.ErrNotFound })

	get := func(path string, h http.Handler) { router.Handle(path, h).Methods(http.MethodGet, http.MethodHead) }
	post := func(path string, h http.Handler) { router.Handle(path, h).Methods(http.MethodPost) }

	get("/guide", s.open(s.showGuide))
	get("/guide/{page}", s.open(s.showGuide))
	get("/login", s.open(s.showLogin))

	get("/", s.private(s.showDashboard))
	get("/findings", s.private(s.showFindings))
	get("/findings/reasons", s.private(s.showReasons))
	get("/findings/log", s.private(s.showFindingsLog))
	get("/timeline", s.private(s.showTimeline))
	get("/timeline/episodes/{at:[0-9]+}", s.private(s.showEpisode))
	get("/timeline/gaps/{at:[0-9]+}", s.private(s.showGap))

	get("/chat", s.private(s.showChat))
	get("/chat/{conversation}", s.private(s.showChat))
	post("/chat", s.private(s.ask))
	get("/why/{at:[0-9]+}", s.private(s.findInvestigation))
	get("/runs/{run}", s.private(s.showRun))
	get("/runs/{run}/stream", s.private(s.streamRun))
	get("/runs/{run}/memory", s.private(s.showRunMemory))
	post("/runs/{run}/cancel", s.private(s.cancelRun))
	post("/runs/{run}/rate", s.private(s.rateRun))
	post("/runs/{run}/proposals/{id:[0-9]+}", s.private(s.acceptProposal))

	get("/memory", s.private(s.showMemory))
	get("/memory/profile", s.private(s.showProfile))
	get("/memory/profile.md", s.private(s.exportProfile))
	get("/memory/past", s.private(s.showPast))
	get("/memory/{id:[0-9]+}", s.private(s.showOneMemory))
	post("/memory/{id:[0-9]+}/{verb:dismiss|reject|restore|revive|confirm|pin|unpin}", s.private(s.markMemory))
	post("/memory/{id:[0-9]+}/correct", s.private(s.correctMemory))
	post("/memory/{id:[0-9]+}/forget", s.private(s.forgetMemory))
	get("/context", s.private(s.showContext))
	post("/context/{id:[0-9]+}", s.private(s.answerRequest))

	get("/log", s.private(s.showLog))
	post("/log", s.private(s.addEntry))
	get("/log/{id:[0-9]+}", s.private(s.showEntry))
	post("/log/{id:[0-9]+}", s.private(s.correctEntry))
	post("/log/{id:[0-9]+}/remove", s.private(s.removeEntry))
	post("/log/{id:[0-9]+}/restore", s.private(s.restoreEntry))
	get("/log/readings", s.private(s.showReadings))
	get("/log/readings/{at:[0-9]+}", s.private(s.showReadings))
	post("/log/readings/{at:[0-9]+}", s.private(s.correctReading))
	post("/log/readings/{at:[0-9]+}/remove", s.private(s.removeReading))
	post("/log/readings/{at:[0-9]+}/restore", s.private(s.restoreReading))

	get("/sources", s.private(s.showSources))
	get("/sources/imports/{id:[0-9]+}", s.private(s.showImport))
	get("/system", s.private(s.showSystem))
	get("/settings", s.private(s.showSettings))
	post("/settings/person", s.private(s.savePerson))

	if !s.config.Demo {
		get("/setup", s.open(s.showSetup))
		post("/setup", s.open(s.setUp))
		post("/login", s.open(s.signIn))
		post("/logout", s.open(s.signOut))
		post("/people", s.private(s.addPerson))
		post("/people/switch", s.private(s.switchPerson))
		post(uploadPath, s.private(s.upload))
		post("/sources/imports/{id:[0-9]+}/undo", s.private(s.undoImport))
		post("/settings/zones", s.private(s.addZone))
		post("/settings/zones/{at:[0-9]+}/remove", s.private(s.removeZone))
		post("/settings/password", s.private(s.changePassword))
		post("/settings/model", s.private(s.saveModel))
	}
	return router
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	if s.store.Ping(r.Context()) != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}

func cached(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		next.ServeHTTP(w, r)
	})
}

package connectors_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/ingest/connectors"
	fake "github.com/islet/islet/store/ingest/connectors/connectorstest"
	"github.com/islet/islet/store/record"
)

const working, retrying = record.ConnectionWorking, record.ConnectionRetrying

// Every connector in the registry must pass every one of these.
func TestConformance(t *testing.T) {
	t.Parallel()
	for _, service := range connectors.Services() {
		t.Run(service.Name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t)
			for _, tc := range []struct {
				name string
				days int
				run  func(*scene)
			}{
				{"reads all, and then only what is new", 33, readsAll},
				{"follows edits and deletions", 5, followsEdits},
				{"renews its session", 1, renewsItsSession},
				{"stops at a wrong password", 1, stopsAtAWrongPassword},
				{"waits after a 429", 1, waitsWhenTold},
				{"takes nothing back for an empty or broken reply", 1, survivesBadReplies},
				{"loses nothing to a cut at any request", 2, survivesCuts},
				{"keeps its secrets", 1, keepsSecrets},
			} {
				t.Run(tc.name, func(t *testing.T) { tc.run(b.scene(t, service.Name, tc.days).connect()) })
			}
		})
	}
}

func readsAll(s *scene) {
	if round := s.sync(working); round.More || round.Cursor.Backfill() != 1 {
		s.t.Errorf("history is still owed: %+v", round.Cursor)
	}
	s.matchesWorld()
	logins := s.State().Logins
	if again := s.sync(working).Written.Total(); again.Added != 0 || s.State().Logins != logins {
		s.t.Errorf("a second round added %d rows, with %d logins", again.Added, s.State().Logins-logins)
	}
	s.Pass(11 * time.Hour)
	s.sync(working)
	s.matchesWorld()
	if c := s.connection(); !c.Succeeded.Equal(s.World.Now()) || c.Succeeded.Sub(c.Cursor.Newest) > 10*time.Hour {
		s.t.Errorf("its last success is %v, and its newest data %v", c.Succeeded, c.Cursor.Newest)
	}
}

func followsEdits(s *scene) {
	if gives[s.service.Name].kinds == nil {
		s.t.Skip("the service has no edits")
	}
	s.sync(working)
	s.Edit(func(w *fake.State) {
		edited := record.Around(noon.Add(-4*day), 0, day)
		for i, e := range w.Events {
			if edited.Contains(e.At) {
				w.Events[i].At = e.At.Add(30 * time.Minute)
			}
		}
		w.Events = slices.DeleteFunc(w.Events, func(e record.Event) bool { return edited.Contains(e.At.Add(-day)) })
	})
	s.Pass(day)
	s.sync(working)
	s.matchesWorld()
}

func renewsItsSession(s *scene) {
	s.sync(working)
	for _, end := range []func(*fake.State){(*fake.State).EndSessions, func(w *fake.State) { w.Now = w.Now.Add(3 * time.Hour) }, (*fake.State).EndSessions} {
		s.Edit(end)
		s.restart()
		s.sync(working)
	}
	s.matchesWorld()
}

func stopsAtAWrongPassword(s *scene) {
	s.sync(working)
	logins, feed := s.State().Logins, s.connection().ImportID
	s.Edit(func(w *fake.State) {
		w.Password, w.Revoked = "changed", true
		w.EndSessions()
	})
	s.sync(record.ConnectionStopped)
	if tried := s.State().Logins - logins; tried != 1 {
		s.t.Errorf("the login was tried %d times", tried)
	}
	s.Pass(3 * time.Hour)
	s.leftAlone(func() { s.sync(record.ConnectionStopped) })
	s.refuses(s.tryConnect(), "")

	s.Edit(func(w *fake.State) { w.Revoked = false })
	s.connect("password", "changed", "secret", "changed").sync(working)
	s.matchesWorld()
	if s.connection().ImportID != feed {
		s.t.Error("a new password began a new import")
	}
}

func waitsWhenTold(s *scene) {
	s.sync(working)
	s.intercept("", func(w http.ResponseWriter, _ *http.Request) {
		header := [2]string{"Retry-After", "600"}
		switch s.service.Name {
		case "whoop":
			header[0] = "X-RateLimit-Reset"
		case "oura":
			header = [2]string{"X-RateLimit-Reset", fmt.Sprint(start.Unix() + 600)}
		}
		w.Header().Set(header[0], header[1])
		w.WriteHeader(http.StatusTooManyRequests)
	})
	s.sync(record.ConnectionLocked, "too many requests")
	s.intercept("", nil)
	s.restart()
	s.Pass(599 * time.Second)
	s.leftAlone(func() {
		s.sync(record.ConnectionLocked)
		_, err := s.Test(s.t.Context(), s.data, s.service.Name)
		s.refuses(err, "Try again in 1 min")
		s.refuses(s.tryConnect(), "Try again in 1 min")
	})
	s.Pass(time.Second)
	s.sync(working)
	s.matchesWorld()
}

func survivesBadReplies(s *scene) {
	s.sync(working)
	truth := s.State()
	s.Edit(func(w *fake.State) { w.Readings, w.Events = nil, nil })
	must(0, s.data.SyncNow(s.t.Context(), s.service.Name, start))
	s.sync(record.ConnectionSilent, "Connected, ")
	s.Edit(func(w *fake.State) { w.Readings, w.Events = truth.Readings, truth.Events })

	var waited time.Duration
	s.Pass(time.Second)
	for _, body := range []string{"", "null", "{}", "<html>Just a moment</html>", `[{"a":`} {
		s.intercept("", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		wait := s.sync(retrying).Due.Sub(s.World.Now())
		if wait <= waited {
			s.t.Errorf("after %q it waits %v, and before that %v", body, wait, waited)
		}
		waited = wait
	}
	s.leftAlone(func() { must(s.SyncIfDue(s.t.Context(), s.data, s.service.Name)) })
	s.matchesWorld()
	s.intercept("", nil)
	s.sync(working)
}

// survivesCuts lets each round get further than the last.
func survivesCuts(s *scene) {
	for allowed := 0; ; allowed = allowed*3/2 + 1 {
		limit := s.State().Requests + allowed
		s.Edit(func(w *fake.State) {
			w.Intercept = func(w *fake.State, out http.ResponseWriter, r *http.Request) bool {
				if w.Requests > limit {
					cutShort(out, r)
				}
				return w.Requests > limit
			}
		})
		round := must(s.Sync(s.t.Context(), s.data, s.service.Name))
		if round.Problem == "" && allowed > 0 {
			break
		}
		if !strings.Contains(round.Problem, "connection was cut") || round.Stopped {
			s.t.Fatalf("after %d requests: %+v", allowed, round.Health)
		}
	}
	s.matchesWorld()
	feed := must(s.data.Import(s.t.Context(), s.connection().ImportID))
	if h := s.history(); feed.Report.Written.Total().Added != len(h.Glucose)+len(h.Events) {
		s.t.Errorf("%+v were written, for %d readings and %d events", feed.Report.Written, len(h.Glucose), len(h.Events))
	}
}

func keepsSecrets(s *scene) {
	s.sync(working)
	s.Edit((*fake.State).EndSessions)
	for _, answer := range []http.HandlerFunc{
		func(w http.ResponseWriter, r *http.Request) { _ = r.Write(w) },
		func(w http.ResponseWriter, r *http.Request) { w.WriteHeader(http.StatusBadGateway); _ = r.Write(w) },
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		s.intercept("", answer)
		s.sync(retrying)
	}
	conn := must(pgx.Connect(s.t.Context(), s.url))
	defer conn.Close(context.WithoutCancel(s.t.Context()))
	var dump string
	must(0, conn.QueryRow(s.t.Context(), `SELECT concat((SELECT json_agg(t) FROM connections t), (SELECT json_agg(t) FROM settings t),
		(SELECT json_agg(t) FROM imports t), (SELECT json_agg(t) FROM river_job t))`).Scan(&dump))
	for _, secret := range []string{fake.Secret, fmt.Sprintf("%x", fake.Secret), fake.Email} {
		if !strings.Contains(dump, "sealed_login") || strings.Contains(dump, secret) {
			s.t.Errorf("the database holds %s: %s", secret, dump)
		}
	}
}

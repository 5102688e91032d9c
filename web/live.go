package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/time/rate"
)

// streamChanges tells an open page when to load itself again. It sends no data,
// so that what the page then shows passes the usual checks.
func (s *Server) streamChanges(w http.ResponseWriter, r *request) error {
	const (
		// A reading's age changes even when nothing else does.
		tick = time.Minute
		// A backfill writes without pause.
		rest = time.Second
		// The browser connects again, and its login is checked again.
		longest = 10 * time.Minute
	)
	ctx, cancel := context.WithTimeout(r.Context(), longest)
	defer cancel()
	defer context.AfterFunc(s.closing, cancel)()
	changed, pace := r.data.WatchRecord(ctx), rate.NewLimiter(rate.Every(rest), 1)
	beginStream(w)
	for push(w, "data: changed\n\n") == nil && pace.Wait(ctx) == nil {
		select {
		case <-changed:
		case <-time.After(tick):
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}

func beginStream(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
}

// push sends part of a stream at once.
func push(w http.ResponseWriter, message string) error {
	_, err := io.WriteString(w, message)
	return errors.Join(err, http.NewResponseController(w).Flush())
}

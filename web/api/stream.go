package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	// upgraded stands for the media type of a WebSocket, which has none.
	upgraded = "websocket"
	// longestStream ends one that waits on an approval. The caller resumes it.
	longestStream = 10 * time.Minute
	slowestReader = 30 * time.Second
)

// following makes an action of a stream. Whatever can be refused is, before the stream begins.
func following(gives string, stream func(c *call, after int) error) action {
	a := raw(gives, func(c *call) error {
		in, err := readQuery[resumption](c)
		if last := c.Header.Get("Last-Event-ID"); err == nil && last != "" {
			if in.After, err = strconv.Atoi(last); err != nil {
				return invalid("Last-Event-ID must be the id of an event.")
			}
		}
		if err == nil {
			_, err = c.data.Run(c.Context(), c.param("id"))
		}
		if err != nil {
			return err
		}
		return stream(c, in.After)
	})
	a.query, a.reply = reflect.TypeFor[resumption](), reflect.TypeFor[event]()
	return a
}

// follow sends a run's events until it ends, whichever process works on it, and reports whether it saw the end.
func (s *Server) follow(ctx context.Context, c *call, after int, send func(event) error, idle func() error) (ended bool) {
	// Looking again now and then finds a run whose process has died, and a token that was revoked.
	const lookAgain = 5 * time.Second
	ctx, stop := s.within(ctx, longestStream)
	defer stop()
	changed := c.data.WatchRun(ctx, c.param("id"))
	for {
		run, log, err := c.load(c.param("id"))
		if err != nil {
			return false
		}
		for _, e := range c.trace(run, log, after) {
			if after = e.ID; send(e) != nil {
				return false
			}
		}
		if !underWay(run) {
			return send(event{Type: "end", Status: run.Status}) == nil
		}
		select {
		case <-changed:
		case <-time.After(lookAgain):
			err = idle()
		case <-ctx.Done():
			return false
		}
		if err != nil || s.identify(c) != nil {
			return false
		}
	}
}

func (s *Server) streamRun(c *call, after int) error {
	BeginStream(c.reply)
	idle := func() error { return Push(c.reply, ": still working\n\n") }
	_ = idle() // The caller learns at once that the stream is open.
	s.follow(c.Context(), c, after, func(e event) error {
		data, err := json.Marshal(e)
		if err != nil {
			return err
		}
		id := ""
		if e.ID > 0 {
			id = fmt.Sprintf("id: %d\n", e.ID)
		}
		return Push(c.reply, fmt.Sprintf("%sevent: %s\ndata: %s\n\n", id, e.Type, data))
	}, idle)
	return nil
}

func (s *Server) watchRun(c *call, after int) error {
	if !strings.EqualFold(c.Header.Get("Upgrade"), "websocket") {
		return invalid("This route is a WebSocket. For plain HTTP, use stream in place of socket.")
	}
	socket, err := websocket.Accept(c.reply, c.Request, nil)
	if err != nil {
		return nil //nolint:nilerr // Accept has replied.
	}
	ctx := socket.CloseRead(c.Context())
	timely := func(do func(context.Context) error) error {
		ctx, stop := context.WithTimeout(ctx, slowestReader)
		defer stop()
		return do(ctx)
	}
	send := func(e event) error {
		return timely(func(ctx context.Context) error { return wsjson.Write(ctx, socket, e) })
	}
	status, reason := websocket.StatusTryAgainLater, "Connect again, with after."
	if s.follow(ctx, c, after, send, func() error { return timely(socket.Ping) }) {
		status, reason = websocket.StatusNormalClosure, ""
	}
	_ = socket.Close(status, reason) // A caller who has left is no fault.
	return nil
}

// BeginStream marks a reply as server-sent events, which no proxy should hold back.
func BeginStream(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
}

// Push sends part of a stream at once.
func Push(w http.ResponseWriter, message string) error {
	_, err := io.WriteString(w, message)
	return errors.Join(err, http.NewResponseController(w).Flush())
}

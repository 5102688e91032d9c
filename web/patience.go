package web

import (
	"io"
	"net/http"
	"slices"
	"time"
)

const (
	usualPatience = 30 * time.Second
	// slowestUpload is in bytes a second, and well under a poor mobile connection.
	slowestUpload = 8 << 10
	writtenAtOnce = 64 << 10
)

// patiently lets go of a client that stops sending or reading. One timeout for a
// whole request would cut off a large upload, and every live stream.
func patiently(patience time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := &patientWriter{w, http.NewResponseController(w), patience}
		if r.ContentLength != 0 {
			body := &patientBody{r.Body, out.conn, time.Now().Add(patience)}
			body.allow(0)
			r.Body = body
		}
		defer out.allow() // for what is still in the buffer
		next.ServeHTTP(out, r)
	})
}

// patientBody earns time by what it sends.
type patientBody struct {
	io.ReadCloser
	conn     *http.ResponseController
	deadline time.Time
}

func (b *patientBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == nil { // At the end of the body, the server lifts the deadline itself.
		b.allow(n)
	}
	return n, err
}

func (b *patientBody) allow(sent int) {
	b.deadline = b.deadline.Add(time.Duration(sent) * time.Second / slowestUpload)
	_ = b.conn.SetReadDeadline(b.deadline) // Only a test's recorder has none.
}

type patientWriter struct {
	http.ResponseWriter
	conn     *http.ResponseController
	patience time.Duration
}

func (w *patientWriter) Write(p []byte) (written int, err error) {
	for part := range slices.Chunk(p, writtenAtOnce) {
		w.allow()
		n, err := w.ResponseWriter.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w *patientWriter) FlushError() error {
	w.allow()
	return w.conn.Flush()
}

func (w *patientWriter) Flush() { _ = w.FlushError() }

func (w *patientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *patientWriter) allow() { _ = w.conn.SetWriteDeadline(time.Now().Add(w.patience)) }

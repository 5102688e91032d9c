//go:build linux

package main

import (
	"bufio"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

const (
	syncEvery = 5 * time.Minute
	// On average, a browser opens a page every reading, and the model takes thinking over each step.
	reading, thinking = 3 * time.Second, 10 * time.Second
	// warmUp is not measured. The traces open during it.
	warmUp = 10 * time.Second
)

// browsed is drawn from evenly, so a page that is listed more often is opened more often.
var browsed = []string{
	"/", "/", "/", "/", "/", "/", "/timeline", "/timeline", "/timeline", "/timeline?view=week",
	"/chat", "/findings", "/memory", "/context", "/log", "/monitor", "/goals", "/foods", "/reports", "/settings",
}

// load has phones upload, people browse and traces stream, all at once.
func (b *bench) load(ctx context.Context) (err error) {
	s, err := b.openStore(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	stored := time.Now().Add(-syncEvery)
	town, err := b.settle(ctx, s, stored)
	if err != nil {
		return err
	}
	if err := b.catchUp(ctx, s, town); err != nil {
		return err
	}
	model := httptest.NewServer(http.HandlerFunc(think))
	defer model.Close()
	site, err := b.start(ctx, "serve", "ISLET_MODEL=scripted", "ISLET_MODEL_URL="+model.URL+"/v1")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, site.stop()) }()
	browsers := make([]visitor, b.browsers)
	for i := range browsers {
		browsers[i] = newVisitor(site.address)
		if _, err := browsers[i].post(ctx, "/login", url.Values{"username": {town[i].username}, "password": {password}}); err != nil {
			return err
		}
	}
	fmt.Printf("load: %d people syncing, %d browsing and %d traces, for %v (set up in %.0f s)\n",
		b.people, b.browsers, b.traces, b.length, time.Since(stored.Add(syncEvery)).Seconds())

	t := &tally{from: time.Now().Add(warmUp), times: map[string][]time.Duration{}}
	running, stop := context.WithDeadline(ctx, t.from.Add(b.length))
	defer stop()
	var crowd sync.WaitGroup
	for i, r := range town {
		// People of one life are not neighbours in the round, and those who browse are not all first.
		turn := syncEvery * time.Duration(i*7919%len(town)) / time.Duration(len(town))
		crowd.Go(func() { r.sync(running, t, newVisitor(site.address), turn, stored) })
	}
	for _, v := range browsers {
		crowd.Go(func() { v.browse(running, t) })
		crowd.Go(func() { t.fail(running, v.listen(running, "/live", func(string) {})) })
	}
	for i := range b.traces {
		crowd.Go(func() { browsers[i%len(browsers)].trace(running, t, warmUp*time.Duration(i)/time.Duration(b.traces)) })
	}
	vitals := watch(running, t, s, site)
	crowd.Wait()
	return errors.Join(ctx.Err(), t.report(vitals))
}

// sync uploads what has happened since the last time, as a looping app does: a request for each collection.
func (r resident) sync(ctx context.Context, t *tally, phone visitor, turn time.Duration, since time.Time) {
	header := http.Header{"Content-Type": {"application/json"}, "Api-Secret": {fmt.Sprintf("%x", sha1.Sum([]byte(r.secret)))}}
	for wait := turn; pause(ctx, wait); wait = syncEvery {
		next := record.Around(since.Add(time.Second), 0, syncEvery)
		part := simulate.Patient{Batch: record.Batch{
			Traces: []record.Trace{{Readings: record.Series(r.life.Traces[0].Readings).In(next)}},
			Events: record.Events(r.life.Events).Where(func(e record.Event) bool { return next.Contains(e.Window().To) }),
		}}
		for _, f := range r.life.Forecasts {
			if next.Contains(f.At) {
				part.Forecasts = append(part.Forecasts, f)
			}
		}
		for _, export := range part.Exports(time.Time{}) {
			t.time(ctx, "upload "+export.Name, func() error {
				_, err := phone.do(ctx, http.MethodPost, "/nightscout/api/v1/"+export.Name, string(export.Content), header.Clone())
				return err
			})
		}
		since = since.Add(syncEvery)
	}
}

func (v visitor) browse(ctx context.Context, t *tally) {
	for pause(ctx, rand.N(2*reading)) {
		path := browsed[rand.N(len(browsed))]
		t.time(ctx, path, func() error {
			page, err := v.get(ctx, path)
			if err == nil && page.address.RequestURI() != path {
				err = fmt.Errorf("%s led to %s", path, page.address)
			}
			return err
		})
	}
}

// trace asks a question and follows its run to the end, again and again.
func (v visitor) trace(ctx context.Context, t *tally, turn time.Duration) {
	for wait := turn; pause(ctx, wait); wait = 100 * time.Millisecond {
		var run string
		t.time(ctx, "ask", func() error {
			page, err := v.post(ctx, "/chat", url.Values{"question": {"How have the last two weeks gone?"}})
			if err == nil {
				run = strings.TrimPrefix(page.address.Fragment, "run-")
			}
			return err
		})
		if run == "" {
			continue
		}
		var last string
		t.open.Add(1)
		err := v.listen(ctx, "/runs/"+run+"/stream", func(line string) {
			if last = line; line == "event: turn" && time.Now().After(t.from) {
				t.updates.Add(1)
			}
		})
		if t.open.Add(-1); err == nil && last != "data: finished" {
			err = fmt.Errorf("a trace ended with %.40q", last)
		}
		t.fail(ctx, err)
	}
}

// listen hears each line of a stream until it ends.
func (v visitor) listen(ctx context.Context, path string, hear func(line string)) error {
	response, err := v.open(ctx, http.MethodGet, path, "", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 4<<20)
	for lines.Scan() {
		if line := lines.Text(); line != "" {
			hear(line)
		}
	}
	return lines.Err()
}

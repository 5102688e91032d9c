//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"github.com/islet/islet/store"
)

// tally is what a load's visitors saw. Times count only after from, and errors always.
type tally struct {
	from          time.Time
	open, updates atomic.Int64

	mutex  sync.Mutex
	times  map[string][]time.Duration
	errors []error
}

func (t *tally) time(ctx context.Context, name string, request func() error) {
	began := time.Now()
	err := request()
	took := time.Since(began)
	if t.fail(ctx, err); err == nil && began.After(t.from) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.times[name] = append(t.times[name], took)
	}
}

// fail leaves out what the end of the load cut short.
func (t *tally) fail(ctx context.Context, err error) {
	if end, _ := ctx.Deadline(); err != nil && ctx.Err() == nil && time.Now().Before(end) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.errors = append(t.errors, err)
	}
}

// vitals is how the server fared.
type vitals struct {
	fewestOpen               int64
	jobsDone, jobsFailed     int
	longestWait              time.Duration
	cores, machine, megabyte float64
}

// watch samples the server from the end of the warm-up until ctx ends.
func watch(ctx context.Context, t *tally, s *store.Store, site *server) (v vitals) {
	pause(ctx, time.Until(t.from))
	worked, busy := site.worked(), machineWorked()
	v.fewestOpen = t.open.Load()
	for pause(ctx, time.Second) {
		v.fewestOpen = min(v.fewestOpen, t.open.Load())
		loads, err := s.Workloads(ctx, store.Everyone)
		if t.fail(ctx, err); err == nil {
			v.jobsDone, v.jobsFailed = 0, 0
		}
		for _, load := range loads {
			v.jobsDone, v.jobsFailed, v.longestWait = v.jobsDone+load.Done, v.jobsFailed+load.Failed, max(v.longestWait, load.Overdue)
		}
	}
	length := time.Since(t.from).Seconds()
	v.cores, v.machine, v.megabyte = (site.worked()-worked).Seconds()/length, (machineWorked()-busy).Seconds()/length, site.megabytes("VmHWM")
	return v
}

// machineWorked is the processor time of all processes together.
func machineWorked() time.Duration {
	var user, nice, system int64
	stat, _ := os.ReadFile("/proc/stat")
	_, _ = fmt.Sscanf(string(stat), "cpu %d %d %d", &user, &nice, &system) // Without it, the report says zero.
	return time.Duration(user+nice+system) * 10 * time.Millisecond
}

func (t *tally) report(v vitals) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(name string, times []time.Duration) {
		if slices.Sort(times); len(times) > 0 {
			at := func(share float64) float64 { return times[int(share*float64(len(times)))].Seconds() * 1000 }
			fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\n", name, len(times), at(0.5), at(0.99))
		}
	}
	fmt.Fprintln(table, "request\tcount\tp50 ms\tp99 ms")
	var pages []time.Duration
	for _, name := range slices.Sorted(maps.Keys(t.times)) {
		if row(name, t.times[name]); strings.HasPrefix(name, "/") {
			pages = append(pages, t.times[name]...)
		}
	}
	row("all pages", pages)
	fmt.Fprintf(table, "errors: %d\ntraces: at least %d open, %d updates\n", len(t.errors), v.fewestOpen, t.updates.Load())
	fmt.Fprintf(table, "jobs: %d done, %d failed; the longest wait past due was %.1f s\n", v.jobsDone, v.jobsFailed, v.longestWait.Seconds())
	fmt.Fprintf(table, "islet: %.0f MB at the peak, %.2f cores; the whole machine: %.2f cores\n", v.megabyte, v.cores, v.machine)
	if v.jobsFailed > 0 {
		t.errors = append(t.errors, errors.New("a job failed"))
	}
	return errors.Join(append(t.errors[:min(len(t.errors), 5)], table.Flush())...)
}

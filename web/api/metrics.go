package api

import (
	"context"
	"net/http"
	"time"

	"github.com/gorilla/mux"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/islet/islet/store"
)

// meters are one process's. No label's value comes from a request or from the record.
type meters struct {
	handler  http.Handler
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMeters(database *store.Store) *meters {
	m := &meters{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "islet_http_requests_total", Help: "Requests served, by the route's pattern."}, []string{"route", "method", "code"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "islet_http_request_duration_seconds", Help: "Time to serve a request. A stream counts for as long as it is open.",
			Buckets: []float64{.005, .025, .1, .25, 1, 5, 30},
		}, []string{"route"}),
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.seconds, workload{database}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.handler = promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	return m
}

func (m *meters) serve(c *call) error {
	m.handler.ServeHTTP(c.reply, c.Request)
	return nil
}

// Measure is middleware for a mux router. It counts by pattern, which holds no ID, date or token.
func (s *Server) Measure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pattern, _ := mux.CurrentRoute(r).GetPathTemplate()
		route := prometheus.Labels{"route": pathVariable.ReplaceAllString(pattern, "{$1}")}
		timed := promhttp.InstrumentHandlerDuration(s.meters.seconds.MustCurryWith(route), next)
		promhttp.InstrumentHandlerCounter(s.meters.requests.MustCurryWith(route), timed).ServeHTTP(w, r)
	})
}

// workload asks the database at each scrape, so every replica gives the same figures.
type workload struct{ store *store.Store }

var (
	runsMetric = prometheus.NewDesc("islet_runs", "Unfinished runs, in all processes.", []string{"status"}, nil)
	jobsMetric = prometheus.NewDesc("islet_jobs", "Background jobs, in all processes.", []string{"state"}, nil)
	upMetric   = prometheus.NewDesc("islet_database_up", "Whether the database gave the counts of runs and jobs.", nil, nil)
)

func (workload) Describe(to chan<- *prometheus.Desc) {
	to <- runsMetric
	to <- jobsMetric
	to <- upMetric
}

func (w workload) Collect(to chan<- prometheus.Metric) {
	gauge := func(metric *prometheus.Desc, value int, labels ...string) {
		to <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, float64(value), labels...)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Second)
	defer stop()
	load, err := w.store.Load(ctx)
	if err != nil {
		gauge(upMetric, 0)
		return
	}
	gauge(upMetric, 1)
	gauge(runsMetric, load.Running, "running")
	gauge(runsMetric, load.Waiting, "waiting")
	gauge(jobsMetric, load.JobsDue, "due")
	gauge(jobsMetric, load.JobsBusy, "running")
	gauge(jobsMetric, load.JobsFailed, "failed")
}

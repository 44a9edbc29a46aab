package web

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/actalib/acta/internal/app"
)

// metrics reads the library's state at each scrape, so it is right whichever process did the work.
type metrics struct {
	lib      *app.Library
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

func newMetrics(lib *app.Library) *metrics {
	m := &metrics{lib: lib, registry: prometheus.NewRegistry(), requests: prometheus.NewHistogramVec(
		prometheus.HistogramOpts{Name: "acta_http_request_seconds", Help: "Time to answer a request."}, []string{"route", "code"})}
	m.registry.MustRegister(m, m.requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}

type routeKey struct{}

func (m *metrics) measure(mux *http.ServeMux) http.Handler {
	measured := promhttp.InstrumentHandlerDuration(m.requests, mux, promhttp.WithLabelFromCtx("route", func(ctx context.Context) string {
		route, _ := ctx.Value(routeKey{}).(string)
		return route
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, route := mux.Handler(r)
		measured.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), routeKey{}, route)))
	})
}

// Describe leaves the collector unchecked, since its series come and go with sources and queues.
func (*metrics) Describe(chan<- *prometheus.Desc) {}

// Collect fails the scrape rather than report part of the library.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	err := m.collect(ctx, func(name, help string, value int64, labels prometheus.Labels) {
		metric, err := prometheus.NewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, float64(value))
		if err == nil {
			out <- metric
		}
	})
	if err != nil {
		out <- prometheus.NewInvalidMetric(prometheus.NewDesc("acta_documents", "", nil, nil), err)
	}
}

func (m *metrics) collect(ctx context.Context, gauge func(name, help string, value int64, labels prometheus.Labels)) error {
	vitals, err := m.lib.Vitals(ctx)
	if err != nil {
		return err
	}
	gauge("acta_documents", "Documents in the library.", int64(vitals.Documents), nil)
	gauge("acta_workers", "Processes that take jobs from a PostgreSQL library.", int64(vitals.Workers), nil)
	for _, q := range vitals.Queues {
		gauge("acta_queue_jobs", "Unfinished jobs.", int64(q.Jobs), prometheus.Labels{"queue": q.Queue, "state": q.State})
	}
	for _, source := range vitals.Sources {
		run := source.Finished
		if run == nil {
			continue
		}
		labels := prometheus.Labels{"source": source.Name}
		gauge("acta_source_last_run_timestamp_seconds", "When the last run finished.", run.FinishedAt.Unix(), labels)
		gauge("acta_source_last_run_new", "New documents in the last run.", int64(run.New), labels)
		gauge("acta_source_last_run_failed", "Failed URLs in the last run.", int64(run.FailedTotal), labels)
		if run.HasVerdict() {
			gauge("acta_source_complete", "1 when the last run saw no sign of documents that it did not get to.", map[bool]int64{true: 1}[run.Complete], labels)
			gauge("acta_source_incomplete_signs", "Signs of such documents.", int64(len(run.Incomplete)), labels)
		}
		if run.Expected > 0 {
			gauge("acta_source_expected_items", "Items that the source's lists say they have.", int64(run.Expected), labels)
		}
		for _, health := range app.Healths {
			value := map[app.Health]int64{run.Health: 1}[health]
			gauge("acta_source_health", "1 for the source's health.", value, prometheus.Labels{"source": source.Name, "health": string(health)})
		}
	}
	return nil
}

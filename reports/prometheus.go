package reports

import (
	"io"
	"net/http"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"

	"github.com/raysim/raysim/metrics"
)

// MetricsHandler serves Prometheus metrics of whatever result soFar returns at each scrape.
func MetricsHandler(soFar func() *metrics.Result) http.Handler {
	return promhttp.HandlerFor(prometheus.GathererFunc(func() ([]*dto.MetricFamily, error) { return gather(soFar()) }), promhttp.HandlerOpts{})
}

func writePrometheus(w io.Writer, r *metrics.Result) error {
	families, err := gather(r)
	if err != nil {
		return err
	}
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(w, family); err != nil {
			return err
		}
	}
	return nil
}

// gather is the one place that names metrics, for both targets and for a run under way or done.
func gather(r *metrics.Result) ([]*dto.MetricFamily, error) {
	valid := func(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
	registry := prometheus.NewRegistry()
	labelled := prometheus.WrapRegistererWith(prometheus.Labels{"scenario": valid(r.Scenario), "target": valid(r.Target)}, registry)
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		vector := prometheus.NewGaugeVec(prometheus.GaugeOpts{Namespace: "raysim", Name: name, Help: help}, labels)
		labelled.MustRegister(vector)
		return vector
	}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		vector := prometheus.NewCounterVec(prometheus.CounterOpts{Namespace: "raysim", Name: name, Help: help}, labels)
		labelled.MustRegister(vector)
		return vector
	}

	gauge("run_info", "What is run, and by which raysim.", "version", "input_digest").
		WithLabelValues(valid(r.Version), valid(r.InputDigest)).Set(1)
	trials := counter("trials_total", "Trials that have ended, by outcome.", "outcome")
	for outcome, count := range map[metrics.Outcome]int{
		metrics.Passed: r.Trials.Total - r.Trials.Failed, metrics.Failed: r.Trials.Failed, metrics.Skipped: r.Trials.Skipped,
		metrics.Broken: r.Trials.Broken,
	} {
		trials.WithLabelValues(string(outcome)).Add(float64(count))
	}
	gauge("flake_ratio", "Failed trials over judged ones.").WithLabelValues().Set(r.Trials.Rate)
	bounds := gauge("flake_interval_ratio", "The ends of the 95% interval of the flake rate.", "bound")
	bounds.WithLabelValues("low").Set(r.Trials.Interval[0])
	bounds.WithLabelValues("high").Set(r.Trials.Interval[1])
	if r.MaxFlakeRate != nil {
		gauge("flake_limit_ratio", "The highest flake rate allowed.").WithLabelValues().Set(*r.MaxFlakeRate)
	}
	verdict := gauge("verdict", "1 for the verdict on the trials so far, and 0 for the others.", "status")
	for _, status := range []metrics.Status{metrics.Holds, metrics.Fails, metrics.Unproven, metrics.Inconclusive, metrics.Incomplete} {
		if this := verdict.WithLabelValues(string(status)); status == r.Verdict.Status {
			this.Set(1)
		}
	}
	causes := counter("cause_trials_total", "Trials that did not pass, for the commonest causes.", "outcome", "cause")
	for _, cause := range first(r.Causes, mostCauses) {
		causes.WithLabelValues(valid(string(cause.Outcome)), valid(cause.Cause)).Add(float64(len(cause.Seeds)))
	}
	figures := gauge("figure", "A figure over trials, such as a load's rps or a queue's waitP95.", "scope", "subject", "name", "unit", "stat")
	for _, f := range r.Figures {
		for stat, value := range map[string]float64{"p5": f.P5, "median": f.Median, "p95": f.P95} {
			figures.WithLabelValues(valid(string(f.Scope)), valid(f.Subject), valid(f.Name), valid(string(f.Unit)), stat).Set(value)
		}
	}
	return registry.Gather()
}

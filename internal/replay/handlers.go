package replay

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// timeHandlers writes the handlers that the sources measured, and fits the others to the loads. It lists the figures that it fitted to.
func (r *replay) timeHandlers(ctx context.Context) (fitted []metrics.Metric, err error) {
	// handlers has the fields of each, by deployment.
	handlers := map[string]string{}
	var recordings []study.Recording
	for _, l := range r.loads {
		recording, measured := study.Recording{File: l.from.Source, Load: l.Load, Step: l.name}, r.handlersOf(l.Application)
		measured = slices.DeleteFunc(measured, func(h past.Handler) bool { return h.Time.IsZero() })
		switch {
		case l.HasTokens():
			fitted = append(fitted, r.describeEngine(l, handlers)...)
		case len(measured) > 0:
			r.describeMeasured(measured, handlers)
		case recording.Tells() && (l.TellsLatency() || l.service.Key.Name != standInName):
			recordings = append(recordings, recording)
		case !l.Latency.IsZero():
			handlers[ingressOf(l)] = "wait: " + spec.DelayText(delayOf(l.Latency))
			r.assume("%s of the requests of %s failed, and its latencies include those: the handler's time is rough",
				metrics.Percent(l.FailedShare()), l.name)
		default:
			r.assume("no source has the latencies of %s, so its handler answers at once", l.name)
		}
	}
	costs := r.serve
	r.serve = slices.Concat(costs, handlerLines(handlers))
	if len(recordings) == 0 {
		return fitted, nil
	}
	scenario, err := r.compile(r.loadSteps())
	if err != nil {
		return nil, err
	}
	profile, used, err := study.FitHandlers(ctx, scenario, recordings, r.Simulate)
	if err != nil {
		return nil, err
	}
	for _, handler := range profile.Handlers {
		handlers[handler.Name] = "wait: " + spec.DelayText(handler.Wait)
		r.assume("%s waits for all of its time, which is fitted to the load: if it computes, write cpu in place of wait", handler.Name)
	}
	if changed := profile.CostsChangedFrom(scenario.Environment.Serve.Costs); len(changed) > 0 {
		costs = []string{"costs: {" + strings.Join(changed, ", ") + "}"}
	}
	r.serve = slices.Concat(costs, handlerLines(handlers))
	return append(fitted, used...), nil
}

func handlerLines(handlers map[string]string) (lines []string) {
	for i, name := range slices.Sorted(maps.Keys(handlers)) {
		if i == 0 {
			lines = append(lines, "handlers:")
		}
		lines = append(lines, fmt.Sprintf("  %q: {%s}", name, handlers[name]))
	}
	return lines
}

// ingressOf is the deployment that the simulator sends a load to, or its model.
func ingressOf(l *load) string {
	if models := l.app.Models(); len(models) > 0 {
		return models[0].Name
	}
	return new(spec.Serve).Graph(l.service.Object.(*view.RayService).Spec.Serve, l.app).Ingress
}

func delayOf(spread past.Spread) random.Delay {
	median, p95 := spread.LogNormal()
	rounded := func(seconds float64) time.Duration {
		return max(time.Duration(seconds*float64(time.Second)).Round(10*time.Microsecond), time.Microsecond)
	}
	if rounded(median) == rounded(p95) {
		return random.Fixed(rounded(median))
	}
	return random.Skewed(rounded(median), rounded(p95))
}

// describeMeasured takes the handlers of one application, the slowest first.
func (r *replay) describeMeasured(measured []past.Handler, handlers map[string]string) {
	ingress := measured[0]
	handlers[ingress.Deployment] = "ingress: true, wait: " + spec.DelayText(delayOf(ingress.Time))
	r.assume("%s waits for all of its time: if it computes, write cpu in place of wait", ingress.Deployment)
	for _, other := range measured[1:] {
		r.assume("no metric says who calls %s, which took %s: its time counts within that of %s, and its replicas get no load",
			other.Deployment, spec.DelayText(delayOf(other.Time)), ingress.Deployment)
	}
}

// describeEngine gives the model the best measurements that any source has. It lists the figures that those settle.
func (r *replay) describeEngine(l *load, handlers map[string]string) (fitted []metrics.Metric) {
	name, benchmarks := ingressOf(l), r.handlersOf(l.Application)
	saved := slices.IndexFunc(r.Records, func(record *past.Record) bool { return record.Measurements != nil })
	logged := slices.IndexFunc(r.loads,
		func(other *load) bool { return other.Requests != nil && other.HasTokens() && !other.TPOT.IsZero() })
	file := past.Name(name) + "-measured.csv"
	var text []byte
	switch {
	case len(benchmarks) > 0 && len(benchmarks[0].Benchmarks) > 0:
		text = benchmarksTable(benchmarks[0].Benchmarks)
	case saved >= 0:
		text = r.Records[saved].Measurements
		if input.IsRecords(text) {
			file = past.Name(name) + "-measured.json"
		}
	case logged >= 0:
		text = requestsTable(&r.loads[logged].Load, true)
	default:
		r.assume("no source has the engine's times to the first token and for later ones, so it answers at once: " +
			"add what `vllm bench serve --save-result` wrote with another --from")
		return nil
	}
	if handlers[name] == "" {
		r.assume("the measurements are of one engine of %s, with the limits of engine_kwargs or else vLLM's, and a KV cache that "+
			"never fills: state maxSeqs and kvCacheTokens beside them", name)
	}
	handlers[name] = "llm: {measurements: " + r.attach(file, text) + "}"
	for _, figure := range l.Figures(l.name) {
		if figure.Unit == metrics.Milliseconds {
			fitted = append(fitted, figure.Metric)
		}
	}
	return fitted
}

func benchmarksTable(benchmarks []past.Benchmark) []byte {
	header := []string{"concurrency", "input_tokens", "output_tokens", "ttft_ms", "tpot_ms"}
	return table(header, benchmarks, func(b past.Benchmark) []string {
		return []string{
			fmt.Sprintf("%.0f", max(1, b.Concurrency)), short(max(1, b.InputTokens)), short(max(1, b.OutputTokens)),
			inMilliseconds(b.TTFT), inMilliseconds(b.TPOT),
		}
	})
}

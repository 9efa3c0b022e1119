package expect

import (
	"maps"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// tokenTime is a figure of a load's time to first token, or of its time per output token.
type tokenTime struct {
	noun string
	of   func(*view.LoadFigures) view.Spread
	read func(view.Spread) time.Duration
}

// tokenTimes are by their names, such as ttftP99.
var tokenTimes = func() map[string]tokenTime {
	times := map[string]tokenTime{}
	add := func(prefix, noun string, of func(*view.LoadFigures) view.Spread) {
		times[prefix+"Mean"] = tokenTime{"a mean " + noun, of, func(s view.Spread) time.Duration { return s.Mean }}
		times[prefix+"P50"] = tokenTime{"p50 " + noun, of, func(s view.Spread) time.Duration { return s.P50 }}
		times[prefix+"P95"] = tokenTime{"p95 " + noun, of, func(s view.Spread) time.Duration { return s.P95 }}
		times[prefix+"P99"] = tokenTime{"p99 " + noun, of, func(s view.Spread) time.Duration { return s.P99 }}
	}
	add("ttft", "time to first token", func(f *view.LoadFigures) view.Spread { return f.TTFT })
	add("tpot", "time per output token", func(f *view.LoadFigures) view.Spread { return f.TPOT })
	return times
}()

// isLatency is for a field of a load.
func (r reading) isLatency() bool {
	_, ofTokens := tokenTimes[r.field]
	return ofTokens || r.field == "mean" || r.field == "p50" || r.field == "p95" || r.field == "p99"
}

// isRate is for a field of a load.
func (r reading) isRate() bool { return r.field == "rps" || r.field == "tokensPerSecond" }

// Unanswered is what the scenario has to say of the language models behind the rates and latencies that the expression reads.
func (e *Expression) Unanswered(state *view.State) (questions []string) {
	for _, r := range e.reads {
		if r.variable != "loads" || !r.isRate() && !r.isLatency() {
			continue
		}
		for _, name := range slices.Sorted(r.names(maps.Keys(state.Loads))) {
			load := state.Loads[name]
			if load == nil {
				continue
			}
			questions = append(questions, load.Unanswered...)
			tokenless := load.Simulated && load.Total.RPS > 0 && load.Total.TTFT.Count == 0
			if tokenless && r.lacksTokens(load) && len(load.Unanswered) == 0 {
				questions = append(questions, r.field+" is expected of load "+name+", whose requests get to no language model: "+
					"give its deployment a handler with llm under environment.serve.handlers")
			}
		}
	}
	return questions
}

// lacksTokens reports whether the field is about tokens of which the load has seen none.
func (r reading) lacksTokens(load *view.Load) bool {
	figures := &load.Window
	if r.total {
		figures = &load.Total
	}
	if t, ofTokens := tokenTimes[r.field]; ofTokens {
		return t.of(figures).Count == 0
	}
	return r.field == "tokensPerSecond" && load.Total.TTFT.Count == 0
}

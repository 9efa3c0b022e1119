package serve

import (
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/vllm"
	"github.com/raysim/raysim/metrics"
)

// The names of the assumptions about an engine, after that of its handler.
const (
	assumedFit     = ".llm.measurements"
	assumedBatch   = ".llm.measurements.concurrency"
	assumedPrompt  = ".llm.measurements.input_tokens"
	assumedSeqs    = ".llm.maxSeqs"
	assumedTokens  = ".llm.maxBatchedTokens"
	assumedCache   = ".llm.kvCacheTokens"
	assumedOmitted = ".llm.prefixCaching"
	assumedStreams = ".llm.streamCosts"
	assumedStartup = ".startup"
)

func (d *deployment) assumeOfEngine(name, value, format string, args ...any) {
	d.api.Assume(metrics.Assumption{Name: assumedHandler + d.name + name, Value: value, Message: fmt.Sprintf(format, args...)})
}

func (d *deployment) assumeInstantEngine() {
	d.assumeOfEngine(assumedStartup, "0s", "an engine is taken to load its model at once")
}

// assume names nothing that varies between trials, so that a run lists each assumption once.
func (m *languageModel) assume() {
	assume, covered := m.of.assumeOfEngine, m.fit.Covered
	if m.llm.Slowdown == 0 {
		m.assumeFit()
	}
	const usual = "that is vLLM's default on this type of GPU, or on a small one where the config names none"
	if m.stated.MaxSeqs == 0 {
		assume(assumedSeqs, strconv.Itoa(m.limits.MaxSeqs), usual)
	}
	if m.stated.MaxBatchedTokens == 0 {
		assume(assumedTokens, strconv.Itoa(m.limits.MaxBatchedTokens), usual)
	}
	if m.limits.KVCacheTokens == 0 && m.noted.Cached > covered.Cached {
		assume(assumedCache, "no limit", "the KV cache is taken never to fill, but the measurements show room for only %d tokens, and the "+
			"load needs more; a full cache makes the first token many times later", covered.Cached)
	}
	assume(assumedOmitted, metrics.NotModelled, "prompts are taken to share as much as the measured ones did, and no request to "+
		"find its prefix on one replica rather than another")
	if m.of.api.Env.Serve.Costs.Proxy > 0 {
		assume(assumedStreams, metrics.NotModelled, "Serve's CPU time for the chunks of a stream is counted only for the first and "+
			"the last, so a proxy or an ingress with hundreds of streams may be slower")
	}
}

func (m *languageModel) assumeFit() {
	// Up to this factor beyond the measurements, the errors are about those within them.
	const far = 2
	assume, covered, measured := m.of.assumeOfEngine, m.fit.Covered, &m.llm.Measurements
	count, how := diagnose.Counted(len(measured.Benchmarks), "benchmark"), "at worst"
	if measured.Samples != nil {
		count, how = diagnose.Counted(m.fit.Samples, "request"), "in the mean"
	}
	assume(assumedFit, count, "a step's time is fitted to %s, and gives it back within %.0f%% for the first token and %.0f%% for each "+
		"later one, %s", measured.File, math.Ceil(100*m.fit.TTFTError), math.Ceil(100*m.fit.TPOTError), how)
	if m.noted.Running > far*covered.Running {
		assume(assumedBatch, "up to "+strconv.Itoa(covered.Running), "the load puts more than twice as many requests in one step")
	}
	if m.noted.Prompt > far*covered.Prompt {
		assume(assumedPrompt, "up to "+strconv.Itoa(covered.Prompt), "the load has prompts of more than twice that length")
	}
}

// doubtEngine returns nil for an assumption that is about no engine.
func doubtEngine(a metrics.Assumption, scenario *spec.Scenario) *model.Doubt {
	for name, handler := range scenario.Environment.Serve.Handlers {
		about, found := strings.CutPrefix(a.Name, assumedHandler+name)
		if found && handler.LLM != nil && (about == assumedStartup || strings.HasPrefix(about, ".llm.")) {
			return doubtOf(name, about, a)
		}
	}
	return nil
}

func doubtOf(handler, about string, a metrics.Assumption) *model.Doubt {
	variant := func(way string, change func(*spec.Handler)) model.Variant {
		return model.InEnvironment(way, func(env *spec.Environment) {
			h := env.Serve.Handlers[handler]
			h.LLM = new(*h.LLM)
			change(&h)
			env.Serve.Handlers = maps.Clone(env.Serve.Handlers)
			env.Serve.Handlers[handler] = h
		})
	}
	paces := func(percent float64) []model.Variant {
		return []model.Variant{
			variant(fmt.Sprintf("with steps %g%% shorter", percent), func(h *spec.Handler) { h.LLM.Slowdown = 1 - percent/100 }),
			variant(fmt.Sprintf("with steps %g%% longer", percent), func(h *spec.Handler) { h.LLM.Slowdown = 1 + percent/100 }),
		}
	}
	other := vllm.DefaultLimits(true)
	if a.Value == strconv.Itoa(other.MaxSeqs) || a.Value == strconv.Itoa(other.MaxBatchedTokens) {
		other = vllm.DefaultLimits(false)
	}
	one := func(settle, way string, change func(*spec.Handler)) *model.Doubt {
		return &model.Doubt{Settle: settle, Variants: []model.Variant{variant(way, change)}}
	}
	state := "state environment." + a.Name
	switch about {
	case assumedFit:
		return &model.Doubt{Settle: "add a benchmark at the load's own lengths and concurrency", Variants: paces(10)}
	case assumedBatch, assumedPrompt:
		return &model.Doubt{Settle: "add a benchmark that goes as far as the load", Variants: paces(25)}
	case assumedSeqs:
		return one(state, "at "+strconv.Itoa(other.MaxSeqs), func(h *spec.Handler) { h.LLM.MaxSeqs = other.MaxSeqs })
	case assumedTokens:
		tokens := other.MaxBatchedTokens
		return one(state, "at "+strconv.Itoa(tokens), func(h *spec.Handler) { h.LLM.MaxBatchedTokens = tokens })
	case assumedCache:
		return one(state+`, which vLLM logs as "GPU KV cache size"`, "no larger than the measurements show",
			func(h *spec.Handler) { h.LLM.CacheAsMeasured = true })
	case assumedStartup:
		return one(state, "at 2m", func(h *spec.Handler) { h.Startup, h.StartupStated = random.Fixed(2*time.Minute), true })
	}
	return nil
}

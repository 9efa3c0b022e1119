package serve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/internal/vllm"
)

// largeGPUs begin the names of the accelerator types that have 70 GiB or more, but for the A100.
var largeGPUs = []string{"H100", "H20", "B200", "AMD-Instinct-MI3"}

// languageModel is what one config of a deployment makes of its handler's measurements.
type languageModel struct {
	of  *deployment
	llm *spec.LLM
	// stated has the limits that a file gives, and limits has vLLM's defaults for the others.
	stated, limits vllm.Limits
	fit            *vllm.Fit
	// noted is the extent for which the assumptions have been made.
	noted vllm.Extent
}

// configureEngine follows a change of the deployment's config.
func (d *deployment) configureEngine() {
	config, llm := cmp.Or(d.config.LLM, &serveconfig.LLM{}), d.handler.LLM
	d.flow.Dispatches, d.flow.Model = d.config.Models != nil, config.Model
	if llm == nil {
		if d.config.LLM != nil && d.handler.Wait.IsZero() {
			d.flow.Unanswered = fmt.Sprintf("a rate or a latency is expected of deployment %s, a language model without measurements: "+
				"save a few with `vllm bench serve`, and name them under environment.serve.handlers, as in %[1]q: "+
				"{llm: {measurements: bench.json}}", d.name)
		}
		return
	}
	large := slices.ContainsFunc(largeGPUs, func(gpu string) bool { return strings.HasPrefix(config.Accelerator, gpu) })
	m := &languageModel{of: d, llm: llm}
	m.stated = vllm.Limits(llm.EngineLimits).Or(vllm.Limits{MaxSeqs: config.MaxSeqs, MaxBatchedTokens: config.MaxBatchedTokens})
	m.limits = m.stated.Or(vllm.DefaultLimits(large))
	m.fit = llm.Measurements.Fit(vllm.Limits(llm.MeasuredWith).Or(m.limits))
	if llm.CacheAsMeasured {
		m.limits.KVCacheTokens = m.fit.Covered.Cached
	}
	d.flow.Engine = &flow.Engine{
		Limits: m.limits, Pace: m.fit.Pace.Times(cmp.Or(llm.Slowdown, 1)),
		MaxModelLen: config.MaxModelLen, StreamBatching: config.StreamBatching, Served: m.served,
	}
}

// served says what the figures of a load rest on, once an engine has answered it.
func (m *languageModel) served(load *view.Load, peak vllm.Extent) {
	if m.fit.Unexplained && peak.Cached > m.fit.Covered.Cached {
		load.Ask(m.unexplained())
	}
	if more := m.noted.Union(peak); more != m.noted {
		m.noted = more
		m.assume()
	}
}

func (m *languageModel) unexplained() string {
	which := "the heaviest of the measurements"
	mend := "state its kvCacheTokens and maxSeqs, as requests wait at either, or remove a benchmark that went wrong"
	if m.fit.Covered == (vllm.Extent{}) {
		which, mend = "the measurements", "check their units, and state its kvCacheTokens, maxSeqs and maxBatchedTokens"
	}
	return fmt.Sprintf("the engine of deployment %s does not give back %s in %s, by a factor of more than 2: %s",
		m.of.name, which, m.llm.Measurements.File, mend)
}

// engineStarted is for a replica that has begun to run. One that a load has waited for decides that load's figures.
func (d *deployment) engineStarted() {
	if d.handler.LLM == nil || d.handler.StartupStated {
		return
	}
	d.assumeInstantEngine()
	for _, load := range d.api.State.Loads {
		if !load.Done && load.Service.Cluster(d.cluster.Name) == d.cluster {
			load.Ask(fmt.Sprintf("a replica of deployment %s starts under load, and its handler does not say how long it takes to "+
				"load the model: add that, as in startup: 3m", d.name))
		}
	}
}

package spec

import (
	"crypto/sha256"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/vllm"
)

// LLM makes each replica of a deployment a vLLM engine.
type LLM struct {
	Measurements Measurements `json:"measurements" want:"required"`
	// EngineLimits that are 0 are those of engine_kwargs, or else vLLM's defaults.
	EngineLimits
	// MeasuredWith has those limits of the measured engine that were different.
	MeasuredWith EngineLimits `json:"measuredWith"`

	// Slowdown, if set, is a factor on the fitted times. CacheAsMeasured has a cache of unknown size end where the measurements do.
	// No scenario can state these.
	Slowdown        float64 `json:"-"`
	CacheAsMeasured bool    `json:"-"`
}

// EngineLimits are vllm.Limits, as a scenario writes them.
type EngineLimits struct {
	MaxSeqs          int `json:"maxSeqs" want:"positive"`
	MaxBatchedTokens int `json:"maxBatchedTokens" want:"positive"`
	// KVCacheTokens is what vLLM logs as "GPU KV cache size". Without it, the cache never fills.
	KVCacheTokens int `json:"kvCacheTokens" want:"positive"`
}

func (h *Handler) check(n *node) error {
	h.StartupStated = n.get("startup") != nil && n.get("startup").kind != nullNode
	if h.LLM == nil {
		return nil
	}
	for _, key := range []string{"mode", "wait", "calls", "batch"} {
		err := atMostOne(n, "llm", key)
		if err != nil {
			return err
		}
	}
	return nil
}

// Measurements are those of a file, or of a table within the scenario.
type Measurements struct {
	vllm.Measurements
	// File is its name for messages, and Remarks tell of what was left out.
	File    string
	Remarks []*input.Error
	digest  [sha256.Size]byte
}

func (m *Measurements) decode(d *decoder, n *node, name string) (err error) {
	if isTableText(n) {
		*m, err = ReadMeasurements(n.File, n.textInPlace())
		return err
	}
	text, file, err := d.file(n, name)
	if err != nil {
		return err
	}
	*m, err = ReadMeasurements(file, text)
	return err
}

// isTableText tells a table itself from the path of one.
func isTableText(n *node) bool { return strings.Contains(strings.TrimSpace(n.text), "\n") }

type fitKey struct {
	digest [sha256.Size]byte
	limits vllm.Limits
}

// fits outlive a scenario, since a study reads its scenario anew for each candidate.
var fits sync.Map // fitKey to func() *vllm.Fit

// Fit is worked out once for all trials and candidates, and must not be changed.
func (m *Measurements) Fit(limits vllm.Limits) *vllm.Fit {
	fit, _ := fits.LoadOrStore(fitKey{m.digest, limits}, sync.OnceValue(func() *vllm.Fit { return m.Measurements.Fit(limits) }))
	return fit.(func() *vllm.Fit)()
}

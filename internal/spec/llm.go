package spec

import (
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/vllm"
)

// LLM makes each replica of a deployment a vLLM engine. A limit of 0 is that of engine_kwargs, or else vLLM's default.
type LLM struct {
	// Measurements are of one engine with these limits.
	Measurements     Measurements `json:"measurements" want:"required"`
	MaxSeqs          int          `json:"maxSeqs" want:"positive"`
	MaxBatchedTokens int          `json:"maxBatchedTokens" want:"positive"`
	// KVCacheTokens is what vLLM logs as "GPU KV cache size". Without it, the cache never fills.
	KVCacheTokens int `json:"kvCacheTokens" want:"positive"`
}

// Measurements are those of a file.
type Measurements struct {
	vllm.Measurements
	// File is its name for messages, and Remarks tell of what was left out.
	File    string
	Remarks []*input.Error
}

func (m *Measurements) decode(d *decoder, n *node, name string) error {
	text, file, err := d.file(n, name)
	if err != nil {
		return err
	}
	*m, err = ReadMeasurements(file, text)
	return err
}

func (h *Handler) check(n *node) error {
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

package spec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/vllm"
)

// savedBenchmark is what `vllm bench serve --save-result` writes.
type savedBenchmark struct {
	ModelID        string      `json:"model_id"`
	RequestRate    looseNumber `json:"request_rate"`
	Burstiness     looseNumber `json:"burstiness"`
	MaxConcurrency looseNumber `json:"max_concurrency"`
	NumPrompts     looseNumber `json:"num_prompts"`
	Completed      looseNumber `json:"completed"`
	InputTokens    looseNumber `json:"total_input_tokens"`
	OutputTokens   looseNumber `json:"total_output_tokens"`
	MeanTTFTMs     looseNumber `json:"mean_ttft_ms"`
	MeanTPOTMs     looseNumber `json:"mean_tpot_ms"`
	RangeRatio     looseNumber `json:"range_ratio"`
}

// looseNumber may be in quotes, as a rate of "inf" and all of --metadata are. Null is 0.
type looseNumber float64

func (n *looseNumber) UnmarshalJSON(text []byte) error {
	written := strings.Trim(string(text), `"`)
	if written == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(written, 64)
	if err != nil || value < 0 || math.IsNaN(value) {
		return fmt.Errorf("%.40s is not a number of 0 or more", text)
	}
	*n = looseNumber(value)
	return nil
}

func (n looseNumber) milliseconds() time.Duration {
	return time.Duration(min(float64(n)*float64(time.Millisecond), float64(MaxElapsed)))
}

// readSaved takes objects one after another, or a list of them.
func (m *Measurements) readSaved(text []byte) error {
	decoder, at, model := json.NewDecoder(bytes.NewReader(text)), input.Position{File: m.File, Line: 1}, ""
	if bytes.TrimSpace(text)[0] == '[' {
		_, _ = decoder.Token() // It is the bracket.
	}
	for decoder.More() {
		rest := bytes.TrimLeft(text[decoder.InputOffset():], ", \t\r\n")
		at.Line = 1 + bytes.Count(text[:len(text)-len(rest)], []byte("\n"))
		var saved savedBenchmark
		err := decoder.Decode(&saved)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s is of the wrong type", cmp.Or(wrong.Field, "it"))
		}
		if err != nil {
			return at.Errorf("this is no result of `vllm bench serve`: %v", err).WithMend("save it with --save-result")
		}
		model = cmp.Or(model, saved.ModelID)
		if saved.ModelID != "" && saved.ModelID != model {
			return at.Errorf("this benchmark is of %q, but the first is of %q", saved.ModelID, model).
				WithMend("keep one file for each model")
		}
		err = m.addSaved(saved, at)
		if err != nil {
			return err
		}
	}
	if rest := bytes.TrimPrefix(bytes.TrimSpace(text[decoder.InputOffset():]), []byte("]")); len(rest) > 0 {
		return at.Errorf("this is no result of `vllm bench serve`: %.20q follows it", rest).WithMend("remove that")
	}
	return m.checkTPOT(at)
}

func (m *Measurements) addSaved(saved savedBenchmark, at input.Position) error {
	completed := float64(saved.Completed)
	if completed < 1 {
		return at.Errorf("the benchmark has no completed requests").WithMend("remove it, or save one with `vllm bench serve --save-result`")
	}
	b := vllm.Benchmark{
		Concurrency: wholeCount(float64(saved.MaxConcurrency)), Rate: float64(saved.RequestRate), Requests: wholeCount(completed),
		Input: float64(saved.InputTokens) / completed, Output: float64(saved.OutputTokens) / completed,
		RangeRatio: float64(saved.RangeRatio), TTFT: saved.MeanTTFTMs.milliseconds(), TPOT: saved.MeanTPOTMs.milliseconds(),
	}
	if math.IsInf(b.Rate, 1) {
		b.Rate, b.Concurrency = 0, cmp.Or(b.Concurrency, b.Requests)
	}
	if b.Rate > 0 && saved.Burstiness != 0 && saved.Burstiness != 1 {
		m.Remarks = append(m.Remarks, at.Errorf("the benchmark's burstiness of %g is read as 1", saved.Burstiness).
			WithMend("measure with --max-concurrency in place of a rate"))
	}
	if failed := saved.NumPrompts - saved.Completed; failed > 0 {
		m.Remarks = append(m.Remarks, at.Errorf("%.0f of the benchmark's requests failed, and are left out", failed).
			WithMend("measure again, with fewer in flight"))
	}
	return m.add(b, at)
}

package exports

import (
	"cmp"
	"fmt"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
)

// readBenchmarks reads what `vllm bench serve` saved, or a table of such runs. Each is a load, and all are the engine's measurements.
func readBenchmarks(file string, text []byte, record *past.Record) error {
	measured, err := spec.ReadMeasurements(file, text)
	if err != nil {
		return err
	}
	for _, b := range measured.Benchmarks {
		lengths := func(mean float64) past.Spread {
			return past.Spread{Mean: mean,
				Quantiles: []past.Quantile{{P: 0, Value: mean * (1 - b.RangeRatio)}, {P: 1, Value: mean * (1 + b.RangeRatio)}}}
		}
		load := past.Load{
			Levels: []past.Level{{Value: b.Rate}}, Sent: float64(b.Requests), Counted: true, Unanswered: true,
			InputTokens: lengths(b.Input), OutputTokens: lengths(b.Output),
			TTFT: past.Spread{Mean: b.TTFT.Seconds()}, TPOT: past.Spread{Mean: b.TPOT.Seconds()},
		}
		if b.Rate == 0 {
			load.Closed, load.Levels[0].Value = true, float64(cmp.Or(b.Concurrency, b.Requests))
		}
		record.Loads = append(record.Loads, load)
	}
	record.Measurements = text
	record.Taken = append(record.Taken, "each benchmark: a load, and a measurement of the engine")
	for _, remark := range measured.Remarks {
		record.Missed = append(record.Missed, fmt.Sprintf("line %d: %s", remark.Line, remark.Cause))
	}
	return nil
}

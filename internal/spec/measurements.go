package spec

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/vllm"
)

const (
	maxBenchmarks  = 200
	maxConcurrency = 10_000
	// requestsPerUser is what the usual sweeps send.
	requestsPerUser = 10
)

var (
	concurrencyColumns = []string{"concurrency", "max_concurrency", "users"}
	ttftColumns        = []string{"ttft", "mean_ttft", "ttft mean", "time to first token"}
	tpotColumns        = []string{"tpot", "mean_tpot", "tpot mean", "time per output token"}

	jsonObjects = regexp.MustCompile(`^\s*(\[\s*)?\{`)
)

// ReadMeasurements reads the JSON of `vllm bench serve`, or a table with a row for each benchmark or for each request.
func ReadMeasurements(file string, text []byte) (Measurements, error) {
	m := Measurements{File: file, digest: sha256.Sum256(text)}
	if jsonObjects.Match(text) {
		err := m.readSaved(text)
		return m, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return m, input.Position{File: file, Line: 1}.Errorf("there are no measurements").
			WithMend("save some with `vllm bench serve --save-result --append-result`")
	}
	table, err := input.ReadTable(file, text, slices.Concat(concurrencyColumns, requestTimeColumns)...)
	if err != nil {
		return m, err
	}
	if users, _ := table.Column(concurrencyColumns...); users >= 0 {
		err = m.readBenchmarks(table, users)
	} else {
		err = m.readSamples(table)
	}
	m.Remarks = table.Remarks
	return m, err
}

// measuredRow reads cells until one is wrong.
type measuredRow struct {
	table *input.Table
	input.Row
	err error
}

func (r *measuredRow) number(column int) (value float64) {
	if r.err == nil && column >= 0 && r.Cells[column] != "" {
		value, r.err = r.table.Number(r.Row, column)
	}
	return value
}

func timeColumnOf(table *input.Table, names []string) (input.Field, error) {
	index, unit := table.Column(names...)
	if index < 0 {
		return input.Field{}, table.Header.Errorf("no column is called %s_ms", names[0]).WithMend("add one with the %s", names[len(names)-1])
	}
	return input.Field{Index: index, Unit: unit}, nil
}

func (r *measuredRow) duration(column input.Field) (value time.Duration) {
	switch cell, name := r.Cells[column.Index], r.table.Header.Cells[column.Index]; {
	case r.err != nil || cell == "":
	case column.Unit == "" && input.IsNumber(cell):
		r.err = r.table.Header.Errorf("%s may be in seconds or in milliseconds", name).WithMend("name the column %s_ms or %[1]s_s", name)
	default:
		value, r.err = r.table.Duration(r.Row, column.Index, column.Unit)
	}
	return value
}

func tokenTimeColumns(table *input.Table) (ttft, tpot input.Field, err error) {
	for _, names := range [][]string{InputColumns, OutputColumns} {
		_, err = requiredColumn(table, names)
		if err != nil {
			return ttft, tpot, err
		}
	}
	ttft, errTTFT := timeColumnOf(table, ttftColumns)
	tpot, errTPOT := timeColumnOf(table, tpotColumns)
	return ttft, tpot, cmp.Or(errTTFT, errTPOT)
}

func (m *Measurements) readBenchmarks(table *input.Table, users int) error {
	ttft, tpot, err := tokenTimeColumns(table)
	if err != nil {
		return err
	}
	column := func(names ...string) int {
		index, _ := table.Column(names...)
		return index
	}
	inputs, outputs := column(InputColumns...), column(OutputColumns...)
	requests, ratio := column("requests", "completed", "num_prompts"), column("range_ratio", "random_range_ratio")
	rate := column("request_rate")
	for _, row := range table.Rows {
		r := measuredRow{table: table, Row: row}
		b := vllm.Benchmark{
			Concurrency: wholeCount(r.number(users)), Requests: wholeCount(r.number(requests)),
			Input: r.number(inputs), Output: r.number(outputs), RangeRatio: r.number(ratio), TTFT: r.duration(ttft), TPOT: r.duration(tpot),
		}
		if rate >= 0 && !strings.EqualFold(row.Cells[rate], "inf") {
			b.Rate = r.number(rate)
		}
		if r.err != nil {
			return r.err
		}
		b.Requests = cmp.Or(b.Requests, requestsPerUser*b.Concurrency)
		err = m.add(b, row.Position)
		if err != nil {
			return err
		}
	}
	return m.checkTPOT(table.Header.Position)
}

func wholeCount(value float64) int { return int(min(math.Round(value), math.MaxInt32)) }

func (m *Measurements) add(b vllm.Benchmark, at input.Position) error {
	switch {
	case len(m.Benchmarks) == maxBenchmarks:
		return at.Errorf("this benchmark is past the limit of %d", maxBenchmarks).WithMend("keep a few of each length and concurrency")
	case b.Concurrency < 1 && b.Rate == 0:
		return at.Errorf("the benchmark has no concurrency").WithMend("write the number of requests in flight, 1 or more")
	case b.Requests < 1:
		return at.Errorf("the benchmark has no requests").WithMend("give their number")
	case b.Rate > 0 && float64(b.Requests)/b.Rate > MaxElapsed.Seconds():
		return at.Errorf("at a request_rate of %g the benchmark is past the limit of 365 days", b.Rate).WithMend("write requests a second")
	case b.Concurrency > maxConcurrency:
		return at.Errorf("the concurrency is past the limit of %d", maxConcurrency).WithMend("write the number of requests in flight")
	case min(b.Input, b.Output) < 1 || max(b.Input, b.Output) > vllm.MaxTokens:
		return at.Errorf("a request has %.4g tokens of input and %.4g of output", b.Input, b.Output).
			WithMend("give the means of one request, from 1 to 10 million")
	case b.RangeRatio >= 1:
		return at.Errorf("range_ratio is %g, but lengths lie within ± that share of their mean", b.RangeRatio).
			WithMend("write 0 for fixed lengths, or less than 1")
	case b.TTFT <= 0:
		return at.Errorf("the benchmark has no time to first token").WithMend("fill it in, or remove the benchmark")
	case b.TPOT <= 0 && b.Output >= 2:
		return at.Errorf("the benchmark has no time per output token").WithMend("fill it in, or remove the benchmark")
	}
	m.Benchmarks = append(m.Benchmarks, b)
	return nil
}

func (m *Measurements) readSamples(table *input.Table) error {
	ttft, tpot, err := tokenTimeColumns(table)
	if err != nil {
		return err
	}
	requests, err := requestRows(table)
	if err != nil {
		return err
	}
	for i, row := range table.Rows {
		r := measuredRow{table: table, Row: row}
		sample := vllm.Sample{At: requests[i].At, Lengths: requests[i].Lengths, TTFT: r.duration(ttft), TPOT: r.duration(tpot)}
		if r.err != nil {
			return r.err
		}
		m.Samples = append(m.Samples, sample)
	}
	slices.SortStableFunc(m.Samples, func(a, b vllm.Sample) int { return cmp.Compare(a.At, b.At) })
	if !slices.ContainsFunc(m.Samples, func(s vllm.Sample) bool { return s.TTFT > 0 }) {
		return table.Header.Errorf("no request has a time to first token").WithMend("fill in those that were measured")
	}
	return m.checkTPOT(table.Header.Position)
}

func (m *Measurements) checkTPOT(at input.Position) error {
	if slices.ContainsFunc(m.Benchmarks, func(b vllm.Benchmark) bool { return b.TPOT > 0 && b.Output >= 2 }) ||
		slices.ContainsFunc(m.Samples, func(s vllm.Sample) bool { return s.TPOT > 0 && s.Output >= 2 }) {
		return nil
	}
	return at.Errorf("nothing gives a time per output token").WithMend("measure requests with 2 or more tokens of output")
}

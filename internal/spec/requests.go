package spec

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/vllm"
)

// MaxRequests bounds a log of requests.
const MaxRequests = 2_000_000

var requestTimeColumns = slices.Concat(timeColumns[:1], arrivalColumns, timeColumns[1:],
	[]string{"arrived at", "sent", "sent at", "queued"})

// The names of the columns that count a request's tokens. A web server's request_length and response_length count bytes.
var (
	InputColumns = []string{
		"input_tokens", "prompt_tokens", "ContextTokens", "request tokens", "input_length",
		"input_len", "prompt_len", "num_prefill_tokens", "isl", "prompt_length",
	}
	OutputColumns = []string{
		"output_tokens", "completion_tokens", "GeneratedTokens", "response tokens", "output_length",
		"output_len", "num_decode_tokens", "osl", "completion_length", "generation_tokens",
	}
)

// Tokens are the lengths of a request to a language model.
type Tokens struct {
	Input  random.Number `json:"input" want:"required positive"`
	Output random.Number `json:"output" want:"required positive"`
}

func (t *Tokens) check(n *node) error {
	for _, key := range n.keys {
		if drawn := map[string]random.Number{"input": t.Input, "output": t.Output}[key.text]; drawn.Quantile(0.99) > vllm.MaxTokens {
			return key.Errorf("%s is past the limit of 10 million tokens", key.text).WithMend("write fewer")
		}
	}
	return nil
}

// Draw gives whole numbers, of at least 1.
func (t *Tokens) Draw(stream random.Stream) vllm.Lengths {
	whole := func(n random.Number) int { return int(min(max(1, math.Round(n.Draw(&stream))), vllm.MaxTokens)) }
	return vllm.Lengths{Input: whole(t.Input), Output: whole(t.Output)}
}

// Requests is a log to replay.
type Requests struct {
	// Rows are in order of time. Either all of them have tokens, or none.
	Rows    []Request
	remarks []*input.Error
}

// Request is a row of a log.
type Request struct {
	At time.Duration
	vllm.Lengths
}

func (r *Requests) decode(d *decoder, n *node, name string) error {
	text, file, err := d.file(n, name)
	if err != nil {
		return err
	}
	if input.SureRows(text) > MaxRequests {
		return tooManyRequests(input.Position{File: file, Line: 1})
	}
	table, err := input.ReadTable(file, text, requestTimeColumns...)
	if err != nil {
		return err
	}
	r.Rows, err = requestRows(table)
	slices.SortStableFunc(r.Rows, func(a, b Request) int { return cmp.Compare(a.At, b.At) })
	r.remarks = table.Remarks
	return err
}

func tooManyRequests(at input.Position) error {
	return at.Errorf("the table is past the limit of 2 million requests").WithMend("shorten it")
}

// requestRows has one for each row of the table, in its order.
func requestRows(table *input.Table) ([]Request, error) {
	if len(table.Rows) > MaxRequests {
		return nil, tooManyRequests(table.Header.Position)
	}
	times, unit := table.Column(requestTimeColumns...)
	offsets, err := columnOffsets(table, times, unit)
	if err != nil {
		return nil, err
	}
	rows := make([]Request, len(offsets))
	for i, at := range offsets {
		rows[i].At = at
	}
	inputs, _ := table.Column(InputColumns...)
	outputs, _ := table.Column(OutputColumns...)
	if inputs < 0 && outputs < 0 {
		return rows, nil
	}
	inputs, err = requiredColumn(table, InputColumns)
	if err != nil {
		return nil, err
	}
	outputs, err = requiredColumn(table, OutputColumns)
	if err != nil {
		return nil, err
	}
	var empty []input.Row
	for i, row := range table.Rows {
		in, err := cellTokens(table, row, inputs)
		if err != nil {
			return nil, err
		}
		out, err := cellTokens(table, row, outputs)
		if err != nil {
			return nil, err
		}
		if in < 1 || out < 1 {
			empty = append(empty, row)
		}
		rows[i].Lengths = vllm.Lengths{Input: max(1, int(math.Round(in))), Output: max(1, int(math.Round(out)))}
	}
	table.RemarkOn(empty, "read with 1 token in place of 0", "remove any request that the model never saw")
	return rows, nil
}

func cellTokens(table *input.Table, row input.Row, column int) (float64, error) {
	tokens, err := table.Number(row, column)
	if tokens > vllm.MaxTokens {
		return 0, row.Errorf("%s is %s, past the limit of 10 million tokens", table.Header.Cells[column], row.Cells[column]).
			WithMend("give the tokens of one request")
	}
	return tokens, err
}

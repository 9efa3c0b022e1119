package spec

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// requestsOf writes each row as "AT:INPUT/OUTPUT", and then the findings; or else the error.
func requestsOf(more, table string) string {
	s, err := withTrace("{load: {service: web, requests: t.csv"+more+"}}", table)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, row := range s.Steps[0].Action.(*Load).Requests.Rows {
		words = append(words, fmt.Sprintf("%v:%d/%d", row.At, row.Input, row.Output))
	}
	for _, f := range s.Findings {
		words = append(words, fmt.Sprintf("| %s:%d: %s", f.File, f.Line, f.Message))
	}
	return strings.Join(words, " ")
}

func TestALogOfRequests(t *testing.T) {
	const header = "time,input_tokens,output_tokens\n"
	for _, test := range []struct{ more, table, want string }{
		{"", header + "1.5,20,2\n0,10,1\n", "0s:10/1 1.5s:20/2"},
		{"", "TIMESTAMP,ContextTokens,GeneratedTokens\n2026-03-01 10:00:03.25,10,1\n2026-03-01 10:00:04,20,2\n", "0s:10/1 750ms:20/2"},
		{"", "Monday\r\n\r\nTime (ms);Prompt tokens;Completion tokens;Status\r\n2,5;1 200;7;200\r\n", "2.5ms:1200/7"},
		{"", "timestamp,path\n1772359200,/a\n1772359201,/b\n", "0s:0/0 1s:0/0"},
		{", tokens: {input: 5, output: 5}", "time\n3\n", "3s:0/0"},
		{"", header + "0,10,0\n", "0s:10/1 | t.csv:2: this row is read with 1 token in place of 0"},

		{"", "time,input_tokens\n0,10\n", "t.csv:1: no column is called output_tokens"},
		{"", header + "0,10,\n", `t.csv:2: output_tokens is "", which is not a number`},
		{"", header + "0,1e9,1\n", "t.csv:2: input_tokens is 1e9, past the limit of 10 million tokens"},
		{"", header + "0,-1,1\n", "t.csv:2: input_tokens is -1, and cannot be negative"},
		{", tokens: {input: 5, output: 5}", header + "0,1,1\n", "s.yaml:1: the requests have tokens of their own"},
		{", rate: 5", header + "0,1,1\n", "s.yaml:1: rate and requests exclude each other"},
		{", tokens: {input: 5}", "time\n3\n", "s.yaml:1: tokens has no output"},
	} {
		if got := requestsOf(test.more, test.table); got != test.want && !strings.HasPrefix(got, test.want+";") {
			t.Errorf("%q%s: got %q, want %q", test.table, test.more, got, test.want)
		}
	}
}

func TestALongAnswerDoesNotOutlastTheDefaultTimeout(t *testing.T) {
	for more, want := range map[string]time.Duration{
		"":                                30 * time.Second,
		", tokens: {input: 5, output: 5}": 10 * time.Minute,
		", tokens: {input: 5, output: 5}, timeout: 30s": 30 * time.Second,
	} {
		s, err := withTrace("{load: {service: web, users: 1, count: 1"+more+"}}", "")
		if err != nil {
			t.Fatal(err)
		}
		if got := s.Steps[0].Action.(*Load).Timeout; got != want {
			t.Errorf("with %q the timeout is %v, want %v", more, got, want)
		}
	}
}

func TestMeasurements(t *testing.T) {
	const (
		rows  = "concurrency,input_tokens,output_tokens,ttft_ms,tpot_ms\n"
		log   = "time,input_tokens,output_tokens,ttft_ms,tpot_ms\n"
		saved = `"completed": 40, "total_input_tokens": 4000, "total_output_tokens": 800, "mean_ttft_ms": 80, "mean_tpot_ms": 10.5`
		four  = "[{4 0 40 100 20 0 80ms 10.5ms}] []"
	)
	for _, test := range []struct{ text, want string }{
		{rows + "4,100,20,80,10.5\n", four},
		{"H100\nUsers;ISL;OSL;Mean TTFT (s);Mean TPOT (ms)\n4;100;20;0,08;10,5\n", four},
		{"concurrency,input_tokens,output_tokens,ttft,tpot\n4,100,20,80ms,10.5ms\n", four},
		{`{"request_rate": "inf", "max_concurrency": 4, ` + saved + "}", four},
		{"[\n{\"max_concurrency\": 4, " + saved + "}\n]", four},

		{
			`{"request_rate": "inf", "max_concurrency": null, "range_ratio": "0.1", ` + saved + "}",
			"[{40 0 40 100 20 0.1 80ms 10.5ms}] []",
		},
		{
			`{"request_rate": 2.5, "num_prompts": 41, ` + saved + "}",
			"[{0 2.5 40 100 20 0 80ms 10.5ms}] [] m:1: 1 of the benchmark's requests failed",
		},
		{log + "1,100,20,,\n0,50,10,80,10\n", "[] [{0s {50 10} 80ms 10ms} {1s {100 20} 0s 0s}]"},

		{"", "m:1: there are no measurements"},
		{"concurrency,input_tokens,output_tokens,ttft,tpot\n4,100,20,80,10\n", "m:1: ttft may be in seconds or in milliseconds"},
		{"concurrency,input_tokens,output_tokens,ttft_ms\n4,100,20,80\n", "m:1: no column is called tpot_ms"},
		{"request_rate," + rows + "2.5,4,100,20,80,10.5\n", "[{4 2.5 40 100 20 0 80ms 10.5ms}] []"},
		{"request_rate," + rows + "inf,4,100,20,80,10.5\n", four},
		{rows + "0,100,20,80,10\n", "m:2: the benchmark has no concurrency"},
		{rows + "4,100,20,,10\n", "m:2: the benchmark has no time to first token"},
		{rows + "4,100,20,80,\n", "m:2: the benchmark has no time per output token"},
		{rows + "4,100,1,80,\n", "m:1: nothing gives a time per output token"},
		{rows + "4,0,20,80,10\n", "m:2: a request has 0 tokens of input"},
		{log + "0,100,20,,\n", "m:1: no request has a time to first token"},
		{`{"max_concurrency": 4, ` + saved + "}\n{\"completed\": 0}", "m:2: the benchmark has no completed requests"},
		{`{"max_concurrency": 4, ` + saved + "}\n{\"completed\": ", "m:2: this is no result of `vllm bench serve`"},
		{`{"max_concurrency": 4, ` + saved + "}}{}", "m:1: this is no result of `vllm bench serve`"},
		{`{"max_concurrency": "many", ` + saved + "}", "m:1: this is no result of `vllm bench serve`: \"many\" is not a number"},
		{
			`{"model_id": "a", "max_concurrency": 4, ` + saved + "}\n" + `{"model_id": "b"}`,
			`m:2: this benchmark is of "b", but the first is of "a"`,
		},
	} {
		m, err := ReadMeasurements("m", []byte(test.text))
		got := fmt.Sprint(m.Benchmarks, " ", m.Samples)
		for _, remark := range m.Remarks {
			got += " " + remark.Error()
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func BenchmarkAMillionRequests(b *testing.B) {
	var table strings.Builder
	table.WriteString("TIMESTAMP,ContextTokens,GeneratedTokens\n")
	for i := range 1_000_000 {
		at := time.UnixMilli(1772359200000 + int64(i)*37).UTC()
		fmt.Fprintf(&table, "%s,%d,%d\n", at.Format("2006-01-02 15:04:05.000"), 1+i%4000, 1+i%300)
	}
	for b.Loop() {
		_, err := withTrace("{load: {service: web, requests: t.csv}}", table.String())
		if err != nil {
			b.Fatal(err)
		}
	}
}

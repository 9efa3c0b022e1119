package exports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"time"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// vegetaCSV is how a line of `vegeta encode -to csv` begins: the time, the status, the latency and the bytes each way.
var vegetaCSV = regexp.MustCompile(`^\s*\d{19},\d{1,3},\d+,\d+,\d+,`)

// isGob knows what `vegeta attack` writes by the names of its fields, with which gob begins.
func isGob(raw []byte) bool {
	head := raw[:min(len(raw), 256)]
	return bytes.Contains(head, []byte("\x06Result")) && bytes.Contains(head, []byte("\x08BytesOut"))
}

// readVegeta reads results one by one. Each decoder gives those of a part of the file.
func readVegeta(decoders func(yield func(where string, decode vegeta.Decoder) bool), record *past.Record) {
	var requests []past.Request
	for where, decode := range decoders {
		for {
			var result vegeta.Result
			err := decode(&result)
			if err != nil || result.Timestamp.IsZero() {
				if !errors.Is(err, io.EOF) {
					record.LeaveOut("results that are cut short or damaged", where)
				}
				break
			}
			failed := !view.ReplyStatus(result.Code).Succeeded() || result.Error != ""
			requests = append(requests,
				past.Request{At: time.Duration(result.Timestamp.UnixNano()), Latency: result.Latency, Failed: failed})
		}
	}
	if len(requests) > 0 {
		record.Loads = append(record.Loads, past.LoadOf(requests))
	}
	record.Taken = append(record.Taken, "timestamp: when a request was sent", "latency: its latency", "code, error: whether it failed")
}

func readVegetaGob(raw []byte, record *past.Record) {
	readVegeta(func(yield func(string, vegeta.Decoder) bool) {
		yield("the end", vegeta.NewDecoder(bytes.NewReader(raw)))
	}, record)
}

// readVegetaLines gives each line a decoder, so that a damaged one loses no other.
func readVegetaLines(text []byte, decoder vegeta.DecoderFactory, record *past.Record) {
	readVegeta(func(yield func(string, vegeta.Decoder) bool) {
		number := 0
		for line := range bytes.Lines(text) {
			number++
			line = bytes.TrimSpace(line)
			if len(line) > 0 &&
				!yield(fmt.Sprint("line ", number), decoder(io.MultiReader(bytes.NewReader(line), bytes.NewReader([]byte("\n"))))) {
				return
			}
		}
	}, record)
}

// readVegetaReport reads `vegeta report -type json`.
func readVegetaReport(file string, text []byte, record *past.Record) error {
	var report struct {
		Latencies vegeta.LatencyMetrics
		Duration  time.Duration
		Requests  float64
		Success   float64
	}
	err := json.Unmarshal(text, &report)
	if err != nil || report.Requests < 2 || report.Duration <= 0 {
		return input.Position{File: file, Line: 1}.Errorf("this is not one report of vegeta on two requests or more").
			WithMend("give the results of the attack themselves")
	}
	l := report.Latencies
	// The duration ends where the last request was sent, which is one gap before the attack's end.
	lasted := time.Duration(float64(report.Duration) * report.Requests / (report.Requests - 1))
	record.Loads = append(record.Loads, past.Load{
		Levels: []past.Level{{Value: report.Requests / lasted.Seconds()}}, Even: true, Duration: lasted,
		Sent: report.Requests, Failed: report.Requests * (1 - report.Success), LatencyOfAll: true,
		Latency: past.Spread{Mean: l.Mean.Seconds(), Quantiles: []past.Quantile{
			{P: 0.5, Value: l.P50.Seconds()}, {P: 0.95, Value: l.P95.Seconds()}, {P: 0.99, Value: l.P99.Seconds()},
		}},
	})
	record.Taken = append(record.Taken, "requests, duration: a steady rate", "success: the failures", "latencies: those of all requests")
	return nil
}

package exports

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

const k6Latency = "http_req_duration"

// k6Columns are where `k6 run --out json` and `--out csv` keep the parts of a point.
type k6Columns struct{ metric, time, value, expected, status int }

// columnsOfK6 is false for another table.
func columnsOfK6(t *input.Table) (c k6Columns, ok bool) {
	find := func(names ...string) int {
		column, _ := t.Column(names...)
		return column
	}
	c = k6Columns{
		metric: find("metric_name", "metric"), time: find("data.time", "timestamp"), value: find("data.value", "metric_value"),
		expected: find("data.tags.expected_response", "expected_response"), status: find("data.tags.status", "status"),
	}
	return c, min(c.metric, c.time, c.value) >= 0
}

func (s *sheet) readK6(c k6Columns) error {
	s.Rows = slices.DeleteFunc(s.Rows, func(row input.Row) bool {
		return row.Cells[c.metric] != k6Latency && row.Cells[c.metric] != "vus" || row.Cells[c.time] == "" && row.Cells[c.value] == ""
	})
	if len(s.Rows) == 0 {
		return s.Header.Errorf("k6's output has no point of %s", k6Latency).WithMend("give that of a test which sent HTTP requests")
	}
	times, err := s.Times(input.Field{Index: c.time})
	if err != nil {
		return err
	}
	s.spreadOverSeconds(times[0])
	var requests []past.Request
	var users []past.Level
	for i, row := range s.Rows {
		value, err := s.Number(row, c.value)
		at := times[0][i]
		switch {
		case err != nil || at.Err != nil:
			s.leaveOut(row, "points whose time or value cannot be read")
		case row.Cells[c.metric] == k6Latency:
			latency := time.Duration(value * float64(time.Millisecond))
			requests = append(requests, past.Request{At: at.At - latency, Latency: latency, Failed: c.failed(row)})
		default:
			users = append(users, past.Level{At: at.At, Value: value})
		}
	}
	if len(requests) == 0 {
		return nil
	}
	began := slices.MinFunc(requests, func(a, b past.Request) int { return cmp.Compare(a.At, b.At) }).At
	load := past.LoadOf(requests)
	s.record.Taken = append(s.record.Taken, k6Latency+": each request's time, latency and success")
	if followSchedule(users) && load.FailedShare() < mostFailuresOfUsers {
		for i := range users {
			users[i].At = max(0, users[i].At-began)
		}
		users[0].At = 0
		load.Requests, load.Levels, load.Closed = nil, users, true
		s.record.Taken = append(s.record.Taken, "vus: the users")
	}
	s.record.Loads = append(s.record.Loads, load)
	return nil
}

func (c k6Columns) failed(row input.Row) bool {
	if c.expected >= 0 && row.Cells[c.expected] != "" {
		expected, _ := strconv.ParseBool(row.Cells[c.expected])
		return !expected
	}
	if c.status < 0 {
		return false
	}
	code, _ := strconv.Atoi(row.Cells[c.status])
	return !view.ReplyStatus(code).Succeeded()
}

// followSchedule tells users that were planned from those that an executor with an arrival rate takes as it needs them, which flicker.
func followSchedule(users []past.Level) bool {
	turns, direction, busy := 0, 0, 0
	for i := 1; i < len(users); i++ {
		step := cmp.Compare(users[i].Value, users[i-1].Value)
		if step*direction < 0 {
			turns++
		}
		direction = cmp.Or(step, direction)
		if users[i].Value > 0 {
			busy++
		}
	}
	return 2*busy >= max(1, len(users)) && turns <= 1+len(users)/20
}

// k6Metric is as `--summary-export` writes one. What handleSummary gets has the same under "values".
type k6Metric struct {
	Avg, Med, Max, Count, Rate, Value float64
	P95                               float64 `json:"p(95)"`
	P99                               float64 `json:"p(99)"`
	Values                            *k6Metric
}

func readK6Summary(file string, text []byte, record *past.Record) error {
	var summary struct{ Metrics map[string]k6Metric }
	err := json.Unmarshal(text, &summary)
	metric := func(name string) k6Metric { return *cmp.Or(summary.Metrics[name].Values, new(summary.Metrics[name])) }
	requests := metric("http_reqs")
	if err != nil || requests.Count <= 0 || requests.Rate <= 0 {
		return input.Position{File: file, Line: 1}.Errorf("this is not one summary of k6 with the count and the rate of http_reqs").
			WithMend("give the file of k6 run --out json=FILE")
	}
	load := past.Load{
		Levels: []past.Level{{Value: requests.Rate}}, Even: true, Duration: seconds(requests.Count / requests.Rate),
		Sent: requests.Count, Failed: requests.Count * cmp.Or(metric("http_req_failed").Value, metric("http_req_failed").Rate),
	}
	latency := metric(k6Latency + "{expected_response:true}")
	if latency.Avg == 0 {
		latency, load.LatencyOfAll = metric(k6Latency), true
	}
	load.Latency.Mean = latency.Avg / 1000
	for _, q := range []past.Quantile{{P: 0.5, Value: latency.Med}, {P: 0.95, Value: latency.P95}, {P: 0.99, Value: latency.P99}} {
		if q.Value > 0 {
			load.Latency.Quantiles = append(load.Latency.Quantiles, past.Quantile{P: q.P, Value: q.Value / 1000})
		}
	}
	record.Taken = append(record.Taken, "http_reqs: a steady rate", "http_req_failed: the failures", k6Latency+": the latencies")
	// By Little's law, so many users were at work on average.
	users, busy := metric("vus_max").Max, metric("iterations").Rate*metric("iteration_duration").Avg/1000
	if users > 0 && math.Abs(busy/users-1) < 0.1 && load.FailedShare() < mostFailuresOfUsers {
		load.Levels, load.Closed = []past.Level{{Value: users}}, true
		record.Taken = append(record.Taken, "vus_max: the users, as all were at work throughout")
	}
	record.Loads = append(record.Loads, load)
	return nil
}

func seconds(count float64) time.Duration {
	return time.Duration(min(count, 1e9) * float64(time.Second))
}

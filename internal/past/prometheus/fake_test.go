package prometheus

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

var onReal = flag.Bool("real", false, "put the tests' series into a real Prometheus, with promtool, and not into the fake")

const interval = 15 * time.Second

// epoch is where the tests' times count from. They read the week after it.
var epoch = time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)

const week = 7 * day

// stamp is a time as a gauge holds it.
func stamp(at time.Duration) float64 { return float64(epoch.Add(at).Unix()) }

// store is a Prometheus that knows only the forms of query that Read puts.
type store struct {
	series map[string]*model.SampleStream
	// mostSamples is --query.max-samples.
	mostSamples int
	// midpoints has histograms add the middle of each value's bucket.
	midpoints bool
	// down says at which times there is no scrape.
	down func(time.Duration) bool
}

func newStore() *store {
	return &store{series: map[string]*model.SampleStream{}, mostSamples: 50e6, down: func(time.Duration) bool { return false }}
}

// add scrapes a series, written as "name a=b c=d", for as long as it is there.
func (s *store) add(text string, from, to time.Duration, value func(time.Duration) float64) {
	words := strings.Fields(text)
	labels := model.Metric{model.MetricNameLabel: model.LabelValue(words[0])}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		labels[model.LabelName(name)] = model.LabelValue(value)
	}
	maps.DeleteFunc(labels, func(_ model.LabelName, value model.LabelValue) bool { return value == "" })
	key := labels.String()
	if s.series[key] == nil {
		s.series[key] = &model.SampleStream{Metric: labels}
	}
	// Scrapes come one second before each quarter of a minute, so that none is on the edge of a window.
	for at := roundUp(from+time.Second, interval) - time.Second; at < to; at += interval {
		if !s.down(at) {
			sample := model.SamplePair{Timestamp: model.TimeFromUnix(int64(stamp(at))), Value: model.SampleValue(value(at))}
			s.series[key].Values = append(s.series[key].Values, sample)
		}
	}
}

func (s *store) set(text string, from, to time.Duration, value float64) {
	s.add(text, from, to, func(time.Duration) float64 { return value })
}

// count adds a counter that starts at 0, and grows by so much in each second.
func (s *store) count(text string, from, to time.Duration, rate float64) {
	s.add(text, from, to, func(at time.Duration) float64 { return rate * (at - from + time.Second).Seconds() })
}

var (
	queryForm   = regexp.MustCompile(`^(?:(\w+) by \(([\w,]*)\) \()?(?:(\w+)\()?(\w*)\{(.*)\}(?:\[(\w+)\])?\)*$`)
	matcherForm = regexp.MustCompile(`(\w+)=~("(?:[^"\\]|\\.)*"),?`)
)

func (s *store) selected(name, matchers string) (found model.Matrix) {
	patterns := map[model.LabelName]*regexp.Regexp{}
	for _, m := range matcherForm.FindAllStringSubmatch(matchers, -1) {
		pattern, _ := strconv.Unquote(m[2])
		patterns[model.LabelName(m[1])] = regexp.MustCompile("^(?:" + pattern + ")$")
	}
	for _, stream := range s.series {
		matches := name == "" || string(stream.Metric[model.MetricNameLabel]) == name
		for label, pattern := range patterns {
			matches = matches && pattern.MatchString(string(stream.Metric[label]))
		}
		if matches {
			found = append(found, stream)
		}
	}
	return found
}

func within(samples []model.SamplePair, end model.Time, window time.Duration) []model.SamplePair {
	after := func(t model.Time) int {
		i, _ := slices.BinarySearchFunc(samples, t+1, func(p model.SamplePair, t model.Time) int { return int(p.Timestamp - t) })
		return i
	}
	return samples[after(end.Add(-window)):after(end)]
}

func apply(function string, samples []model.SamplePair) model.SampleValue {
	var values []model.SampleValue
	for _, sample := range samples {
		values = append(values, sample.Value)
	}
	switch function {
	case "max_over_time":
		return slices.Max(values)
	case "min_over_time":
		return slices.Min(values)
	case "avg_over_time":
		var sum model.SampleValue
		for _, value := range values {
			sum += value
		}
		return sum / model.SampleValue(len(values))
	}
	return values[len(values)-1]
}

func aggregate(aggregation string, streams model.Matrix) (merged model.Matrix) {
	groups := map[model.Fingerprint]map[model.Time][]model.SamplePair{}
	for _, stream := range streams {
		id := stream.Metric.Fingerprint()
		if groups[id] == nil {
			groups[id], merged = map[model.Time][]model.SamplePair{}, append(merged, &model.SampleStream{Metric: stream.Metric})
		}
		for _, sample := range stream.Values {
			groups[id][sample.Timestamp] = append(groups[id][sample.Timestamp], sample)
		}
	}
	for _, stream := range merged {
		group := groups[stream.Metric.Fingerprint()]
		for _, at := range slices.Sorted(maps.Keys(group)) {
			stream.Values = append(stream.Values, model.SamplePair{Timestamp: at, Value: apply(aggregation+"_over_time", group[at])})
		}
	}
	return merged
}

func refuse(w http.ResponseWriter, code int, kind, message string) {
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(map[string]string{"status": "error", "errorType": kind, "error": message})
}

func (s *store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	seconds := func(name string) model.Time {
		value, _ := strconv.ParseFloat(r.FormValue(name), 64)
		return model.Time(value * 1000)
	}
	start, end, step := seconds("time"), seconds("time"), model.Time(1)
	if strings.HasSuffix(r.URL.Path, "_range") {
		start, end, step = seconds("start"), seconds("end"), seconds("step")
	}
	form := queryForm.FindStringSubmatch(strings.Replace(r.FormValue("query"), "vector(1)", "nothing{}", 1))
	if form == nil || matcherForm.ReplaceAllString(form[5], "") != "" || (end-start)/step > 11_000 {
		refuse(w, http.StatusBadRequest, "bad_data", "cannot answer "+r.Form.Encode())
		return
	}
	aggregation, by, function, window := form[1], form[2], form[3], lookback
	if d, err := model.ParseDuration(form[6]); err == nil {
		window = time.Duration(d)
	}
	answer, held := model.Matrix{}, 0
	for _, stream := range s.selected(form[4], form[5]) {
		out := &model.SampleStream{Metric: maps.Clone(stream.Metric)}
		maps.DeleteFunc(out.Metric, func(name model.LabelName, _ model.LabelValue) bool {
			return by != "" && !slices.Contains(strings.Split(by, ","), string(name))
		})
		for at := start; at <= end; at += step {
			samples := within(stream.Values, at, window)
			if held+len(out.Values)+len(samples) > s.mostSamples {
				refuse(w, http.StatusUnprocessableEntity, "execution", "query processing would load too many samples into memory")
				return
			}
			if by == "" && function == "" {
				out.Values = samples
			} else if len(samples) > 0 {
				out.Values = append(out.Values, model.SamplePair{Timestamp: at, Value: apply(function, samples)})
			}
		}
		held += len(out.Values)
		if len(out.Values) > 0 {
			answer = append(answer, out)
		}
	}
	if by != "" {
		answer = aggregate(aggregation, answer)
	}
	result, _ := json.Marshal(answer)
	fmt.Fprintf(w, `{"status":"success","data":{"resultType":"matrix","result":%s}}`, result)
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// serveReal is how the fake is held to the real thing.
func (s *store) serveReal(t *testing.T) string {
	var text strings.Builder
	for key, stream := range s.series {
		for _, sample := range stream.Values {
			fmt.Fprintf(&text, "%s %s %d\n", strings.ReplaceAll(key, `", `, `",`), sample.Value, sample.Timestamp.Unix())
		}
	}
	file, data := filepath.Join(t.TempDir(), "series"), t.TempDir()
	must(t, os.WriteFile(file, []byte(text.String()+"# EOF\n"), 0o600))
	backfill := exec.Command("promtool", "tsdb", "create-blocks-from", "openmetrics", "--max-block-duration=60h", file, data)
	output, err := backfill.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	server := exec.Command("prometheus", "--config.file="+os.DevNull, "--storage.tsdb.path="+data,
		"--web.listen-address="+free.Addr().String(), fmt.Sprint("--query.max-samples=", s.mostSamples))
	must(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	url := "http://" + free.Addr().String()
	for range 600 {
		response, err := http.Get(url + "/-/ready")
		if err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return url
}

func theWeek(url string) Server { return Server{URL: url, Since: week, Until: epoch.Add(week)} }

func (s *store) read(t *testing.T, namespace string) *past.Record {
	t.Helper()
	server := theWeek(serve(t, s))
	if *onReal {
		server.URL = s.serveReal(t)
	}
	server.Namespace = namespace
	record, err := Read(t.Context(), server)
	must(t, err)
	return record
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// same compares lines with a text that has one in each of its own.
func same(t *testing.T, got []string, want string) {
	t.Helper()
	want = regexp.MustCompile(`\n\t*`).ReplaceAllString(strings.TrimSpace(want), "\n")
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s\nwant\n%s", text, want)
	}
}

func mentions(t *testing.T, lines []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(lines, "\n"), want) {
		t.Errorf("no line has %q:\n%s", want, strings.Join(lines, "\n"))
	}
}

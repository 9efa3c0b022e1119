package spec

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const replay = "{arrivals: {name: day, apply: pod.yaml, trace: t.csv}}"

func withTrace(steps, trace string) (*Scenario, error) {
	scenario := "{apiVersion: raysim/v1, kind: Scenario, steps: [" + steps + "]}"
	return LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": scenario, "pod.yaml": podYAML, "t.csv": trace}), "s.yaml", nil)
}

// arrivalsOf writes each row as "AT+RUNTIME", and then the findings; or else the error.
func arrivalsOf(steps, trace string) string {
	s, err := withTrace(steps, trace)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, row := range s.Steps[0].Action.(*Arrivals).Rows {
		words = append(words, fmt.Sprintf("%v+%v", row.At.Round(time.Millisecond), row.Runtime))
	}
	for _, f := range s.Findings {
		words = append(words, fmt.Sprintf("| %s:%d: %s", f.File, f.Line, f.Message))
	}
	return strings.Join(words, " ")
}

func TestTimestampsOfWarehouses(t *testing.T) {
	// Each pair is an hour and half a second apart.
	for name, pair := range map[string][2]string{
		"BigQuery":        {"2026-03-02 09:00:00 UTC", "2026-03-02 10:00:00.500000 UTC"},
		"Snowflake":       {"2026-03-08 01:30:00.000 -0800", "2026-03-08 03:30:00.500 -0700"},
		"Snowflake's Z":   {"2026-03-02 09:00:00.000 Z", "2026-03-02 10:00:00.500 Z"},
		"Postgres":        {"2026-03-02 09:00:00+00", "2026-03-02 15:30:00.5+05:30"},
		"west of UTC":     {"2026-03-02 09:00:00+00", "2026-03-02 06:30:00.5-03:30"},
		"Spark":           {"2026-03-02T09:00:00.000+0000", "2026-03-02T10:00:00.500Z"},
		"SQL Server":      {"2026-03-02 09:00:00.0000000 +01:00", "2026-03-02 09:00:00.5000000 +00:00"},
		"Trino":           {"2026-03-08 01:30:00.000 America/New_York", "2026-03-08 03:30:00.500 America/New_York"},
		"Java":            {"2026-03-29T01:30+01:00[Europe/Paris]", "2026-03-29T03:30:00.5+02:00[Europe/Paris]"},
		"Go":              {"2026-03-02 09:00:00 +0000 UTC", "2026-03-02 11:00:00.5 +0100 CET"},
		"an abbreviation": {"2026-03-02 11:00:00 AM PST", "2026-03-02 12:00:00.5 PM PST"},
		"seconds":         {"1772442000", "1772445600.5"},
		"as a float":      {"1.772442E9", "1.7724456005E9"},
		"milliseconds":    {"1772442000000", "1772445600500"},
		"microseconds":    {"1772442000000000", "1772445600500000"},
		"nanoseconds":     {"1772442000000000000", "1772445600500000000"},
	} {
		if got := arrivalsOf(replay, "created_at,runtime\n"+pair[0]+",1\n"+pair[1]+",1\n"); got != "0s+1s 1h0m0.5s+1s" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRuntimesOnTheClock(t *testing.T) {
	for cell, want := range map[string]string{
		"1-02:00:00": "26h0m0s", "12-00:00:01": "288h0m1s", "1-02:30": "26h30m0s",
		"02:00:00": "2h0m0s", "05:30": "5m30s", "05:30.250": "5m30.25s",
		"1 day 02:00:00": "26h0m0s", "2 days, 2:00:00.5": "50h0m0.5s", "0 days 00:00:09": "9s", "3 days": "72h0m0s",
	} {
		if got := arrivalsOf(replay, "Submit|Elapsed\n2026-03-02T09:00:00|"+cell+"\n"); got != "0s+"+want {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}

func TestNothingOfATraceIsDroppedInSilence(t *testing.T) {
	const quote = ": a quote opens a cell here"
	for trace, want := range map[string]string{
		"id,at,runtime\n#1,0,1\nx,5,1\n#3,9,1\n": "0s+1s 5s+1s 9s+1s " +
			"| t.csv:2: 2 rows from here to line 4 are read in spite of a leading #",
		"at,runtime\n0,1\n#5,1\n# night, weekend, x\n9,1\n":    "0s+1s 9s+1s | t.csv:3: 2 rows from here to line 4 are left out, as a comment",
		"at,runtime\n0,1\n#N/A,1\n":                            `t.csv:3: at: "#N/A" is not a duration`,
		"0,1\nat,runtime\n5,1\n":                               "5s+1s | t.csv:1: this row is left out, above the header",
		"at,runtime,GPUs,User\n0,1,8,kim\n":                    "0s+1s | t.csv:1: nothing uses these columns of the trace: GPUs, User",
		"at,runtime,note\n0,1,\"big\n5,1,x\n":                  "t.csv:2" + quote,
		"at,runtime,note\n0,1,\"big\" one\n5,1,\"x\"\n":        "t.csv:2" + quote,
		"at,runtime,note\n0,1,\"big\n5,1,x\"\n9,1,y\n":         "t.csv:2" + quote,
		"at,runtime,note\n0,1,x\n5,\"1,x":                      "t.csv:3" + quote,
		"at,runtime,note\n0,1,12\" disk\n5,1,\"a\nb\"\n9,1,\n": "0s+1s 5s+1s 9s+1s | t.csv:1: nothing uses",
		"at,note,runtime\n0,\"say \\\"hi\\\" twice\",1\n":      "0s+1s | t.csv:1: nothing uses",
		" at | runtime\n----+---------\n  0 |   1\n(1 row)\n":  "0s+1s",
		"at,runtime\n1.77244E+12,1\n":                          "t.csv:2: at is 1.77244E+12, which a spreadsheet has rounded",
		"at,runtime\n20260302090000,1\n":                       "t.csv:2: at is 20260302090000, past the limit",
		"```\nnote,at,runtime\n\"a\nb\",0,1\n```\n":            "0s+1s",
		"at,runtime\n0,05:30\n":                                `t.csv:2: runtime is "05:30", which may be hours or minutes`,
		"at\n2026-03-08 01:30 PST\n2026-03-08 03:30 PDT\n":     `t.csv:3: at is "2026-03-08 03:30 PDT", in another zone`,
		"JobID|Submit|ElapsedRaw|\n7|2026-03-02T09:00:00|60|\n7.batch|2026-03-02T09:30:00|60|\n8_1|2026-03-02T09:00:05|1|\n": "0s+1m0s 5s+1s " +
			"| t.csv:3: this row is left out, as a step",
		"  User              Submit    Elapsed \n------ ------------------- ---------- \n" +
			"   a b 2026-03-02T09:00:00 1-00:00:00 \n       2026-03-02T09:00:05   00:00:01 \n": "0s+24h0m0s 5s+1s",
	} {
		if got := arrivalsOf(replay, trace); !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", trace, got, want)
		}
	}
}

func TestJobsWithoutARuntime(t *testing.T) {
	const trace, judge = "at\n0\n", `, {await: day}, {expect: "jobs.all(n, jobs[n].wait < duration('1h'))"}`
	for steps, want := range map[string]string{
		replay + judge: "s.yaml:1: the jobs of day have no runtime",
		replay + ", {await: day}, {expect: size(jobs) == 1}": "0s+0s | s.yaml:1: the jobs of day have no runtime",
		replay + strings.Replace(judge, "{expect", "{wait: 2h}, {expect",
			1): "0s+0s | s.yaml:1: the jobs of day have no runtime",
		strings.Replace(replay, "}}", ", runtime: 1h}}", 1) + judge:                                       "0s+0s",
		strings.Replace(replay, "}}", ", set: {metadata.annotations: {raysim/runtime: 1h}}}}", 1) + judge: "0s+0s",
	} {
		if got, _, _ := strings.Cut(arrivalsOf(steps, trace), ", so"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", steps, got, want)
		}
	}
}

func TestLocustsHistory(t *testing.T) {
	const header = "Timestamp,User Count,Type,Name,Requests/s,Total Request Count\n"
	history := func(rows ...string) string { return header + "180000000" + strings.Join(rows, "\n180000000") + "\n" }
	full := history("0,2,GET,/a,0,0", "0,2,,Aggregated,0,0", "1,4,GET,/a,0,4", "1,4,,Aggregated,0,14", "3,6,GET,/a,0,9",
		"3,6,,Aggregated,0,34")
	for name, tc := range map[string]struct {
		level, table string
		want         []float64
	}{
		"as counted": {"rate", history("0,2,,Aggregated,0,0", "1,4,,Aggregated,0,14", "3,6,,Aggregated,7.5,34"), []float64{14, 10, 10}},
		"a second twice": {"rate", history("0,2,,Aggregated,0,0", "1,4,,Aggregated,0,3", "1,4,,Aggregated,0,14", "3,6,,Aggregated,0,34"),
			[]float64{14, 10, 10}},
		"with a reset":     {"rate", history("0,2,,Aggregated,0,90", "1,4,,Aggregated,0,104", "3,6,,Aggregated,0,20"), []float64{14, 10, 10}},
		"a name retyped":   {"rate", history("0,2,,Aggregated.,0,0", "1,4,,Aggregated,0,14", "3,6,,Aggregated,0,34"), []float64{14, 10, 10}},
		"in full":          {"rate", full, []float64{14, 10, 10}},
		"in full by users": {"users", full, []float64{2, 4, 4}},
	} {
		s, err := scenarioWithLoad("", "service: web, duration: 3s, "+tc.level+": {csv: rate.csv}", tc.table)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		load := s.Steps[0].Action.(*Load)
		level := map[string]*Level{"rate": load.Rate, "users": load.Users}[tc.level]
		if got := []float64{level.At(0), level.At(time.Second), level.At(2 * time.Second)}; !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
	const load = "service: web, duration: 3s, rate: {poisson: {csv: rate.csv}}"
	_, err := scenarioWithLoad("", load, history("0,2,GET,/a,0,0", "0,2,GET,/b,0,0"))
	if err == nil || !strings.Contains(err.Error(), "Aggregated") {
		t.Errorf("got %v for endpoints without their sum", err)
	}
	s, err := scenarioWithLoad("", load, "Timestamp,User Count,Requests/s\n1800000000,2,5\n")
	if err != nil || !strings.Contains(fmt.Sprint(s.Findings), "trailing mean") {
		t.Errorf("got %v, and no warning of a rate that lags", err)
	}
}

func TestLimitsThatCanBeForeseen(t *testing.T) {
	const (
		events, year, stream = "limit of 2 billion events", "limit of 365 days", "limit of 1000000 arrivals or faults"
		arrivals, load       = "{arrivals: {name: a, apply: pod.yaml, ", "{load: {name: a, service: web, "
		awaited              = "}}, {await: a}"
	)
	for steps, want := range map[string]string{
		load + "rate: 100, duration: 300d}}":                                                     events,
		load + "rate: 100, duration: 200d}}":                                                     "",
		load + "rate: {poisson: {wave: {high: 200}}}, duration: 300d}}":                          events,
		load + "rate: {wave: {high: 100}}, duration: 300d}}":                                     "",
		load + "users: 100000, duration: 30d}}":                                                  events,
		load + "rate: 100, duration: 150d}}, {load: {service: web, rate: 100, duration: 150d}}":  events,
		load + "rate: 100, background: true}}, {wait: 300d}":                                     events,
		load + "rate: 100, background: true}}, {wait: 1d}, {stop: a}, {wait: 300d}":              "",
		load + "rate: 100, background: true, duration: 300d}}, {wait: 1d}":                       "",
		load + "rate: 100, background: true, duration: 300d" + awaited:                           events,
		"{wait: 200d}, " + load + "rate: 1, duration: 200d}}":                                    year,
		"{wait: 200d}, {expect: {that: 'true', for: 200d}}":                                      year,
		arrivals + "every: 1d, count: 400" + awaited:                                             year,
		arrivals + "every: 1d, count: 364, runtime: 1h" + awaited:                                "",
		arrivals + "every: 1d, count: 300, runtime: 70d" + awaited:                               year,
		arrivals + "every: 1d, count: 400}}, {wait: 7d}":                                         "",
		arrivals + "every: 1d, count: 400, duration: 7d" + awaited:                               "",
		arrivals + "every: 1d, count: 400}}, {await: {name: a, within: 7d}}":                     "",
		arrivals + "every: 300d, count: 1000000" + awaited:                                       year,
		arrivals + "every: {exponential: 1d}, count: 1000" + awaited:                             year,
		arrivals + "every: {exponential: 1d}, count: 370" + awaited:                              "",
		arrivals + "every: {choice: [2d, 1s]}, count: 200" + awaited:                             "",
		arrivals + "every: 1s, duration: 30d" + awaited:                                          stream,
		arrivals + "every: {exponential: 1s}, duration: 11d" + awaited:                           "",
		arrivals + "trace: t.csv" + awaited:                                                      year,
		arrivals + "trace: t.csv, count: 1" + awaited:                                            "",
		"{faults: {name: a, every: 1d, count: 400, delete: {kind: Pod, selector: a=b}" + awaited: year,
		"{faults: {every: {exponential: 1s}, delete: {kind: Pod, selector: a=b}}}, {wait: 30d}":  stream,
		"{wait: 200d}, {tasks: {name: a, cluster: c, duration: 200d" + awaited:                   year,
	} {
		_, err := withTrace(steps, "at,runtime\n0,1h\n300d,70d\n")
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", steps, err, want)
		}
	}
}

func TestTheRowsOfALongTraceKeepTheirSizesWithoutACopyEach(t *testing.T) {
	defer func(before int) { keptCopies = before }(keptCopies)
	keptCopies = 1
	const scenario = `{apiVersion: raysim/v1, kind: Scenario, steps: [arrivals: {apply: pod.yaml, trace: t.csv,
  set: {spec.containers.0.resources.requests.cpu: "${cpu}", metadata.namespace: "team-${team}"}}]}`
	const trace = "at,cpu,team\n0,1,1\n1,2,1\n2,9,1\n3,3,1\n4,2,2\n5,2,1\n"
	s, err := LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": scenario, "pod.yaml": podYAML, "t.csv": trace}), "s.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	describe := func(manifests Manifests) (words []string) {
		for _, m := range manifests {
			words = append(words, m.Key.Namespace+":"+m.Text("spec.containers.0.resources.requests.cpu"))
		}
		return words
	}
	var arrived Manifests
	for i := range 6 {
		arrived = append(arrived, s.Steps[0].Action.(*Arrivals).Copy(i).Manifests...)
	}
	if got := strings.Join(describe(arrived), " "); got != "team-1:1 team-1:2 team-1:9 team-1:3 team-2:2 team-1:2" {
		t.Errorf("these arrive: %s", got)
	}
	if got := strings.Join(describe(s.Manifests()), " "); got != "team-1:1 team-1:9 team-2:2" {
		t.Errorf("these are kept: %s", got)
	}
	s, err = s.WithFieldsOfAll(func(*Manifest) map[string]string { return map[string]string{"metadata.namespace": "other"} })
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(s.Steps[0].Action.(*Arrivals).Copy(3).Manifests); got[0] != "other:3" {
		t.Errorf("with a field set in all, this arrives: %s", got)
	}
}

func TestATimeThatStandsForNoneIsNoArrival(t *testing.T) {
	for _, none := range []string{"0001-01-01T00:00:00Z", "0001-01-01 00:00:00 +0000 UTC", "9999-12-31 23:59:59"} {
		got := arrivalsOf(replay, "at,runtime\n2026-03-02 09:00:00,1\n"+none+",1\n")
		if !strings.HasPrefix(got, fmt.Sprintf("t.csv:3: at is %q, which is not between", none)) {
			t.Errorf("%s: got %s", none, got)
		}
	}
}

func TestAColumnThatTheTemplateNeedsIsAskedFor(t *testing.T) {
	const step = `{arrivals: {apply: pod.yaml, trace: t.csv, set: {spec.containers.0.resources.requests.cpu: "${cpu}"}}}`
	if got := arrivalsOf(step, "at,runtime,cores\n0,1,1\n"); !strings.HasPrefix(got, "t.csv:1: no column is called cpu, but Pod") {
		t.Errorf("got %s", got)
	}
}

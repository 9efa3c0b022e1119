package httpload

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// patient limits keep a busy machine from breaking a trial.
func patient() Limits {
	limits := DefaultLimits()
	limits.Lag = time.Hour
	return limits
}

func scenarioOf(t *testing.T, steps string) *spec.Scenario {
	t.Helper()
	text := "apiVersion: raysim/v1\nkind: Scenario\nsteps:\n" + steps
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{Stdin: strings.NewReader(text)}, input.Stdin, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

// play runs steps in which URL stands for an address, and returns the result and the notices.
func play(t *testing.T, limits Limits, address, steps string) (*metrics.Result, string) {
	t.Helper()
	scenario := scenarioOf(t, strings.ReplaceAll(steps, "URL", address))
	var notices bytes.Buffer
	target, err := NewTarget(scenario, limits, &notices)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		t.Fatal(err)
	}
	result, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, Serial: true, Details: true})
	if err != nil {
		t.Fatal(err)
	}
	return result, notices.String()
}

func wantOutcome(t *testing.T, result *metrics.Result, outcome metrics.Outcome, words ...string) {
	t.Helper()
	var text strings.Builder
	if err := output.JSON(&text, result.Causes); err != nil {
		t.Fatal(err)
	}
	if got := result.Outcomes[0].Outcome; got != outcome {
		t.Fatalf("the trial is %s, want %s: %s", got, outcome, &text)
	}
	for _, word := range words {
		if !strings.Contains(text.String(), word) {
			t.Errorf("the cause does not say %q: %s", word, &text)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// refusing holds a port without listening on it, so that no other server can be there.
func refusing(t *testing.T) string {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(fd) })
	unbound := syscall.Bind(fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	bound, err := syscall.Getsockname(fd)
	if err := errors.Join(unbound, err); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint("http://127.0.0.1:", bound.(*syscall.SockaddrInet4).Port)
}

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestSendsTheRequestAsWrittenAndKeepsItsHeadersOutOfTheResult(t *testing.T) {
	t.Parallel()
	var seen atomic.Value
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen.Store(fmt.Sprintln(r.Method, r.Host, r.RequestURI, r.Header.Get("Authorization"), string(body)))
		http.Error(w, r.Header.Get("Authorization"), http.StatusForbidden)
	})
	result, notices := play(t, patient(), address, `
- load: {url: "URL/v1/?a=1", path: "/pre%2Fdict?b=2", method: post,
    headers: {authorization: Bearer sesame, host: model.test}, body: hi, rate: 20, background: true}
- expect: {that: loads.main.total.errors > 0, within: 2m}
- expect: loads.main.total.errors == 0`)
	wantOutcome(t, result, metrics.Failed, "HTTP 403")
	if want := "POST model.test /v1/pre%2Fdict?a=1&b=2 Bearer sesame hi\n"; seen.Load() != want {
		t.Errorf("the server saw %q, want %q", seen.Load(), want)
	}
	var text strings.Builder
	if err := output.JSON(&text, result); err != nil || strings.Contains(text.String()+notices, "sesame") {
		t.Errorf("a header's value is in the output (%v): %s%s", err, &text, notices)
	}
}

func TestTargetsThatFail(t *testing.T) {
	t.Parallel()
	half := func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		stall(w, r)
	}
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	t.Cleanup(untrusted.Close)
	for name, c := range map[string]struct {
		address, timeout string
		words            []string
	}{
		"refuses":               {refusing(t), "1m", []string{"connection error", "connection refused"}},
		"stalls":                {serve(t, stall), "50ms", []string{"client timeout"}},
		"stalls within a reply": {serve(t, half), "50ms", []string{"client timeout"}},
		"hangs up": {serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }),
			"1m", []string{"connection error"}},
		"is not trusted": {untrusted.URL, "1m", []string{"connection error", "certificate"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, _ := play(t, patient(), c.address, `
- load: {url: "URL", rate: 10, background: true, timeout: `+c.timeout+`}
- expect: {that: loads.main.total.errorShare == 1.0, within: 2m}
- expect: loads.main.total.errors == 0`)
			wantOutcome(t, result, metrics.Failed, c.words...)
		})
	}
}

// inFlight serves requests that never end, and closes full once it holds so many.
func inFlight(t *testing.T, most int64) (address string, count *atomic.Int64, full <-chan struct{}) {
	count, reached := new(atomic.Int64), make(chan struct{})
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if count.Add(1) == most {
			close(reached)
		}
		stall(w, r)
	}), count, reached
}

func start(t *testing.T, limits Limits, load string, route Route) *Set {
	t.Helper()
	set := NewSet(Options{Limits: limits, Wake: func() {}, Notice: t.Logf})
	t.Cleanup(set.Close)
	if err := set.Start(scenarioOf(t, "- load: "+load).Steps[0].Action.(*spec.Load), route); err != nil {
		t.Fatal(err)
	}
	return set
}

func TestOnlyUsersWaitForRepliesAndAStopIsNoFailure(t *testing.T) {
	t.Parallel()
	for shape, want := range map[string]int64{"users: 3": 3, "rate: 100": 20} {
		address, count, full := inFlight(t, want)
		set := start(t, patient(), fmt.Sprintf("{url: %q, %s, background: true, timeout: 1h}", address, shape), Route{})
		<-full
		time.Sleep(100 * time.Millisecond)
		set.Stop("main")
		var state view.State
		if _, err := set.Collect(&state); err != nil || !state.Loads["main"].Done || state.Loads["main"].Total.Errors != 0 {
			t.Errorf("with %s, a stop gave %+v and %v", shape, state.Loads["main"], err)
		}
		if want == 3 && count.Load() != want {
			t.Errorf("3 users without a reply sent %d requests", count.Load())
		}
	}
}

func TestALoadEndsOnTimeAndSendsNoMoreThanItsRate(t *testing.T) {
	t.Parallel()
	var count atomic.Int64
	address := serve(t, func(http.ResponseWriter, *http.Request) { count.Add(1) })
	result, _ := play(t, patient(), address, `
- load: {url: "URL", rate: 20, duration: 2s}
- expect: loads.main.total.errors == 0 && elapsed >= duration('2s')`)
	wantOutcome(t, result, metrics.Passed)
	if rps := result.Loads["main"].RPS; rps == 0 || 2*rps > float64(count.Load()) || count.Load() > 41 {
		t.Errorf("2s at 20 a second sent %d requests, and measured %v a second", count.Load(), rps)
	}
}

func TestUsersAreHeldToTheLimit(t *testing.T) {
	t.Parallel()
	var count atomic.Int64
	limits, began := patient(), time.Now()
	limits.Rate = 5
	_, notices := play(t, limits, serve(t, func(http.ResponseWriter, *http.Request) { count.Add(1) }),
		`- load: {url: "URL", users: 4, duration: 1s}`)
	if most := 1 + limits.Rate*time.Since(began).Seconds(); float64(count.Load()) > most || !strings.Contains(notices, "--max-load-rate") {
		t.Errorf("%d requests went, of %.1f at most, and the notices are %q", count.Load(), most, notices)
	}
}

func TestRedirectsAndProxiesAreNotFollowed(t *testing.T) {
	var strayed atomic.Int64
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { strayed.Add(1) })
	address := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere, http.StatusFound) })
	result, _ := play(t, patient(), address, `
- load: {url: "URL", rate: 20, background: true}
- expect: {that: loads.main.total.rps > 0, within: 2m}`)
	wantOutcome(t, result, metrics.Passed)
	if strayed.Load() > 0 {
		t.Errorf("%d redirects were followed", strayed.Load())
	}
	// Go asks no proxy for loopback in any case, so no request can show this.
	if newTransport(t.Context(), nil, &spec.Load{}, "").Proxy != nil {
		t.Error("the transport would ask a proxy")
	}
}

func TestWhatBreaksATrial(t *testing.T) {
	t.Parallel()
	address := serve(t, func(http.ResponseWriter, *http.Request) {})
	strict, brief := DefaultLimits(), patient()
	strict.Lag, brief.Duration = time.Nanosecond, 200*time.Millisecond
	for word, limits := range map[string]Limits{"generator lagged": strict, "--max-load-duration": brief} {
		result, _ := play(t, limits, address, "- load: {url: \"URL\", rate: 50, background: true}\n- wait: 1m")
		wantOutcome(t, result, metrics.Broken, word)
	}
	lost, closed := make(chan error, 1), make(chan struct{})
	lost <- io.ErrClosedPipe
	set := start(t, patient(), "{service: web, rate: 1, background: true}", Route{URL: address, Lost: lost, Close: func() { close(closed) }})
	<-closed
	set.Close()
	if _, err := set.Collect(&view.State{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a lost route gave %v", err)
	}
}

func TestLatencyRunsFromTheScheduledSend(t *testing.T) {
	began := time.Now()
	g := &generator{
		load: &spec.Load{Timeout: time.Minute}, limits: DefaultLimits(), pacer: &pacer{began: began},
		recorder: traffic.NewRecorder(time.Second),
	}
	g.pacer.sent.Store(uint64(7), send{due: began})
	reply := &vegeta.Result{Seq: 7, Code: http.StatusOK, Timestamp: began.Add(90 * time.Millisecond), Latency: 10 * time.Millisecond}
	g.take(t.Context(), reply, time.Hour)
	g.recorder.Finish(&g.figures, time.Second)
	if got := g.figures.Total.P50.Round(5 * time.Millisecond); got != 100*time.Millisecond || g.late != 0 {
		t.Errorf("a request that left 90ms late and took 10ms counts as %v, and %d as lagging", got, g.late)
	}
}

// Nothing is sent here: the guards are pure functions.
func TestLimits(t *testing.T) {
	limits := DefaultLimits()
	limits.AllowHosts = []string{"Staging.test", "canary.test:8000"}
	for load, want := range map[string]string{
		`url: "http://127.0.0.1:8000"`:               "",
		`url: "http://[::1]:8000"`:                   "",
		`url: "http://LocalHost"`:                    "",
		`url: "https://staging.test:444/x"`:          "",
		`url: "http://canary.test:8000"`:             "",
		`url: "http://canary.test:8001"`:             "--allow-host canary.test",
		`url: "http://prod.test"`:                    "--allow-host prod.test",
		`url: "http://0.0.0.0:8000"`:                 "--allow-host",
		`url: "http://localhost.prod.test"`:          "--allow-host",
		`url: "http://127.0.0.1.prod.test"`:          "--allow-host",
		`url: "http://localhost:sesame@prod.test/"`:  "--allow-host prod.test",
		`service: web, rate: 10000, duration: 1h`:    "",
		`service: web, rate: 10001, duration: 1s`:    "--max-load-rate",
		`service: web, rate: 1, duration: 1h0m0.01s`: "--max-load-duration",
	} {
		if strings.HasPrefix(load, "url") {
			load += ", users: 1, duration: 1s"
		}
		err := limits.Check(scenarioOf(t, "- load: {"+load+"}"))
		if text := fmt.Sprint(err); (err == nil) != (want == "") || !strings.Contains(text, want) || strings.Contains(text, "sesame") {
			t.Errorf("%s gave %v, want %q", load, err, want)
		}
	}
	if checkDialed("localhost", "192.0.2.1:80") == nil || checkDialed("localhost", "[::1]:80") != nil {
		t.Error("localhost may be dialled if, and only if, it resolves to loopback")
	}
}

func TestTheRateLimitCoversAllLoadsAtATime(t *testing.T) {
	limits := patient()
	limits.Rate = 5
	load := fmt.Sprintf("{url: %q, rate: 3, background: true}", serve(t, stall))
	set := start(t, limits, load, Route{})
	second := *set.loads[0].load
	second.Name = "second"
	if err := set.Start(&second, Route{}); err == nil {
		t.Error("two loads of 3 a second passed a limit of 5")
	}
	set.Stop("main")
	if err := set.Start(&second, Route{}); err != nil {
		t.Error(err)
	}
}

func TestNeedsNoCluster(t *testing.T) {
	const toURL = "- load: {url: 'http://localhost', rate: 1, duration: 1s}\n"
	for steps, want := range map[string]bool{
		toURL + "- wait: 1s\n- expect: loads.main.errors == 0": true,
		"- wait: 1s": false,
		toURL + "- load: {name: b, service: web, rate: 1, duration: 1s}": false,
		toURL + "- delete: {kind: Pod, name: a}":                         false,
	} {
		if got := NeedsNoCluster(scenarioOf(t, steps)); got != want {
			t.Errorf("got %v for\n%s", got, steps)
		}
	}
}

func TestRequestsThatAreOutAtTheEndStillCount(t *testing.T) {
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	result, _ := play(t, patient(), address, `
- load: {name: main, url: URL, users: 2, duration: 1s, timeout: 1500ms}
- expect: loads.main.total.errors == 2 && loads.main.total.outage >= duration('1500ms')`)
	wantOutcome(t, result, metrics.Passed)
}

package httpload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	token    = `data: {"choices": [{"text": " a", "finish_reason": null}], "usage": null}` + "\n\n"
	role     = `data: {"choices": [{"delta": {"role": "assistant", "content": ""}}]}` + "\n\n"
	delta    = `data: {"choices": [{"delta": {"content": "a"}}]}` + "\n\n"
	finished = `data: {"choices": [{"text": "", "finish_reason": "length"}]}` + "\n\n"
	usage    = `data: {"choices": [], "usage": {"completion_tokens": 7}}` + "\n\n"
	done     = "data: [DONE]\n\n"
	broken   = `data: {"error": {"message": "sesame", "code": 500}}` + "\n\n"
)

// Here the clock counts events, so that first is the number of the one with the first token.
var replies = map[string]struct {
	text          string
	failure       view.ReplyStatus
	tokens, first int
}{
	"a completion":               {text: token + token + done, tokens: 2, first: 1},
	"the server's count wins":    {text: token + token + usage + done, tokens: 7, first: 1},
	"a chat's role is no token":  {text: role + delta + delta + done, tokens: 2, first: 2},
	"reasoning is":               {text: role + strings.Replace(delta, "content", "reasoning_content", 1) + done, tokens: 1, first: 2},
	"tokens without text":        {text: finished + usage + done, tokens: 7, first: 1},
	"a finish without [DONE]":    {text: token + finished, tokens: 1, first: 1},
	"CRLF, a BOM and comments":   {text: strings.ReplaceAll("\ufeff: ping\n\nid: 1\n"+token+done, "\n", "\r\n"), tokens: 1, first: 1},
	"an event of several lines":  {text: "data: {\"choices\":\ndata:[{\"text\": \"a\"}]}\n\n" + done, tokens: 1, first: 1},
	"no stream":                  {text: `{"choices": [{"text": "a"}]}`},
	"nothing":                    {failure: view.StreamCut},
	"no token":                   {text: done, failure: view.StreamCut},
	"an early end":               {text: token + token, failure: view.StreamCut},
	"half an event":              {text: token + token[:20], failure: view.StreamCut},
	"an error":                   {text: token + broken + done, failure: view.StreamError},
	"an older engine's error":    {text: `data: {"object": "error"}` + "\n\n" + done, failure: view.StreamError},
	"an event called error":      {text: token + "event: error\ndata: {}\n\n" + done, failure: view.StreamError},
	"an abort":                   {text: token + strings.Replace(finished, "length", "abort", 1) + done, failure: view.StreamError},
	"an event that is not JSON":  {text: token + "data: oops\n\n" + done, failure: view.StreamError},
	"an error that is only null": {text: `data: {"error": null, "choices": [{"text": "a"}]}` + "\n\n" + done, tokens: 1, first: 1},
}

func TestReadingAStream(t *testing.T) {
	for name, c := range replies {
		events := 0
		got := readStream(iotest.OneByteReader(strings.NewReader(c.text)), func() time.Time {
			events++
			return time.Unix(int64(events), 0)
		})
		if got.failure != c.failure || got.tokens != c.tokens || c.tokens > 0 && got.first.Unix() != int64(c.first) {
			t.Errorf("%s: got %+v, want %+v", name, got, c)
		}
	}
	for _, rest := range []io.Reader{iotest.ErrReader(errors.New("reset")), strings.NewReader(strings.Repeat("x", longestEvent+1))} {
		if got := readStream(io.MultiReader(strings.NewReader(token+finished), rest), time.Now); got.failure != view.StreamCut {
			t.Errorf("got %+v of a stream that cannot be read to its end", got)
		}
	}
}

func FuzzReadStream(f *testing.F) {
	for _, c := range replies {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := readStream(strings.NewReader(text), time.Now); got.tokens > 0 && (got.failure != 0 || got.first.IsZero()) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestTheFirstTokenCountsFromWhenARequestWasDue(t *testing.T) {
	began := time.Now()
	g := &generator{
		load: &spec.Load{Timeout: time.Minute}, limits: patient(), pacer: &pacer{began: began}, recorder: traffic.NewRecorder(time.Second),
		streams: &streams{}, wire: &transport{}, wake: func() {},
	}
	g.pacer.sent.Store(uint64(0), send{due: began.Add(time.Second)})
	g.streams.replies.Store(uint64(0), streamed{tokens: 11, first: began.Add(3 * time.Second)})
	result := &vegeta.Result{Code: http.StatusOK, Timestamp: began.Add(2 * time.Second), Latency: 2 * time.Second}
	g.take(context.Background(), result, time.Hour)
	g.recorder.Finish(&g.figures, 4*time.Second)
	if got := g.figures.Total; got.TTFT.Mean != 2*time.Second || got.TPOT.Mean != 100*time.Millisecond || got.Mean != 3*time.Second {
		t.Errorf("got %+v", got)
	}
}

// asked is a request as an engine reads it.
type asked struct {
	Model, Prompt string
	Messages      []struct{ Role, Content string }
	MaxTokens     int  `json:"max_tokens"`
	IgnoreEOS     bool `json:"ignore_eos"`
	Stream        bool
	Options       map[string]bool `json:"stream_options"`
	Temperature   float64

	line, body string
}

// engine stands in for a server. It streams as many tokens as are asked for, each after a pause, and lists the requests so far.
func engine(t *testing.T, pause time.Duration) (address string, requests func() []asked) {
	var mu sync.Mutex
	var all []asked
	address = serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		a := asked{line: r.Method + " " + r.RequestURI + " " + r.Header.Get("Content-Type"), body: string(body)}
		if json.Unmarshal(body, &a) != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		mu.Lock()
		all = append(all, a)
		mu.Unlock()
		for range a.MaxTokens {
			time.Sleep(pause)
			fmt.Fprint(w, token)
			w.(http.Flusher).Flush()
		}
		fmt.Fprint(w, done)
	})
	return address, func() []asked {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(all)
	}
}

// totalOf sends one load to its end.
func totalOf(t *testing.T, load string, route Route) (total *view.Load, notices string) {
	t.Helper()
	var said sync.Map
	set := NewSet(Options{Limits: patient(), Wake: func() {}, Notice: func(format string, args ...any) {
		said.Store(fmt.Sprintf(format, args...), true)
	}})
	if err := set.Start(scenarioOf(t, "- load: {timeout: 10m, "+load+"}").Steps[0].Action.(*spec.Load), route); err != nil {
		t.Fatal(err)
	}
	<-set.loads[0].done
	var state view.State
	if _, err := set.Collect(&state); err != nil {
		t.Fatal(err)
	}
	for notice := range said.Range {
		notices += notice.(string)
	}
	return state.Loads["main"], notices
}

func TestALoadWithTokensAsksForStreams(t *testing.T) {
	t.Parallel()
	const pause = 5 * time.Millisecond
	address, requests := engine(t, pause)
	load, notices := totalOf(t, "service: web, users: 3, count: 10, tokens: {input: 40, output: 4}",
		Route{URL: address, Model: "small", Prefix: "/llm"})
	prompts := map[string]bool{}
	for _, a := range requests() {
		prompts[strings.Join(strings.Fields(a.Prompt)[:16], " ")] = true
		if a.line != "POST /llm/v1/completions application/json" || a.Model != "small" || len(strings.Fields(a.Prompt)) != 40 ||
			a.MaxTokens != 4 || !a.IgnoreEOS || !a.Stream || !a.Options["include_usage"] {
			t.Errorf("got %+v", a)
		}
	}
	// A busy machine only lengthens times, so each is held against the least that it can be.
	got := load.Total
	if len(prompts) != 10 || got.TTFT.Count != 10 || got.TPOT.Count != 10 || got.TTFT.Mean < pause || got.Mean < 4*pause || notices != "" {
		t.Errorf("got %d unlike prompts, %+v and %q", len(prompts), got, notices)
	}
}

func TestTheUsersOwnRequestWins(t *testing.T) {
	t.Parallel()
	const whole = `{"prompt": "hi", "max_tokens": 2}`
	for keys, check := range map[string]func(asked) bool{
		"path: /v1/chat/completions, model: big": func(a asked) bool {
			return a.Model == "big" && a.Prompt == "" && len(strings.Fields(a.Messages[0].Content)) == 5
		},
		`body: '{"temperature": 0.5, "ignore_eos": false}'`: func(a asked) bool {
			return a.Temperature == 0.5 && !a.IgnoreEOS && a.MaxTokens == 3
		},
		"body: '" + whole + "', method: PUT": func(a asked) bool { return a.body == whole && strings.HasPrefix(a.line, "PUT") },
	} {
		address, requests := engine(t, 0)
		totalOf(t, "service: web, users: 1, count: 1, tokens: {input: 5, output: 3}, "+keys, Route{URL: address, Model: "small"})
		if got := requests(); len(got) != 1 || !check(got[0]) {
			t.Errorf("%s: got %+v", keys, got)
		}
	}
}

func TestWhereCompletionsAreAskedFor(t *testing.T) {
	for _, c := range []struct{ base, prefix, path, want string }{
		{"", "", "", "/v1/completions"},
		{"/v1/", "", "", "/v1/completions"},
		{"/v1/chat/completions", "", "", "/v1/chat/completions"},
		{"/gateway", "", "", "/gateway/v1/completions"},
		{"", "/llm", "/llm", "/llm/v1/completions"},
		{"", "", "/", "/v1/completions"},
		{"", "/llm", "/generate", "/generate"},
	} {
		load := &spec.Load{Path: c.path, Tokens: &spec.Tokens{}}
		if got, err := request(load, &url.URL{Path: c.base}, Route{Prefix: c.prefix}); got.URL != c.want || err != nil {
			t.Errorf("%+v: got %q and %v", c, got.URL, err)
		}
	}
}

func TestABrokenStreamIsAFailure(t *testing.T) {
	t.Parallel()
	for want, handler := range map[string]http.HandlerFunc{
		"a stream that was cut": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, token)
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		},
		"an error within the stream": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, token+broken+done) },
		"HTTP 400":                   func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "too long", http.StatusBadRequest) },
	} {
		result, _ := play(t, patient(), serve(t, handler),
			"- load: {url: URL, users: 1, count: 2, timeout: 10m, tokens: {input: 5, output: 3}}\n- expect: loads.main.total.errors == 0")
		wantOutcome(t, result, metrics.Failed, "2 requests ended in "+want)
	}
}

func TestRepliesThatAreNotAsAskedAreNamed(t *testing.T) {
	t.Parallel()
	for want, reply := range map[string]string{"no stream of events": `{"choices": []}`, "fewer tokens": token + done} {
		address := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply) })
		load, notices := totalOf(t, "url: "+address+", users: 1, count: 2, tokens: {input: 5, output: 3}", Route{})
		if !strings.Contains(notices, want) || load.Total.Errors != 0 || load.Total.TPOT.Count != 0 {
			t.Errorf("got %q and %+v", notices, load.Total)
		}
	}
}

func logOf(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "requests.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestALogIsReplayedWithItsTokens(t *testing.T) {
	t.Parallel()
	address, requests := engine(t, 0)
	totalOf(t, "url: "+address+", requests: "+logOf(t, "time,input_tokens,output_tokens\n0,10,1\n0.01,20,2\n0.02,30,3\n"), Route{})
	var got []string
	for _, a := range requests() {
		got = append(got, fmt.Sprint(len(strings.Fields(a.Prompt)), a.MaxTokens))
	}
	slices.Sort(got)
	if !slices.Equal(got, []string{"10 1", "20 2", "30 3"}) {
		t.Errorf("got %q", got)
	}
}

func TestALoadOfSoManyRequestsEndsWithTheLastAnswer(t *testing.T) {
	t.Parallel()
	log := logOf(t, "time\n0\n0\n0.01\n")
	for keys, want := range map[string]int64{
		"users: 4, count: 9": 9, "users: 8, count: 2": 2, "rate: 500, count: 7": 7, "rate: 500, count: 3, duration: 50m": 3,
		"requests: " + log: 3, "count: 2, requests: " + log: 2,
	} {
		var got atomic.Int64
		address := serve(t, func(_ http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet && r.URL.Path == "/" {
				got.Add(1)
			}
		})
		if load, _ := totalOf(t, "url: "+address+", "+keys, Route{}); got.Load() != want || !load.Done || load.Total.RPS == 0 {
			t.Errorf("%s: got %d requests and %+v", keys, got.Load(), load)
		}
	}
}

func TestALogAndACountAreHeldToTheLimits(t *testing.T) {
	limits := Limits{Rate: 2, Duration: time.Minute}
	for keys, want := range map[string]string{
		"requests: " + logOf(t, "time\n0\n0.5\n1\n"):      "",
		"requests: " + logOf(t, "time\n0\n5\n5.1\n5.9\n"): "--max-load-rate",
		"requests: " + logOf(t, "time\n0\n61\n"):          "--max-load-duration",
		"rate: 1, count: 100":                             "--max-load-duration",
	} {
		err := limits.Check(scenarioOf(t, "- load: {service: web, "+keys+"}"))
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

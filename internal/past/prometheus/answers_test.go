package prometheus

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// busyCluster has some of each thing that is read.
func busyCluster() *store {
	c := newCluster()
	l := life{made: minute, began: 2 * minute, ended: 4 * minute, gone: 5 * minute}
	c.queue("team", "all", 8)
	c.queued("batch", l, 1, 2)
	c.rayJob("train", l, 1)
	c.set("kube_node_status_allocatable node=a resource=cpu", 0, 6*minute, 4)
	c.set(healthy, 0, 6*minute, 1)
	c.count(requests+"status_code=200", minute, 6*minute, 1)
	c.observe("ray_serve_deployment_processing_latency_ms", shop+"deployment=Model WorkerId=a", minute, 6*minute, 100)
	const engine = " SessionName=s model_name=qwen WorkerId=a"
	for _, name := range []string{
		"request_prompt_tokens", "request_generation_tokens", "time_to_first_token_seconds", "request_time_per_output_token_seconds",
		"e2e_request_latency_seconds",
	} {
		c.observe("ray_vllm:"+name, engine, minute, 6*minute, 2)
	}
	for _, name := range []string{"prompt_tokens_total", "generation_tokens_total", "num_requests_running", "num_requests_waiting"} {
		c.count("ray_vllm:"+name+engine, minute, 6*minute, 2)
	}
	return c.store
}

// FuzzAnswer has a server that answers one of the queries otherwise.
func FuzzAnswer(f *testing.F) {
	var (
		mu      sync.Mutex
		store   = busyCluster()
		asked   []string
		answers = map[string][]byte{}
		odd     struct {
			query  string
			answer []byte
		}
	)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		_ = r.ParseForm() // The client has written it.
		query := r.Form.Encode()
		if answers[query] == nil {
			recorded := httptest.NewRecorder()
			store.ServeHTTP(recorded, r)
			answers[query], asked = recorded.Body.Bytes(), append(asked, query)
		}
		if query == odd.query {
			_, _ = w.Write(odd.answer)
		} else {
			_, _ = w.Write(answers[query])
		}
	}))
	defer server.Close()
	before := patience
	defer func() { patience = before }()
	patience.retry = 0
	from := Server{URL: server.URL, Since: 10 * minute, Until: epoch.Add(10 * minute)}
	record, err := Read(f.Context(), from)
	if err != nil || len(record.Jobs) != 2 || len(record.Loads) != 1 || len(record.Pools) != 1 || len(record.Handlers) != 1 {
		f.Fatalf("got %v, %v", record, err)
	}
	usual := slices.Sorted(slices.Values(asked))
	for i, query := range usual {
		f.Add(uint8(i), answers[query])
	}
	for _, kind := range []string{"matrix", "vector"} {
		f.Add(uint8(0), []byte(`{"status":"success","data":{"resultType":"`+kind+`","result":[null]}}`))
	}
	f.Fuzz(func(t *testing.T, which uint8, answer []byte) {
		mu.Lock()
		odd.query, odd.answer = usual[int(which)%len(usual)], answer
		mu.Unlock()
		record, err := Read(t.Context(), from)
		if err == nil && len(record.Account()) == 0 {
			t.Error("nothing says what was read")
		}
	})
}

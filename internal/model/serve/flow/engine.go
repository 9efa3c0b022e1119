package flow

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/internal/vllm"
)

// firstTokenTimeout is how long the ingress of ray.serve.llm waits for a stream to begin.
const firstTokenTimeout = 600 * time.Second

// Engine is the vLLM engine that each replica of a deployment runs.
type Engine struct {
	Limits vllm.Limits
	Pace   vllm.Pace
	// MaxModelLen is 0 where only the cache limits a request's length.
	MaxModelLen int
	// StreamBatching is how often a replica passes a stream's tokens on, or 0 for at once.
	StreamBatching time.Duration
	// Served is told of each request that the engine has finished for a load, with the most that the engine has had to do.
	Served func(*view.Load, vllm.Extent)
}

// refusal says why vLLM answers 400, or is empty.
func (e *Engine) refusal(request vllm.Lengths) string {
	switch {
	case e.MaxModelLen > 0 && request.Input+request.Output > e.MaxModelLen:
		return fmt.Sprintf("a request's input and output were longer than the max_model_len of %d tokens", e.MaxModelLen)
	case !e.Limits.Fits(request):
		return fmt.Sprintf("a request's input and output could never fit the KV cache of %d tokens", e.Limits.KVCacheTokens)
	}
	return ""
}

// runningEngine is one replica's.
type runningEngine struct {
	*Engine
	replica   *Replica
	scheduler *vllm.Engine[*request]
	due       *engine.Timer
	// finished are those whose last token has come in the steps that are ending.
	finished []*request
	// waiting counts the requests in its queue, by what holds the first of them.
	waiting  [vllm.Holds]gauge
	waitRate [vllm.Holds]rateMeter
}

func newRunningEngine(r *Replica, setup *Engine) *runningEngine {
	e := &runningEngine{Engine: setup, replica: r}
	e.scheduler = vllm.NewEngine(setup.Limits, setup.Pace, e.firstToken, e.lastToken)
	e.due = r.plane.clock.NewTimer(owner, e.advance)
	return e
}

func (e *runningEngine) now() time.Duration { return e.replica.plane.clock.Now() }

func (e *runningEngine) generate(req *request) {
	c := req.root().call
	if c == nil {
		e.replica.respond(req)
		return
	}
	lengths, load := c.lengths, c.generator.view
	if lengths == (vllm.Lengths{}) {
		lengths = vllm.Lengths{Input: 1, Output: 1}
		load.Ask(fmt.Sprintf("load %s has no tokens, and deployment %s is a language model: give the load some, as in "+
			"tokens: {input: 1000, output: 200}", c.generator.load.Name, e.replica.deployment.Name))
	}
	if why := e.refusal(lengths); why != "" {
		e.replica.fail(req, http.StatusBadRequest, why)
		return
	}
	e.replica.await(req, generating)
	req.since, req.sequence = e.now(), e.scheduler.Add(e.now(), req, lengths)
	e.changed()
}

func (e *runningEngine) abort(req *request) {
	e.scheduler.Abort(e.now(), req.sequence)
	req.sequence = nil
	e.changed()
}

func (e *runningEngine) advance() {
	e.scheduler.Advance()
	e.changed()
	for _, req := range e.finished {
		if req.timer.IsSet() {
			req.timer.Stop()
			req.beginStream()
		}
		if c := req.root().call; c != nil {
			e.Served(c.generator.view, e.scheduler.Peak())
		}
		e.replica.respond(req)
	}
	e.finished = e.finished[:0]
}

func (e *runningEngine) changed() {
	if at, busy := e.scheduler.Due(); !busy {
		e.due.Stop()
	} else if !e.due.IsSet() || e.due.At() != at {
		e.due.ResetAt(at)
	}
	count, hold := e.scheduler.Waiting()
	for h := range e.waiting {
		e.waiting[h].add(e.now(), -e.waiting[h].count)
	}
	e.waiting[hold].add(e.now(), count)
}

// firstToken waits for the Batcher, whose intervals count from when it got the request.
func (e *runningEngine) firstToken(s *vllm.Sequence[*request]) {
	req := s.Owner
	if e.StreamBatching == 0 {
		req.beginStream()
		return
	}
	req.timer.ResetAt(engine.NextTick(e.now(), req.since, e.StreamBatching))
}

func (e *runningEngine) lastToken(s *vllm.Sequence[*request]) {
	req := s.Owner
	req.sequence, e.finished = nil, append(e.finished, req)
	c := req.root().call
	if c == nil {
		return
	}
	c.generated, c.outside = s.Output, e.Pace.Outside()
	d, use := e.replica.deployment, &c.generator.view.Engines
	use.Deployment, use.Cluster = d.Name, d.Cluster
	use.Requests, use.Batches, use.LongestPrompt = use.Requests+1, use.Batches+e.scheduler.Batch(), max(use.LongestPrompt, s.Input)
	if s.Preemptions > 0 {
		use.Preempted++
	}
}

// held is the mean number of requests that have waited in the deployment's engines of late, and what has held most of them.
func (d *Deployment) held(now time.Duration) (most view.BottleneckKind, waiting float64) {
	kinds := [vllm.Holds]view.BottleneckKind{
		vllm.ForSeqs: view.EngineSeqs, vllm.ForTokens: view.EnginePrompts, vllm.ForCache: view.EngineCache,
	}
	var by [vllm.Holds]float64
	for _, r := range d.listed {
		for h := vllm.ForSeqs; r.engine != nil && h < vllm.Holds; h++ {
			rate := r.engine.waitRate[h].read(now, r.engine.waiting[h].total(now))
			by[h], waiting = by[h]+rate, waiting+rate
		}
	}
	return kinds[slices.Index(by[:], slices.Max(by[:]))], waiting
}

// beginStream sends a request's caller its first token.
func (r *request) beginStream() {
	if r.router != nil {
		r.router.caller.post(outer, message{kind: firstChunk, request: r, round: r.serial})
	}
}

// streamBegan is the first token's arrival at a caller. A handler passes it on, unless it has further calls to make.
func (r *request) streamBegan(now time.Duration) {
	switch parent := r.parent; {
	case r.call != nil:
		r.call.firstToken = now
	case parent != nil && parent.called == len(parent.callees):
		parent.timer.Stop()
		parent.beginStream()
	}
}

// modelFor is the ingress's choice among its models, or else its status and the reason for that.
func (d *Deployment) modelFor(name string) ([]*Deployment, view.ReplyStatus, string) {
	i := slices.IndexFunc(d.Calls, func(model *Deployment) bool { return model.Model == name })
	switch {
	case i >= 0:
		return d.Calls[i : i+1], statusOK, ""
	case name != "":
		return nil, statusNotFound, "none of llm_configs has the model_id that the load names as its model"
	case len(d.Calls) > 1:
		return nil, http.StatusBadRequest, "the application has several models, and the load names none as its model"
	}
	return d.Calls, statusOK, ""
}

// dispatch is the handler of ray.serve.llm's ingress. It reports whether there is a model to call.
func (r *Replica) dispatch(req *request) bool {
	c := req.root().call
	if c == nil {
		r.leave(req)
		return false
	}
	models, status, why := r.deployment.modelFor(c.generator.load.Model)
	if status != statusOK {
		r.fail(req, status, why)
		return false
	}
	req.callees = models
	if req.stage != blocking {
		req.timer.Reset(firstTokenTimeout)
	}
	return true
}

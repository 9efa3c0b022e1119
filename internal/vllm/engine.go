// Package vllm is a vLLM engine as its scheduler runs it, and the fit of a step's time to a user's own measurements.
//
// It follows the V1 scheduler of 2025 and 2026, with chunked prefill, async scheduling and scheduler_reserve_full_isl. It leaves out
// prefix caching, speculative decoding, priorities, LoRA, and the overlap of steps in a pipeline.
package vllm

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"
)

// blockSize is the tokens in a block of the KV cache.
const blockSize = 16

func blocksFor(tokens int) int { return (tokens + blockSize - 1) / blockSize }

// Limits are an engine's max_num_seqs and max_num_batched_tokens, and the size of its cache, which is 0 for no limit.
type Limits struct{ MaxSeqs, MaxBatchedTokens, KVCacheTokens int }

// DefaultLimits are vLLM's own, which are higher on a GPU of 70 GiB or more that is no A100.
func DefaultLimits(largeGPU bool) Limits {
	if largeGPU {
		return Limits{MaxSeqs: 1024, MaxBatchedTokens: 8192}
	}
	return Limits{MaxSeqs: 256, MaxBatchedTokens: 2048}
}

// Or takes those that are 0 from others.
func (l Limits) Or(others Limits) Limits {
	return Limits{
		MaxSeqs:          cmp.Or(l.MaxSeqs, others.MaxSeqs),
		MaxBatchedTokens: cmp.Or(l.MaxBatchedTokens, others.MaxBatchedTokens),
		KVCacheTokens:    cmp.Or(l.KVCacheTokens, others.KVCacheTokens),
	}
}

func (l Limits) blocks() int {
	if l.KVCacheTokens == 0 {
		return math.MaxInt
	}
	return l.KVCacheTokens / blockSize
}

// Fits reports whether the cache could hold a request if it were alone. vLLM refuses any other, since it does not start with a
// max_model_len that is longer than its cache.
func (l Limits) Fits(request Lengths) bool {
	return blocksFor(request.Input+request.Output) <= l.blocks()
}

// Sequence is a request in an engine. It is valid until it is aborted, or its last token has been handled.
type Sequence[T any] struct {
	Owner T
	Lengths
	// Preemptions counts the times that it lost its blocks.
	Preemptions int

	// computed tokens are in the cache, and scheduled ones are added by each step of the run.
	computed, scheduled, generated int
	// due is the first step that may take it.
	due            int
	begun, aborted bool
}

// pending counts the tokens that have to be computed before the next one comes.
func (s *Sequence[T]) pending() int { return s.Input + s.generated - s.computed }

func (s *Sequence[T]) decoding() bool { return s.generated > 0 && s.pending() == 1 }

// Hold is why the first of the waiting requests does not join.
type Hold uint8

// The holds. One that is only too late for the next step has NoHold.
const (
	NoHold Hold = iota
	// ForSeqs is at max_num_seqs, and ForTokens behind the prompts that fill max_num_batched_tokens.
	ForSeqs
	ForTokens
	ForCache

	Holds
)

// Extent is the most that an engine has had to do.
type Extent struct {
	// Running counts the requests in one step, and Cached their tokens. Prompt is the longest.
	Running, Cached, Prompt int
}

// Union is the greater of each.
func (e Extent) Union(o Extent) Extent {
	return Extent{max(e.Running, o.Running), max(e.Cached, o.Cached), max(e.Prompt, o.Prompt)}
}

// Engine has no clock: its owner calls Advance at the time that Due gives, and asks Due again after each call.
type Engine[T any] struct {
	limits Limits
	pace   Pace
	// firstToken and lastToken must not call the engine, but for its getters.
	firstToken, lastToken func(*Sequence[T])

	running []*Sequence[T]
	// The last of preempted is the head of the queue, and arrived follow them all. Both hold aborted ones, which waiting does not count.
	preempted, arrived []*Sequence[T]
	waiting            int
	spare              []*Sequence[T]

	busy bool
	run  run
	// steps and done are those before the run.
	steps int
	done  work
	hold  Hold
	peak  Extent
	batch int
}

// NewEngine returns an idle engine, which tells of each request's first and last token.
func NewEngine[T any](limits Limits, pace Pace, firstToken, lastToken func(*Sequence[T])) *Engine[T] {
	return &Engine[T]{limits: limits, pace: pace, firstToken: firstToken, lastToken: lastToken}
}

// Due is when the present run of steps ends, and false while the engine is idle.
func (e *Engine[T]) Due() (time.Duration, bool) { return e.run.after(e.run.steps), e.busy }

// Waiting counts the requests in the queue, and says what holds them.
func (e *Engine[T]) Waiting() (int, Hold) { return e.waiting, e.hold }

// Batch counts the requests in the step that is under way or, while tokens are told of, that has just ended.
func (e *Engine[T]) Batch() int { return e.batch }

// Peak is over all the steps that have ended.
func (e *Engine[T]) Peak() Extent { return e.peak }

// Add queues a request that Fits.
func (e *Engine[T]) Add(now time.Duration, owner T, lengths Lengths) *Sequence[T] {
	// The step after the one under way is planned already.
	const stepsAhead = 2
	s := e.newSequence()
	*s = Sequence[T]{Owner: owner, Lengths: lengths}
	switch {
	case !e.busy:
		// All that come at this instant share the first step.
		e.busy, e.run = true, run{start: now + 1}
	case e.run.steps > 0:
		next := e.stepAt(now) + stepsAhead
		s.due = e.steps + next
		if e.waiting == 0 {
			e.run.steps = min(e.run.steps, next)
		}
	}
	e.arrived = append(e.arrived, s)
	e.waiting++
	return s
}

func (e *Engine[T]) newSequence() *Sequence[T] {
	if len(e.spare) == 0 {
		return &Sequence[T]{}
	}
	return pop(&e.spare)
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// Abort takes a request out when the step under way ends.
func (e *Engine[T]) Abort(now time.Duration, s *Sequence[T]) {
	if s.scheduled == 0 {
		e.waiting--
	}
	s.aborted = true
	e.run.steps = min(e.run.steps, e.stepAt(now)+1)
}

// stepAt counts the run's steps that are over.
func (e *Engine[T]) stepAt(now time.Duration) int {
	return sort.Search(e.run.steps, func(step int) bool { return e.run.after(step+1) > now })
}

// workAt is all that the engine has done, with the part of a step.
func (e *Engine[T]) workAt(now time.Duration) work {
	step := e.stepAt(now)
	done := e.done.plus(1, e.run.workOf(step))
	if step == e.run.steps {
		return done
	}
	began, ends := e.run.after(step), e.run.after(step+1)
	return done.plus(float64(now-began)/float64(ends-began), e.run.first.plus(float64(step), e.run.growth))
}

// Advance ends the run that is due, and begins the next.
func (e *Engine[T]) Advance() {
	now, steps := e.run.after(e.run.steps), e.run.steps
	e.steps, e.done = e.steps+steps, e.done.plus(1, e.run.workOf(steps))
	e.run = run{start: now}
	e.update(steps)
	preempted := e.schedule()
	e.batch, e.busy = len(e.running), len(e.running) > 0
	if !e.busy {
		return
	}
	e.run = describe(e.running, &e.pace)
	e.run.start, e.run.steps = now, 1
	if !preempted {
		e.run.steps = e.likeSteps()
	}
}

// update is update_from_output, for several steps.
func (e *Engine[T]) update(steps int) {
	extent := Extent{Running: len(e.running)}
	e.running = slices.DeleteFunc(e.running, func(s *Sequence[T]) bool {
		if s.decoding() {
			s.generated += steps - 1
		}
		s.computed += steps * s.scheduled
		extent.Cached, extent.Prompt = extent.Cached+s.computed, max(extent.Prompt, s.Input)
		if s.pending() == 0 {
			s.generated++
		}
		if !s.aborted && !s.begun && s.generated > 0 {
			s.begun = true
			e.firstToken(s)
		}
		if !s.aborted && s.generated < s.Output {
			return false
		}
		if !s.aborted {
			e.lastToken(s)
		}
		e.spare = append(e.spare, s)
		return true
	})
	e.peak = e.peak.Union(extent)
}

// schedule gives out one step's tokens: to the running requests, oldest first, and then to those that wait.
func (e *Engine[T]) schedule() (preempted bool) {
	budget, free := e.limits.MaxBatchedTokens, e.limits.blocks()-e.blocksAfter(0)
	for i, s := range e.running {
		if i >= len(e.running) {
			// It has been preempted.
			break
		}
		s.scheduled = min(s.pending(), budget)
		needed := blocksFor(s.computed+s.scheduled) - blocksFor(s.computed)
		for needed > free && i < len(e.running) {
			free, preempted = free+e.preemptNewest(), true
		}
		budget, free = budget-s.scheduled, free-needed
	}
	e.hold = ForCache
	if preempted {
		return true
	}
	for s := e.head(); s != nil; s = e.head() {
		switch {
		case s.due > e.steps && len(e.running) == 0:
			// Steps with nothing in them take no time.
			e.steps = s.due
			continue
		case len(e.running) == e.limits.MaxSeqs:
			e.hold = ForSeqs
		case budget == 0:
			e.hold = ForTokens
		case blocksFor(s.pending()) > free:
			e.hold = ForCache
		case s.due > e.steps:
			e.hold = NoHold
		default:
			e.takeHead()
			s.scheduled = min(s.pending(), budget)
			budget, free = budget-s.scheduled, free-blocksFor(s.scheduled)
			e.running, e.waiting = append(e.running, s), e.waiting-1
			continue
		}
		return false
	}
	e.hold = NoHold
	return false
}

// preemptNewest returns the blocks that it frees. The request will compute its prompt and its output so far again.
func (e *Engine[T]) preemptNewest() int {
	s := pop(&e.running)
	freed := blocksFor(s.computed)
	s.computed, s.scheduled = 0, 0
	s.Preemptions++
	e.preempted, e.waiting = append(e.preempted, s), e.waiting+1
	return freed
}

// head is the first request that waits, or nil.
func (e *Engine[T]) head() *Sequence[T] {
	for {
		var s *Sequence[T]
		switch {
		case len(e.preempted) > 0:
			s = e.preempted[len(e.preempted)-1]
		case len(e.arrived) > 0:
			s = e.arrived[0]
		}
		if s == nil || !s.aborted {
			return s
		}
		e.takeHead()
		e.spare = append(e.spare, s)
	}
}

func (e *Engine[T]) takeHead() {
	if len(e.preempted) > 0 {
		pop(&e.preempted)
		return
	}
	e.arrived = e.arrived[1:]
}

// blocksAfter counts those that the running requests hold after some steps like the one that is scheduled.
func (e *Engine[T]) blocksAfter(steps int) (blocks int) {
	for _, s := range e.running {
		blocks += blocksFor(s.computed + steps*s.scheduled)
	}
	return blocks
}

// likeSteps counts the steps until a prompt or a request ends, a request may join, or the cache is full. One that is held stays so until
// then, as nothing is freed.
func (e *Engine[T]) likeSteps() int {
	// This keeps a run's length within a Duration.
	const longestRun = 8192
	steps := longestRun
	if r := &e.run; r.growthTime > time.Second {
		steps = 1
	}
	for _, s := range e.running {
		if s.decoding() {
			steps = min(steps, s.Output-s.generated)
		} else {
			steps = min(steps, s.pending()/s.scheduled)
		}
	}
	if next := e.head(); next != nil && e.hold == NoHold {
		steps = min(steps, next.due-e.steps)
	}
	if blocks := e.limits.blocks(); e.limits.KVCacheTokens > 0 && e.blocksAfter(steps) > blocks {
		return sort.Search(steps, func(fewer int) bool { return e.blocksAfter(fewer+1) > blocks })
	}
	return steps
}

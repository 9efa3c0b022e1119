package trial

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/raysim/raysim/internal/buildinfo"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Options say how to run a plan. The zero value takes everything from the scenario.
type Options struct {
	Seed         uint64
	Trials       int
	MaxFlakeRate *spec.Rate
	// Replay judges a single trial by itself, whatever the flake limit.
	Replay bool
	// Target and Command go into the result: the target's name, and a command that runs the same input.
	Target, Command string
	// Serial runs one trial at a time, on a target that cannot replay a seed exactly.
	Serial bool
	// Details keeps the history of the first failing and the first passing trial.
	Details bool
	// State, if set, takes the objects at the end of the first trial.
	State io.Writer
	// Observe, if set, sees each trial as it is counted: in order, and one at a time.
	Observe func(metrics.Trial)
	// AtEnd, if set, sees the world of every trial once that is judged.
	AtEnd func(World, *metrics.Trial) error
	// Judged, if set, sees each expectation of every trial as it is judged.
	Judged func(Judgement, *metrics.Trial)
	// GiveUpAt, if above 0, ends the run at that many failures.
	GiveUpAt int
	// Shard, if set, is the share of the trials to play.
	Shard *metrics.Shard
}

// TrialCount is how many trials a run with these options has.
func (p *Plan) TrialCount(opts Options) (int, error) {
	limit := cmp.Or(opts.MaxFlakeRate, p.MaxFlakeRate)
	trials := cmp.Or(opts.Trials, p.Trials)
	if opts.Trials == 0 && opts.MaxFlakeRate != nil {
		trials = p.TrialsFor(limit)
	}
	switch {
	case trials <= spec.MaxTrials:
		return trials, nil
	case opts.Trials == 0 && limit != nil:
		return 0, input.Errorf("a flake limit of %s takes %d trials to show, past the limit of 1 million", metrics.Percent(float64(*limit)), trials).
			WithMend("allow a higher rate")
	}
	return 0, input.Errorf("%d trials are past the limit of 1 million", trials).WithMend("run fewer")
}

// Run plays the trials and judges them. If ctx ends, the result covers the trials that were done by then.
// An error is bad input that showed only once a trial ran.
func Run(ctx context.Context, plan *Plan, target Target, opts Options) (*metrics.Result, error) {
	var err error
	opts.Trials, err = plan.TrialCount(opts)
	if err != nil {
		return nil, err
	}
	r := &runner{plan: plan, target: target, Options: opts, ahead: map[int]played{}}
	r.counted, r.end = opts.Shard.Range(opts.Trials)
	r.begun.Store(int64(r.counted))
	trialCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.abort = cancel
	workers := min(runtime.GOMAXPROCS(0), r.end-r.counted)
	if r.Serial {
		workers = 1
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() { r.work(trialCtx) })
	}
	group.Wait()
	if r.err != nil {
		return nil, r.err
	}
	result := r.tally.Result(r.describe())
	if result.Simulated() {
		result.SetBeside(plan.Recorded)
	}
	result.Findings = append(plan.Warnings(), result.Findings...)
	if result.Findings == nil {
		result.Findings = []metrics.Finding{}
	}
	if r.Details && !r.Serial {
		result.Details = r.pictures(ctx, result)
	}
	return result, nil
}

type runner struct {
	Options
	plan   *Plan
	target Target
	abort  context.CancelFunc
	// begun is the index of the next trial to play, and end is past the last.
	begun atomic.Int64
	end   int

	mu sync.Mutex
	// ahead holds the trials that are not counted yet. Counting in order makes the result the same on any number of cores.
	ahead map[int]played
	// counting is true while a worker has the fields below. The others leave it their trials, and do not wait.
	counting bool

	counted, failed int
	tally           metrics.Tally
	detailed        []metrics.Outcome
	err             error
}

type played struct {
	metrics.Trial
	err error
}

// recordsAll is true where playing a seed again would not be the same, or not be cheaper.
func (r *runner) recordsAll() bool { return r.Serial || r.Trials <= 2 }

func (r *runner) work(ctx context.Context) {
	for ctx.Err() == nil {
		index := int(r.begun.Add(1)) - 1
		if index >= r.end {
			return
		}
		t := Trial{Plan: r.plan, Target: r.target, Seed: random.TrialSeed(r.Seed, index), Serial: r.Serial, Detailed: r.Details && r.recordsAll()}
		t.Judged, t.Retires = r.Judged, index > 0 || r.State == nil
		if r.Serial {
			t.SampleGap = 500 * time.Millisecond
		}
		t.AtEnd = r.AtEnd
		if index == 0 {
			t.AtEnd = r.inspect
		}
		result, err := t.Play(ctx)
		if ctx.Err() != nil && (err != nil || result.Outcome == metrics.Broken) {
			return
		}
		r.deliver(index, played{result, err})
	}
}

// inspect writes the first trial's objects, and warns of those that are stuck although it passed.
func (r *runner) inspect(world World, result *metrics.Trial) error {
	const mostStuck = 5
	if result.Outcome == metrics.Passed {
		for _, stuck := range r.plan.CaseOf(world, result.Rejected).Stuck(mostStuck) {
			finding := stuck.Finding(metrics.Warning)
			finding.Message = "at the end of the first trial, " + finding.Message
			result.Findings = append(result.Findings, finding)
		}
	}
	if r.AtEnd != nil {
		if err := r.AtEnd(world, result); err != nil {
			return err
		}
	}
	if r.State == nil {
		return nil
	}
	return world.Export(r.State)
}

func (r *runner) deliver(index int, done played) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ahead[index] = done
	if r.counting {
		return
	}
	r.counting = true
	for next, ok := r.ahead[r.counted]; ok && r.err == nil && !r.gaveUp(); next, ok = r.ahead[r.counted] {
		delete(r.ahead, r.counted)
		r.mu.Unlock()
		r.count(next)
		r.mu.Lock()
	}
	r.counting = false
}

func (r *runner) count(next played) {
	r.err = next.err
	if r.err != nil {
		r.abort()
		return
	}
	if slices.Contains(r.detailed, next.Outcome) {
		next.Detail = nil
	} else {
		r.detailed = append(r.detailed, next.Outcome)
	}
	r.counted++
	r.tally.Add(next.Trial)
	if r.Observe != nil {
		r.Observe(next.Trial)
	}
	if next.Outcome == metrics.Failed {
		r.failed++
	}
	if r.gaveUp() {
		r.abort()
	}
}

func (r *runner) gaveUp() bool { return r.GiveUpAt > 0 && r.failed >= r.GiveUpAt }

// Describe says what a run of the plan with these options is.
func (p *Plan) Describe(opts Options) metrics.Run {
	return metrics.Run{
		Version: buildinfo.Version(), Scenario: p.Name, InputDigest: p.Digest, Params: p.Params,
		Target: opts.Target, Command: opts.Command, MaxFlakeRate: (*float64)(cmp.Or(opts.MaxFlakeRate, p.MaxFlakeRate)),
		Replay: opts.Replay, Overrides: p.Overrides, Shard: opts.Shard,
	}
}

func (r *runner) describe() metrics.Run {
	run := r.plan.Describe(r.Options)
	run.Interrupted = r.counted < r.end && !r.gaveUp()
	if assuming, ok := r.target.(Assuming); ok {
		run.Assumptions = assuming.Assumptions()
	}
	return run
}

// pictures has the history of the trials that a report draws. Those that did not keep theirs are played again.
func (r *runner) pictures(ctx context.Context, result *metrics.Result) (details []metrics.Detail) {
	seeds := result.Pictured()
	found := make([]*metrics.Detail, len(seeds))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, seed := range seeds {
		if kept := slices.IndexFunc(result.Details, func(d metrics.Detail) bool { return d.Seed == seed }); kept >= 0 {
			found[i] = &result.Details[kept]
			continue
		}
		group.Go(func() error {
			again, err := Trial{Plan: r.plan, Target: r.target, Seed: seed, Detailed: true, Retires: true}.Play(ctx)
			if err == nil && ctx.Err() == nil {
				found[i] = again.Detail
			}
			return nil
		})
	}
	_ = group.Wait() // A picture that fails is no reason to lose a result.
	for _, detail := range found {
		if detail != nil {
			details = append(details, *detail)
		}
	}
	return details
}

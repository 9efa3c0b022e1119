// Package survive looks for the faults that take a setup down. The components offer them, and each is tried as an ordinary scenario:
// the setup's own steps, the fault's, and expectations of what was ready. So whatever it finds can be written out and played again.
package survive

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// MaxDepth is the longest sequence that can be asked for.
const MaxDepth = 4

// Options say how far to search.
type Options struct {
	// Within is the time to be ready again, and MaxOutage how long a service may fail all requests.
	Within, MaxOutage time.Duration
	Depth             int
	Seed              uint64
	// Trials is the number for each fault. 0 is as many as the budget allows, up to usualTrials.
	Trials int
	// Effort multiplies the budget.
	Effort float64
	// Shard, if set, is the share to play.
	Shard     *metrics.Shard
	Simulator func(*spec.Scenario) (trial.Target, error)
	// Progress, if set, is told of the beginning of each part of the search, and is called back for each of its trials.
	Progress func(what string, trials int) (played func())
}

const (
	usualTrials, fewestTrials = 20, 3
	// budget is in the simulator's events, and comes to some seconds. A trial costs overhead beside its own.
	budget, overhead = 20_000_000, 1_000
)

// Search is what was found, and can give the scenarios that show it.
type Search struct {
	Options
	ctx    context.Context //nolint:containedctx // A search lives for one command.
	plan   *trial.Plan
	target trial.Target

	stage
	// seeds are those of the first so many trials on which all goes well without a fault, and cost is what one such trial takes.
	trials int
	seeds  []uint64
	cost   uint64
	// tally has the trials without a fault.
	tally metrics.Tally
	rows  []*row

	// places counts the faults and sequences that any shard tries, and so numbers them.
	places int
	misses []missed
	levels []level
	// own counts the trials of the longest sequences.
	own int

	played  atomic.Int64
	untried []string
	mu      sync.Mutex
	assumed map[metrics.Assumption]bool
	broken  []string
}

// Run searches until it is done or ctx ends. An error is bad input.
func Run(ctx context.Context, setup *spec.Scenario, opts Options) (*Search, error) {
	s := &Search{Options: opts, ctx: ctx, assumed: map[metrics.Assumption]bool{}}
	var err error
	s.plan, err = trial.NewPlan(setup)
	if err != nil {
		return nil, err
	}
	s.target, err = opts.Simulator(setup)
	if err != nil {
		return nil, err
	}
	defer s.sortRows()
	for _, phase := range []func() (goesOn bool, err error){s.scout, s.heedDump, s.setScene, s.control, s.trySingles, s.trySequences} {
		goesOn, err := phase()
		if errors.Is(err, context.Canceled) {
			return s, nil
		}
		if err != nil || !goesOn || ctx.Err() != nil {
			return s, err
		}
	}
	return s, nil
}

// affordable is how many trials a share of the budget pays for.
func (s *Search) affordable(share float64) int {
	return int(share * s.Effort * budget / float64(s.cost+overhead))
}

// each calls do for 0 to n-1 on all cores.
func (s *Search) each(what string, n int, do func(i int)) {
	played := func() {}
	if s.Progress != nil && n > 0 {
		played = s.Progress(what, n)
	}
	var (
		next  atomic.Int64
		group sync.WaitGroup
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
				played()
			}
		})
	}
	group.Wait()
}

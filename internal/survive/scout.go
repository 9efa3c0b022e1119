package survive

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	// startUp is how long a setup gets to come up after its last step.
	startUp = 30 * time.Minute
	// settle lets an expectation of the scenario's own see what has just become ready.
	settle = 10 * time.Second
	// mostWatched bounds the workloads that are judged.
	mostWatched = 200
	// mostScouted is how many seeds may fail before the setup is given up.
	mostScouted = 5
)

// workload is one of the scout's trial, and stands for its like in the others.
type workload struct {
	view.PodOwner
	ready *expect.Expression
	// wasReady is also true of a job that was seen only once it had completed.
	wasReady bool
}

// sighting is the workloads that were ready from some time on.
type sighting struct {
	at    time.Duration
	ready []*workload
}

// scouting watches a trial without faults.
type scouting struct {
	plan *trial.Plan
	// written are the objects that a step or the snapshot names. Of the copies from one source, only the first counts.
	written map[string]bool
	sources map[input.Position]bool
	known   map[view.Object]bool

	workloads []*workload
	sightings []sighting
	// passedOver counts the workloads that are not watched.
	passedOver   int
	changes, due int
	// end is that of the scenario's own steps.
	end        time.Duration
	neverReady []*workload
	stuck      []metrics.Cause
}

// scout finds when the most workloads are ready, which is when faults are to strike.
func (s *Search) scout() (goesOn bool, err error) {
	own := len(s.plan.Steps)
	plan, err := s.inserting(own, false, []string{waiting(startUp)})
	if err != nil {
		return false, err
	}
	for i := range mostScouted {
		c, seed := newScouting(plan), random.TrialSeed(s.Seed, i)
		end, err := s.play(trial.Trial{
			Plan: plan, Seed: seed, Watch: c.watch, AtEnd: c.finish,
			AfterStep: func(world trial.World, step int) error {
				if step < own {
					c.end = world.View().Now
					c.look(world.View())
				}
				return nil
			},
		})
		if err != nil || s.ctx.Err() != nil {
			return false, err
		}
		if end.Outcome == metrics.Passed {
			s.tally, s.scoutSeed = metrics.Tally{}, seed
			s.choose(c)
			return true, nil
		}
		s.tally.Add(end)
	}
	return false, nil
}

func newScouting(plan *trial.Plan) *scouting {
	c := &scouting{plan: plan, written: map[string]bool{}, sources: map[input.Position]bool{}, known: map[view.Object]bool{}}
	for _, m := range plan.Manifests() {
		c.written[m.String()] = true
	}
	return c
}

// watch looks at every change at first, and then ever more rarely, so that a long trial stays cheap.
func (c *scouting) watch(state *view.State) {
	const looksPerDoubling = 500
	c.changes++
	if c.changes >= c.due {
		c.due = c.changes + c.changes/looksPerDoubling
		c.look(state)
	}
}

func (c *scouting) look(state *view.State) {
	for owner := range view.Every[view.PodOwner](state) {
		if owner.Metadata().Owner == nil && !c.known[owner] {
			c.known[owner] = true
			c.admit(owner)
		}
	}
	var ready []*workload
	for _, w := range c.workloads {
		holds, _ := w.ready.Holds(state) // It is our own, and has no loop.
		job, isJob := w.PodOwner.(view.Batch)
		w.wasReady = w.wasReady || holds || isJob && job.Phase() == view.JobComplete
		if holds && !w.Metadata().Gone {
			ready = append(ready, w)
		}
	}
	if len(c.sightings) == 0 || !slices.Equal(ready, c.sightings[len(c.sightings)-1].ready) {
		c.sightings = append(c.sightings, sighting{state.Now, ready})
	}
}

func (c *scouting) admit(owner view.PodOwner) {
	m, text := owner.Metadata(), readiness(owner)
	if text == "" || view.Finished(owner) || m.Deleting {
		return
	}
	like := c.sources[m.Source] && !c.written[view.Describe(owner)]
	c.sources[m.Source] = true
	ready, err := c.plan.Compile(spec.Expression{Text: text})
	if like || err != nil || len(c.workloads) == mostWatched || m.Generated && !strings.HasSuffix(view.WrittenName(owner), "-") {
		c.passedOver++
		return
	}
	c.workloads = append(c.workloads, &workload{PodOwner: owner, ready: ready})
}

// finish explains the workloads that never became ready.
func (c *scouting) finish(world trial.World, end *metrics.Trial) error {
	c.look(world.View())
	for _, w := range c.workloads {
		if w.wasReady || w.Metadata().Gone || heldByUser(w.PodOwner) {
			continue
		}
		c.neverReady = append(c.neverReady, w)
		stuck := diagnose.Stuck{Object: w.PodOwner, Chain: c.plan.CaseOf(world, end.Rejected).Object(w.PodOwner)}
		c.stuck = append(c.stuck, causeOf(explain(stuck, "is not ready after "+diagnose.Duration(startUp)), end.Seed))
	}
	return nil
}

func explain(stuck diagnose.Stuck, symptom string) metrics.Explanation {
	return metrics.Explanation{
		Key:   strings.Join(append([]string{"unready"}, stuck.Rules()...), "/"),
		Chain: append([]string{model.Called(stuck.Object) + " " + symptom}, stuck.Links...),
		Quote: stuck.Quote, Step: stuck.Object.Metadata().Source.String(),
	}
}

func causeOf(why metrics.Explanation, seed uint64) metrics.Cause {
	return metrics.Cause{
		Cause: strings.Join(why.Chain, "; "), Explanation: why, Outcome: metrics.Failed, Count: 1, Share: 1, Seeds: []uint64{seed},
	}
}

// heedDump keeps what a cluster has shown of its workloads, though in the simulator a new pod would run.
func (s *Search) heedDump() (goesOn bool, err error) {
	world, err := s.target.Open(s.ctx, s.Seed, nil)
	if err != nil {
		return false, err
	}
	for _, stuck := range s.plan.CaseOf(world, nil).Broken() {
		why := explain(stuck, "fails in the dump")
		if !slices.ContainsFunc(s.unready, func(known metrics.Cause) bool { return known.Step == why.Step }) {
			s.unready = append(s.unready, causeOf(why, s.Seed))
		}
	}
	return len(s.workloads) > 0, world.Close()
}

// heldByUser is true of what is suspended and in no queue.
func heldByUser(owner view.PodOwner) bool {
	if service, serves := owner.(*view.RayService); serves && service.Spec.Suspend {
		return true
	}
	job, suspends := owner.(view.Queueable)
	return suspends && job.Suspended() && view.TicketOf(job) == nil && job.Metadata().Waiting == nil && !queued(job)
}

func queued(job view.Object) bool {
	return all.Queued(&spec.Manifest{Object: job})
}

// choose sets the stage.
func (s *Search) choose(c *scouting) {
	s.neverReady, s.unready = c.neverReady, c.stuck
	if c.passedOver > 0 {
		s.omit("Faults on %s: copies of one that is struck, or past the first %d.", diagnose.Counted(c.passedOver, "more workload"), mostWatched)
	}
	most := func(sightings []sighting) sighting {
		return slices.MaxFunc(sightings, func(a, b sighting) int { return len(a.ready) - len(b.ready) })
	}
	best := most(c.sightings)
	s.beside = c.end > best.at+settle && len(best.ready) > 0
	if !s.beside {
		last := slices.IndexFunc(c.sightings, func(seen sighting) bool { return seen.at > c.end })
		if last < 0 {
			last = len(c.sightings)
		}
		best = most(c.sightings[max(0, last-1):])
	}
	s.workloads, s.patience = best.ready, max(startUp, 3*best.at.Round(time.Minute))
	for i, seen := range c.sightings {
		if !slices.ContainsFunc(best.ready, func(w *workload) bool { return !slices.Contains(seen.ready, w) }) {
			s.span = c.end - best.at
			if i+1 < len(c.sightings) {
				s.span = min(s.span, c.sightings[i+1].at-best.at)
			}
		}
	}
	for _, w := range c.workloads {
		if !slices.Contains(best.ready, w) {
			s.omit("Faults on %s, which is not ready when the others are.", model.Called(w))
		}
	}
}

var errSeen = errors.New("the trial has shown what it was played for")

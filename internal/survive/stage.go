package survive

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// stage is what is known of the setup before any fault.
type stage struct {
	scoutSeed uint64
	// workloads are ready together, within patience. Unready says why others never are.
	workloads, neverReady []*workload
	patience              time.Duration
	unready               []metrics.Cause
	// beside means that the scenario's own steps go on from there, so that faults strike within the next span.
	beside bool
	span   time.Duration

	loads      []lightLoad
	conditions []*condition
	// passedOver names the conditions that fail without a fault.
	passedOver []string
	faults     []model.Fault
}

// setScene plays up to the moment at which all is ready, and asks the components for their faults.
func (s *Search) setScene() (goesOn bool, err error) {
	p := &probe{}
	s.await(p, s.workloads)
	err = s.compile(p)
	if err != nil {
		return false, err
	}
	end, err := s.play(trial.Trial{Plan: p.plan, Seed: s.scoutSeed, AfterStep: func(world trial.World, step int) error {
		if step != p.first+len(p.steps)-1 {
			return nil
		}
		s.gather(world.View())
		return errSeen
	}})
	if err == nil && len(s.conditions) == 0 {
		s.tally.Add(end)
	}
	return len(s.faults) > 0, err
}

func (s *Search) gather(state *view.State) {
	const mostStruck = 6
	var ready []view.PodOwner
	for _, w := range s.workloads {
		live, found := state.Lookup(w.Kind(), view.WrittenName(w)).(view.PodOwner)
		if !found {
			continue
		}
		ready, s.conditions = append(ready, live), append(s.conditions, conditionsOn(live, s.Within)...)
		if service, serves := live.(*view.RayService); serves && service.Current() != nil {
			s.addLoads(service)
		}
	}
	if view.CountEvery[view.Batch](state) > 0 || s.beside {
		s.conditions = append(s.conditions, noJobFails())
	}
	slices.SortStableFunc(s.conditions, func(a, b *condition) int { return int(a.sort) - int(b.sort) })

	struck := slices.DeleteFunc(slices.Clone(ready), func(w view.PodOwner) bool { _, runs := w.(view.Queueable); return !runs })
	if len(struck) == 0 {
		struck = ready
	} else if len(struck) < len(ready) {
		s.omit("Faults on the pods of Deployments and ReplicaSets: what Ray needs of them, as of Redis, is not modelled.")
	}
	if len(struck) > mostStruck {
		// A service is missed first, and a plain Job last.
		rank := []view.Kind{"Job", "RayJob", "RayCluster", "RayService"}
		slices.SortStableFunc(struck, func(a, b view.PodOwner) int { return slices.Index(rank, b.Kind()) - slices.Index(rank, a.Kind()) })
		s.omit("Faults aimed at %s past the first %d, which are judged all the same.", diagnose.Counted(len(struck)-mostStruck, "workload"),
			mostStruck)
		struck = struck[:mostStruck]
	}
	scene := &model.Scene{State: state, Workloads: struck}
	for _, component := range all.Components {
		if component.Faults != nil {
			component.Faults(scene)
		}
	}
	s.faults, s.untried = scene.Faults, append(s.untried, scene.Untried...)
}

// control plays without a fault. What fails even so is not judged, and a seed that fails is not used.
func (s *Search) control() (goesOn bool, err error) {
	seeds := []uint64{s.scoutSeed}
	for {
		ends, err := s.withoutFault(seeds)
		if err != nil {
			return false, err
		}
		if s.cost == 0 {
			s.cost = max(1, ends[0].effort)
			seeds = s.drawSeeds()
			continue
		}
		failures := map[*condition]int{}
		for _, end := range ends {
			failures[end.failed]++
		}
		hopeless := slices.IndexFunc(s.conditions, func(c *condition) bool { return 2*failures[c] > len(seeds) })
		if hopeless >= 0 {
			c := s.conditions[hopeless]
			first := ends[slices.IndexFunc(ends, func(end outcome) bool { return end.failed == c })]
			s.unjudged(c, first)
			s.conditions, s.cost, seeds = slices.Delete(s.conditions, hopeless, hopeless+1), 0, []uint64{s.scoutSeed}
			continue
		}
		for _, end := range ends {
			s.tally.Add(end.Trial)
			if end.Outcome == metrics.Passed {
				s.seeds = append(s.seeds, end.Seed)
			}
		}
		return len(s.seeds) > 0, nil
	}
}

// unjudged says why a condition is left out. Where no step of the user's can have meant it, the setup does not stay up.
func (s *Search) unjudged(c *condition, end outcome) {
	s.passedOver = append(s.passedOver, c.name)
	s.omit("Whether %s, as that fails without any fault: %s.", c.name, end.chain())
	if c.sort == readyAgain && !s.beside {
		s.unready = append(s.unready, causeOf(end.Why, end.Seed))
	}
}

func (s *Search) drawSeeds() (seeds []uint64) {
	s.trials = cmp.Or(s.Trials, min(max(s.affordable(0.5)/len(s.faults), fewestTrials), usualTrials))
	for i := range s.trials {
		seeds = append(seeds, random.TrialSeed(s.Seed, i))
	}
	return seeds
}

// withoutFault judges as early and as late as any sequence is, and returns each seed's first failure.
func (s *Search) withoutFault(seeds []uint64) ([]outcome, error) {
	ends := make([]outcome, len(seeds))
	for _, lead := range []time.Duration{0, time.Duration(s.Depth) * longestGap} {
		p, err := s.newProbe(nil, lead, false)
		if err != nil {
			return nil, err
		}
		s.each("without a fault", len(seeds), func(i int) {
			if lead == 0 {
				ends[i] = s.try(p, seeds[i])
			} else if ends[i].Outcome == metrics.Passed {
				effort := ends[i].effort
				ends[i] = s.try(p, seeds[i])
				ends[i].effort = effort
			}
		})
	}
	for _, end := range ends {
		if end.err != nil {
			return nil, end.err
		}
	}
	return ends, s.ctx.Err()
}

// unsteady reports whether something fails without any fault, and more often than the scenario allows.
func (s *Search) unsteady() bool {
	calm := s.tally.Result(metrics.Run{})
	return len(s.unready) > 0 || calm.Verdict.Status == metrics.Fails && (len(s.seeds) == 0 || !s.allows(calm.Trials))
}

func (s *Search) omit(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.untried, text) {
		s.untried = append(s.untried, text)
	}
}

package scheduler

import (
	"cmp"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	notHelpful = placement.Said("Preemption is not helpful for scheduling")
	noVictims  = placement.Said("No preemption victims found for incoming pod")
)

// candidate is a node where the pod fits once the victims are gone.
type candidate struct {
	node *placement.Node
	// victims has the most important first.
	victims []*placement.Pod
	harm
}

// harm is what pickOneNodeForPreemption compares, in its order.
type harm struct {
	violations      int
	highestPriority int32
	// prioritySum makes each priority positive first, so that more victims never weigh less.
	prioritySum int64
	victimCount int
	// start is that of the most important victim.
	start time.Duration
}

func (s *scheduler) harmOf(victims []*placement.Pod, violations int) harm {
	h := harm{violations: violations, highestPriority: victims[0].Shape.Priority(), victimCount: len(victims), start: s.startOf(victims[0])}
	for _, victim := range victims {
		h.prioritySum += int64(victim.Shape.Priority()) - math.MinInt32
	}
	return h
}

func (h *harm) compare(other *harm) int {
	switch {
	case h.violations != other.violations:
		return cmp.Compare(h.violations, other.violations)
	case h.highestPriority != other.highestPriority:
		return cmp.Compare(h.highestPriority, other.highestPriority)
	case h.prioritySum != other.prioritySum:
		return cmp.Compare(h.prioritySum, other.prioritySum)
	case h.victimCount != other.victimCount:
		return cmp.Compare(h.victimCount, other.victimCount)
	}
	return cmp.Compare(other.start, h.start)
}

// preempt looks for a node to clear. If there is none, it says why in the rejection.
func (s *scheduler) preempt(p *pending, query *placement.Query, f failure) *candidate {
	f.ineligible = ineligible(p, query)
	if f.ineligible != "" {
		return nil
	}
	withoutVictims := f.fixable
	if f.fixable > 0 && s.cache.LowestPriority() < p.Shape.Priority() {
		run := dryRun{scheduler: s, pod: p, query: query, budgets: budgets{state: &s.api.State}}
		if tied := run.leastHarmful(f.fixable); len(tied) > 0 {
			return run.selectVictims(tied[s.choices.IntN(len(tied))])
		}
		withoutVictims = query.Unclearable(&run.verdicts)
		f.preemption = run.verdicts.Histogram(query)
	}
	f.preemption.Add(withoutVictims, noVictims)
	f.preemption.Add(f.nodes-f.fixable, notHelpful)
	s.nominate(p, nil)
	return nil
}

func ineligible(p *pending, query *placement.Query) string {
	if !p.Shape.Preempts() {
		return "not eligible due to preemptionPolicy=Never."
	}
	if p.Nominee == nil || query == nil || !query.Check(p.Nominee).Fixable {
		return ""
	}
	for _, other := range p.Nominee.Pods() {
		if other.Shape.Priority() < p.Shape.Priority() && other.Deleting && other.Status.Reason == corev1.PodReasonPreemptionByScheduler {
			return "not eligible due to a terminating pod on the nominated node."
		}
	}
	return ""
}

// dryRun is DryRunPreemption for one attempt.
type dryRun struct {
	*scheduler
	pod     *pending
	query   *placement.Query
	budgets budgets
	// verdicts are those on nodes that the pod did not fit without their lesser pods.
	verdicts placement.Verdicts
}

// prospect is what is remembered of preempting on a node, while neither that nor a budget changes.
type prospect struct {
	generation, budgets uint64
	// harm is that for a shape, if it is set.
	shape *placement.Shape
	harm  harm
	// least is the harm of the least important pod alone, and so no more than any pod's victims would come to.
	least harm
}

// leastHarmful looks at candidates until it has enough, and returns the nodes that tie for the least harm.
func (r *dryRun) leastHarmful(fixable int) []*placement.Node {
	var least harm
	tied, wanted, harmless := r.tied[:0], max(100, fixable/10), false
	for node := range r.query.Clearable(r.choices.IntN(fixable)) {
		h := r.harmOn(node, &least, len(tied) > 0)
		if h == nil {
			continue
		}
		switch order := h.compare(&least); {
		case len(tied) == 0 || order < 0:
			least, tied = *h, append(tied[:0], node)
		case order == 0:
			tied = append(tied, node)
		}
		wanted, harmless = wanted-1, harmless || h.violations == 0
		if harmless && wanted <= 0 {
			break
		}
	}
	r.tied = tied
	return tied
}

// harmOn is nil if the node is no candidate. Where that is sure to be more than a rival's, it may be too low.
func (r *dryRun) harmOn(node *placement.Node, rival *harm, rivalled bool) *harm {
	known := r.prospectOf(node)
	switch {
	case known == nil:
	case known.shape == r.pod.Shape:
		return &known.harm
	case rivalled && known.least.compare(rival) > 0:
		return &known.least
	}
	c := r.selectVictims(node)
	if c == nil {
		return nil
	}
	if known != nil {
		known.shape, known.harm = r.pod.Shape, c.harm
	}
	return &c.harm
}

// prospectOf is nil unless the victims on a node follow from its pods and the shape alone.
func (r *dryRun) prospectOf(node *placement.Node) *prospect {
	if r.query.Relational() || node == r.pod.Nominee {
		return nil
	}
	if missing := node.Slot() + 1 - len(r.prospects); missing > 0 {
		r.prospects = append(r.prospects, make([]prospect, missing)...)
	}
	known := &r.prospects[node.Slot()]
	if known.generation == node.Generation() && known.budgets == r.budgetChanges {
		return known
	}
	// A pod that is not bound yet has no start.
	if slices.ContainsFunc(node.Pods(), func(p *placement.Pod) bool {
		return p.Status.ScheduledAt > r.api.Now() || r.budgets.guard(p)
	}) {
		return nil
	}
	least := []*placement.Pod{slices.MaxFunc(node.Pods(), r.byImportance)}
	*known = prospect{generation: node.Generation(), budgets: r.budgetChanges, least: r.harmOf(least, 0)}
	return known
}

// selectVictims takes all lesser pods off a node, and puts back as many as it can.
func (r *dryRun) selectVictims(node *placement.Node) *candidate {
	r.query.Focus(node)
	defer r.query.Unfocus()
	lesser := make([]*placement.Pod, 0, len(node.Pods()))
	for _, other := range node.Pods() {
		if other.Shape.Priority() < r.pod.Shape.Priority() {
			lesser = append(lesser, other)
			r.query.Lift(other)
		}
	}
	var c *candidate
	if verdict := r.query.Check(node); verdict.Fits() {
		slices.SortStableFunc(lesser, r.byImportance)
		guarded, others := r.budgets.split(lesser)
		violating := reprieve(r.query, guarded)
		lesser = append(violating, reprieve(r.query, others)...)
		slices.SortStableFunc(lesser, r.byImportance)
		c = &candidate{node, lesser, r.harmOf(lesser, len(violating))}
	} else {
		r.verdicts.Add(r.query, verdict, node, 1)
	}
	for _, other := range lesser {
		r.query.PutBack(other)
	}
	return c
}

// reprieve puts back the pods that leave room, and returns the rest.
func reprieve(query *placement.Query, lifted []*placement.Pod) (victims []*placement.Pod) {
	for _, other := range lifted {
		query.PutBack(other)
		if !query.Check(other.Node).Fits() {
			query.Lift(other)
			victims = append(victims, other)
		}
	}
	return victims
}

func (s *scheduler) byImportance(a, b *placement.Pod) int {
	return cmp.Or(cmp.Compare(b.Shape.Priority(), a.Shape.Priority()), cmp.Compare(s.startOf(a), s.startOf(b)))
}

// startOf is in whole seconds, as the API stores it.
func (s *scheduler) startOf(p *placement.Pod) time.Duration {
	return min(p.Status.ScheduledAt, s.api.Now()).Truncate(time.Second)
}

func (s *scheduler) evict(p *pending, c *candidate) {
	for _, other := range slices.Clone(c.node.Nominated()) {
		if lesser := s.pending.Get(&other.Meta); lesser != nil && other.Shape.Priority() < p.Shape.Priority() {
			s.nominate(lesser, nil)
		}
	}
	// A pod at Permit is only turned away, and that frees its siblings, which may be victims too.
	for _, victim := range c.victims {
		if victim.Node == nil || s.gangs.turnAway(s.pending.Get(&victim.Meta), preemptedAtPermit) {
			continue
		}
		why := &preempted{by: p.Pod.Pod, node: c.node.Name, priority: victim.Shape.Priority()}
		s.api.Event(victim.Pod, "Preempted", "by %s on node %s", view.Describe(why.by), why.node)
		s.api.Emit(victim.Pod, "Preempted", "Preempted by a pod of higher priority")
		s.api.Delete(victim.Pod, s.api.Decide(why))
	}
}

package scheduler

import (
	"cmp"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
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
	victims    []*placement.Pod
	violations int
}

// preempt looks for a node to clear. If there is none, it says why in the rejection.
func (s *scheduler) preempt(p *pending, query *placement.Query, f failure) *candidate {
	if f.ineligible = ineligible(p, query); f.ineligible != "" {
		return nil
	}
	var candidates []*candidate
	if f.fixable > 0 && s.cache.LowestPriority() < p.Priority() {
		candidates = s.findCandidates(p, query, &f.preemption)
	} else {
		f.preemption.Add(f.fixable, noVictims)
	}
	if len(candidates) == 0 {
		f.preemption.Add(f.nodes-f.fixable, notHelpful)
		s.nominate(p, nil)
		return nil
	}
	f.preemption = nil
	best := slices.MinFunc(candidates, s.compareCandidates)
	tied := slices.DeleteFunc(candidates, func(c *candidate) bool { return s.compareCandidates(c, best) != 0 })
	return tied[s.choices.IntN(len(tied))]
}

func ineligible(p *pending, query *placement.Query) string {
	if ptr.Deref(p.Spec.PreemptionPolicy, "") == corev1.PreemptNever {
		return "not eligible due to preemptionPolicy=Never."
	}
	if p.Nominee == nil || query == nil || !query.Verdict(p.Nominee).Fixable {
		return ""
	}
	for _, other := range p.Nominee.Pods() {
		if other.Priority() < p.Priority() && other.Deleting && other.Status.Reason == corev1.PodReasonPreemptionByScheduler {
			return "not eligible due to a terminating pod on the nominated node."
		}
	}
	return ""
}

func (s *scheduler) findCandidates(p *pending, query *placement.Query, reasons *placement.Histogram) []*candidate {
	var candidates []*candidate
	nodes, budgets := query.FixableNodes(), &budgets{state: &s.api.State}
	offset, wanted, harmless := s.choices.IntN(len(nodes)), max(100, len(nodes)/10), false
	for i := 0; i < len(nodes) && (!harmless || len(candidates) < wanted); i++ {
		if c := s.selectVictims(p, query, nodes[(offset+i)%len(nodes)], budgets, reasons); c != nil {
			candidates, harmless = append(candidates, c), harmless || c.violations == 0
		}
	}
	return candidates
}

// selectVictims takes all lesser pods off a node, and puts back as many as it can.
func (s *scheduler) selectVictims(p *pending, query *placement.Query, node *placement.Node, budgets *budgets, reasons *placement.Histogram) *candidate {
	var lesser []*placement.Pod
	for _, other := range node.Pods() {
		if other.Priority() < p.Priority() {
			lesser = append(lesser, other)
			query.Lift(other)
		}
	}
	if len(lesser) == 0 {
		reasons.Add(1, noVictims)
		return nil
	}
	var c *candidate
	if verdict := query.Check(node); verdict.Fits() {
		slices.SortStableFunc(lesser, s.byImportance)
		guarded, others := budgets.split(lesser)
		c = &candidate{node: node, victims: reprieve(query, guarded)}
		c.violations = len(c.victims)
		c.victims = append(c.victims, reprieve(query, others)...)
		slices.SortStableFunc(c.victims, s.byImportance)
		lesser = c.victims
	} else {
		reasons.Add(1, query.Describe(verdict, node)...)
	}
	for _, other := range lesser {
		query.PutBack(other)
	}
	return c
}

// reprieve puts back the pods that leave room, and returns the rest.
func reprieve(query *placement.Query, lifted []*placement.Pod) (victims []*placement.Pod) {
	for _, other := range lifted {
		if query.PutBack(other); !query.Check(other.Node).Fits() {
			query.Lift(other)
			victims = append(victims, other)
		}
	}
	return victims
}

func (s *scheduler) byImportance(a, b *placement.Pod) int {
	return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), cmp.Compare(s.startOf(a), s.startOf(b)))
}

// startOf is in whole seconds, as the API stores it.
func (s *scheduler) startOf(p *placement.Pod) time.Duration {
	return min(p.Status.ScheduledAt, s.api.Now()).Truncate(time.Second)
}

// compareCandidates puts the node first where preemption does the least harm.
func (s *scheduler) compareCandidates(a, b *candidate) int {
	return cmp.Or(
		cmp.Compare(a.violations, b.violations),
		cmp.Compare(a.victims[0].Priority(), b.victims[0].Priority()),
		cmp.Compare(a.prioritySum(), b.prioritySum()),
		cmp.Compare(len(a.victims), len(b.victims)),
		cmp.Compare(s.startOf(b.victims[0]), s.startOf(a.victims[0])),
	)
}

// prioritySum makes each priority positive first, so that more victims never weigh less.
func (c *candidate) prioritySum() (sum int64) {
	for _, victim := range c.victims {
		sum += int64(victim.Priority()) - math.MinInt32
	}
	return sum
}

func (s *scheduler) evict(p *pending, c *candidate) {
	for _, other := range slices.Clone(c.node.Nominated()) {
		if lesser := s.pending[other.Pod]; lesser != nil && other.Priority() < p.Priority() {
			s.nominate(lesser, nil)
		}
	}
	// A pod at Permit is only turned away, and that frees its siblings, which may be victims too.
	for _, victim := range c.victims {
		if victim.Node == nil || s.gangs.turnAway(s.pending[victim.Pod], preemptedAtPermit) {
			continue
		}
		why := &preempted{by: p.Pod.Pod, node: c.node.Name, priority: victim.Priority()}
		s.api.Event(victim.Pod, "Preempted", "by %s on node %s", view.Describe(why.by), why.node)
		s.api.Emit(victim.Pod, "Preempted", "Preempted by a pod of higher priority")
		s.api.Delete(victim.Pod, s.api.Decide(why))
	}
}

// budgets works out what each disruption budget allows, once for an attempt and only if it is asked.
type budgets struct {
	state   *view.State
	allowed map[*view.DisruptionBudget]int
}

// split parts the pods whose eviction, after that of those before them, would break a budget from the others.
func (b *budgets) split(pods []*placement.Pod) (guarded, others []*placement.Pod) {
	if view.Count[*view.DisruptionBudget](b.state) == 0 {
		return nil, pods
	}
	taken := map[*view.DisruptionBudget]int{}
	for _, p := range pods {
		breaks := false
		for budget := range view.All[*view.DisruptionBudget](b.state) {
			if len(p.Labels) > 0 && !budget.Spec.Selector.Empty() && rules.Guards(budget, p.Pod) {
				taken[budget]++
				breaks = breaks || taken[budget] > b.allowedBy(budget)
			}
		}
		if breaks {
			guarded = append(guarded, p)
		} else {
			others = append(others, p)
		}
	}
	return guarded, others
}

func (b *budgets) allowedBy(budget *view.DisruptionBudget) int {
	if _, known := b.allowed[budget]; !known {
		if b.allowed == nil {
			b.allowed = map[*view.DisruptionBudget]int{}
		}
		b.allowed[budget] = rules.DisruptionsAllowed(b.state, budget)
	}
	return b.allowed[budget]
}

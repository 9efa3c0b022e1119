package clusterautoscaler

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const (
	deletionCandidate = "DeletionCandidateOfClusterAutoscaler"
	toBeDeleted       = "ToBeDeletedByClusterAutoscaler"

	unremovableRecheck = 5 * time.Minute
	longestTermination = 10 * time.Minute
	// mostLeaving is the default of --max-scale-down-parallelism, and mostTainted that of --max-bulk-soft-taint-count.
	mostLeaving, mostTainted = 10, 10
)

func (g *group) shrinkable() bool { return g.Nodes > g.Min }

// planScaleDown is categorizeNodes. It keeps the list of unneeded nodes, and returns those that have been on it long enough.
func (a *autoscaler) planScaleDown() (doomed []*standing) {
	var budgets rules.Allowance
	if view.Count[*view.DisruptionBudget](&a.api.State) > 0 {
		budgets = rules.Allowance{}
	}
	before, limit := a.unneeded, a.unneededNodesLimit()
	a.beginRound()
	for _, s := range a.candidates() {
		if a.unneeded == limit {
			break
		}
		if s.unneededIn != a.round-1 {
			s.unneededSince = a.api.Now()
			for _, t := range s.tenants {
				t.hint = nil
			}
		}
		rehoused := a.rehouse(s, budgets)
		if !rehoused {
			s.unremovableUntil = a.api.Now() + unremovableRecheck
			continue
		}
		s.unneededIn = a.round
		a.unneeded++
		wait := a.settings.ScaleDownUnneededTime
		if !s.ready {
			wait = a.settings.ScaleDownUnreadyTime
		}
		if a.elapsed(max(s.unneededSince+wait, a.lastScaleUp+a.settings.ScaleDownDelayAfterAdd)) {
			doomed = append(doomed, s)
		}
	}
	if a.unneeded == limit && limit > before {
		a.scanAfter(a.api.Now())
	}
	return doomed
}

func (a *autoscaler) beginRound() {
	a.round, a.unneeded = a.round+1, 0
	a.takeRoll()
}

// unneededNodesLimit is how many a scan looks for: some more than the last found, and no more than could go by the time they are due.
func (a *autoscaler) unneededNodesLimit() int {
	scans := max(1, int(a.settings.ScaleDownUnneededTime/scanPeriod))
	return min(a.unneeded+2*mostLeaving, (scans+1)*mostLeaving)
}

// candidates has the empty nodes first and, among those and among the others, the ones that were unneeded before.
func (a *autoscaler) candidates() []*standing {
	ranks := &a.ranks
	for i := range ranks {
		ranks[i] = ranks[i][:0]
	}
	for _, s := range a.roll {
		if !a.eligible(s) {
			continue
		}
		rank := 2 * min(len(s.tenants), 1)
		if s.unneededIn != a.round-1 {
			rank++
		}
		ranks[rank] = append(ranks[rank], s)
	}
	for _, later := range ranks[1:] {
		ranks[0] = append(ranks[0], later...)
	}
	return ranks[0]
}

// eligible is unremovableReasonAndNodeUtilization. A node that could not be emptied is passed over for a time, and then looked at
// only if something has changed meanwhile, since the answer would otherwise be the same.
func (a *autoscaler) eligible(s *standing) bool {
	if !a.settings.ScaleDownEnabled || !s.underused || s.exempt || s.group == nil || !s.group.shrinkable() || s.Node.Node == a.leaving {
		return false
	}
	until := s.unremovableUntil
	return until <= a.api.Now() || a.lastChange >= until-unremovableRecheck && a.elapsed(until)
}

func isSoftTaint(taint corev1.Taint) bool { return taint.Key == deletionCandidate }

// updateSoftTaints steers new pods away from the nodes that are unneeded, so many in a scan.
func (a *autoscaler) updateSoftTaints() {
	budget := mostTainted
	for _, s := range a.roll {
		unneeded := s.unneededIn == a.round
		if budget == 0 || unneeded == s.softlyTainted || s.group == nil || s.Node.Node == a.leaving {
			continue
		}
		budget--
		s.Spec.Taints = slices.DeleteFunc(slices.Clone(s.Spec.Taints), isSoftTaint)
		if unneeded {
			s.Spec.Taints = append(s.Spec.Taints, corev1.Taint{Key: deletionCandidate, Effect: corev1.TaintEffectPreferNoSchedule})
		}
		a.api.Changed(s.Node.Node, kube.SpecChanged)
	}
}

// scaleDown removes up to ten nodes, of which one may have pods.
func (a *autoscaler) scaleDown(doomed []*standing) {
	room := mostLeaving
	for _, s := range doomed {
		staying := s.group.Nodes
		if s.group.Has(a.leaving) {
			staying--
		}
		if room == 0 || len(s.tenants) > 0 && a.leaving != nil {
			return
		}
		node := s.Node.Node
		empty := !slices.ContainsFunc(node.Status.Pods, func(p *view.Pod) bool { return !a.longTerminating(p) })
		if staying <= s.group.Min || !empty && a.leaving != nil {
			continue
		}
		room--
		a.api.Event(node, "ScaleDown", "unneeded for %v", a.api.Now()-s.unneededSince)
		a.api.Emit(node, "ScaleDown", "marked the node as toBeDeleted/unschedulable")
		node.End = a.api.Decide(scaledDown(node.Name))
		if empty {
			a.api.Remove(node, node.End)
			continue
		}
		a.leaving, a.leaveBy = node, a.api.Now()+longestTermination
		node.Spec.Taints = append(slices.Clip(node.Spec.Taints), corev1.Taint{Key: toBeDeleted, Effect: corev1.TaintEffectNoSchedule})
		a.api.Changed(node, kube.SpecChanged)
		for _, pod := range slices.Clone(node.Status.Pods) {
			a.api.Delete(pod, node.End)
		}
	}
}

func (a *autoscaler) finishLeaving() {
	if node := a.leaving; node != nil && (len(node.Status.Pods) == 0 || a.elapsed(a.leaveBy)) {
		a.api.Remove(node, node.End)
	}
}

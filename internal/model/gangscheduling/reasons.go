package gangscheduling

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codePriority  = codes.New("podgroup-priority", diagnose.Blocks, "A pod's priority is not its PodGroup's, so kube-scheduler refuses the gang.")
	codePreempted = codes.New("preempted-by-podgroup", diagnose.Preceded, "kube-scheduler deleted a pod to make room for a PodGroup.")
)

// misfit is a member that found no node.
type misfit struct {
	nodes   int
	filters placement.Histogram
	// observed is a real scheduler's message.
	observed string
}

func (m *misfit) String() string {
	if m.observed != "" {
		return m.observed
	}
	return fmt.Sprintf("0/%d nodes are available: %s.", m.nodes, m.filters)
}

// GaveWay implements diagnose.Rejection.
func (*misfit) GaveWay() bool { return false }

// Lacked implements diagnose.Rejection.
func (m *misfit) Lacked() corev1.ResourceName { return m.filters.Lacked() }

func (m *misfit) Tell(q *diagnose.Inquiry, pod view.Object) {
	q.Quote = m.String()
	for _, other := range membersOf(q, pod.(*view.Pod)) {
		if short, found := view.ReasonOf[*shortfall](other.Waiting); found && !other.Bound() && !q.Has(diagnose.GangWaits) {
			q.Quote = short.String()
			q.Add(diagnose.GangWaits, "its gang is placed only if %d pods fit together, and this one does not fit beside the others", short.minCount)
		}
	}
	m.filters.Tell(q, pod.(*view.Pod))
}

// shortfall is PlacementProgress, and the word on the other pods of a gang that has failed.
type shortfall struct {
	minCount, scheduled, remaining int
	// observed is the whole message, where a cluster gave it.
	observed string
}

func (s *shortfall) hopeless() bool { return s.scheduled+s.remaining < s.minCount }

func (s *shortfall) String() string {
	if s.observed != "" {
		return s.observed
	}
	return fmt.Sprintf("pod group is unschedulable, minCount (%d) cannot be satisfied: %d scheduled, %d remaining", s.minCount, s.scheduled, s.remaining)
}

// GaveWay implements diagnose.Rejection.
func (*shortfall) GaveWay() bool { return true }

// Lacked implements diagnose.Rejection.
func (*shortfall) Lacked() corev1.ResourceName { return "" }

func (s *shortfall) Tell(q *diagnose.Inquiry, subject view.Object) {
	pod := subject.(*view.Pod)
	if tellIncomplete(q, pod) {
		return
	}
	q.Quote = s.String()
	q.Add(diagnose.GangWaits, "it waits for the rest of its gang, whose minCount is %d", s.minCount)
	for _, other := range membersOf(q, pod) {
		if why, judged := view.ReasonOf[diagnose.Rejection](other.Waiting); judged && !why.GaveWay() && !other.Bound() {
			q.Pod(other, "another member")
			return
		}
	}
}

// otherPriority is validatePodGroup's error.
type otherPriority struct{ pod, group int32 }

func (o otherPriority) String() string {
	return fmt.Sprintf("all pods in a single pod group should have the same priority as the pod group's priority, got %d and %d", o.pod, o.group)
}

// ConditionReason implements view.NotForNodes.
func (otherPriority) ConditionReason() string { return corev1.PodReasonSchedulerError }

func (o otherPriority) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote, q.Advice = o.String(), priorityAdvice
	q.Add(codePriority, "kube-scheduler refuses its gang, as a pod has priority %d and the PodGroup %d", o.pod, o.group)
	q.Mend(fix.Without("priorityClassName"))
}

const priorityAdvice = "give the PodGroup its pods' priorityClassName; KubeRay's has none, so take that field off a Ray cluster's pods"

// preempted is a deletion that makes room for a group.
type preempted struct{ by *PodGroup }

func (preempted) PodReason() string { return corev1.PodReasonPreemptionByScheduler }

func (preempted) String() string { return "preempting to accommodate a higher priority podgroup" }

// Preemptor implements view.Preemption.
func (p preempted) Preemptor() view.Object { return p.by }

// Deed implements view.Preemption.
func (preempted) Deed(victim view.Object) string {
	return "the scheduler makes room for it, and preempts a pod of " + view.Describe(view.Root(victim))
}

func (p preempted) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codePreempted, "the scheduler preempted that pod for %s, which has a higher priority", view.Describe(p.by))
	q.Offer(fix.AnyPool)
}

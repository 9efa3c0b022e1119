package diagnose

import (
	"cmp"
	"iter"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// Trouble ranks pods by how much their state explains.
type Trouble int

// The ranks, from the least.
const (
	Untroubled Trouble = iota
	starting
	untried
	broken
	// gaveWay means that the pod had a node in view, until another of its gang found none.
	gaveWay
	turnedDown
)

// Rejection is a scheduler's reason for leaving a pod without a node.
type Rejection interface {
	Reason
	// GaveWay reports whether the trouble is that of another pod of its gang.
	GaveWay() bool
	// Lacked is a resource that some nodes had too little of, or "".
	Lacked() corev1.ResourceName
}

// TroubleOf ranks a pod, which may be nil.
func TroubleOf(pod *view.Pod) Trouble {
	switch {
	case pod != nil && pod.Held() && pod.Ended():
		return broken
	case pod == nil || pod.Ended():
		return Untroubled
	case pod.Status.Node != nil && pod.Status.Node.Status.Silent, pod.Bound() && pod.Waiting != nil && !pod.Deleting:
		return broken
	case pod.Deleting, pod.Status.Ready:
		return Untroubled
	case pod.Bound():
		return starting
	case pod.Waiting == nil:
		return untried
	}
	if rejection, ok := view.ReasonOf[Rejection](pod.Waiting); ok && rejection.GaveWay() {
		return gaveWay
	}
	return turnedDown
}

// WorstPod returns the pod whose trouble explains the most, or nil if all are ready or have ended.
func WorstPod(pods iter.Seq[*view.Pod]) *view.Pod {
	var worst *view.Pod
	most := Untroubled
	for pod := range pods {
		if trouble := TroubleOf(pod); trouble > most {
			worst, most = pod, trouble
		}
		if most == turnedDown {
			break
		}
	}
	return worst
}

// Pods goes on to the worst of an owner's own pods, and reports whether any is in trouble.
func (q *Inquiry) Pods(owner view.Object, who string) bool {
	pod := WorstPod(view.Owned[*view.Pod](owner))
	if pod != nil {
		q.Pod(pod, who)
	}
	return pod != nil
}

// Pod explains one that is not ready: what it waits for now, and then why it was needed.
func (q *Inquiry) Pod(pod *view.Pod, who string) {
	status := &pod.Status
	q.Who = who
	q.about(pod)
	switch {
	case pod.Held() && pod.Ended():
		q.held(pod, who)
	case status.Phase == view.PodFailed:
		q.Add(PodFailed.With(status.Reason), "%s failed (%s)", who, cmp.Or(status.Reason, "no reason given"))
		q.Tell(pod.End, pod)
	case pod.Ended():
	case status.Node != nil && (status.Node.Status.Silent || status.Node.Gone):
		q.Add(NodeDown, "%s is on node %s, which is down", who, status.NodeName)
		q.Mend(fix.MorePods, fix.Apart)
	case pod.Deleting:
		q.Add(PodTerminating, "%s is terminating", who)
		q.Tell(pod.End, pod)
	case pod.Bound() && pod.Waiting != nil:
		q.Tell(pod.Waiting, pod)
	case status.Ready:
	case pod.Bound() && status.Node == nil && view.Count[*view.Node](q.State) > 0:
		q.Add(PodPending, "%s is Pending", who)
		q.Missing("Node", status.NodeName)
	case pod.Bound():
		q.starting(pod)
		q.origin(pod)
	default:
		q.Add(PodPending, "%s is Pending", who)
		q.Aside(func() { q.origin(pod) })
		q.Mend(fix.Outrank)
		q.Offer(fix.Placement(pod))
		q.unbound(pod)
	}
}

func (q *Inquiry) starting(pod *view.Pod) {
	doing := map[view.Stage]string{
		view.PullingImages: "pulling its image", view.Initializing: "in its init containers", view.AwaitingReadiness: "not ready",
	}[pod.Status.Stage]
	doing = cmp.Or(doing, "starting")
	if name := pod.Status.Awaited; name != "" && pod.Status.Phase == view.PodPending {
		doing = "in its init container " + name
	}
	pending, bound := pod.Status.ScheduledAt-pod.Created, q.State.Now-pod.Status.ScheduledAt
	if pod.Status.Rejected == nil || pending < bound {
		q.Add(podStarting, "%s is still %s, %s after it got its node", q.Who, doing, Duration(bound))
		return
	}
	q.Quote = pod.Status.Rejected.Message()
	room := "a node"
	if rejection, ok := view.ReasonOf[Rejection](pod.Status.Rejected); ok && rejection.Lacked() != "" {
		room += " with enough " + string(rejection.Lacked())
	}
	q.Add(podLate, "%s waited %s for %s, and is still %s", q.Who, Duration(pending), room, doing)
	q.Offer(fix.Placement(pod))
}

func (q *Inquiry) unbound(pod *view.Pod) {
	if gates := pod.Spec.SchedulingGates; len(gates) > 0 {
		q.Add(schedulingGate, "its scheduling gate %s has not been removed", gates[0].Name)
		return
	}
	told := q.Tell(pod.Waiting, pod) || askAbout(q, pod, func(e *Explainer) func(*Inquiry, *view.Pod) { return e.Untried })
	if !told {
		q.Add(NoScheduler, "no scheduler named %s runs", pod.Spec.SchedulerName)
		q.Mend(fix.Without("schedulerName"))
	}
}

// Untried says that the pod's scheduler runs, and has yet to get to it.
func (q *Inquiry) Untried() { q.Add(podUntried, "the scheduler has not placed it yet") }

// origin tells of the first loss in a chain.
func (q *Inquiry) origin(pod *view.Pod) {
	if pod.Origin != nil && !q.Has(replacement) {
		q.Add(replacement, "it replaces a pod that was lost at %s", Duration(pod.Origin.At))
		q.Mend(fix.MorePods)
		q.Tell(pod.Origin, nil)
	}
}

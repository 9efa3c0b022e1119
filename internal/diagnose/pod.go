package diagnose

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// worstPod returns the pod whose trouble explains the most, or nil if all are ready or have ended.
func worstPod(pods iter.Seq[*view.Pod]) *view.Pod {
	var worst *view.Pod
	most := untroubled
	for pod := range pods {
		if t := troubleOf(pod); t > most {
			if worst, most = pod, t; t == turnedDown {
				break
			}
		}
	}
	return worst
}

// trouble ranks pods by how much their state explains.
type trouble int

const (
	untroubled trouble = iota
	starting
	untried
	broken
	// gaveWay means that the pod had a node in view, until another of its gang found none.
	gaveWay
	turnedDown
)

func troubleOf(pod *view.Pod) trouble {
	switch {
	case pod == nil || pod.Ended():
		return untroubled
	case pod.Status.Node != nil && pod.Status.Node.Status.Silent, pod.Status.Trouble != "":
		return broken
	case pod.Deleting, pod.Status.Ready:
		return untroubled
	case pod.Bound():
		return starting
	case pod.Status.Unschedulable == nil:
		return untried
	}
	if message := pod.Status.Unschedulable.String(); strings.Contains(message, ": 1 optimistic rejection") || strings.Contains(message, ": 1 reject") {
		return gaveWay
	}
	return turnedDown
}

func (q *inquiry) podNamed(name string) {
	if pod := q.State.NamedPod(name); pod != nil {
		q.pod(pod, "pod "+name)
		return
	}
	for _, kind := range []view.Kind{"Deployment", "ReplicaSet", "Job"} {
		if owner := q.State.Lookup(kind, name); owner != nil {
			q.within(owner)
			return
		}
	}
	q.missing("Pod", name)
}

// pod explains one that is not ready. Who is how the chain speaks of it, since its name may be generated.
func (q *inquiry) pod(pod *view.Pod, who string) {
	status := pod.Status
	if status.Phase == view.PodFailed {
		q.add("pod-failed:"+status.Reason, "%s failed (%s)", who, cmp.Or(status.Reason, "no reason given"))
	}
	if pod.Ended() {
		return
	}
	switch q.Pod = pod; {
	case status.Node != nil && (status.Node.Status.Silent || status.Node.Gone):
		q.add("node-down", "%s is on node %s, which is down", who, status.NodeName)
	case pod.Deleting:
		q.add("pod-terminating", "%s is terminating", who)
	case status.Trouble != "":
		q.add("container-trouble", "%s does not run: %s", who, status.Trouble)
	case crashes(pod):
		q.rayCrashes(pod, who)
	case status.Ready:
	case pod.Bound() && status.Node == nil && view.Count[*view.Node](q.State) > 0:
		q.add("pod-pending", "%s is Pending", who)
		q.missing("Node", status.NodeName)
	case pod.Bound():
		q.starting(pod, who)
	default:
		q.add("pod-pending", "%s is Pending", who)
		q.unbound(pod)
	}
}

func (q *inquiry) starting(pod *view.Pod, who string) {
	doing := map[view.Stage]string{
		view.PullingImages: "pulling its image", view.Initializing: "in its init containers", view.AwaitingReadiness: "not ready",
	}[pod.Status.Stage]
	doing = cmp.Or(doing, "starting")
	pending, bound := pod.Status.ScheduledAt-pod.Created, q.State.Now-pod.Status.ScheduledAt
	if pod.Status.Unschedulable == nil || pending < bound {
		q.add("pod-starting", "%s is still %s, %s after it got its node", who, doing, Duration(bound))
		return
	}
	q.Quote = pod.Status.Unschedulable.String()
	room := "a node"
	if lacked := lackedResource.FindStringSubmatch(q.Quote); lacked != nil {
		room += " with enough " + lacked[1]
	}
	q.add("pod-late", "%s waited %s for %s, and is still %s", who, Duration(pending), room, doing)
}

func (q *inquiry) unbound(pod *view.Pod) {
	switch name := pod.Spec.SchedulerName; {
	case len(pod.Spec.SchedulingGates) > 0:
		q.add("scheduling-gate", "its scheduling gate %s has not been removed", pod.Spec.SchedulingGates[0].Name)
	case name == view.VolcanoScheduler && q.volcanoRuns():
		q.volcanoPod(pod)
	case pod.Status.NominatedNode != "" && pod.Status.Unschedulable != nil && !strings.Contains(pod.Status.Unschedulable.String(), "sibling"):
		q.add("pod-preempting", "it waits for the pods that it preempted on %s to stop", pod.Status.NominatedNode)
	case pod.Status.Unschedulable != nil:
		q.unschedulable(pod)
	case !q.schedulerRuns(name):
		q.add("no-scheduler", "no scheduler named %s runs", name)
	case !q.gang(pod):
		q.add("pod-untried", "the scheduler has not placed it yet")
	}
}

func (q *inquiry) schedulerRuns(name string) bool {
	return name == "" || name == corev1.DefaultSchedulerName || name == spec.CoschedulerName && q.Env.Coscheduling != nil
}

// refused explains why an owner's pods cannot be created.
func (q *inquiry) refused(err error, whose string) {
	q.Quote = err.Error()
	refusal, ok := errors.AsType[*rules.PodRefusal](err)
	if !ok {
		refusal = rules.ParseRefusal(err.Error())
	}
	q.add("pod-refused", "the API server refuses %s", whose)
	switch refusal.By {
	case rules.ByPriorityClass, rules.ByRuntimeClass:
		if refusal.Missing != "" {
			q.missing(view.Kind(refusal.By), refusal.Missing)
			q.Rules[len(q.Rules)-1] += ":" + string(refusal.By)
			return
		}
		q.add("class-conflict", "the pod contradicts its %s", refusal.By)
	case rules.ByResourceQuota:
		if name, missing, unspecified := strings.Cut(strings.TrimPrefix(refusal.Message, "failed quota: "), ": must specify "); unspecified {
			q.add("quota-unspecified", "ResourceQuota %s tracks what a container does not set: %s", name, missing)
		} else {
			name, amounts, _ := strings.Cut(strings.TrimPrefix(refusal.Message, "exceeded quota: "), ", ")
			q.add("quota-exceeded", "ResourceQuota %s is used up (%s)", name, amounts)
		}
	case rules.ByLimitRange:
		q.add("limit-range", "a LimitRange forbids it: %s", refusal.Message)
	default:
		q.add("pod-invalid", "%s", refusal.Message)
	}
}

func (q *inquiry) replicaSet(set *view.ReplicaSet) {
	if set.Refusal != nil {
		q.refused(set.Refusal, "its pods")
	} else if pod := worstPod(view.Owned[*view.Pod](set)); pod != nil {
		q.pod(pod, "a pod")
	}
}

func (q *inquiry) nodeNamed(question Question) {
	node := view.Named[*view.Node](q.State, question.Name)
	if node == nil {
		q.missing("Node", question.Name)
		return
	}
	resource, isFree := strings.CutPrefix(question.Field, "free.")
	if !isFree || question.TooHigh {
		return
	}
	name, holders := corev1.ResourceName(resource), map[string]bool{}
	for _, pod := range node.Status.Pods {
		if pod.Spec.Requests.Get(name) > 0 {
			holders[view.Describe(view.Root(pod))] = true
		}
	}
	if len(holders) == 0 {
		q.add("node-too-small", "the node has only %s", view.Quantity(name, node.Spec.Allocatable.Get(name)))
		return
	}
	q.add("node-taken", "its %s is held by %s", name, listOf(slices.Sorted(maps.Keys(holders))))
}

// listOf names the first few.
func listOf(names []string) string {
	const most = 3
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + counted(len(names)-most, "other")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

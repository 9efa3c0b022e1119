package diagnose

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func (q *inquiry) volcanoRuns() bool {
	return q.Env.KubeRay.BatchScheduler == spec.Volcano || view.Count[*view.VolcanoQueue](q.State)+view.Count[*view.VolcanoPodGroup](q.State) > 0
}

// volcanoPod explains a pod that Volcano has not bound.
func (q *inquiry) volcanoPod(pod *view.Pod) {
	key := view.VolcanoGroupOf(pod)
	switch group := view.Get[*view.VolcanoPodGroup](q.State, key); {
	case group != nil:
		q.volcanoGroup(group, pod)
	case pod.Annotations[view.VolcanoGroupAnnotation] != "":
		q.missing("VolcanoPodGroup", key.Name)
	default:
		refused := q.volcanoRefuses(pod.Namespace, pod.Annotations[view.VolcanoQueueAnnotation], "Volcano refuses the PodGroup that it needs")
		if !refused {
			q.add("pod-untried", "the scheduler has not placed it yet")
		}
	}
}

func (q *inquiry) volcanoGroup(group *view.VolcanoPodGroup, pod *view.Pod) {
	name, status := group.Spec.QueueName(), group.Status
	queue, members := view.Get[*view.VolcanoQueue](q.State, view.Key{Name: name}), q.volcanoMembers()
	own := members[group.Key]
	if pod.Status.Unschedulable != nil {
		q.Quote = pod.Status.Unschedulable.String()
	}
	misfit := slices.IndexFunc(own, func(p *view.Pod) bool {
		return !p.Bound() && p.Status.Unschedulable != nil && filterPart.MatchString(p.Status.Unschedulable.String())
	})
	switch {
	case queue == nil && name != view.VolcanoDefaultQueue:
		q.add("volcano-ignored", "Volcano ignores its gang")
		q.missing("Queue", name)
	case queue != nil && queue.Spec.Closed:
		q.add("volcano-queue-closed", "Queue %s is closed", name)
	case pod.Status.Unschedulable == nil:
		q.add("pod-untried", "the scheduler has not placed it yet")
	case status.Phase == view.VolcanoPending:
		q.notEnqueued(group, queue, members)
	case len(own) < group.Spec.MinMember:
		q.add("gang-incomplete", "its gang has %s, and its PodGroup waits for %d", counted(len(own), "pod"), group.Spec.MinMember)
	case misfit >= 0:
		if own[misfit] != pod {
			q.add("gang-waits", "it waits for another member of its gang")
		}
		q.Pod = own[misfit]
		q.unschedulable(own[misfit])
	case status.OverShare != "":
		q.add("volcano-share:"+string(status.OverShare), "Queue %s has used its share of %s", name, status.OverShare)
	case strings.Contains(q.Quote, "resource is released"):
		q.add("pod-terminating", "its gang waits for pods that are terminating")
	default:
		q.add("gang-unplaceable", "its gang of %d cannot be placed whole", group.Spec.MinMember)
	}
}

// volcanoMembers lists each group's pods that count towards its size.
func (q *inquiry) volcanoMembers() map[view.Key][]*view.Pod {
	members := map[view.Key][]*view.Pod{}
	for pod := range view.All[*view.Pod](q.State) {
		if pod.Spec.SchedulerName == view.VolcanoScheduler && !pod.Deleting && pod.Status.Phase != view.PodFailed {
			key := view.VolcanoGroupOf(pod)
			members[key] = append(members[key], pod)
		}
	}
	return members
}

func (q *inquiry) notEnqueued(group *view.VolcanoPodGroup, queue *view.VolcanoQueue, members map[view.Key][]*view.Pod) {
	name, refusal := group.Spec.QueueName(), group.Status.Refusal
	if refusal == nil || len(refusal.Short) == 0 {
		q.add("volcano-not-enqueued", "Volcano has not let its gang into Queue %s", name)
		q.holders(group, false, "", members)
		return
	}
	resource := refusal.Short[0]
	needs := group.Spec.MinResources.Get(resource)
	amount := view.Quantity(resource, needs)
	switch q.Quote = refusal.String(); {
	case refusal.Overused:
		q.add("volcano-overused:"+string(resource), "its gang needs %s %s, more than the cluster has left to promise", amount, resource)
		q.pools(q.Pod)
	case queue != nil && queue.Spec.Capability.Get(resource) > 0 && needs > queue.Spec.Capability.Get(resource):
		q.add("volcano-too-large:"+string(resource), "its gang needs %s %s, and the capability of Queue %s is only %s",
			amount, resource, name, view.Quantity(resource, queue.Spec.Capability.Get(resource)))
		return
	default:
		q.add("volcano-queue-full:"+string(resource), "its gang needs %s %s, more than Queue %s has left", amount, resource, name)
	}
	q.holders(group, refusal.Overused, resource, members)
}

// holders names the groups that keep one out, and first of all one that has leaked. The resource may be unknown.
func (q *inquiry) holders(kept *view.VolcanoPodGroup, anyQueue bool, resource corev1.ResourceName, members map[view.Key][]*view.Pod) {
	var names []string
	for group := range view.All[*view.VolcanoPodGroup](q.State) {
		switch phase, reserved := group.Status.Phase, group.Spec.MinResources; {
		case !anyQueue && group.Spec.QueueName() != kept.Spec.QueueName(), phase == view.VolcanoPending, phase == view.VolcanoCompleted:
		case reserved == nil || resource != "" && reserved.Get(resource) == 0:
		case phase == view.VolcanoInqueue && !slices.ContainsFunc(members[group.Key], (*view.Pod).Active):
			q.leak(group)
			return
		default:
			names = append(names, view.Describe(view.Root(group)))
		}
	}
	if !anyQueue && len(names) > 0 {
		q.add("volcano-queue-held", "the queue is held by %s", listOf(names))
	}
}

func (q *inquiry) leakIfEmpty(group *view.VolcanoPodGroup) {
	if group.Spec.MinMember > 0 && !slices.ContainsFunc(q.volcanoMembers()[group.Key], (*view.Pod).Active) {
		q.leak(group)
	}
}

// leak explains a group that is Inqueue without pods.
func (q *inquiry) leak(group *view.VolcanoPodGroup) {
	state := ""
	switch owner := group.Owner.(type) {
	case *view.RayCluster:
		if owner.Spec.Suspend {
			state = "suspended"
		}
	case *view.RayJob:
		if owner.Status.Phase.Final() {
			state = "finished"
		} else if owner.Spec.Suspend {
			state = "suspended"
		}
	}
	if state == "" {
		q.add("podgroup-without-pods", "PodGroup %s has no pods, yet holds its reservation", group.Name)
		return
	}
	q.add("leaked-podgroup", "PodGroup %s of the %s %s has no pods, yet holds its reservation: KubeRay releases it only from %v",
		group.Name, state, view.Describe(group.Owner), rules.VolcanoReleasedFrom(group.Owner))
}

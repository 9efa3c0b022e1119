package volcano

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeVolcanoRefused      = codes.New("volcano-refused", diagnose.Blocks, "Volcano's webhook refuses a PodGroup.")
	codeVolcanoIgnored      = codes.New("volcano-ignored", diagnose.Blocks, "Volcano passes over a gang whose Queue does not exist.")
	codeVolcanoQueueClosed  = codes.New("volcano-queue-closed", diagnose.Blocks, "A Queue is closed.")
	codeVolcanoNotEnqueued  = codes.New("volcano-not-enqueued", diagnose.Blocks, "A cluster shows a gang that is not enqueued, and not why.")
	codeVolcanoOverused     = codes.New("volcano-overused", diagnose.Blocks, "A gang needs more than the cluster has left to promise.")
	codeVolcanoTooLarge     = codes.New("volcano-too-large", diagnose.Blocks, "A gang needs more than its Queue's capability.")
	codeVolcanoQueueFull    = codes.New("volcano-queue-full", diagnose.Blocks, "A gang needs more than its Queue has left.")
	codeVolcanoQueueHeld    = codes.New("volcano-queue-held", diagnose.Blocks, "Other gangs hold a Queue.")
	codeVolcanoShare        = codes.New("volcano-share", diagnose.Blocks, "A Queue has used its share.")
	codePodgroupWithoutPods = codes.New("podgroup-without-pods", diagnose.Blocks, "A PodGroup holds its reservation, and has no pods.")
)

// notEnqueued is why the enqueue action refuses a group. Like groups share one, and each cycle writes it anew.
type notEnqueued struct {
	// Overused means that the cluster as a whole is short, and not the group's queue.
	Overused bool
	// Short is empty if the queue is closed.
	Short []corev1.ResourceName
}

func (r *notEnqueued) String() string {
	text, adjective := "queue resource quota insufficient", "insufficient"
	if r.Overused {
		text, adjective = "resource in cluster is overused", "overused"
	}
	var parts []string
	for _, name := range r.Short {
		parts = append(parts, adjective+" "+string(name))
	}
	if len(parts) == 0 {
		return "the queue is not open"
	}
	return text + ": " + strings.Join(parts, ", ")
}

// tell works on nil too, which is all that a real cluster's status gives.
func (r *notEnqueued) tell(q *diagnose.Inquiry, group *PodGroup, pod *view.Pod) {
	name := group.Spec.QueueName()
	if r == nil || len(r.Short) == 0 {
		q.Add(codeVolcanoNotEnqueued, "Volcano has not let its gang into Queue %s", name)
		tellHolders(q, group, false, "")
		return
	}
	short := r.Short[0]
	needs, capability := group.Spec.MinResources.Get(short), int64(0)
	if queue := view.Get[*Queue](q.State, view.Key{Name: name}); queue != nil {
		capability = queue.Spec.Capability.Get(short)
	}
	words := fmt.Sprintf("its gang needs %s %s", view.Quantity(short, needs), short)
	q.Quote = r.String()
	switch {
	case r.Overused:
		q.Add(codeVolcanoOverused.With(string(short)), "%s, more than the cluster has left to promise", words)
		q.NoNode(pod)
	case capability > 0 && needs > capability:
		q.Add(codeVolcanoTooLarge.With(string(short)),
			"%s, and the capability of Queue %s is only %s", words, name, view.Quantity(short, capability))
		queueOffer(q, name, moreCapability(short, needs))
		return
	default:
		q.Add(codeVolcanoQueueFull.With(string(short)), "%s, more than Queue %s has left", words, name)
		queueOffer(q, name, moreCapability(short, needs))
	}
	tellHolders(q, group, r.Overused, short)
}

// Tell implements diagnose.Reason. The group's own message is told through its pods.
func (v *verdict) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(diagnose.GangUnplaced, "its gang of %d cannot be placed whole", v.minMember)
}

// misfit is nil unless the pod itself found no node.
func (v podVerdict) misfit() *misfit {
	if i := slices.IndexFunc(v.misfits, func(m misfit) bool { return m.pod == v.pod }); i >= 0 {
		return &v.misfits[i]
	}
	return nil
}

// GaveWay implements diagnose.Rejection.
func (v podVerdict) GaveWay() bool { return v.misfit() == nil }

// Lacked implements diagnose.Rejection.
func (v podVerdict) Lacked() corev1.ResourceName {
	if len(v.misfits) == 0 {
		return ""
	}
	return v.misfits[0].reasons.Lacked()
}

// Tell implements diagnose.Reason.
func (v podVerdict) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = v.String()
	group := groupInQueue(q, v.pod)
	if group == nil {
		return
	}
	members := diagnose.Once(q, listMembers)[group.Key]
	culprit := slices.IndexFunc(members, func(pod *view.Pod) bool {
		other, judged := view.ReasonOf[podVerdict](pod.Waiting)
		return judged && other.misfit() != nil
	})
	switch {
	case group.Status.Phase == Pending:
		v.refusal.tell(q, group, v.pod)
	case len(members) < group.Spec.MinMember:
		q.Add(diagnose.GangIncomplete,
			"its gang has %s, and its PodGroup waits for %d", diagnose.Counted(len(members), "pod"), group.Spec.MinMember)
	case v.misfit() != nil:
		v.misfit().reasons.Tell(q, v.pod)
	case culprit >= 0:
		q.Add(diagnose.GangWaits, "it waits for the rest of its gang")
		q.Pod(members[culprit], "another member")
	case v.overShare != "":
		q.Add(codeVolcanoShare.With(string(v.overShare)), "Queue %s has used its share of %s", group.Spec.QueueName(), v.overShare)
		queueOffer(q, group.Spec.QueueName(), moreCapability(v.overShare, 0))
	case v.offers[v.pod].pipelined:
		q.Add(diagnose.PodTerminating, "its gang waits for pods that are terminating")
	default:
		q.Add(diagnose.GangUnplaced, "its gang of %d cannot be placed whole", group.Spec.MinMember)
	}
}

// groupInQueue returns a pod's group, if that and its queue are there for it. Otherwise it says what is wrong, and returns nil.
func groupInQueue(q *diagnose.Inquiry, pod *view.Pod) *PodGroup {
	key := groupOf(pod)
	group := view.Get[*PodGroup](q.State, key)
	if group == nil {
		switch refusal := refusalOf(q.State, pod.Namespace, pod.Annotations[queueAnnotation]); {
		case pod.Annotations[GroupAnnotation] != "":
			q.Missing(group.Kind(), key.Name)
		case refusal != nil:
			refusal.Tell(q, "Volcano refuses the PodGroup that it needs")
		default:
			q.Untried()
		}
		return nil
	}
	name := group.Spec.QueueName()
	switch queue := view.Get[*Queue](q.State, view.Key{Name: name}); {
	case queue == nil && name != defaultQueue:
		q.Add(codeVolcanoIgnored, "Volcano ignores its gang")
		q.Mend(createQueue(name))
		q.Missing("Queue", name)
	case queue != nil && queue.Spec.Closed:
		q.Add(codeVolcanoQueueClosed, "Queue %s is closed", name)
	default:
		return group
	}
	return nil
}

// members are each group's pods that count towards its size.
type members map[view.Key][]*view.Pod

func listMembers(q *diagnose.Inquiry) members {
	all := members{}
	for pod := range view.All[*view.Pod](q.State) {
		if pod.Spec.SchedulerName == Name && !pod.Deleting && pod.Status.Phase != view.PodFailed {
			all[groupOf(pod)] = append(all[groupOf(pod)], pod)
		}
	}
	return all
}

func isEmpty(q *diagnose.Inquiry, group *PodGroup) bool {
	return !slices.ContainsFunc(diagnose.Once(q, listMembers)[group.Key], (*view.Pod).Active)
}

// tellHolders names the groups that keep one out, and first of all one that has leaked. The resource may be unknown.
func tellHolders(q *diagnose.Inquiry, kept *PodGroup, anyQueue bool, resource corev1.ResourceName) {
	var names []string
	for group := range view.All[*PodGroup](q.State) {
		switch phase, reserved := group.Status.Phase, group.Spec.MinResources; {
		case !anyQueue && group.Spec.QueueName() != kept.Spec.QueueName(), phase == Pending, phase == Completed:
		case reserved == nil || resource != "" && reserved.Get(resource) == 0:
		case phase == Inqueue && isEmpty(q, group):
			tellEmpty(q, group)
			return
		default:
			names = append(names, view.Describe(view.Root(group)))
		}
	}
	if !anyQueue && len(names) > 0 {
		q.Add(codeVolcanoQueueHeld, "the queue is held by %s", diagnose.ListOf(names))
	}
}

// tellEmpty explains a group that is Inqueue without pods.
func tellEmpty(q *diagnose.Inquiry, group *PodGroup) {
	leaked := q.Outdated(group)
	if !leaked {
		q.Add(codePodgroupWithoutPods, "PodGroup %s has no pods, yet holds its reservation", group.Name)
	}
}

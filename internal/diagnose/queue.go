package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// queueing is what is worked out once about the queues, however many jobs are looked at.
type queueing struct {
	*rules.QueueCheck
	// holders are by the root of their tree, longest admitted first; heads, by queue.
	holders map[*rules.QuotaNode][]*view.Workload
	heads   map[*view.ClusterQueue]*view.Workload
	// blocked means that blockAdmission holds the scheduler.
	blocked bool
}

func (q *inquiry) queues() *queueing {
	if q.queueing == nil {
		q.queueing = &queueing{}
	}
	k := q.queueing
	if k.QueueCheck != nil {
		return k
	}
	k.QueueCheck, k.holders, k.heads = rules.NewQueueCheck(q.State, q.Env.Kueue.Queueing()), map[*rules.QuotaNode][]*view.Workload{}, map[*view.ClusterQueue]*view.Workload{}
	k.Quotas.Charge(q.State)
	for w := range view.All[*view.Workload](q.State) {
		switch queue := q.State.QueueOf(w); {
		case queue == nil || w.Status.Finished || w.Spec.Inactive:
		case w.Reserving():
			root := k.Quotas.Queue(queue.Name).Root
			k.holders[root] = append(k.holders[root], w)
		case w.Status.RequeueAt <= q.State.Now && rules.OpenTo(q.State, &queue.Spec, w.Namespace):
			k.blocked = k.blocked || w.Status.Pending == fmt.Stringer(view.Text(rules.AwaitingPodsReady))
			if head := k.heads[queue]; head == nil || ahead(w, head) {
				k.heads[queue] = w
			}
		}
	}
	return k
}

// ahead goes by which one Kueue has tried where priority and age say nothing, since such ties are settled at random.
func ahead(a, b *view.Workload) bool {
	if a.Spec.Priority != b.Spec.Priority {
		return a.Spec.Priority > b.Spec.Priority
	}
	if tried, other := a.PendingMessage() != "", b.PendingMessage() != ""; tried != other {
		return tried
	}
	return a.Created < b.Created
}

// queued explains a suspended object, if it is Kueue's.
func (q *inquiry) queued(obj view.Object) {
	job := view.Root(obj)
	if w := view.WorkloadOf(job); w != nil && !w.Status.Finished {
		q.workload(w)
	} else if q.Env.Kueue.Queueing().Manages(q.State, job) && !q.obstacles(job) {
		q.add("job-starting", "Kueue has yet to make its Workload")
	}
}

func (q *inquiry) workload(w *view.Workload) {
	status := &w.Status
	if status.Finished {
		return
	}
	if status.Evicted {
		q.evicted(w)
	}
	switch {
	case w.Spec.Inactive:
		q.add("workload-inactive", "its Workload %s is inactive until spec.active is set to true", w.Name)
	case status.Admission != nil && status.Admission.Unchecked:
		q.add("admission-check", "it has quota in ClusterQueue %s, and waits for that queue's admission checks", status.Admission.ClusterQueue)
	case status.Admission != nil && status.Evicted:
		q.add("pod-terminating", "it keeps its quota until it has stopped")
	case status.Admission != nil:
		if w.Owner != nil {
			q.add("job-starting", "Kueue has admitted it, and has yet to start it")
		}
	case status.RequeueAt > q.State.Now:
		q.add("requeue-backoff", "it returns to its queue in %s, after %s", Duration(status.RequeueAt-q.State.Now), counted(status.Requeues, "timeout"))
	case !q.obstacles(w) && !q.stopped(w):
		q.inLine(w, q.State.QueueOf(w))
	}
}

func (q *inquiry) evicted(w *view.Workload) {
	eviction := w.Status.Eviction
	switch {
	case eviction.By != nil:
		q.add("preempted", "%s preempted it, due to %s", prioritized(eviction.By), view.PreemptionWords(eviction.Policy))
	case eviction.Reason == view.EvictedByPreemption:
		q.add("preempted", "it was preempted, due to %s", view.PreemptionWords(eviction.Policy))
	case eviction.Reason == view.EvictedByTimeout:
		q.add("pods-ready-timeout", "Kueue evicted it, as its pods were not ready in time")
	default:
		q.add("evicted:"+string(eviction.Reason), "Kueue evicted it")
	}
	q.Quote = eviction.Message.String()
}

// preempted explains a job's count of preemptions by the latest.
func (q *inquiry) preempted(job view.Batch) bool {
	w := view.WorkloadOf(job)
	if w == nil || w.Status.Eviction == nil || w.Status.Eviction.Reason != view.EvictedByPreemption {
		return false
	}
	q.evicted(w)
	return true
}

func prioritized(w *view.Workload) string {
	return fmt.Sprintf("%s (priority %d)", view.Describe(view.Root(w)), w.Spec.Priority)
}

// obstacles names every fault that keeps a job from ever being admitted, since mending one would only reveal the next.
func (q *inquiry) obstacles(obj view.Object) bool {
	faults := q.queues().Obstacles(obj)
	for _, fault := range faults {
		if local, ok := fault.Object.(*view.LocalQueue); ok && q.wasRejected("ClusterQueue "+local.Spec.ClusterQueue) {
			q.add(fault.Rule, "LocalQueue %s names the ClusterQueue %s", view.ShortName(local), local.Spec.ClusterQueue)
			q.missing("ClusterQueue", local.Spec.ClusterQueue)
			continue
		}
		q.add(fault.Rule, "%s (%s)", strings.TrimPrefix(fault.Message, view.Describe(view.Root(obj))+" "), fault.Mend)
		if last := len(q.Links) - 1; fault.Object == obj {
			q.Links[last] = "it " + q.Links[last]
		}
		if w, ok := obj.(*view.Workload); ok && fault.Quote == "" {
			fault.Quote = w.PendingMessage()
		}
		q.Quote = fault.Quote
	}
	return len(faults) > 0
}

func (q *inquiry) stopped(w *view.Workload) bool {
	local, queue := view.Get[*view.LocalQueue](q.State, view.Key{Namespace: w.Namespace, Name: w.Spec.Queue}), q.State.QueueOf(w)
	switch {
	case local.Spec.Stop != view.NotStopped:
		q.add("queue-stopped", "%s has stopPolicy %s", view.Describe(local), local.Spec.Stop)
	case queue.Spec.Stop != view.NotStopped:
		q.add("queue-stopped", "%s has stopPolicy %s", view.Describe(queue), queue.Spec.Stop)
	default:
		return false
	}
	q.Quote = w.PendingMessage()
	return true
}

// inLine explains a workload that an active queue could admit some day.
func (q *inquiry) inLine(w *view.Workload, queue *view.ClusterQueue) {
	k := q.queues()
	if k.blocked && q.blockedByUnready() {
		return
	}
	if head := k.heads[queue]; queue.Spec.StrictFIFO && head != nil && head != w {
		q.add("strict-fifo", "ClusterQueue %s is StrictFIFO, and it waits behind %s", queue.Name, prioritized(head))
		q.workload(head)
		return
	}
	q.Quote = w.PendingMessage()
	if victims := slices.DeleteFunc(slices.Clone(w.Status.Preempting), func(v *view.Workload) bool { return v.Gone || !v.Reserving() }); len(victims) > 0 {
		q.add("awaiting-victims", "it has preempted %s, and waits for that quota", someOf(victims, func(v *view.Workload) string { return view.Describe(view.Root(v)) }))
		return
	}
	q.shortOfQuota(w, queue)
}

func (q *inquiry) blockedByUnready() bool {
	for w := range view.All[*view.Workload](q.State) {
		if w.Reserving() && !w.Status.PodsReady && w.Owner != nil {
			q.add("block-admission", "with blockAdmission, Kueue admits nothing until the pods of %s are ready", view.Describe(w.Owner))
			if q.Quote = rules.AwaitingPodsReady; !w.Status.Evicted {
				q.within(w.Owner)
			}
			return true
		}
	}
	return false
}

func (q *inquiry) shortOfQuota(w *view.Workload, queue *view.ClusterQueue) {
	k := q.queues()
	node := k.Quotas.Queue(queue.Name)
	claims, _ := k.Claims(w, w.Spec.PodSets, queue)
	short := k.Quotas.Shortage(claims, node.Available)
	if len(short) == 0 {
		q.notRetried(w, node)
		return
	}
	var needs, room []string
	var slots []view.FlavorResource
	for _, name := range short {
		needs, room = append(needs, rules.DescribeClaims(claims, name)), append(room, k.Quotas.DescribeRoom(claims, name, node.Available))
		for _, slot := range k.Quotas.SlotsOf(claims, name) {
			slots = append(slots, k.Quotas.Slots[slot])
		}
	}
	q.add("waits-for-quota:"+string(short[0]), "it needs %s, and the quota left to ClusterQueue %s is %s", strings.Join(needs, " and "), queue.Name, strings.Join(room, " and "))
	holders := k.holding(node, slots)
	if len(holders) == 0 {
		return
	}
	q.add("quota-held", "it waits behind %s%s", someOf(holders, func(h holding) string {
		where := ""
		if from := h.Status.Admission.ClusterQueue; from != queue.Name {
			where = " in ClusterQueue " + from
		}
		return fmt.Sprintf("%s (%s %s, priority %d%s)", view.Describe(view.Root(h.Workload)), view.Quantity(h.Resource, h.Value), h.Resource, h.Spec.Priority, where)
	}), whyNoPreemption(w, queue, holders))
}

// notRetried explains a workload that would fit as things are.
func (q *inquiry) notRetried(w *view.Workload, node *rules.QuotaNode) {
	for local := range view.All[*view.LocalQueue](q.State) {
		if other := q.queueing.Quotas.Queue(local.Spec.ClusterQueue); local.Spec.Stop != view.NotStopped && other != nil && other.Root == node.Root {
			q.add("not-retried", "it would fit, but Kueue does not try again when the stopped %s frees quota: only another change to the queues wakes it", view.Describe(local))
			return
		}
	}
	if strings.Contains(w.PendingMessage(), "no longer fits") {
		q.add("quota-withheld", "it would have to borrow quota that another queue of the cohort keeps for its own first workload")
		return
	}
	q.add("job-starting", "it fits the quota of ClusterQueue %s, and Kueue has yet to admit it", node.Name)
}

// holding is a workload, and what it holds of a resource that another lacks.
type holding struct {
	*view.Workload
	view.FlavorAmount
}

// holding lists those in a queue that hold any of the slots, and those that borrow them elsewhere in its tree. The largest come first.
func (k *queueing) holding(node *rules.QuotaNode, slots []view.FlavorResource) []holding {
	var near, far []holding
	for _, w := range k.holders[node.Root] {
		h, borrows := holding{Workload: w}, false
		from := k.Quotas.Queue(w.Status.Admission.ClusterQueue)
		for held := range w.Held() {
			if held.Value > 0 && slices.Contains(slots, held.FlavorResource) && (h.Value == 0 || h.Resource == held.Resource) {
				slot, _ := k.Quotas.Slot(held.FlavorResource)
				h.FlavorResource, h.Value, borrows = held.FlavorResource, h.Value+held.Value, borrows || from.BorrowsWith(slot, 0)
			}
		}
		if h.Value > 0 && (from == node || borrows) {
			near = append(near, h)
		} else if h.Value > 0 {
			far = append(far, h)
		}
	}
	if len(near) == 0 {
		near = far
	}
	slices.SortStableFunc(near, func(a, b holding) int { return cmp.Compare(b.Value, a.Value) })
	return near
}

func whyNoPreemption(w *view.Workload, queue *view.ClusterQueue, holders []holding) string {
	for _, h := range holders {
		own := h.Status.Admission.ClusterQueue == queue.Name
		switch {
		case own && h.Spec.Priority < w.Spec.Priority && queue.Spec.WithinQueue == view.PreemptNever:
			return fmt.Sprintf("; its priority of %d evicts nobody, as withinClusterQueue is Never", w.Spec.Priority)
		case !own && queue.Spec.ReclaimWithinCohort == view.PreemptNever:
			return "; it takes nothing back from other queues, as reclaimWithinCohort is Never"
		}
	}
	return ""
}

func someOf[T any](all []T, name func(T) string) string {
	const most = 3
	var names []string
	for _, one := range all[:min(len(all), most)] {
		names = append(names, name(one))
	}
	if len(all) > most {
		names = append(names, fmt.Sprintf("%d more", len(all)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// queueNamed explains a queue's backlog or its waits.
func (q *inquiry) queueNamed(question Question) {
	queue := q.State.NamedQueue(question.Name)
	if queue == nil {
		q.missing("ClusterQueue", question.Name)
		return
	}
	if question.Field == "admitted" == question.TooHigh {
		return
	}
	var oldest *view.Workload
	var forQuota, forPods float64
	for w := range q.State.WorkloadsIn(queue) {
		if oldest == nil && w.Status.Admission == nil && !w.Status.Finished {
			oldest = w
		}
		if job, ok := w.Owner.(view.Batch); ok {
			wait := view.Wait(job, q.State.Now)
			queued := min(wait, w.FirstAdmitted()-job.Metadata().Created)
			forQuota, forPods = forQuota+queued.Seconds(), forPods+(wait-queued).Seconds()
		}
	}
	switch {
	case question.Field == "waitP95" && forPods > forQuota:
		q.add("waits-after-admission", "%.0f%% of the waiting came after admission, for nodes and for pods to start", 100*forPods/(forQuota+forPods))
	case question.Field == "waitP95" && forQuota > 0:
		q.add("waits-for-quota", "%.0f%% of the waiting was for quota, before admission", 100*forQuota/(forQuota+forPods))
		if oldest != nil && len(q.queues().Obstacles(oldest)) > 0 {
			q.within(view.Root(oldest))
		}
	case oldest != nil:
		q.within(view.Root(oldest))
	}
}

package kueue

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// books is what is looked up once about the queues, however many jobs are explained.
type books struct {
	*QueueCheck
	// charged has what the workloads hold, and holders are those by the root of their tree.
	charged *Quotas
	holders map[*quotaNode][]*Workload
	// judged is, for each queue, the most important waiting workload that Kueue has spoken on.
	judged map[*ClusterQueue]*Workload
	// blocked is the workload at which blockAdmission holds the scheduler, if any.
	blocked *Workload
	// unready is the first that holds quota, and whose pods are not ready.
	unready *Workload
	// rivalries are shared by the workloads that lack the same.
	rivalries map[lack]*rivalry
}

func newBooks(q *diagnose.Inquiry) *books {
	k := &books{
		QueueCheck: newQueueCheck(q.State, queueingOf(configOf(q.Env))), charged: newQuotas(q.State).Charge(q.State),
		holders: map[*quotaNode][]*Workload{}, judged: map[*ClusterQueue]*Workload{}, rivalries: map[lack]*rivalry{},
	}
	for w := range view.All[*Workload](q.State) {
		_, blocked := view.ReasonOf[awaitingPodsReady](w.Waiting)
		_, refused := view.ReasonOf[*refusal](w.Waiting)
		if k.unready == nil && w.Reserving() && !w.Status.PodsReady && w.Owner != nil {
			k.unready = w
		}
		switch queue := queueOf(q.State, w); {
		case queue == nil || w.Status.Finished || w.Spec.Inactive:
		case w.Reserving():
			root := k.charged.Queue(queue.Name).Root
			k.holders[root] = append(k.holders[root], w)
		case blocked:
			k.blocked = w
		case refused && (k.judged[queue] == nil || w.Spec.Priority > k.judged[queue].Spec.Priority):
			k.judged[queue] = w
		}
	}
	return k
}

// head is the workload that a queue tries first, or nil. A real cluster shows it only by having judged it.
func (k *books) head(queue *ClusterQueue) *Workload {
	if queue.line == nil {
		return k.judged[queue]
	}
	if head := queue.line.head(); head != nil {
		return head.Workload
	}
	return nil
}

func explainSuspended(q *diagnose.Inquiry, obj view.Queueable) {
	job := view.Root(obj)
	if w := workloadOf(job); w != nil && !w.Status.Finished {
		explainWorkload(q, w)
		return
	}
	if !queueingOf(configOf(q.Env)).Manages(q.State, job) {
		return
	}
	faulty := tellFaults(q, job)
	if !faulty {
		q.Add(diagnose.JobStarting, "Kueue has yet to make its Workload")
	}
}

func explainStuck(q *diagnose.Inquiry, obj view.Object) {
	if w, ok := obj.(*Workload); ok && !w.Status.Finished {
		explainWorkload(q, w)
	}
}

func explainWorkload(q *diagnose.Inquiry, w *Workload) {
	status := &w.Status
	if status.Evicted {
		q.Tell(status.Eviction, w)
	}
	switch {
	case w.Spec.Inactive:
		q.Add(codeWorkloadInactive, "its Workload %s is inactive until spec.active is set to true", w.Name)
	case status.Admission != nil && status.Admission.Unchecked:
		tellUnchecked(q, w)
	case status.Admission != nil && status.Evicted:
		q.Add(diagnose.PodTerminating, "it keeps its quota until it has stopped")
	case status.Admission != nil:
		if w.Owner != nil {
			q.Add(diagnose.JobStarting, "Kueue has admitted it, and has yet to start it")
		}
	case status.RequeueAt > q.State.Now && status.Retries > 0:
		q.Add(codeRequeueBackoff, "it returns to its queue in %s, after %s",
			diagnose.Duration(status.RequeueAt-q.State.Now), diagnose.Counted(status.Retries, "failed check"))
	case status.RequeueAt > q.State.Now:
		q.Add(codeRequeueBackoff, "it returns to its queue in %s, after %s",
			diagnose.Duration(status.RequeueAt-q.State.Now), diagnose.Counted(status.Requeues, "timeout"))
	default:
		q.Offer(queueChanges(w))
		told := tellFaults(q, w) || tellStopped(q, w)
		if !told {
			tellPlaceInLine(q, w)
		}
	}
}

// tellFaults names every fault that keeps a job from ever being admitted, since mending one would only reveal the next.
func tellFaults(q *diagnose.Inquiry, obj view.Object) bool {
	faults := diagnose.Once(q, newBooks).Obstacles(obj)
	for _, fault := range faults {
		code := codes[slices.IndexFunc(codes, func(c diagnose.Code) bool { return c.Name == fault.Rule })]
		q.Offer(faultChanges(fault))
		if local, ok := fault.Object.(*LocalQueue); ok && q.Rejection("ClusterQueue", local.Spec.ClusterQueue) != nil {
			q.Add(code, "LocalQueue %s names the ClusterQueue %s", view.ShortName(local), local.Spec.ClusterQueue)
			q.Missing("ClusterQueue", local.Spec.ClusterQueue)
			continue
		}
		q.Add(code, "%s (%s)", fault.about(view.Root(obj)), fault.Mend)
		q.Quote, q.Absent = fault.Quote, nil
		if w, ok := obj.(*Workload); ok && w.Waiting != nil {
			q.Quote = w.Waiting.Message()
		}
		if fault.Missing != "" && fault.Missing != "Cohort" && fault.Missing != "Namespace" {
			q.Absent = []view.Kind{"LocalQueue", "ClusterQueue", "ResourceFlavor"}
			if code.Is(codeMissingCheck) || code.Is(codeMissingTopology) {
				q.Absent = []view.Kind{fault.Missing}
			}
		}
	}
	return len(faults) > 0
}

func tellStopped(q *diagnose.Inquiry, w *Workload) bool {
	switch local, queue := localQueueOf(q.State, w), queueOf(q.State, w); {
	case local.Spec.Stop != NotStopped:
		q.Add(codeQueueStopped, "%s has stopPolicy %s", view.Describe(local), local.Spec.Stop)
		q.Offer(fix.On(local, fix.Field("spec.stopPolicy", "None", fix.Drastic)))
	case queue.Spec.Stop != NotStopped:
		q.Add(codeQueueStopped, "%s has stopPolicy %s", view.Describe(queue), queue.Spec.Stop)
	default:
		return false
	}
	q.Quote = w.Waiting.Message()
	return true
}

// tellPlaceInLine explains a workload that an active queue could admit some day.
func tellPlaceInLine(q *diagnose.Inquiry, w *Workload) {
	k, queue := diagnose.Once(q, newBooks), queueOf(q.State, w)
	switch head := k.head(queue); {
	case k.blocked != nil:
		q.Tell(k.blocked.Waiting, k.blocked)
	case queue.Spec.StrictFIFO && head != nil && head != w:
		q.Add(codeStrictFifo, "ClusterQueue %s is StrictFIFO, and it waits behind %s", queue.Name, prioritized(head))
		explainWorkload(q, head)
	case w.Waiting == nil || w.Waiting == w.Status.Eviction:
		q.Add(diagnose.JobStarting, "Kueue has yet to try it")
	default:
		q.Tell(w.Waiting, w)
	}
}

func tellShortage(q *diagnose.Inquiry, k *books, w *Workload, queue *ClusterQueue, short []corev1.ResourceName) {
	needs, node := k.classOf(w.Namespace, w.Spec.PodSets, queue), k.charged.Queue(queue.Name)
	slots := needs.slotsOf(short)
	q.Add(codeWaitsForQuota.With(string(short[0])), "it needs %s, and the quota left to ClusterQueue %s is %s",
		needs.describeNeeds(short), queue.Name, k.charged.describeRoom(slots, node.Available))
	rivals := k.rivalsFor(queue, slots)
	if len(rivals.holders) == 0 {
		return
	}
	q.Add(codeQuotaHeld, "it waits behind %s%s", someOf(rivals.holders, func(h holding) string {
		where := ""
		if from := h.Status.Admission.ClusterQueue; from != queue.Name {
			where = " in ClusterQueue " + from
		}
		return fmt.Sprintf("%s (%s %s, priority %d%s)", describeJob(h.Workload), view.Quantity(h.Resource, h.Value), h.Resource, h.Spec.Priority,
			where)
	}), whyNoPreemption(w, queue, rivals.telling))
	q.Offer(preemptionChanges(w, queue, rivals.telling))
}

// tellNotRetried is for a workload whose quota was freed after its last try.
func tellNotRetried(q *diagnose.Inquiry, k *books, node *quotaNode) {
	for local := range view.All[*LocalQueue](q.State) {
		if other := k.charged.Queue(local.Spec.ClusterQueue); local.Spec.Stop != NotStopped && other != nil && other.Root == node.Root {
			q.Add(codeNotRetried, "the quota that it lacked is free, but Kueue does not try again when the stopped %s frees quota: "+
				"only another change to the queues wakes it", view.Describe(local))
			return
		}
	}
	q.Add(diagnose.JobStarting, "the quota that it lacked is free, and Kueue has yet to try it again")
}

func answer(q *diagnose.Inquiry, question diagnose.Question) {
	switch {
	case question.Variable == "queues":
		explainQueue(q, question)
	case question.Variable == "jobs" && question.Field == "preemptions" && question.TooHigh:
		if job := q.State.NamedJob(question.Name); job != nil && workloadOf(job) != nil {
			q.Tell(workloadOf(job).Preempted(), nil)
		}
	}
}

// explainQueue explains a queue's backlog or its waits.
func explainQueue(q *diagnose.Inquiry, question diagnose.Question) {
	queue := q.State.NamedQueue(question.Name)
	if queue == nil {
		q.Missing("ClusterQueue", question.Name)
		return
	}
	if question.Field == "admitted" == question.TooHigh {
		return
	}
	var oldest *Workload
	for ticket := range q.State.TicketsIn(queue) {
		if w := ticket.(*Workload); w.Status.Admission == nil && !w.Status.Finished {
			oldest = w
			break
		}
	}
	waited := q.State.SplitWaitIn(queue)
	forQuota, forPods := waited.ForQuota, waited.ForPods
	switch {
	case question.Field == "waitP95" && forPods > forQuota:
		q.Add(codeWaitsAfterAdmission, "%.0f%% of the waiting came after admission, for nodes and for pods to start",
			100*forPods/(forQuota+forPods))
		q.Offer(fix.AnyPool)
	case question.Field == "waitP95" && forQuota > 0:
		q.Add(codeWaitsForQuota, "%.0f%% of the waiting was for quota, before admission", 100*forQuota/(forQuota+forPods))
		q.Offer(fix.On(queue, moreQuota))
		if oldest != nil && len(diagnose.Once(q, newBooks).Obstacles(oldest)) > 0 {
			q.Within(view.Root(oldest))
		}
	case oldest != nil:
		q.Within(view.Root(oldest))
	default:
		q.Offer(fix.On(queue, moreQuota))
	}
}

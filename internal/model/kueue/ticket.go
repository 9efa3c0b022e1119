package kueue

import (
	"slices"
	"strconv"
	"time"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/view"
)

// These methods show Kueue's kinds to the packages that know no queueing system.

// Standing implements view.Ticket.
func (w *Workload) Standing() view.Standing {
	status := &w.Status
	return view.Standing{
		Pending:  status.Admission == nil && !w.Spec.Inactive && !status.Finished,
		Admitted: w.Admitted(), Evicted: status.Evicted, Inactive: w.Spec.Inactive, Finished: status.Finished, Preemptions: status.Preemptions,
	}
}

// Queues implements view.Ticket.
func (w *Workload) Queues(state *view.State) (charged, named view.Queue) {
	if queue := queueOf(state, w); queue != nil {
		charged = queue
	}
	if local := localQueueOf(state, w); local != nil {
		named = local
	}
	return charged, named
}

func localQueueOf(state *view.State, w *Workload) *LocalQueue {
	return view.Get[*LocalQueue](state, view.Key{Namespace: w.Namespace, Name: w.Spec.Queue})
}

// PriorityName implements view.Ticket.
func (w *Workload) PriorityName() string {
	if w.Spec.PriorityClass != "" {
		return w.Spec.PriorityClass
	}
	return strconv.Itoa(int(w.Spec.Priority))
}

// Quota implements view.Ticket.
func (w *Workload) Quota() (sum view.Resources) {
	if w.Reserving() {
		for held := range w.Held() {
			sum.AddAmount(held.Resource, held.Value)
		}
	}
	return sum
}

// Flavors implements view.Ticket.
func (w *Workload) Flavors(state *view.State) (flavors []view.Flavor) {
	if w.Status.Admission == nil {
		return nil
	}
	for held := range w.Held() {
		flavor := view.Get[*ResourceFlavor](state, view.Key{Name: held.Flavor})
		if flavor != nil && !slices.Contains(flavors, view.Flavor(flavor)) {
			flavors = append(flavors, flavor)
		}
	}
	return flavors
}

// Preempted implements view.Ticket.
func (w *Workload) Preempted() *view.Decision {
	if _, preempted := view.ReasonOf[*preemption](w.Status.Eviction); preempted {
		return w.Status.Eviction
	}
	return nil
}

// Lifetime implements view.Finite.
func (w *Workload) Lifetime() *time.Duration { return &w.Spec.Runtime }

// Follow is for a real target, which reads the Workload anew at each change and knows better when that was.
func (w *Workload) Follow(earlier view.Object, at time.Duration, event func(reason, message string)) {
	was, _ := earlier.(*Workload)
	if was == nil {
		was = &Workload{}
	}
	if admission := w.Status.Admission; admission != nil && was.Status.Admission == nil {
		admission.At = at
		event("QuotaReserved", "in ClusterQueue "+admission.ClusterQueue)
	} else if admission != nil {
		admission.At = was.Status.Admission.At
	}
	switch status := &w.Status; {
	case status.Preemptions > was.Status.Preemptions && w.Preempted() == nil:
		// It was admitted again before anybody looked.
		status.Eviction = &view.Decision{At: at, Reason: &preemption{observed: kueueapi.WorkloadEvictedByPreemption}, Observed: true}
	case status.Preemptions == was.Status.Preemptions && (was.Status.Evicted || !status.Evicted):
		status.Eviction = was.Status.Eviction
	}
	if w.Status.Evicted && !was.Status.Evicted {
		event(evictionOf(w).condition(), w.Status.Eviction.Message())
	}
}

// Nominal implements view.Queue.
func (q *ClusterQueue) Nominal() (sum view.Resources) {
	for _, group := range q.Spec.Groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Quotas {
				sum.AddAmount(quota.Resource, quota.Nominal)
			}
		}
	}
	return sum
}

// Nominal implements view.Queue.
func (*LocalQueue) Nominal() view.Resources { return view.Resources{} }

// NodeLabels implements view.Flavor.
func (f *ResourceFlavor) NodeLabels() (map[string]string, string) {
	return f.Spec.NodeLabels, "spec.nodeLabels"
}

package kueue

import (
	"fmt"
	"math"
	"slices"
	"time"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

func offerFaults(s *model.Scene) {
	for i, job := range s.Workloads {
		w, queued := view.TicketOf(job).(*Workload)
		if !queued || w.Status.Admission == nil {
			continue
		}
		activate := func(active bool) string {
			return model.Field("patch", "kind: Workload", "name: "+view.WrittenKey(job).Name, "namespace: "+job.Metadata().Namespace,
				fmt.Sprintf("set: {spec.active: %t}", active))
		}
		s.Add(model.Fault{
			Name: model.Called(job) + " is deactivated in Kueue", Steps: []model.Step{{Do: activate(false), Pause: time.Minute}},
			Undo: &model.Undo{Do: activate(true), Words: "activated"}, Stops: true,
		})
		offerPreemption(s, job, w, fmt.Sprint("urgent-", i+1))
		s.Omit("A restart of Kueue, and preemption by another queue of a cohort.")
	}
}

// offerPreemption queues a Job of the highest priority, that needs all the quota of one resource which the workload holds.
func offerPreemption(s *model.Scene, job view.Object, w *Workload, name string) {
	queue := view.Get[*ClusterQueue](s.State, view.Key{Name: w.Status.Admission.ClusterQueue})
	if queue == nil || queue.Spec.WithinQueue == PreemptNever {
		s.Omit("Preemption of %s within its ClusterQueue, whose policy is Never.", model.Called(job))
		return
	}
	quota, found := quotaHeldBy(w, queue)
	if !found {
		s.Omit("Preemption of %s, which holds none of its queue's own quota.", model.Called(job))
		return
	}
	namespace := "namespace: " + w.Namespace
	class := model.Object(kueueapi.GroupVersion.String(), "WorkloadPriorityClass", name, fmt.Sprint("value: ", math.MaxInt32))
	amount := fmt.Sprintf("%s: %q", quota.Resource, view.Quantity(quota.Resource, quota.Nominal))
	// It has to hold the quota, and not a node, so a gate keeps its pod waiting.
	pod := model.Field("spec", "restartPolicy: Never", "schedulingGates: [{name: raysim/held}]", "tolerations: [{operator: Exists}]",
		model.List("containers", model.Mapping("name: main", "image: busybox", model.Field("resources", model.Field("limits", amount)))))
	urgent := model.Mapping("apiVersion: batch/v1", "kind: Job",
		model.Field("metadata", "name: "+name, namespace, model.Field("labels", queueLabel+": "+w.Spec.Queue, "kueue.x-k8s.io/priority-class: "+name)),
		model.Field("spec", "suspend: true", model.Field("template", pod)))
	s.Add(model.Fault{
		Name: model.Called(job) + " is preempted in Kueue", Once: true,
		Steps: []model.Step{
			{Do: model.List("apply", class, urgent), Pause: 2 * time.Minute}, {Do: model.Field("delete", "kind: Job", "name: "+name, namespace)},
		},
		Unlanded: "a job of the highest priority that needs all the quota of its flavor did not preempt it",
		Landed: model.When(job, func(live view.Object) bool {
			return view.TicketOf(live) != nil && view.TicketOf(live).Preempted() != nil
		}),
	})
}

func quotaHeldBy(w *Workload, queue *ClusterQueue) (Quota, bool) {
	for _, group := range queue.Spec.Groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Quotas {
				holds := slices.ContainsFunc(w.Status.Admission.PodSets, func(a Assignment) bool {
					return slices.ContainsFunc(a.Usage, func(used FlavorAmount) bool {
						return used.FlavorResource == FlavorResource{flavor.Flavor, quota.Resource}
					})
				})
				if holds && quota.Nominal > 0 && quota.Resource != "pods" {
					return quota, true
				}
			}
		}
	}
	return Quota{}, false
}

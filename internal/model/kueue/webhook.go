package kueue

import (
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// reviewed reports whether the validating webhook looks at obj. It does so even for a RayJob that gets no Workload.
func (k *kueue) reviewed(obj view.Queueable) bool {
	m := obj.Metadata()
	return m.Owner == nil && (k.rules.ManageAll || m.Labels[queueLabel] != "") && k.rules.Covers(&k.api.State, m.Namespace)
}

func (k *kueue) reviewCreation(obj view.Queueable) error {
	if m := obj.Metadata(); m.Owner == nil && m.Labels[queueLabel] == "" && k.rules.Covers(&k.api.State, m.Namespace) {
		setQueueLabel(m, queueName(&k.api.State, obj))
	}
	if !k.reviewed(obj) {
		return nil
	}
	if queueable(obj) {
		obj.SetSuspended(true)
	}
	return k.rules.creationRefusal(obj)
}

func setQueueLabel(m *view.Meta, queue string) {
	if queue != "" {
		m.Labels = labels.Merge(m.Labels, labels.Set{queueLabel: queue})
	}
}

func (k *kueue) reviewUpdate(next, old view.Queueable, touches func(path string) bool) error {
	if m := next.Metadata(); m.Labels[queueLabel] == "" && old.Metadata().Labels[queueLabel] == defaultLocalQueueName {
		setQueueLabel(m, defaultLocalQueueName)
	}
	if !k.reviewed(next) && !k.reviewed(old) {
		return nil
	}
	var faults field.ErrorList
	if k.reviewed(next) {
		faults = k.rules.Review(next)
	}
	if queueable(next) && queueable(old) {
		k.keepOwnWrites(next, old, touches)
		faults = append(reviewQueuedUpdate(next, old), faults...)
	}
	return webhookDenial(next.Kind(), faults)
}

// keepOwnWrites carries what Kueue wrote into a job over to the user's next version of it.
func (k *kueue) keepOwnWrites(next, old view.Queueable, touches func(path string) bool) {
	if !touches("spec.suspend") && !touches("spec.rayClusterConfig.suspend") {
		next.SetSuspended(old.Suspended())
	}
	j := managed(old)
	if j == nil || j.workload == nil || j.workload.Status.Admission == nil || old.Suspended() {
		return
	}
	j.applyAdmission(next)
	if !touches("spec.parallelism") {
		setParallelism(next, j.workload.Spec.PodSets[0], j.workload.Status.Admission.PodSets[0].Count)
	}
}

func keepClusterQueue(r kube.Request[*LocalQueue]) error {
	if r.Old == nil || r.Old.Spec.ClusterQueue == r.Object.Spec.ClusterQueue {
		return nil
	}
	return field.Invalid(field.NewPath("spec.clusterQueue"), r.Object.Spec.ClusterQueue, apivalidation.FieldImmutableErrorMsg)
}

func keepPodSets(r kube.Request[*Workload]) error {
	same := func(a, b PodSet) bool { return a.Count == b.Count && samePods(a, b) }
	if r.Old == nil || r.Old.Owner == nil && r.Old.Status.Admission == nil || slices.EqualFunc(r.Object.Spec.PodSets, r.Old.Spec.PodSets, same) {
		return nil
	}
	return webhookDenial(r.Old.Kind(), field.ErrorList{
		field.Invalid(field.NewPath("spec.podSets"), field.OmitValueType{}, apivalidation.FieldImmutableErrorMsg),
	})
}

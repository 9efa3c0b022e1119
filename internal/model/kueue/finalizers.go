package kueue

import (
	"slices"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

func keepsWhileInUse[T view.Object](k *kueue) {
	kube.Watch(k.api, func(obj T, change kube.Change) {
		if m := obj.Metadata(); change.Has(kube.Added) {
			m.Finalizers = append(slices.Clip(m.Finalizers), kueueapi.ResourceInUseFinalizerName)
		}
		if change.Has(kube.SpecChanged|kube.Terminating|kube.Removed) || obj.Metadata().Deleting {
			k.finalized.NoLaterThan(k.api.Now())
		}
	})
}

// finalize lets go of a ClusterQueue in which no workload holds quota, and of a flavor that no ClusterQueue names.
func (k *kueue) finalize() {
	for queue := range view.All[*ClusterQueue](&k.api.State) {
		if queue.Deleting && queue.Status.Admitted == 0 {
			k.api.RemoveFinalizer(queue, kueueapi.ResourceInUseFinalizerName)
		}
	}
	for flavor := range view.All[*ResourceFlavor](&k.api.State) {
		if flavor.Deleting && userOf(&k.api.State, flavor) == nil {
			k.api.RemoveFinalizer(flavor, kueueapi.ResourceInUseFinalizerName)
		}
	}
}

func userOf(state *view.State, flavor *ResourceFlavor) *ClusterQueue {
	for queue := range view.All[*ClusterQueue](state) {
		if slices.Contains(flavorsOf(queue), flavor.Name) {
			return queue
		}
	}
	return nil
}

var codeInUse = codes.New("resource-in-use", diagnose.Blocks, "Kueue keeps a ClusterQueue or a flavor while it is in use.")

func explainHeld(q *diagnose.Inquiry, obj view.Object) {
	switch obj := obj.(type) {
	case *ClusterQueue:
		if obj.Status.Admitted > 0 {
			q.Add(codeInUse, "Kueue keeps it while %s admitted, and admits no more", diagnose.Are(obj.Status.Admitted, "workload"))
		}
	case *ResourceFlavor:
		if queue := userOf(q.State, obj); queue != nil {
			q.Add(codeInUse, "Kueue keeps it while ClusterQueue %s names it", queue.Name)
		}
	}
}

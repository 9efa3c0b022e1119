package kuberay

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// holdTransitionRules refuses the updates that the CRDs do. Such a rule applies only where both the old and the new value are set.
func holdTransitionRules(api *kube.API) {
	kube.Admit(api, transition(func(c *view.RayCluster) *string { return c.Spec.API.ManagedBy }))
	kube.Admit(api, transition(func(j *view.RayJob) *string { return j.Spec.API.ManagedBy }))
	kube.Admit(api, transition(func(s *view.RayService) *string { return s.Spec.API.ManagedBy }))
}

func transition[T interface {
	comparable
	view.RayOwner
}](managedBy func(T) *string) func(kube.Request[T]) error {
	return func(r kube.Request[T]) error {
		var none T
		if r.Old == none {
			return nil
		}
		faults := immutable("spec.managedBy", ptr.Deref(managedBy(r.Object), ""), ptr.Deref(managedBy(r.Old), ""), "the managedBy field")
		next, path := r.Object.ClusterSpec()
		if old, _ := r.Old.ClusterSpec(); next != nil && old != nil {
			const backend = "gcsFaultToleranceOptions.backend"
			nested := immutable(path+"."+backend, backendOf(next), backendOf(old), backend)
			if path != "spec" {
				nested = append(nested,
					immutable(path+".managedBy", ptr.Deref(next.API.ManagedBy, ""), ptr.Deref(old.API.ManagedBy, ""), "the managedBy field")...)
			}
			faults = append(faults, nested...)
		}
		if len(faults) == 0 {
			return nil
		}
		return apierrors.NewInvalid(schema.GroupKind{Group: rayv1.GroupVersion.Group, Kind: string(r.Old.Kind())}, r.Old.Metadata().Name, faults)
	}
}

func immutable(path, next, old, what string) field.ErrorList {
	if next == "" || old == "" || next == old {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath(path), next, what+" is immutable")}
}

func backendOf(cluster *view.RayClusterSpec) string {
	if options := cluster.API.GcsFaultToleranceOptions; options != nil {
		return string(options.Backend)
	}
	return ""
}

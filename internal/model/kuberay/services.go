package kuberay

import (
	"cmp"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

// implied lists the Services that the operator keeps. The simulator routes requests without them.
func implied(kind view.Kind, state *view.State) (services []view.Object) {
	if kind != "Service" {
		return nil
	}
	add := func(owner view.Object, name, cluster string, selector labels.Set) {
		m := owner.Metadata()
		services = append(services, &view.Service{
			Meta: view.Meta{Key: view.Key{Namespace: m.Namespace, Name: name}, Owner: owner, Created: m.Created, Labels: originOf(owner)},
			Spec: labels.Merge(selector, labels.Set{view.RayClusterLabel: cluster}),
		})
	}
	head, serving := labels.Set{view.RayNodeTypeLabel: string(rayv1.HeadNode)}, labels.Set{view.RayServeLabel: "true"}
	for cluster := range view.All[*view.RayCluster](state) {
		if cluster.Spec.Invalid == nil && managedHere(cluster.Spec.API.ManagedBy) {
			add(cluster, headServiceName(cluster), cluster.Name, head)
			if cluster.Spec.MultiHost() {
				add(cluster, cluster.Name+"-"+operator.HeadlessServiceSuffix, cluster.Name, labels.Set{view.RayNodeTypeLabel: string(rayv1.WorkerNode)})
			}
		}
	}
	for job := range view.All[*view.RayJob](state) {
		if job.Spec.Cluster != nil && job.Status.FirstRan != view.Never {
			add(job, job.Name+headSuffix, job.Status.ClusterName, head)
		}
	}
	for service := range view.All[*view.RayService](state) {
		if selected := service.Status.Selected; selected != "" {
			add(service, service.Name+headSuffix, selected, head)
			add(service, cmp.Or(ptr.Deref(service.Spec.API.ServeService, corev1.Service{}).Name, service.Name+"-serve-svc"), selected, serving)
		}
	}
	return services
}

const headSuffix = "-head-svc"

func headServiceName(cluster *view.RayCluster) string {
	return cmp.Or(ptr.Deref(cluster.Spec.API.HeadGroupSpec.HeadService, corev1.Service{}).Name, cluster.Name+headSuffix)
}

// originOf are the labels of what the operator makes for an object.
func originOf(owner view.Object) labels.Set {
	return labels.Set{
		operator.RayOriginatedFromCRNameLabelKey: owner.Metadata().Name, operator.RayOriginatedFromCRDLabelKey: string(owner.Kind()),
	}
}

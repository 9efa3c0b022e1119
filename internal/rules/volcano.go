package rules

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// VolcanoGroupFor sizes the Volcano PodGroup of a cluster as KubeRay does: by minReplicas if it autoscales, and otherwise in full.
func VolcanoGroupFor(cluster *view.RayClusterSpec, kubeRay Version) view.VolcanoPodGroupSpec {
	members, written := (*view.RayGroup).DesiredReplicas, func(g *view.RayGroup) int { return g.Replicas }
	if cluster.Autoscaling {
		members = func(g *view.RayGroup) int { return g.MinReplicas }
		written = members
	}
	spec := view.VolcanoPodGroupSpec{MinResources: new(GangResources(cluster, written))}
	add := func(name string, hosts, replicas int) {
		if spec.MinMember += hosts * replicas; kubeRay.AtLeast(1, 8) && hosts > 0 {
			selector := labels.SelectorFromValidatedSet(labels.Set{view.RayGroupLabel: name})
			spec.SubGroups = append(spec.SubGroups, view.VolcanoSubGroups{Name: name, Selector: selector, Size: hosts, Min: replicas})
		}
	}
	add(view.HeadGroup, 1, 1)
	for i := range cluster.Workers {
		if group := &cluster.Workers[i]; !group.Suspend {
			add(group.Name, group.Hosts, members(group))
		}
	}
	return spec
}

// VolcanoGroupForJob also reserves room for the submitter. That is no member, since it waits for the gang.
func VolcanoGroupForJob(job *view.RayJobSpec, kubeRay Version) view.VolcanoPodGroupSpec {
	spec := VolcanoGroupFor(job.Cluster, kubeRay)
	switch job.Mode {
	case rayv1.K8sJobMode:
		spec.MinResources.AddTimes(GangShare(job.Submitter), 1)
	case rayv1.SidecarMode:
		sidecar := &view.PodSpec{PodSpec: &corev1.PodSpec{Containers: []corev1.Container{Submitter("")}}}
		spec.MinResources.AddTimes(GangShare(view.Template{Spec: sidecar}), 1)
	}
	return spec
}

// VolcanoReleasedFrom is the first KubeRay that gives back the reservation of a suspended RayCluster,
// or of a RayJob that has finished or is suspended or retrying.
func VolcanoReleasedFrom(owner view.Object) Version {
	switch job, isJob := owner.(*view.RayJob); {
	case !isJob:
		return Version{1, 8, 0}
	case job.Status.Phase.Final():
		return Version{1, 6, 0}
	}
	return Version{1, 7, 0}
}

package kuberay

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/gangscheduling"
	"github.com/raysim/raysim/internal/view"
)

// kubernetesScheduler is the gate KubernetesWAS. It keeps a Workload and a PodGroup in step with each cluster that asks for them.
type kubernetesScheduler struct {
	noBatchScheduler
	api *kube.API
}

const clusterTemplate = "cluster"

func startKubernetesScheduler(o *Operator) kubernetesScheduler {
	requeue := func(m *view.Meta, change kube.Change) {
		if cluster, ok := m.Owner.(*view.RayCluster); ok && change.Has(kube.SpecChanged|kube.Removed) && !cluster.Gone {
			o.clusters.queue.Add(cluster)
		}
	}
	kube.Watch(o.api, func(group *gangscheduling.PodGroup, change kube.Change) { requeue(&group.Meta, change) })
	kube.Watch(o.api, func(workload *gangscheduling.Workload, change kube.Change) { requeue(&workload.Meta, change) })
	return kubernetesScheduler{api: o.api}
}

func (k kubernetesScheduler) prepare(owner view.Object) error {
	cluster, ok := owner.(*view.RayCluster)
	if !ok {
		return nil
	}
	if !gangscheduling.Asked(cluster) {
		for group := range view.Owned[*gangscheduling.PodGroup](cluster) {
			k.api.Remove(group, k.api.Decide(released))
		}
		for workload := range view.Owned[*gangscheduling.Workload](cluster) {
			k.api.Delete(workload, k.api.Decide(released))
		}
		return nil
	}
	minCount := minCountOf(&cluster.Spec)
	meta := view.Meta{
		Key: cluster.Key, Owner: cluster, Source: cluster.Source, Generated: cluster.Generated,
		Labels: map[string]string{view.RayClusterLabel: cluster.Name},
	}
	templates := []gangscheduling.Template{{Name: clusterTemplate, MinCount: minCount}}
	err := keep(k.api, &gangscheduling.Workload{Meta: meta, Spec: gangscheduling.WorkloadSpec{Templates: templates}},
		func(w *gangscheduling.Workload) bool {
			outdated := !slices.Equal(w.Spec.Templates, templates)
			w.Spec.Templates = templates
			return outdated
		})
	if err != nil {
		return err
	}
	meta.Name = podGroupNameOf(cluster)
	due := gangscheduling.PodGroupSpec{MinCount: minCount, Workload: cluster.Name, Template: clusterTemplate}
	return keep(k.api, &gangscheduling.PodGroup{Meta: meta, Spec: due}, func(group *gangscheduling.PodGroup) bool {
		outdated := group.Spec.MinCount != minCount
		group.Spec.MinCount = minCount
		return outdated
	})
}

// keep creates an object, or else updates the one of its name if that has the same owner.
func keep[T view.Object](api *kube.API, due T, update func(T) (changed bool)) error {
	m := due.Metadata()
	live, exists := api.State.Find(due.Kind(), m.Key).(T)
	if !exists {
		return api.Create(due)
	}
	if live.Metadata().Owner != m.Owner {
		return fmt.Errorf("%s already exists and is not owned by this RayCluster; rename it or use a different RayCluster name",
			view.Describe(live))
	}
	changed := update(live)
	if changed {
		api.Event(live, "Updated", "minCount follows the cluster")
		api.Changed(live, kube.SpecChanged)
	}
	return nil
}

func podGroupNameOf(cluster view.Object) string {
	return cluster.Metadata().Name + "-" + clusterTemplate
}

// minCountOf is clusterGangMinCount.
func minCountOf(cluster *view.RayClusterSpec) int {
	count := 1
	for i := range cluster.Workers {
		switch group := &cluster.Workers[i]; {
		case group.Suspend:
		case cluster.Autoscaling:
			count += group.MinReplicas * group.Hosts
		default:
			count += group.DesiredPods()
		}
	}
	return count
}

func (kubernetesScheduler) mark(owner view.Object, _ string, template *view.Template) {
	if _, isCluster := owner.(*view.RayCluster); !isCluster || !gangscheduling.Asked(owner) {
		return
	}
	name := podGroupNameOf(owner)
	template.Spec = derive(template.Spec, derivation("in "+name), func(spec *corev1.PodSpec) {
		spec.SchedulerName, spec.SchedulingGroup = corev1.DefaultSchedulerName, &corev1.PodSchedulingGroup{PodGroupName: &name}
	})
}

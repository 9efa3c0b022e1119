package spec

import (
	"fmt"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// PodSource is a place in a manifest that pods are made from.
type PodSource struct {
	// Path leads to the pod spec, and CountPath to the number of pods where that is a field.
	Path, CountPath string
	// Whose names the pods in a sentence.
	Whose string
	// Spec has what KubeRay adds. Count is how many there are at the start.
	Spec  *view.PodSpec
	Count int
	// Group is set for the pods of a Ray cluster, and GroupPath leads to it.
	Group     *view.RayGroup
	GroupPath string
}

// RayCluster returns the cluster spec within the object and the path to it, or nil.
func (m *Manifest) RayCluster() (*view.RayClusterSpec, string) {
	switch obj := m.Object.(type) {
	case *view.RayCluster:
		return &obj.Spec, "spec"
	case *view.RayJob:
		return obj.Spec.Cluster, "spec.rayClusterSpec"
	case *view.RayService:
		return &obj.Spec.Cluster, "spec.rayClusterConfig"
	}
	return nil, ""
}

// PodSources lists where the object's pods come from.
func (m *Manifest) PodSources() []PodSource {
	const template = "spec.template.spec"
	switch obj := m.Object.(type) {
	case *view.Pod:
		return []PodSource{{Path: "spec", Whose: "the pod", Spec: obj.Spec, Count: 1}}
	case *view.Job:
		return []PodSource{{Path: template, CountPath: "spec.parallelism", Whose: "its pods", Spec: obj.Spec.Template.Spec, Count: rules.JobPods(obj)}}
	case *view.ReplicaSet:
		return []PodSource{{Path: template, CountPath: "spec.replicas", Whose: "its pods", Spec: obj.Spec.Template.Spec, Count: obj.Spec.Replicas}}
	case *view.Deployment:
		return []PodSource{{Path: template, CountPath: "spec.replicas", Whose: "its pods", Spec: obj.Spec.Template.Spec, Count: obj.Spec.Replicas}}
	case *view.RayJob:
		if obj.Spec.Mode == rayv1.K8sJobMode {
			return append(m.rayPodSources(), PodSource{Path: "spec.submitterPodTemplate.spec", Whose: "the submitter pod", Spec: obj.Spec.Submitter.Spec, Count: 1})
		}
	}
	return m.rayPodSources()
}

func (m *Manifest) rayPodSources() []PodSource {
	cluster, path := m.RayCluster()
	if cluster == nil {
		return nil
	}
	var sources []PodSource
	add := func(group *view.RayGroup, groupPath, whose, countPath string) {
		if len(group.Template.Spec.Containers) == 0 {
			return
		}
		spec := rules.RayPod(cluster, group, group == &cluster.Head, m.settings.KubeRay)
		sources = append(sources, PodSource{
			Path: groupPath + ".template.spec", CountPath: countPath, Whose: whose,
			Spec: view.NewPodSpec(spec), Count: group.DesiredPods(), Group: group, GroupPath: groupPath,
		})
	}
	add(&cluster.Head, path+".headGroupSpec", "the head pod", "")
	for i := range cluster.Workers {
		at := fmt.Sprintf("%s.workerGroupSpecs[%d]", path, i)
		add(&cluster.Workers[i], at, "the pods of group "+cluster.Workers[i].Name, at+".replicas")
	}
	return sources
}

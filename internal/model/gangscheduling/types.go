package gangscheduling

import "github.com/raysim/raysim/internal/view"

// Name is what an environment calls this as KubeRay's batch scheduler.
const Name = "kubernetes"

// PodGroup is that of scheduling.k8s.io.
type PodGroup struct {
	view.Meta
	Spec PodGroupSpec
	// Scheduled means that it has once been placed.
	Scheduled bool
}

// Kind implements view.Object. The coscheduling plugin's kind has the plain name.
func (*PodGroup) Kind() view.Kind { return "KubernetesPodGroup" }

// MinMember implements view.Gang.
func (g *PodGroup) MinMember() int { return g.Spec.MinCount }

// PodGroupSpec sizes a gang.
type PodGroupSpec struct {
	// MinCount is 0 under the basic policy.
	MinCount int
	// Workload and Template are what it was made from, if anything.
	Workload, Template string

	priorityClassName string
	// priority is set on admission.
	priority *int32
}

// Workload holds templates of PodGroups. No scheduler reads it.
type Workload struct {
	view.Meta
	Spec WorkloadSpec
}

// Kind implements view.Object. Kueue's kind has the plain name.
func (*Workload) Kind() view.Kind { return "KubernetesWorkload" }

// WorkloadSpec lists a Workload's templates.
type WorkloadSpec struct{ Templates []Template }

// Template is a PodGroupTemplate.
type Template struct {
	Name     string
	MinCount int
}

// groupKeyOf has no name for a pod that is placed alone.
func groupKeyOf(namespace string, pod *view.PodSpec) view.Key {
	if pod.SchedulingGroup == nil || pod.SchedulingGroup.PodGroupName == nil {
		return view.Key{}
	}
	return view.Key{Namespace: namespace, Name: *pod.SchedulingGroup.PodGroupName}
}

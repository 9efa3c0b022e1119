package yunikorn

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// gang is what an application's first pod asks for. Like applications share one, and so their placeholders are admitted only once.
type gang struct {
	groups []TaskGroup
	ask    view.Resources
	// specs are those of each group's placeholders.
	specs []*view.PodSpec
}

type gangKey struct{ taskGroups, priorityClassName string }

func (s *scheduler) gangOf(first *view.Pod) *gang {
	key := gangKey{first.Annotations[TaskGroupsAnnotation], first.Spec.PriorityClassName}
	cached, known := s.gangs.Get(key)
	if known {
		return cached.(*gang)
	}
	g := &gang{}
	g.groups, _ = taskGroupsOf(first.Annotations)
	g.ask = askOf(g.groups)
	for _, group := range g.groups {
		g.specs = append(g.specs, view.NewPodSpec(&corev1.PodSpec{
			SchedulerName: Name, RestartPolicy: corev1.RestartPolicyNever, TerminationGracePeriodSeconds: new(int64(0)),
			Containers: []corev1.Container{{
				Name: "pause", Image: "pause", Resources: corev1.ResourceRequirements{Requests: group.MinResource, Limits: group.MinResource},
			}},
			NodeSelector: group.NodeSelector, Tolerations: group.Tolerations, Affinity: group.Affinity,
			TopologySpreadConstraints: group.TopologySpreadConstraints, PriorityClassName: key.priorityClassName,
		}))
	}
	s.gangs.Add(key, g)
	return g
}

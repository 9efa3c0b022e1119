package volcano

import (
	"strconv"

	"github.com/raysim/raysim/internal/view"
)

// makeGroups is the PodGroup controller: the pods of one owner share a group, by default of one.
func (s *scheduler) makeGroups() {
	const minMemberAnnotation = "scheduling.volcano.sh/group-min-member"
	var refused []*view.Pod
	for _, pod := range s.ungrouped {
		j := s.jobOf[pod]
		if j == nil || j.group != nil {
			continue
		}
		owner := pod.Owner
		if owner == nil {
			owner = pod
		}
		minMember, _ := strconv.ParseInt(owner.Metadata().Annotations[minMemberAnnotation], 10, 32)
		group := &PodGroup{Meta: view.Meta{Key: j.key, Owner: owner, Source: pod.Source, Generated: owner.Metadata().Generated}}
		group.Spec = PodGroupSpec{
			MinMember: int(max(minMember, 1)), MinResources: &view.Resources{},
			Queue: pod.Annotations[queueAnnotation], PriorityClassName: pod.Spec.PriorityClassName,
		}
		group.Spec.MinResources.AddTimes(pod.Spec.Requests, max(minMember, 1))
		err := s.api.Create(group)
		if err != nil {
			refused = append(refused, pod)
		}
	}
	s.ungrouped = refused
}

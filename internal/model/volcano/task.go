package volcano

import (
	"cmp"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// task is a pod to place, with what gives it its turn.
type task struct {
	*view.Pod
	// policy is its place among the group's SubGroups, or -1. SubJob names its subgroup, and index is the number in that name.
	policy, index int
	subJob        string
	// second and uid settle ties.
	second time.Duration
	uid    uint64
}

func (s *scheduler) taskOf(j *job, pod *view.Pod) task {
	t := task{Pod: pod, policy: j.subGroupsOf(pod), second: s.stamps.Second(&pod.Meta), uid: s.stamps.UID(&pod.Meta)}
	if t.policy < 0 {
		return t
	}
	if policy := j.group.Spec.SubGroups[t.policy]; policy.Key != "" {
		value := pod.OwnersLabels()[policy.Key]
		t.subJob = policy.Name + "-" + value
		t.index, _ = strconv.Atoi(value)
	}
	return t
}

// compareTasks is SubJobOrderFn, and then TaskOrderFn.
func compareTasks(a, b task) int {
	return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), a.index-b.index, cmp.Compare(a.subJob, b.subJob),
		cmp.Compare(a.second, b.second), cmp.Compare(a.uid, b.uid))
}

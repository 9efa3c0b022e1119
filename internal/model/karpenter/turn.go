package karpenter

import (
	"cmp"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// turn is a pod to place, with what orders it among the others.
type turn struct {
	pod  *view.Pod
	spec *view.PodSpec
	// second is when it was created, as the API stores that, and uid settles ties at random, as a real one does.
	second time.Duration
	uid    uint64
}

func (c *Controller) turnOf(pod *view.Pod) turn {
	return turn{pod, pod.Spec, (pod.Created + c.skew + time.Second).Truncate(time.Second), new(c.uids.Nth(int(pod.UID))).Uint64()}
}

// compareTurns is byCPUAndMemoryDescending.
func compareTurns(a, b turn) int {
	switch x, y := &a.spec.Requests, &b.spec.Requests; {
	case x.CPU != y.CPU:
		return cmp.Compare(y.CPU, x.CPU)
	case x.Memory != y.Memory:
		return cmp.Compare(y.Memory, x.Memory)
	case a.second != b.second:
		return cmp.Compare(a.second, b.second)
	}
	return cmp.Compare(a.uid, b.uid)
}

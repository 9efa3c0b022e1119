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
	// second and uid settle ties.
	second time.Duration
	uid    uint64
}

func (c *Controller) turnOf(pod *view.Pod) turn {
	return turn{pod, pod.Spec, c.stamps.Second(&pod.Meta), c.stamps.UID(&pod.Meta)}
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

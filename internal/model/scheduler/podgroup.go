package scheduler

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// groupStatus is a PodGroup's status. The scheduler never reads it, but each change wakes the pods that the plugin rejected.
type groupStatus struct {
	phase                      groupPhase
	running, succeeded, failed int
}

type groupPhase uint8

const (
	groupNew groupPhase = iota
	groupPending
	groupScheduling
	groupRunning
	// groupOver is Finished or Failed.
	groupOver
)

// updateStatus is a pass of the PodGroup controller.
func (gs *gangs) updateStatus(group *view.PodGroup) kube.Result {
	if group.Gone {
		return kube.Result{}
	}
	g := gs.byKey[group.Key]
	if next := g.nextStatus(); next != g.status {
		g.status = next
		gs.statuses.Add(group)
		gs.wake()
	}
	return kube.Result{}
}

func (g *gang) nextStatus() groupStatus {
	next, minMember := g.status, g.group.Spec.MinMember
	switch next.phase {
	case groupOver:
	case groupNew:
		next.phase = groupPending
	case groupPending:
		if len(g.members) >= minMember {
			next.phase = groupScheduling
		}
	default:
		next = groupStatus{groupScheduling, g.running, g.succeeded, g.failed}
		switch {
		case len(g.members) < minMember:
			next.phase = groupPending
		case g.succeeded >= minMember, g.failed > 0 && g.failed+g.running+g.succeeded >= minMember:
			next.phase = groupOver
		case g.running+g.succeeded >= minMember:
			next.phase = groupRunning
		}
	}
	return next
}

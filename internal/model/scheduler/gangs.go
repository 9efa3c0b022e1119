package scheduler

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// gangs is the coscheduling plugin's state.
type gangs struct {
	s        *scheduler
	settings *spec.Coscheduling
	byKey    map[view.Key]*gang
	members  map[*view.Pod]*member
	statuses *kube.Queue[*view.PodGroup]
	// generation rises with each change to a PodGroup or its pods; wakes, with each event that the plugin listens to.
	generation, wakes uint64
	pacing
}

// gang is what the plugin knows under one name. Its pods may be there without its PodGroup.
type gang struct {
	key     view.Key
	group   *view.PodGroup
	status  groupStatus
	members []*member
	podCounts
	// assigned holds the names of the pods that are at Permit or past it.
	assigned map[string]struct{}
	waiting  []waiter
	timeout  *engine.Timer

	permittedUntil, backoffUntil, failedAt time.Duration
	pace
}

// podCounts counts a gang's pods. Siblings are those that have not ended.
type podCounts struct{ siblings, gated, running, succeeded, failed int }

// member is a pod with the gang's label, as it was last counted.
type member struct {
	pod   *view.Pod
	gang  *gang
	phase view.Phase
	gated bool
}

// waiter is a pod at Permit.
type waiter struct {
	*pending
	node           *placement.Node
	wait, deadline time.Duration
	// wakes is the plugin's count when the wait began.
	wakes uint64
}

func startGangs(s *scheduler, settings *spec.Coscheduling) *gangs {
	gs := &gangs{s: s, settings: settings, byKey: map[view.Key]*gang{}, members: map[*view.Pod]*member{}}
	gs.statuses = kube.NewQueue(s.api, "the PodGroup controller", gs.updateStatus)
	kube.Watch(s.api, gs.podChanged)
	kube.Watch(s.api, gs.groupChanged)
	return gs
}

// of returns the gang that a pod's label names, or nil.
func (gs *gangs) of(pod *view.Pod) *gang {
	if gs == nil || pod.Labels[view.PodGroupLabel] == "" {
		return nil
	}
	return gs.named(view.Key{Namespace: pod.Namespace, Name: pod.Labels[view.PodGroupLabel]})
}

func (gs *gangs) named(key view.Key) *gang {
	g := gs.byKey[key]
	if g == nil {
		g = &gang{key: key, assigned: map[string]struct{}{}, failedAt: view.Never}
		g.timeout = gs.s.api.NewTimer(gs.s.name, func() { gs.timeOut(g) })
		gs.byKey[key] = g
	}
	return g
}

func (gs *gangs) dropIfEmpty(g *gang) {
	if g.group == nil && len(g.members) == 0 {
		delete(gs.byKey, g.key)
	}
}

func (g *gang) backedOffAt(at time.Duration) bool { return g != nil && at < g.backoffUntil }

// wake follows the plugin's only events: a pod is bound, or a PodGroup is created or changed.
func (gs *gangs) wake() {
	if gs != nil {
		gs.wakes++
		gs.s.queue.wakeLots(false, byCoscheduling, always)
	}
}

func (gs *gangs) groupChanged(group *view.PodGroup, change kube.Change) {
	g := gs.named(group.Key)
	gs.generation++
	gs.s.changed(true)
	gs.statuses.Add(group)
	if change.Has(kube.Removed) {
		g.group, g.status = nil, groupStatus{}
		gs.dropIfEmpty(g)
		return
	}
	g.group = group
	gs.wake()
}

func (gs *gangs) podChanged(pod *view.Pod, change kube.Change) {
	m := gs.members[pod]
	if m != nil && change == kube.StatusChanged && m.phase == pod.Status.Phase {
		return
	}
	if m != nil && (pod.Gone || m.gang.key.Name != pod.Labels[view.PodGroupLabel]) {
		gs.leave(m)
		m = nil
	}
	if m != nil {
		m.gang.count(m, -1)
	} else {
		m = gs.enrol(pod)
	}
	if m == nil {
		return
	}
	g := m.gang
	m.phase, m.gated = pod.Status.Phase, len(pod.Spec.SchedulingGates) > 0
	g.count(m, +1)
	if pod.Ended() {
		delete(g.assigned, pod.Name)
	} else if change.Has(kube.Added) && pod.Bound() {
		g.assigned[pod.Name] = struct{}{}
	}
	gs.membersChanged(g)
}

func (gs *gangs) enrol(pod *view.Pod) *member {
	if pod.Gone {
		return nil
	}
	g := gs.of(pod)
	if g == nil {
		return nil
	}
	m := &member{pod: pod, gang: g}
	gs.members[pod], g.members = m, append(g.members, m)
	return m
}

func (gs *gangs) leave(m *member) {
	g := m.gang
	g.count(m, -1)
	i := slices.Index(g.members, m)
	g.members = slices.Delete(g.members, i, i+1)
	delete(gs.members, m.pod)
	if m.pod.Bound() {
		delete(g.assigned, m.pod.Name)
	}
	gs.membersChanged(g)
	gs.dropIfEmpty(g)
}

func (gs *gangs) membersChanged(g *gang) {
	gs.generation++
	gs.s.queue.stir()
	if g.group != nil {
		gs.statuses.Add(g.group)
	}
}

func (c *podCounts) count(m *member, sign int) {
	switch m.phase {
	case view.PodSucceeded:
		c.succeeded += sign
		return
	case view.PodFailed:
		c.failed += sign
		return
	case view.PodRunning:
		c.running += sign
	}
	c.siblings += sign
	if m.gated {
		c.gated += sign
	}
}

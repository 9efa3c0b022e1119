package scheduler

import (
	"maps"
	"math"
	"slices"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// rejectors is a set of plugins. Only those that rejected a pod decide which events wake it.
type rejectors uint16

const (
	byCordon rejectors = 1 << iota
	byTaints
	byNodeAffinity
	byPorts
	byResources
	bySpread
	byPodAffinity
	byCoscheduling
	// byNobody stands for the lack of any node.
	byNobody
)

var rejectorOf = [...]rejectors{
	placement.NotNamed: byNodeAffinity, placement.NotSelected: byNodeAffinity,
	placement.Cordoned: byCordon, placement.Tainted: byTaints, placement.PortTaken: byPorts, placement.Insufficient: byResources,
	placement.NoTopologyLabel: bySpread, placement.Skewed: bySpread,
	placement.AffinityUnmet: byPodAffinity, placement.AntiAffinityUnmet: byPodAffinity, placement.Shunned: byPodAffinity,
}

func rejectorsOf(d placement.Diagnosis) (by rejectors) {
	for reason, plugin := range rejectorOf {
		if d.Reasons&(1<<reason) != 0 {
			by |= plugin
		}
	}
	return by
}

func (r rejectors) has(plugin rejectors) bool { return r&plugin != 0 }

// hinting reports whether plugins check that an event can help the very pod.
func (s *scheduler) hinting() bool { return s.api.Versions.On(queueingHints) }

// changed follows every change that comes from outside the scheduler. Promising ones may have made room.
func (s *scheduler) changed(promising bool) {
	s.queue.stir()
	s.gangs.resume(promising)
}

func (s *scheduler) podChanged(pod *view.Pod, change kube.Change) {
	switch {
	case change.Has(kube.Removed | kube.Ended):
		s.podGone(pod)
	case change.Has(kube.Bound), change.Has(kube.Added) && pod.Bound():
		s.podBound(pod)
	case change.Has(kube.Added) && s.owns(pod) && !pod.Ended():
		s.podAdded(pod)
	case change.Has(kube.SpecChanged | kube.Terminating):
		s.podUpdated(pod, change)
	}
}

func (s *scheduler) podAdded(pod *view.Pod) {
	p := &pending{Pod: s.cache.Sync(pod), gang: s.gangs.of(pod)}
	s.pending.Set(&pod.Meta, p)
	if name := pod.Status.NominatedNode; name != "" {
		s.nominate(p, s.cache.Node(view.Get[*view.Node](&s.api.State, view.Key{Name: name})))
	}
	s.changed(false)
	if len(pod.Spec.SchedulingGates) == 0 && !beyondModel(pod.Waiting) {
		s.queue.add(p)
	}
}

// forget drops a pod that needs no scheduling any more.
func (s *scheduler) forget(pod *view.Pod) {
	p := s.pending.Get(&pod.Meta)
	if p == nil {
		return
	}
	s.pending.Delete(&pod.Meta)
	s.queue.remove(p)
	s.nominate(p, nil)
	if !pod.Bound() && p.Node != nil {
		s.gangs.unreserve(p)
	}
}

func (s *scheduler) podBound(pod *view.Pod) {
	s.forget(pod)
	placed := s.cache.Sync(pod)
	if placed == nil {
		return
	}
	s.changed(false)
	if s.hinting() {
		s.gangs.wake()
	}
	s.queue.wake(bySpread|byPodAffinity, func(p *pending, by rejectors) bool {
		return by.has(bySpread) && (!s.hinting() || p.Shape.SpreadsFrom(placed)) || by.has(byPodAffinity) && p.Shape.Seeks(placed)
	})
}

func (s *scheduler) podGone(pod *view.Pod) {
	known := s.cache.Known(pod)
	if known == nil {
		return
	}
	held := known.Node != nil || pod.Bound()
	s.forget(pod)
	s.cache.Sync(pod)
	s.changed(held)
	if held {
		s.roomFreed(known, math.MaxInt32)
	}
}

// roomFreed wakes the pods, up to a priority, that another pod may have stood in the way of.
func (s *scheduler) roomFreed(other *placement.Pod, highest int32) {
	s.queue.stir()
	s.queue.beginPass(highest)
	s.queue.wakeLots(false, byResources|byPorts|bySpread|byPodAffinity, func(p *pending, by rejectors) bool {
		if p.Pod == other || p.Priority() > highest {
			return false
		}
		return by.has(byResources) || !s.hinting() ||
			by.has(byPorts) && p.Shape.Clashes(other) ||
			by.has(bySpread) && p.Shape.SpreadsFrom(other) ||
			by.has(byPodAffinity) && other.Bound() && p.Shape.Shuns(other)
	})
}

func (s *scheduler) podUpdated(pod *view.Pod, change kube.Change) {
	known := s.cache.Known(pod)
	if known == nil {
		return
	}
	s.cache.Reread(known)
	s.changed(change.Has(kube.SpecChanged))
	switch p := s.pending.Get(&pod.Meta); {
	case p == nil && change.Has(kube.SpecChanged):
		s.queue.wake(bySpread|byPodAffinity, always)
	case p != nil && p.Node == nil && len(pod.Spec.SchedulingGates) == 0:
		s.queue.remove(p)
		p.gang = s.gangs.of(pod)
		s.queue.add(p)
	}
}

func (s *scheduler) nodeChanged(node *view.Node, change kube.Change) {
	switch {
	case change.Has(kube.Added):
		s.cache.AddNode(node)
		s.nodeAdded(node)
	case change.Has(kube.Removed):
		s.cache.RemoveNode(s.cache.Node(node))
		s.queue.wake(bySpread, func(p *pending, _ rejectors) bool { return p.Shape.SpreadsOver(node) })
	case change.Has(kube.SpecChanged):
		s.nodeUpdated(s.cache.UpdateNode(s.cache.Node(node)), node)
	default:
		return
	}
	s.queue.nodesChanged = true
	s.changed(true)
}

// admits is the check that every event of a node had to pass before plugins had their own.
func admits(node *view.Node, p *pending) bool {
	_, lacking := rules.Lacking(p.Spec, node)
	return !lacking && rules.Selects(p.Spec, node) && p.Shape.Tolerates(node)
}

func (s *scheduler) nodeAdded(node *view.Node) {
	s.queue.wake(^byCoscheduling, func(p *pending, by rejectors) bool {
		if !s.hinting() && !by.has(byNobody) {
			return admits(node, p)
		}
		return by.has(byNobody|byPorts) ||
			by.has(byPodAffinity) && p.Shape.HasRequiredTerms() ||
			by.has(byCordon) && !node.Spec.Unschedulable ||
			by.has(byTaints) && p.Shape.Tolerates(node) ||
			by.has(byNodeAffinity) && rules.Selects(p.Spec, node) ||
			by.has(byResources) && p.Shape.FitsEmpty(node) ||
			by.has(bySpread) && p.Shape.SpreadsOver(node)
	})
}

func (s *scheduler) nodeUpdated(old, node *view.Node) {
	var plugins rejectors
	if old.Spec.Unschedulable != node.Spec.Unschedulable || !slices.Equal(old.Spec.Taints, node.Spec.Taints) {
		plugins |= byCordon | byTaints | bySpread
	}
	if !maps.Equal(old.Labels, node.Labels) {
		plugins |= byNodeAffinity | bySpread | byPodAffinity
	}
	if plugins != 0 && !s.hinting() {
		plugins = ^(byCoscheduling | byNobody)
	}
	if old.Spec.MaxPods != node.Spec.MaxPods || !old.Spec.Allocatable.Equal(node.Spec.Allocatable) {
		plugins |= byResources
	}
	s.queue.wake(plugins, func(p *pending, by rejectors) bool {
		if !s.hinting() {
			return admits(node, p)
		}
		return by.has(byPodAffinity) && p.Shape.HasRequiredTerms() ||
			by.has(byCordon) && old.Spec.Unschedulable && !node.Spec.Unschedulable ||
			by.has(byTaints) && !p.Shape.Tolerates(old) && p.Shape.Tolerates(node) ||
			by.has(byNodeAffinity) && !rules.Selects(p.Spec, old) && rules.Selects(p.Spec, node) ||
			by.has(byResources) && p.Shape.FitsEmpty(node) ||
			by.has(bySpread) && (p.Shape.SpreadsOver(old) || p.Shape.SpreadsOver(node))
	})
}

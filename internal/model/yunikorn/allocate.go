package yunikorn

import (
	"math"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
)

// schedule returns what has turned the pod down, if that stands in the way of all pods like it.
func (s *scheduler) schedule(t *task) *obstacle {
	replacing := !t.placeholder && s.replace(t)
	if replacing {
		return nil
	}
	in := &obstacle{shape: t.Shape, queue: t.app.queue, starts: !t.app.started}
	if over := in.queue.lacksHeadroom(t.Spec.Requests, in.starts); over != nil {
		s.wait(t, over)
		in.overMax = true
		return in
	}
	query := s.cache.Ask(t.Pod)
	node := s.emptiest(query)
	if node != nil {
		s.cache.Hold(t.Pod, node)
		s.charge(t)
		s.bind(t)
		return nil
	}
	relational := query.Relational()
	s.wait(t, &noNode{query.Diagnose().Histogram})
	if relational {
		return nil
	}
	return in
}

// replace is tryPlaceholderAllocate. It reports whether the pod has to wait for a placeholder to go.
func (s *scheduler) replace(t *task) bool {
	ofGroup := func(other *task) bool { return other.successor == nil && other.group() == t.group() }
	i := slices.IndexFunc(t.app.placeholders, ofGroup)
	if i < 0 {
		return false
	}
	placeholder := t.app.placeholders[i]
	if t.Spec.Requests.Beyond(placeholder.Spec.Requests) != "" {
		s.release(t.app, ofGroup, "its pod needs more than it holds")
		return true
	}
	home := placeholder.Node
	if home == nil || placeholder.Deleting {
		return true
	}
	s.cache.Release(placeholder.Pod)
	node := home
	if query := s.cache.Ask(t.Pod); !query.Check(home).Fits() {
		node = s.emptiest(query)
	}
	if node == nil {
		s.cache.Hold(placeholder.Pod, home)
		return true
	}
	s.cache.Hold(t.Pod, node)
	s.discharge(placeholder)
	s.charge(t)
	placeholder.successor = t
	s.api.Delete(placeholder.Pod.Pod, s.api.Decide(released("its pod takes its place")))
	return true
}

// emptiest is the node policy `fair`, which weighs CPU and memory alike. It is nil if no node takes the pod.
func (s *scheduler) emptiest(query *placement.Query) (best *placement.Node) {
	least := math.Inf(1)
	query.Search(0, len(s.cache.Nodes()))
	for n := range query.Feasible {
		requested, has := n.Requested(), &n.Spec.Allocatable
		usage := float64(requested.CPU)/float64(max(has.CPU, 1)) + float64(requested.Memory)/float64(max(has.Memory, 1))
		if usage < least || usage == least && n.Name < best.Name {
			best, least = n, usage
		}
	}
	return best
}

func (s *scheduler) bind(t *task) {
	s.api.After(s.client.Call(), Name, func() {
		switch {
		case t.Gone || t.Ended():
		case t.Node == nil || t.Node.Gone:
			s.cache.Release(t.Pod)
			s.discharge(t)
			s.touch(t.app)
			s.wake()
		default:
			s.api.Bind(t.Pod.Pod, t.Node.Node)
		}
	})
}

func (s *scheduler) wait(t *task, why diagnose.Reason) {
	before := t.Waiting.Message()
	s.api.Wait(t.Pod.Pod, "PodUnschedulable", s.api.Decide(why))
	if before != why.String() {
		s.api.Changed(t.Pod.Pod, kube.StatusChanged)
	}
}

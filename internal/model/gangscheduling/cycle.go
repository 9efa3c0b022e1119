package gangscheduling

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// result is podGroupAlgorithmResult. The pods that it has placed hold their room.
type result struct {
	placed  []*member
	misfits map[*member]*misfit
	// short is nil if the gang has its minimum.
	short *shortfall
}

func (r *result) succeeded() bool { return r.short == nil && len(r.placed) > 0 }

// attempt is podGroupCycle.
func (s *scheduler) attempt(g *gang, group *PodGroup) {
	queued := slices.DeleteFunc(slices.Clone(g.members), func(m *member) bool { return !m.waits() })
	slices.SortStableFunc(queued, func(a, b *member) int { return b.attempts - a.attempts })
	priority := ptr.Deref(group.Spec.priority, 0)
	if odd := slices.IndexFunc(g.members, func(m *member) bool { return m.Priority() != priority }); odd >= 0 {
		for _, m := range queued {
			s.reject(m, otherPriority{g.members[odd].Priority(), priority})
		}
		return
	}
	r := s.place(g, group, queued)
	if r.succeeded() {
		group.Scheduled = true
		for _, m := range r.placed {
			s.bind(g, m)
		}
	} else if len(queued) > 0 {
		s.release(r)
		s.preempt(g, group, queued)
		s.setAside(g, group, queued)
	}
	for _, m := range queued {
		m.attempts++
		switch {
		case r.misfits[m] != nil:
			s.reject(m, r.misfits[m])
		case r.short != nil:
			s.reject(m, r.short)
		}
	}
}

// place stops as soon as the pods that are left cannot make up the minimum.
func (s *scheduler) place(g *gang, group *PodGroup, queued []*member) *result {
	r := &result{misfits: map[*member]*misfit{}}
	progress := &shortfall{minCount: max(group.Spec.MinCount, 1), remaining: len(queued)}
	for _, m := range g.members {
		if m.Node != nil || m.Bound() {
			progress.scheduled++
		}
	}
	for _, m := range queued {
		if progress.hopeless() {
			break
		}
		progress.remaining--
		node, query := m.Nominee, s.cache.Ask(m.Pod)
		if node == nil || !query.Check(node).Fits() {
			node = nil
			if found, _ := query.Search(0, len(s.cache.Nodes())); found > 0 {
				node = query.Best(&s.choices, placement.Profile{})
			}
		}
		if node == nil {
			r.misfits[m] = &misfit{nodes: len(s.cache.Nodes()), filters: query.Diagnose().Histogram}
			continue
		}
		s.cache.Hold(m.Pod, node)
		r.placed, progress.scheduled = append(r.placed, m), progress.scheduled+1
	}
	if progress.hopeless() {
		r.short = progress
	}
	return r
}

func (s *scheduler) release(r *result) {
	for _, m := range r.placed {
		s.cache.Release(m.Pod)
	}
}

func (s *scheduler) bind(g *gang, m *member) {
	node := m.Node
	s.nominate(m, nil)
	s.api.After(s.client.Call(), Name, func() {
		switch {
		case m.Gone:
		case node.Gone:
			s.cache.Release(m.Pod)
			s.wake(g)
		default:
			s.api.Bind(m.Pod.Pod, node.Node)
		}
	})
}

func (s *scheduler) nominate(m *member, node *placement.Node) {
	m.Status.NominatedNode = ""
	if node != nil {
		m.Status.NominatedNode = node.Name
	}
	if m.Nominee != node {
		s.cache.Nominate(m.Pod, node)
	}
}

func (s *scheduler) reject(m *member, why diagnose.Reason) {
	before := m.Waiting
	s.api.Wait(m.Pod.Pod, "FailedScheduling", s.api.Decide(why))
	if before == nil || !sameWords(before.Reason, why) {
		s.api.Warn(m.Pod.Pod, "FailedScheduling", "%s", why)
		s.api.Changed(m.Pod.Pod, kube.StatusChanged)
	}
}

// sameWords seldom needs to spell the messages out.
func sameWords(a, b view.Reason) bool {
	switch a := a.(type) {
	case *shortfall:
		if b, ok := b.(*shortfall); ok && a.observed == "" {
			return *a == *b
		}
	case *misfit:
		if b, ok := b.(*misfit); ok && a.observed == "" && a.nodes == b.nodes && slices.Equal(a.filters, b.filters) {
			return true
		}
	}
	return a.String() == b.String()
}

// preempt is selectVictimsOnDomain: it places the gang with all lesser pods gone, and gives back what room it can.
func (s *scheduler) preempt(g *gang, group *PodGroup, queued []*member) {
	priority := queued[0].Priority()
	if s.cache.LowestPriority() >= priority || !queued[0].Shape.Preempts() || awaitsVictims(queued) {
		return
	}
	var lesser []*placement.Pod
	homes := map[*placement.Pod]*placement.Node{}
	for _, node := range s.cache.Nodes() {
		for _, p := range slices.Clone(node.Pods()) {
			if p.Priority() < priority {
				lesser, homes[p] = append(lesser, p), node
				s.cache.Release(p)
			}
		}
	}
	slices.SortStableFunc(lesser, byImportance)
	r := s.place(g, group, queued)
	var victims []*placement.Pod
	for _, p := range lesser {
		s.cache.Hold(p, homes[p])
		if r.succeeded() && !s.stillFit(r.placed, homes[p]) {
			s.cache.Release(p)
			victims = append(victims, p)
		}
	}
	for _, m := range queued {
		node := m.Node
		s.cache.Release(m.Pod)
		if !r.succeeded() {
			node = nil
		}
		s.nominate(m, node)
	}
	for _, p := range victims {
		s.cache.Hold(p, homes[p])
	}
	for _, p := range victims {
		s.api.Event(p.Pod, "Preempted", "by %s", view.Describe(group))
		s.api.Delete(p.Pod, s.api.Decide(preempted{group}))
	}
}

// awaitsVictims is isOngoingPreemption.
func awaitsVictims(queued []*member) bool {
	return slices.ContainsFunc(queued, func(m *member) bool {
		return m.Nominee != nil && slices.ContainsFunc(m.Nominee.Pods(), func(p *placement.Pod) bool {
			return p.Priority() < m.Priority() && p.Deleting && p.Status.Reason == corev1.PodReasonPreemptionByScheduler
		})
	})
}

// byImportance is MoreImportantVictim.
func byImportance(a, b *placement.Pod) int {
	alone := func(p *placement.Pod) int {
		if p.Spec.SchedulingGroup == nil {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), alone(a)-alone(b), cmp.Compare(a.Status.ScheduledAt, b.Status.ScheduledAt))
}

func (s *scheduler) stillFit(placed []*member, node *placement.Node) bool {
	fit := true
	for _, m := range placed {
		if m.Node == node && fit {
			s.cache.Release(m.Pod)
			fit = s.cache.Ask(m.Pod).Check(node).Fits()
			s.cache.Hold(m.Pod, node)
		}
	}
	return fit
}

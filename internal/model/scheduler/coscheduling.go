package scheduler

import (
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// The methods in this file are the coscheduling plugin's extension points.
// On a scheduler without the plugin gangs is nil, and they let every pod through.

// before is the plugin's queue order within a priority.
func (gs *gangs) before(a, b *pending) bool {
	if first, second := queueTime(a), queueTime(b); first != second {
		return first < second
	}
	return a.Namespace < b.Namespace || a.Namespace == b.Namespace && a.Name < b.Name
}

func queueTime(p *pending) time.Duration {
	switch g := p.gang; {
	case g != nil && g.failedAt != view.Never:
		return g.failedAt
	case g != nil && g.group != nil:
		return g.group.Created.Truncate(time.Second)
	}
	return p.arrived
}

// object is PreFilter: it returns why the pod's gang is not worth trying, or nil.
func (gs *gangs) object(p *pending) objection {
	g := p.gang
	if g == nil || g.group == nil {
		return nil
	}
	now, siblings, minMember := gs.s.api.Now(), g.siblings, g.group.Spec.MinMember
	switch {
	case g.backedOffAt(now):
		return failedRecently{g.key}
	case siblings < minMember:
		return tooFewSiblings{siblings, minMember}
	case siblings-g.gated < minMember:
		return gatedSiblings{}
	case g.group.Spec.MinResources == nil || now < g.permittedUntil:
		return nil
	}
	gap := gs.resourceGap(g)
	if gap == nil {
		g.permittedUntil = now + gs.settings.PermitWaitingTime
	}
	return gap
}

// resourceGap holds the gang against the free room of all nodes together, whatever their taints and labels.
func (gs *gangs) resourceGap(g *gang) objection {
	room, slots := gs.s.cache.Free()
	free, needed := room.Clone(), g.group.Spec.MinResources.Clone()
	free.AddAmount(corev1.ResourcePods, int64(slots))
	needed.AddAmount(corev1.ResourcePods, int64(g.group.Spec.MinMember)-needed.Get(corev1.ResourcePods))
	if len(g.assigned) > 0 {
		for _, m := range g.members {
			if own := gs.s.cache.Known(m.pod); own != nil && own.Node != nil {
				free.AddTimes(own.Spec.Requests, 1)
				free.AddAmount(corev1.ResourcePods, 1)
			}
		}
	}
	var short view.Resources
	for name, amount := range needed.All() {
		if amount > free.Get(name) {
			short.AddAmount(name, amount-free.Get(name))
		}
	}
	if short.Equal(view.Resources{}) {
		return nil
	}
	return &resourceGap{needed: needed, short: short, gangs: gs, gang: g}
}

// judge is the first half of PostFilter: it adds the plugin's word to a rejection, and reports whether the gang gives up.
func (gs *gangs) judge(p *pending, r *rejection) bool {
	if gs == nil {
		return false
	}
	g := p.gang
	if g == nil || g.group == nil {
		r.gang = func(string) string { return "can not find pod group" }
		return false
	}
	// With a tenth or less to go, the waiting pods hold on.
	if minMember := g.group.Spec.MinMember; 10*(minMember-len(g.assigned)) <= minMember {
		return false
	}
	r.gang = func(pod string) string {
		return fmt.Sprintf("PodGroup %s gets rejected due to Pod %s is unschedulable even after PostFilter", g.key, pod)
	}
	return true
}

// giveUp is the second half of PostFilter.
func (gs *gangs) giveUp(g *gang) {
	now, backoff := gs.s.api.Now(), gs.settings.PodGroupBackoff
	backsOff := backoff > 0 && g.siblings >= g.group.Spec.MinMember && !g.backedOffAt(now)
	if backsOff {
		g.backoffUntil = now + backoff
	}
	if backsOff && len(g.waiting) == 0 {
		gs.endRound(g)
	}
	gs.fail(g, rejectedInPostFilter)
}

// permit reports whether a pod that has its room may be bound now. If not, it waits for its gang or is back in the queue.
func (gs *gangs) permit(p *pending) bool {
	g := p.gang
	switch {
	case g == nil:
		return true
	case g.group == nil:
		gs.s.cache.Release(p.Pod)
		gs.rejectAtPermit(p, groupNotFound)
		return false
	}
	g.assigned[p.Name] = struct{}{}
	if len(g.assigned) >= g.group.Spec.MinMember {
		for _, w := range g.waiting {
			gs.s.bind(w.pending, w.node)
		}
		g.waiting, g.failedAt = nil, view.Never
		g.timeout.Stop()
		return true
	}
	gs.wait(p)
	if len(g.assigned) == 1 {
		for _, m := range g.members {
			if sibling := gs.s.pending.Get(&m.pod.Meta); sibling != nil && sibling.entry != nil {
				gs.s.queue.activate(sibling.entry)
			}
		}
	}
	return false
}

func (gs *gangs) wait(p *pending) {
	const longestWait = 15 * time.Minute
	g, wait := p.gang, gs.settings.PermitWaitingTime
	if seconds := g.group.Spec.TimeoutSeconds; seconds > 0 {
		wait = time.Duration(seconds) * time.Second
	}
	wait = min(wait, longestWait)
	g.waiting = append(g.waiting, waiter{pending: p, node: p.Node, wait: wait, deadline: gs.s.api.Now() + wait, wakes: gs.wakes})
	g.timeout.NoLaterThan(gs.s.api.Now() + wait)
	if gs.s.api.Versions.On(nominatesAtPermit) {
		p.Status.NominatedNode = p.Node.Name
		gs.s.api.Event(p.Pod.Pod, "Nominated", "for %s, while it waits for its gang", p.Node.Name)
	}
}

func (gs *gangs) timeOut(g *gang) {
	for i := slices.IndexFunc(g.waiting, gs.overdue); i >= 0; i = slices.IndexFunc(g.waiting, gs.overdue) {
		gs.turnAway(g.waiting[i].pending, turnedAway(fmt.Sprintf("%s%v at plugin Coscheduling", timedOut, g.waiting[i].wait)))
	}
	for _, w := range g.waiting {
		g.timeout.NoLaterThan(w.deadline)
	}
}

func (gs *gangs) overdue(w waiter) bool { return w.deadline <= gs.s.api.Now() }

// turnAway rejects a pod if it waits at Permit, and reports whether it did.
func (gs *gangs) turnAway(p *pending, why turnedAway) bool {
	if p == nil || p.gang == nil {
		return false
	}
	i := slices.IndexFunc(p.gang.waiting, func(w waiter) bool { return w.pending == p })
	if i < 0 {
		return false
	}
	w := p.gang.waiting[i]
	gs.unreserve(p)
	gs.release(w, why)
	return true
}

// unreserve takes note that a pod will not be bound after all, which ends its gang's attempt.
func (gs *gangs) unreserve(p *pending) {
	g := p.gang
	if g == nil {
		return
	}
	if g.group != nil {
		delete(g.assigned, p.Name)
	}
	if len(g.waiting) == 1 {
		gs.endRound(g)
	}
	g.waiting = slices.DeleteFunc(g.waiting, func(w waiter) bool { return w.pending == p })
	if g.group != nil {
		gs.fail(g, rejectedInUnreserve)
	}
}

func (gs *gangs) fail(g *gang, why turnedAway) {
	waiting := g.waiting
	g.waiting, g.permittedUntil, g.failedAt = nil, 0, gs.s.api.Now()
	g.timeout.Stop()
	if len(waiting) > 0 {
		gs.endRound(g)
	}
	for _, w := range waiting {
		delete(g.assigned, w.Name)
		gs.release(w, why)
	}
}

func (gs *gangs) release(w waiter, why turnedAway) {
	gs.s.cache.Release(w.Pod)
	gs.rejectAtPermit(w.pending, why)
	// An event during the wait counts as if it came afterwards.
	if w.wakes != gs.wakes {
		gs.s.queue.requeue(w.entry)
	}
	gs.s.roomFreed(w.Pod, math.MaxInt32)
}

func (gs *gangs) rejectAtPermit(p *pending, why turnedAway) {
	gs.s.nominate(p, nil)
	gs.s.reject(p, failure{rejection: &rejection{nodes: 1, objection: why}, by: byCoscheduling})
}

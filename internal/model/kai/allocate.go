package kai

import (
	"slices"
)

func waits(j *job) bool { return j.sets.has(pending) && j.sets.incomplete() == nil }

// allocate places each gang whole, and then its further pods one by one.
func (ssn *session) allocate() {
	o := ssn.newOrder(waits)
	for t := range o.all {
		ssn.enlist(t.job)
		tasks := t.sets.toAllocate(false)
		refusal := ssn.place(t.job, tasks, ssn.nodes, false)
		if refusal != nil {
			t.verdict = refusal
			if refusal.misfit == nil || !ssn.relational(t.job) {
				o.pass(t.job)
			}
			continue
		}
		if t.sets.halfPromised() {
			for _, task := range tasks {
				ssn.set(task, state{status: pipelined, at: task.at})
			}
		}
		ssn.commit(nil)
		if t.sets.has(pending) {
			o.push(t.job, t.sets)
		}
	}
}

// halfPromised is ShouldPipelineJob: some minimum is met only with room that others have yet to leave.
func (g gang) halfPromised() bool {
	return slices.ContainsFunc(g, func(p *podSet) bool {
		bound := p.count(func(t *task) bool { return t.status == allocated })
		return bound < p.minMember && bound < p.active()
	})
}

// place is AllocateJob: all of the tasks, or none. Where it is only supposed, a pod that gets its own place back is not evicted after all.
func (ssn *session) place(j *job, tasks []*task, nodes []*node, supposed bool) *verdict {
	if len(tasks) == 0 {
		return &verdict{}
	}
	if over := j.queue.overCapacity(asksOf(tasks), j.evictable); over != nil {
		return &verdict{over: over}
	}
	checkpoint := len(ssn.journal)
	for i, t := range tasks {
		n := ssn.bestNode(t, nodes)
		if n != nil {
			ssn.set(t, ssn.stateOn(n, t, supposed))
			continue
		}
		began := slices.IndexFunc(tasks, func(other *task) bool { return other.set == t.set })
		v := &verdict{misfit: t.Pod, set: t.set.subGroup, placed: i - began}
		if !supposed {
			v.nodes = ssn.complaints(t)
		}
		ssn.rollBack(checkpoint)
		return v
	}
	return nil
}

func (ssn *session) stateOn(n *node, t *task, supposed bool) state {
	next := state{status: allocated, at: spot{node: n}}
	waitsForRoom := supposed || !n.fitsNow(t)
	if t.fraction.asked() {
		share := t.fraction.on(n.Node.Node)
		next.at.gpu = n.fullestGPU(share)
		if next.at.gpu == nil {
			next.at.gpu = &sharedGPU{node: n.Node.Node}
			ssn.share(n, next.at.gpu)
		}
		waitsForRoom = waitsForRoom || next.at.gpu.now+share > wholeGPU
	}
	switch {
	case t.status == evicted && t.at == next.at:
	case t.status == evicted:
		next.status, next.from = pipelined, t.at
	case waitsForRoom:
		next.status = pipelined
	}
	return next
}

package kueue

import (
	"reflect"

	"github.com/raysim/raysim/internal/view"
)

// rebuild derives the queues anew from their objects, and sorts every workload back in.
// Queues change seldom, so nothing else has to know how.
func (k *kueue) rebuild() {
	state := &k.api.State
	var live []*workload
	written := map[*ClusterQueue]int{}
	for _, q := range k.queues {
		if k.keepsCount(q) {
			written[q.object] = q.object.Status.Pending + q.object.lag.dropped
		}
	}
	for obj := range view.All[*Workload](state) {
		if w := tracked(obj); w != nil {
			w.wasParked = w.queue != nil && w.queue.hasParked(w)
			k.withdraw(w)
			live = append(live, w)
		}
	}
	oldQuotas, oldQueues, oldTrees := k.quotas, k.queues, k.trees
	k.buildQueues()
	for local := range view.All[*LocalQueue](state) {
		local.Status.Pending, local.Status.Admitted = 0, 0
	}
	for _, w := range live {
		k.enter(w)
		w.wasParked = false
	}
	for _, t := range oldTrees {
		for _, old := range t.queues {
			if q := k.queue(old.node.Name); q != nil && t.requeue.IsSet() {
				q.tree.requeue.NoLaterThan(t.requeue.At())
			}
		}
		t.requeue.Stop()
		t.cycle.Stop()
	}
	for _, q := range k.queues {
		q.object.lag.dropped = max(0, written[q.object]-q.object.Status.Pending)
		old := oldQuotas.Queue(q.node.Name)
		if old == nil || !oldQueues[old.Index].active || !reflect.DeepEqual(oldQueues[old.Index].spec, q.spec) || k.concerned(q) {
			q.tree.requeueSoon()
		}
	}
	k.altered = nil
	k.unblock()
	k.api.ViewChanged()
}

// concerned reports whether something other than a queue has changed that can make room in q.
func (k *kueue) concerned(q *queue) bool {
	for _, obj := range k.altered {
		switch obj.(type) {
		case *ClusterQueue, *LocalQueue:
		case *Cohort:
			if q.node.Parent != nil {
				return true
			}
		default:
			return true
		}
	}
	return false
}

func (k *kueue) buildQueues() {
	state := &k.api.State
	k.quotas, k.queues, k.trees = newQuotas(state), nil, nil
	k.shapes, k.templates.flavored = shapes{}, nil
	treeOf := map[*quotaNode]*tree{}
	for obj := range view.All[*ClusterQueue](state) {
		node := k.quotas.Queue(obj.Name)
		if treeOf[node.Root] == nil {
			treeOf[node.Root] = k.newTree(node.Root)
			k.trees = append(k.trees, treeOf[node.Root])
		}
		q := newQueue(obj, node, treeOf[node.Root])
		q.active = !node.Cyclic && inactivity(state, obj) == ""
		if was := obj.line; q.active || was != nil && was.active {
			obj.lag.headStart, obj.lag.stoppedAt = k.drawHeadStart(q), k.api.Now()
		}
		q.tree.queues, k.queues = append(q.tree.queues, q), append(k.queues, q)
		obj.Status.Pending, obj.Status.Admitted, obj.line = 0, 0, q
	}
}

func (k *kueue) queue(name string) *queue {
	if node := k.quotas.Queue(name); node != nil {
		return k.queues[node.Index]
	}
	return nil
}

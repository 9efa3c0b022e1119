package nodelifecycle

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const (
	drainer     = "kubectl drain"
	evictPeriod = 5 * time.Second
)

// drains are the runs of `kubectl drain --force`. An eviction that a budget refuses is tried every 5 s,
// which here is skipped while no pod and no budget changes.
type drains struct {
	api     *kube.API
	byNode  map[*view.Node]*drain
	blocked []*drain
}

type drain struct {
	node         *view.Node
	began, until time.Duration
	retry, end   *engine.Timer
}

func startDrains(api *kube.API) *drains {
	ds := &drains{api: api, byNode: map[*view.Node]*drain{}}
	kube.Watch(api, func(*view.Pod, kube.Change) { ds.retryBlocked() })
	kube.Watch(api, func(*view.DisruptionBudget, kube.Change) { ds.retryBlocked() })
	return ds
}

func (ds *drains) retryBlocked() {
	for _, d := range ds.blocked {
		d.retry.NoLaterThan(engine.NextTick(ds.api.Now(), d.began, evictPeriod))
	}
	ds.blocked = ds.blocked[:0]
}

func (ds *drains) begin(node *view.Node, length time.Duration) {
	d := ds.byNode[node]
	if d == nil {
		d = &drain{node: node, began: ds.api.Now()}
		d.retry = ds.api.NewTimer(drainer, func() { ds.evict(d) })
		d.end = ds.api.NewTimer(drainer, func() {
			delete(ds.byNode, node)
			ds.cordon(node, false, "NodeSchedulable")
		})
		ds.byNode[node] = d
	}
	if length == view.Never || d.until == view.Never {
		d.until = view.Never
		d.end.Stop()
	} else {
		d.until = max(d.until, ds.api.Now()+length)
		d.end.ResetAt(d.until)
	}
	ds.cordon(node, true, "Draining")
	ds.evict(d)
}

func (ds *drains) cordon(node *view.Node, cordoned bool, reason string) {
	if !node.Gone && node.Spec.Unschedulable != cordoned {
		node.Spec.Unschedulable = cordoned
		ds.api.Event(node, reason, "")
		ds.api.Changed(node, kube.SpecChanged)
	}
}

func (ds *drains) evict(d *drain) {
	if d.node.Gone || !d.node.Spec.Unschedulable {
		return
	}
	blocked := false
	for _, pod := range slices.Clone(d.node.Status.Pods) {
		if pod.Deleting {
			pod.Status.Reason = drained(d.node.Name).PodReason()
			continue
		}
		budget := rules.Allowance{}.Spend(&ds.api.State, pod)
		if budget == nil {
			ds.api.Delete(pod, ds.api.Decide(drained(d.node.Name)))
			continue
		}
		blocked = true
		if ds.api.Now() == d.began {
			ds.api.Event(pod, "EvictionRefused", "it would violate %s", view.Describe(budget))
		}
	}
	if blocked {
		ds.blocked = append(ds.blocked, d)
	}
}

// Package clusterautoscaler is Cluster Autoscaler, on the pools that autoscale.
//
// It follows version 1.34. It leaves out DaemonSets, the balancing of like pools, and removals of a node that fail.
package clusterautoscaler

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	clusterAutoscaler = "Cluster Autoscaler"
	scanPeriod        = 10 * time.Second
)

// autoscaler is Cluster Autoscaler. It scans only after a change or when one of its clocks runs out.
type autoscaler struct {
	api      *kube.API
	settings *spec.ClusterAutoscaler
	groups   []*group
	// cache has the nodes that are on their way too.
	cache  *placement.Cache
	timer  *engine.Timer
	phase  time.Duration
	stream random.Stream

	// backlog holds the pods that a scheduler has marked unschedulable, by shape.
	backlog []*demand
	byShape map[*placement.Shape]*demand
	waiting map[*view.Pod]*demand

	// moves are what a scan has supposed, to be undone at its end.
	moves    []move
	nextNode int

	lastScaleUp, lastChange time.Duration
	// round numbers the lists of unneeded nodes, and unneeded is the length of the last.
	round, unneeded int
	// roll has the nodes of the last round. Rolled means that they are still those of the cache, in its order.
	roll, bySlot []*standing
	rolled       bool
	// minding are the pods of the cache that mind which others are near them.
	minding view.ByUID[bool]
	// ranks is room for the candidates of one round, and movers for the pods of one of them.
	ranks  [4][]*standing
	movers []*tenant
	// unseen are the pods that wait, and that are not listed as unschedulable.
	unseen map[*view.Pod]bool
	// leaving is the node whose pods were evicted, if any. It goes once they have, or at leaveBy.
	leaving *view.Node
	leaveBy time.Duration
}

// group is a pool that autoscales.
type group struct {
	*cloud.Pool
	failures    int
	lastFailure time.Duration
}

type move struct {
	pod  *placement.Pod
	from *placement.Node
}

// Start runs it, if any pool autoscales.
func Start(api *kube.API, pools []*cloud.Pool) {
	if slices.ContainsFunc(pools, func(p *cloud.Pool) bool { return p.Autoscale }) {
		start(api, pools)
	}
}

func start(api *kube.API, pools []*cloud.Pool) *autoscaler {
	a := &autoscaler{
		api: api, settings: &api.Env.ClusterAutoscaler,
		cache: placement.NewCache(&api.State, api.Versions),
		phase: api.Phase(clusterAutoscaler, scanPeriod), stream: api.Stream(clusterAutoscaler, ""),
		byShape: map[*placement.Shape]*demand{}, waiting: map[*view.Pod]*demand{},
		round: 1, unseen: map[*view.Pod]bool{},
		lastScaleUp: -time.Hour, // Upstream does not start in its cool-down.
	}
	a.timer = api.NewTimer(clusterAutoscaler, a.scan)
	for _, p := range pools {
		if p.Autoscale {
			a.groups, p.OnComing = append(a.groups, &group{Pool: p}), a.comingChanged
		}
	}
	kube.Watch(api, a.podChanged)
	kube.Watch(api, a.nodeChanged)
	kube.Watch(api, func(*view.DisruptionBudget, kube.Change) { a.changed() })
	return a
}

func (a *autoscaler) scanAfter(at time.Duration) {
	a.timer.NoLaterThan(engine.NextTick(max(at, a.api.Now()), a.phase, scanPeriod))
}

func (a *autoscaler) changed() {
	a.lastChange = a.api.Now()
	a.scanAfter(a.lastChange)
}

// elapsed reports whether a time has come. If not, there will be a scan when it has.
func (a *autoscaler) elapsed(at time.Duration) bool {
	if at > a.api.Now() {
		a.scanAfter(at - 1)
	}
	return at <= a.api.Now()
}

func (a *autoscaler) podChanged(pod *view.Pod, change kube.Change) {
	unschedulable := pod.Unschedulable() && !pod.Gone && !pod.Ended()
	if unschedulable && pod.Placeable() {
		unschedulable, a.unseen[pod] = false, true
	} else {
		delete(a.unseen, pod)
	}
	if unschedulable && expendable(pod.Priority()) {
		unschedulable, pod.Status.ScaleUp = false, a.api.Decide(tooLowAPriority{})
	}
	d := a.waiting[pod]
	if !unschedulable && !pod.Bound() && a.cache.Known(pod) == nil {
		return
	}
	p := a.cache.Sync(pod)
	if !pod.Gone && !pod.Ended() && mindsOthers(pod.Spec) {
		a.minding.Set(&pod.Meta, true)
	} else {
		a.minding.Delete(&pod.Meta)
	}
	if p != nil && !pod.Gone && !pod.Ended() && change.Has(kube.SpecChanged|kube.Terminating) {
		a.cache.Reread(p)
	}
	switch {
	case unschedulable && d == nil:
		d = a.byShape[p.Shape]
		if d == nil {
			d = &demand{shape: p.Shape}
			d.decision = a.api.Decide(&d.prospects)
			a.consider(d, p)
			a.byShape[p.Shape], a.backlog = d, append(a.backlog, d)
		}
		a.waiting[pod], d.pods = d, append(d.pods, p)
		d.count++
		pod.Status.ScaleUp = d.decision
	case !unschedulable && d != nil:
		delete(a.waiting, pod)
		d.count--
	}
	if unschedulable || pod.Bound() || d != nil {
		a.changed()
	}
}

func (a *autoscaler) scan() {
	a.tidyBacklog()
	a.giveUpOnLateNodes()
	a.finishLeaving()
	for _, d := range a.backlog {
		a.consider(d, d.pods[0])
	}
	growable := slices.DeleteFunc(slices.Clone(a.groups), func(g *group) bool { return g.Size() >= g.Max || !a.elapsed(g.BackoffUntil) })
	if len(growable) == 0 && !slices.ContainsFunc(a.groups, (*group).shrinkable) {
		a.beginRound()
		a.updateSoftTaints()
		return
	}
	chosen := a.planScaleUp(growable, a.placeBacklog())
	doomed := a.planScaleDown()
	a.undo(0)
	if chosen != nil {
		a.scaleUp(chosen)
	} else {
		a.scaleDown(doomed)
		a.updateSoftTaints()
	}
}

// suppose moves a pod in the cache alone. A nil node only takes it off its own.
func (a *autoscaler) suppose(p *placement.Pod, to *placement.Node) {
	a.moves = append(a.moves, move{p, p.Node})
	a.cache.Release(p)
	if to != nil {
		a.cache.Hold(p, to)
	}
}

// undo takes back all but the first moves.
func (a *autoscaler) undo(kept int) {
	for _, m := range slices.Backward(a.moves[kept:]) {
		a.cache.Release(m.pod)
		if m.from != nil {
			a.cache.Hold(m.pod, m.from)
		}
	}
	a.moves = slices.Delete(a.moves, kept, len(a.moves))
}

package ray

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// cluster is Ray in one RayCluster.
type cluster struct {
	model  *Model
	api    *kube.API
	object *view.RayCluster
	stream random.Stream
	catalogue

	// crashingSince is when a pod of the present spec first began a `ray start` that exits, or Never.
	crashingSince time.Duration
	head          *node
	scaler        *autoscaler
	// workers are the nodes of the worker pods, joined or not.
	workers byAge
	// nodes are those that can be given work, in the order of their random ids.
	nodes        []*node
	spreadCursor int

	jobs    []*job
	classes map[string]*class
	// waiting holds the classes that have waiting work, oldest first.
	waiting     []*class
	retryGroups *engine.Timer
	// requested is the request_resources call in force, and requester the work that made it.
	requested []bundles
	requester *view.Work
	// drivers counts those that are connected, and lastDriver is when one last came or went.
	drivers    int
	lastDriver time.Duration
}

func newCluster(m *Model, object *view.RayCluster) *cluster {
	c := &cluster{model: m, api: m.api, object: object, crashingSince: view.Never, stream: m.api.Stream(component, object.Key.String())}
	c.retryGroups = m.api.NewTimer(component, c.placeWaiting)
	return c
}

func (c *cluster) specChanged() {
	c.hurryCrashes()
	if c.scaler != nil {
		c.scaler.stale = true
	}
	c.changed()
}

// changed tells the expectations and the autoscaler to look again.
func (c *cluster) changed() {
	c.api.ViewChanged()
	if c.scaler != nil {
		c.scaler.wake()
	}
}

func byID(n *node, id uint64) int { return cmp.Compare(n.id, id) }

// setUsable adds a node to those that are given work, or takes it from them.
func (c *cluster) setUsable(n *node, usable bool) {
	i, found := slices.BinarySearchFunc(c.nodes, n.id, byID)
	switch {
	case usable && !found:
		c.nodes = slices.Insert(c.nodes, i, n)
		c.refill(n)
	case found && !usable:
		c.nodes = slices.Delete(c.nodes, i, i+1)
	}
	n.note()
	c.changed()
}

func (c *cluster) headJoined(head *node) {
	// The old head's pod may have been deleted by force, or its machine may be silent.
	if c.head != nil {
		c.head.leave("another head has taken its place")
	}
	c.head, c.object.Ray.Up = head, true
	c.setUsable(head, true)
	c.hurryCrashes()
	for _, n := range slices.Clone(c.workers) {
		n.gcsUp()
	}
	c.startAutoscaler()
}

func (c *cluster) startAutoscaler() {
	if head := c.head; head != nil && head.autoscaler != nil && !head.sidecar.down && c.scaler == nil {
		c.scaler = newAutoscaler(c, *head.autoscaler)
	}
}

func (c *cluster) stopAutoscaler() {
	if c.scaler != nil {
		c.scaler.timer.Stop()
	}
	c.scaler = nil
}

// headLeft ends the drivers' work. Only a fault-tolerant GCS remembers anything else.
func (c *cluster) headLeft() {
	why := c.head.end()
	c.stopAutoscaler()
	c.head, c.object.Ray.Up = nil, false
	remembers := c.object.Spec.FaultTolerant(c.object.Annotations) && !c.object.Gone
	if !remembers {
		c.request(nil, nil)
	}
	for _, n := range slices.Clone(c.workers) {
		n.gcsDown(remembers)
	}
	c.loseJobs(why, func(j *job) bool {
		if j.actor != nil {
			return !remembers && j.work.Running == 0
		}
		return !remembers || !j.detached
	})
}

func (c *cluster) request(requested []bundles, requester *view.Work) {
	c.requested, c.requester = requested, requester
	c.object.Ray.Request = nil
	if len(requested) > 0 {
		c.object.Ray.Request = &view.RayDemand{Noun: view.RayResourceRequest, Bundles: viewBundles(requested)}
	}
	c.changed()
}

package flow

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Deployment is what routers know of a deployment. Its controller sets the exported fields.
type Deployment struct {
	Name    string
	Cluster *view.RayCluster
	// Calls are the deployments that the handler calls, in order.
	Calls []*Deployment
	// Unhandled are the deployments without a handler that a request to this ingress may get to.
	Unhandled []string
	// Dispatches marks the ingress of ray.serve.llm, which calls only the one of Calls whose Model a request names.
	Dispatches bool
	Model      string
	// Engine is for the replicas that start from now on. It is nil but for a language model.
	Engine *Engine
	// Unanswered is what the scenario has to say before the times of requests to it can be judged, or "".
	Unanswered string
	// Unplaced and Starting count the replicas on their way, to explain why requests wait.
	Unplaced, Starting int

	plane   *Plane
	handler spec.Handler
	// reported is called when a router has pushed its metrics.
	reported              func()
	maxOngoing, maxQueued int
	autoscaling           *serveconfig.Autoscaling
	born                  time.Duration

	// listed are the replicas that routers may choose. Each live replica has a place in slots.
	listed, slots []*Replica
	routers       []*router

	// queued is over all routers, and shed counts the requests that a full queue refused.
	queued gauge
	shed   int
	meter  queueMeter
}

// NewDeployment returns a deployment without replicas, which is yet to be configured.
func (p *Plane) NewDeployment(name string, handler spec.Handler, reported func()) *Deployment {
	return &Deployment{Name: name, plane: p, handler: handler, reported: reported, born: p.clock.Now()}
}

// Configure applies a config to the routers and the live replicas.
func (d *Deployment) Configure(config *serveconfig.Deployment) {
	d.maxOngoing, d.maxQueued = config.MaxOngoing, config.MaxQueued
	before := d.autoscaling
	d.autoscaling = config.Autoscaling
	if after := d.autoscaling; before == nil || after == nil || before.Interval != after.Interval || before.LookBack != after.LookBack {
		for _, r := range d.routers {
			r.sampler.stop()
			r.sampler.start(r)
			r.sampler.notice()
		}
	}
}

// Replicas counts those that routers may choose.
func (d *Deployment) Replicas() int { return len(d.listed) }

// Reported is _calculate_total_requests_simple_mode: the routers' latest reports of what they have queued, and of what they have
// sent to the replicas that still run. What a stopped one did within the look-back is forgotten.
func (d *Deployment) Reported() float64 {
	sum := 0.0
	for _, r := range d.routers {
		for _, share := range r.sampler.reported {
			if share.replica == nil || share.replica.listed {
				sum += share.mean
			}
		}
	}
	return sum
}

func (d *Deployment) takeSlot(r *Replica) int {
	if free := slices.Index(d.slots, nil); free >= 0 {
		d.slots[free] = r
		return free
	}
	d.slots = append(d.slots, r)
	return len(d.slots) - 1
}

func (d *Deployment) announce(changed *Replica) {
	for _, r := range d.routers {
		r.refresh(changed)
	}
}

// takesTurns reports whether a replica handles one request, or one batch, at a time.
func (d *Deployment) takesTurns() bool {
	return d.handler.Mode == spec.SyncHandler || d.handler.Batch != nil
}

// returnsAtOnce reports whether the handler only computes, so that nothing can come between its start and its result.
func (d *Deployment) returnsAtOnce() bool {
	return len(d.Calls) == 0 && d.handler.Batch == nil && d.handler.Wait.IsZero() && d.handler.LLM == nil
}

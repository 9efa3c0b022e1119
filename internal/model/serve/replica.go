package serve

import (
	"time"

	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

type replicaState uint8

const (
	unplaced replicaState = iota
	starting
	running
	stopping
	gone

	replicaStates
)

// replica is one actor of a deployment.
type replica struct {
	of      *deployment
	version string
	stream  random.Stream
	state   replicaState
	actor   *ray.Actor
	// pod is nil until the actor is placed, and flow until it has started.
	pod  *view.Pod
	flow *flow.Replica
	// due is when the constructor ends, or when a stopping replica next looks whether it is empty. At deadline it is killed.
	due, deadline time.Duration
}

func newReplica(d *deployment) *replica {
	d.made++
	r := &replica{of: d, version: d.version, stream: d.api.Stream("Serve replica", d.cluster.Name).For(d.app.name).For(d.name).Nth(d.made)}
	d.counts[unplaced]++
	actor := ray.ActorSpec{
		Name: d.replicaName, Resources: d.config.Resources, Spread: true, MaxPerNode: d.config.MaxPerNode, Family: d.app.name + ":" + d.name,
		Strategy: d.config.Strategy, Uses: d.handler.Uses, Overhead: replicaOverhead, Placed: r.placed, Lost: r.lost,
	}
	if len(d.config.Bundles) > 0 {
		actor.Bundles = holdings(d.config)
	}
	r.actor = d.ray.PlaceActor(d.cluster, actor)
	d.demand = r.actor.Demand()
	return r
}

func (r *replica) outdated() bool { return r.version != r.of.version && r.state != gone }

func (r *replica) become(state replicaState) {
	r.of.counts[r.state]--
	r.of.counts[state]++
	r.state = state
}

func (r *replica) placed(pod *view.Pod) {
	d := r.of
	r.become(starting)
	r.pod = pod
	r.due = d.api.Now() + d.api.Timing.ServeProcessStart.Draw(&r.stream) + d.handler.Startup.Draw(&r.stream)
	d.wake()
}

// lost is the death of the actor, or of its node.
func (r *replica) lost(outOfMemory *view.Decision) {
	if outOfMemory != nil {
		r.of.noteFailure(outOfMemory, r.state != running)
	}
	if r.state == running {
		r.of.unhealthy = true
		r.of.api.Event(r.pod, "ReplicaDied", "of deployment %s, with %d ongoing requests", r.of.name, r.flow.Ongoing())
	}
	r.kill()
}

// advance is the controller's look at a replica that starts or stops.
func (r *replica) advance() {
	d, now := r.of, r.of.api.Now()
	switch {
	case r.state == starting && now < r.due:
		d.wakeAt(r.due)
	case r.state == starting:
		r.become(running)
		d.starts.succeeded = true
		if d.counts[running] >= d.target {
			d.starts = starts{succeeded: true}
		}
		r.flow = d.flow.NewReplica(d.host(r.pod), r.stream)
		d.occupants[r.pod]++
		d.engineStarted()
		d.api.Event(r.pod, "ReplicaRunning", "of deployment %s", d.name)
	case r.state != stopping:
	case now >= r.deadline || now >= r.due && r.flow.Ongoing() == 0:
		d.api.Event(r.pod, "ReplicaStopped", "of deployment %s, with %d ongoing requests", d.name, r.flow.Ongoing())
		r.kill()
	default:
		if now >= r.due {
			r.due = now + d.config.DrainLoop
		}
		d.wakeAt(min(r.due, r.deadline))
	}
}

// stop takes a running replica off the routers' lists. It sleeps once before it first looks whether it is empty.
func (r *replica) stop() {
	if r.state != running {
		r.kill()
		return
	}
	d := r.of
	r.become(stopping)
	r.flow.Withdraw()
	r.due, r.deadline = d.api.Now()+d.config.DrainLoop, d.api.Now()+d.config.DrainTimeout
	d.wakeAt(min(r.due, r.deadline))
}

func (r *replica) kill() {
	if r.flow != nil {
		if r.flow.Ongoing() > 0 {
			r.of.noteLoss(r.loss(), r.pod)
		}
		r.flow.Kill()
		r.of.occupants[r.pod]--
		if r.of.occupants[r.pod] == 0 {
			delete(r.of.occupants, r.pod)
		}
	}
	r.actor.Kill()
	r.become(gone)
	r.of.wake()
}

func (r *replica) loss() dropped {
	loss := dropped{who: r.of.replicaName}
	if r.state == stopping && r.of.api.Now() >= r.deadline {
		loss.drainTimeout = max(r.of.config.DrainTimeout, 1)
	}
	return loss
}

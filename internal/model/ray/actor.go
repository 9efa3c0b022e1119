package ray

import (
	"cmp"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// ActorSpec describes a long-lived actor of another model, such as a Serve replica or a job's entrypoint.
type ActorSpec struct {
	// Name is how a cause speaks of it, as in "a replica of Ranker".
	Name string
	// Resources are held as given: CPU gets no default.
	Resources view.RayResources
	// Spread is Ray's SPREAD strategy, in place of the default one.
	Spread bool
	// MaxPerNode, if above 0, is how many actors of one Family a node may hold.
	MaxPerNode int
	Family     string
	// Bundles, if any, are reserved as the actor's own placement group, in place of all the above.
	// The actor lives in the first. Strategy is PACK by default.
	Bundles  []view.RayResources
	Strategy string

	// Uses is what its code takes, and Overhead what its process does beyond a plain actor's.
	Uses     spec.Uses
	Overhead int64
	// Placed is called when the actor has its resources. Lost is called when its node, one of its bundles
	// or, while it waits, the GCS is gone, or when Ray kills it for memory, and only then with a decision; the actor is then over.
	// Both run as events of their own, in the same instant, and never after Kill. Either may be nil.
	Placed func(*view.Pod)
	Lost   func(outOfMemory *view.Decision)
}

// Actor is an actor that waits or runs. While it waits, it is demand for the autoscaler.
type Actor struct {
	spec   ActorSpec
	job    job
	work   view.Work
	killed bool
}

// PlaceActor asks a cluster for an actor's resources. It waits for as long as that takes, also for the head.
func (m *Model) PlaceActor(object *view.RayCluster, spec ActorSpec) *Actor {
	c := m.clusterOf(object)
	a := &Actor{spec: spec}
	a.job = job{class: c.actorClass(&spec), work: &a.work, actor: a, process: new(c.footprintOf(spec.Uses, spec.Overhead))}
	c.submit(&a.job, 1)
	return a
}

func (c *cluster) actorClass(spec *ActorSpec) *class {
	if len(spec.Bundles) > 0 {
		c.noteAccelerators(spec.Bundles)
		return c.groupClass(cmp.Or(spec.Strategy, view.RayPack), spec.Bundles)
	}
	demand, resources := view.RayDemand{Noun: view.RayActor, MaxPerNode: spec.MaxPerNode}, spec.Resources
	if spec.Spread {
		demand.Strategy = view.RaySpread
	}
	if spec.MaxPerNode > 0 {
		resources = view.RayResources{implicitPrefix + spec.Family: float64(one/spec.MaxPerNode) / one}
		maps.Copy(resources, spec.Resources)
	}
	return c.classOf(class{RayDemand: demand, bundles: []bundles{{c.shape(resources), 1}}})
}

// Demand is the line that the actor waits in, until it is placed.
func (a *Actor) Demand() *view.RayDemand { return &a.job.class.RayDemand }

// Kill ends the actor and frees its resources, or withdraws it if it waits. It may be called again, or after Lost.
func (a *Actor) Kill() {
	a.killed = true
	a.job.stop()
}

// hostOf is the hold in which a unit's process lives: the first bundle, as the actor listed them.
func (j *job) hostOf(u *unit) *hold {
	if j.actor != nil && len(j.actor.spec.Bundles) > 1 {
		first := j.cluster.shape(j.actor.spec.Bundles[0])
		if i := slices.IndexFunc(u.holds, func(h hold) bool { return slices.Equal(h.shape.needs, first.needs) }); i >= 0 {
			return &u.holds[i]
		}
	}
	return &u.holds[0]
}

func (a *Actor) placed(u *unit) {
	if pod := u.host.node.pod; a.spec.Placed != nil {
		a.tell(func() { a.spec.Placed(pod) })
	}
}

func (a *Actor) ended() {
	var outOfMemory *view.Decision
	if a.work.OutOfMemory > 0 {
		outOfMemory = a.work.Loss
	}
	if a.spec.Lost != nil && !a.killed {
		a.tell(func() { a.spec.Lost(outOfMemory) })
	}
}

func (a *Actor) tell(call func()) {
	a.job.cluster.model.later(func() {
		if !a.killed {
			call()
		}
	})
}

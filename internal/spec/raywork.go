package spec

import (
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// RayResources are Ray's logical resources by name: CPU, GPU, memory in bytes, or a custom one.
type RayResources = view.RayResources

// Submission is what all of Ray's work has.
type Submission struct {
	// Name lets `await` and `stop` refer to the work.
	Name string `json:"name"`
	// Cluster names a RayCluster, or the RayJob or RayService that owns one; as "namespace/name" where that is ambiguous.
	Cluster string `json:"cluster" want:"required"`
}

// RayWork is a step that hands Ray something: *Tasks, *Actors, *PlacementGroup or *RequestResources.
type RayWork interface {
	Action
	Submitted() *Submission
}

// Submitted implements RayWork.
func (s *Submission) Submitted() *Submission { return s }

// Tasks submits tasks from a driver on the head, and moves on.
type Tasks struct {
	Submission
	Count int `json:"count" want:"positive"`
	// Resources are each task's. As in Ray, CPU is 1 unless it is given.
	Resources RayResources `json:"resources"`
	// Duration is drawn for each task.
	Duration random.Delay `json:"duration" want:"required"`
	Strategy string       `json:"strategy" oneOf:"DEFAULT SPREAD"`
}

// Actors creates actors, and moves on.
type Actors struct {
	Submission
	Count int `json:"count" want:"positive"`
	// Resources are each actor's. As in Ray, with none it needs 1 CPU to be placed and holds none; with any, CPU defaults to 1.
	Resources RayResources `json:"resources"`
	// Duration is each actor's life once it is placed. Without it, they live until they are stopped.
	Duration random.Delay `json:"duration" want:"positive"`
	Strategy string       `json:"strategy" oneOf:"DEFAULT SPREAD"`
}

// PlacementGroup reserves bundles, all or none, and moves on.
type PlacementGroup struct {
	Submission
	Strategy string         `json:"strategy" oneOf:"PACK SPREAD STRICT_PACK STRICT_SPREAD"`
	Bundles  []RayResources `json:"bundles" want:"required"`
	// Duration is how long it is held once it is placed. Without it, it is held until it is stopped.
	Duration random.Delay `json:"duration" want:"positive"`
}

// RequestResources is Ray's request_resources. It replaces the last request; an empty one withdraws it.
type RequestResources struct {
	Submission
	// CPUs is num_cpus: that many bundles of 1 CPU.
	CPUs    int            `json:"cpus"`
	Bundles []RayResources `json:"bundles"`
}

func (t *Tasks) setDefaults()          { t.Count = 1 }
func (a *Actors) setDefaults()         { a.Count = 1 }
func (p *PlacementGroup) setDefaults() { p.Strategy = "PACK" }

// Verb implements Action.
func (*Tasks) Verb() string { return "tasks" }

// Verb implements Action.
func (*Actors) Verb() string { return "actors" }

// Verb implements Action.
func (*PlacementGroup) Verb() string { return "placementGroup" }

// Verb implements Action.
func (*RequestResources) Verb() string { return "requestResources" }

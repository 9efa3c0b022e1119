package spec

import (
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// Train starts a run of Ray Train from a driver on the head, and moves on.
type Train struct {
	Submission
	Workers int `json:"workers" want:"positive"`
	// Resources are each worker's. As in Ray Train, with none it takes 1 CPU, and with any it takes only those.
	Resources     RayResources  `json:"resources"`
	LabelSelector LabelSelector `json:"labelSelector"`
	Strategy      string        `json:"strategy" oneOf:"PACK SPREAD STRICT_PACK STRICT_SPREAD"`
	// Duration is the time for which all workers must have run together.
	Duration random.Delay `json:"duration" want:"required"`
	// CheckpointEvery is how often the run keeps its progress. Without it, it begins anew after a failure.
	CheckpointEvery time.Duration `json:"checkpointEvery" want:"positive"`
	MaxFailures     Retries       `json:"maxFailures"`
}

func (t *Train) SetDefaults() { t.Workers, t.Strategy = 1, view.RayPack }

// Verb implements Action.
func (*Train) Verb() string { return "train" }

// Each is what one worker reserves.
func (t *Train) Each() RayResources {
	if len(t.Resources) == 0 {
		return RayResources{view.RayCPU: 1}
	}
	return t.Resources
}

func (t *Train) check(n *node) error {
	if t.Workers > MaxPods {
		return n.at("workers").Errorf("%d workers are past the limit of %d", t.Workers, MaxPods).WithMend("ask for fewer")
	}
	if (RayResources{}).Covers(t.Each()) {
		return n.at("resources").Errorf("the workers ask for nothing, which Ray refuses").WithMend("write it like {GPU: 1}")
	}
	return checkRayResources(n.get("resources"))
}

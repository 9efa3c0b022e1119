package view

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Ray's own resources. Any other name is a custom one.
const (
	RayCPU    = "CPU"
	RayGPU    = "GPU"
	RayMemory = "memory"
)

// RayResources are Ray's logical resources by name: CPU, GPU, memory in bytes, or a custom one.
type RayResources map[string]float64

// Names lists the resources in order.
func (r RayResources) Names() []string { return slices.Sorted(maps.Keys(r)) }

// Covers reports whether r has at least what is asked of every resource.
func (r RayResources) Covers(asked RayResources) bool {
	for name, amount := range asked {
		if amount > r[name] {
			return false
		}
	}
	return true
}

// String is the form that a scenario uses, as in "{CPU: 1, GPU: 0.5}".
func (r RayResources) String() string {
	parts := make([]string, 0, len(r))
	for _, name := range r.Names() {
		if !strings.HasPrefix(name, rayLabelPrefix) {
			name += ": " + strconv.FormatFloat(r[name], 'f', -1, 64)
		}
		parts = append(parts, name)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// RayStatus is what Ray and its autoscaler know about a cluster.
type RayStatus struct {
	// Up means that the head's GCS answers.
	Up bool
	// Waiting counts the tasks, actors and placement groups that have no place; Demands sorts them, oldest first.
	Waiting int
	Demands []*RayDemand
	// Request is the request_resources call that is in force, or nil.
	Request *RayDemand
	// Removal is the last time that the autoscaler took a worker away. One that a late pod brought about outlasts those after it.
	Removal *Decision
	// Accelerators are the types that actors have asked for, as resources. Only these do the nodes look for on their machines.
	Accelerators []string
}

// RayBundles is a number of like bundles.
type RayBundles struct {
	Resources RayResources
	Count     int
}

// The strategies of tasks, actors and placement groups.
const (
	RayPack         = "PACK"
	RaySpread       = "SPREAD"
	RayStrictPack   = "STRICT_PACK"
	RayStrictSpread = "STRICT_SPREAD"
)

// The nouns of Ray's work.
const (
	RayTask            = "task"
	RayActor           = "actor"
	RayPlacementGroup  = "placement group"
	RayTraining        = "training run"
	RayResourceRequest = "resource request"
)

// RayDemand is the waiting work of one shape.
type RayDemand struct {
	Noun, Strategy string
	// Bundles is what one unit needs. A task, an actor or a STRICT_PACK group has a single bundle.
	Bundles []RayBundles
	// MaxPerNode, if above 0, is how many of these actors a node may hold.
	MaxPerNode int
	Waiting    int
	// Scaling is the autoscaler's last word on it.
	Scaling *Decision
}

// Raylet is Ray's state in one pod.
type Raylet struct {
	// Resources are the node's totals.
	Resources RayResources
	// Uses counts the tasks, actors and bundles on the node. IdleSince is when the last of them left.
	Uses      int
	IdleSince time.Duration
	// Scaling is why the autoscaler keeps the node, or why it took it away.
	Scaling *Decision
}

// Work is one step's tasks, actors, placement group, training run or resource request.
type Work struct {
	// Name is empty if the step gave none.
	Name    string
	Noun    string
	Cluster Key
	// Submitted is when its step ran.
	Submitted time.Duration
	// Demand is the line that its units wait in.
	Demand *RayDemand
	// Every unit is in exactly one of these states. A Delayed one was killed for memory, and backs off.
	Waiting, Delayed, Running, Finished, Lost, Stopped int
	// Retries counts the times that a unit was lost and tried again, and OutOfMemory those of the Lost that memory ended.
	Retries, OutOfMemory int
	// Loss is why the last was lost or retried, if that is known.
	Loss *Decision
	// Progress is a training run's, and GPUs what its workers hold together.
	Progress Progress
	GPUs     float64
}

// Done reports whether nothing of the work waits or runs.
func (w *Work) Done() bool { return w.Waiting+w.Delayed+w.Running == 0 }

// Phase gives a training run the words of a job.
func (w *Work) Phase() JobPhase {
	switch {
	case w.Finished > 0:
		return JobComplete
	case w.Done():
		return JobFailed
	case w.Running > 0:
		return JobRunning
	}
	return JobInitializing
}

// NamedTraining is NamedWork for a training run.
func (s *State) NamedTraining(name string) *Work {
	if work := s.NamedWork(name); work != nil && work.Noun == RayTraining {
		return work
	}
	return nil
}

package cluster

import (
	_ "embed"
	"encoding/json"

	"al.essio.dev/pkg/shellescape"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

//go:embed driver.py
var driver string

// plan is the driver's argument.
type plan struct {
	Verb      string              `json:"verb"`
	Count     int                 `json:"count"`
	Resources view.RayResources   `json:"resources,omitempty"`
	Bundles   []view.RayResources `json:"bundles,omitempty"`
	CPUs      int                 `json:"cpus,omitempty"`
	Strategy  string              `json:"strategy,omitempty"`
	// Retries is max_retries or max_restarts. Memory and Stored are the bytes that each unit takes up.
	Retries  spec.Retries       `json:"retries"`
	Memory   int64              `json:"memory,omitempty"`
	Stored   int64              `json:"stored,omitempty"`
	Selector spec.LabelSelector `json:"selector,omitempty"`
	// Workers and CheckpointEvery, in seconds, are a training run's.
	Workers         int     `json:"workers,omitempty"`
	CheckpointEvery float64 `json:"checkpointEvery,omitempty"`
	// Seconds are the units' durations, used in turn.
	Seconds []float64 `json:"seconds,omitempty"`
}

func newPlan(step spec.RayWork, stream random.Stream) (p plan, noun string) {
	// A command line has room for only so many.
	const mostDraws = 2000
	p = plan{Verb: step.Verb(), Count: 1}
	var duration random.Delay
	switch step := step.(type) {
	case *spec.Tasks:
		noun, p.Count, p.Resources, p.Strategy, duration = view.RayTask, step.Count, step.Resources, step.Strategy, step.Duration
		p.Retries, p.Selector = step.MaxRetries, step.LabelSelector
	case *spec.Actors:
		noun, p.Count, p.Resources, p.Strategy, duration = view.RayActor, step.Count, step.Resources, step.Strategy, step.Duration
		p.Retries, p.Selector = step.MaxRestarts, step.LabelSelector
	case *spec.PlacementGroup:
		noun, p.Bundles, p.Strategy, duration = view.RayPlacementGroup, step.Bundles, step.Strategy, step.Duration
		p.Selector = step.LabelSelector
	case *spec.Train:
		noun, p.Resources, p.Workers, p.Strategy, duration = view.RayTraining, step.Each(), step.Workers, step.Strategy, step.Duration
		p.Retries, p.Selector, p.CheckpointEvery = step.MaxFailures, step.LabelSelector, step.CheckpointEvery.Seconds()
	case *spec.RequestResources:
		noun, p.Bundles, p.CPUs = view.RayResourceRequest, step.Bundles, step.CPUs
	}
	uses := usesOf(step)
	p.Memory = uses.Memory.Value()
	if uses.ObjectStore != nil {
		p.Stored = uses.ObjectStore.Value()
	}
	if noun == view.RayTask || noun == view.RayTraining || !duration.IsZero() {
		for range min(p.Count, mostDraws) {
			p.Seconds = append(p.Seconds, duration.Draw(&stream).Seconds())
		}
	}
	return p, noun
}

// entrypoint is a shell command, in which the user's names stay text.
func (p plan) entrypoint() (string, error) {
	argument, err := json.Marshal(p)
	return shellescape.QuoteCommand([]string{"python", "-c", driver, string(argument)}), err
}

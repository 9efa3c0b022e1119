// Package nodes is the machines: the cloud behind a scenario's pools, Cluster Autoscaler, the faults that a step
// can bring on a node, and the controllers that answer them (node lifecycle, taint eviction, pod collection).
//
// It follows Kubernetes 1.28 to 1.36 and Cluster Autoscaler 1.34. It leaves out Karpenter, DaemonSets,
// the notice before a spot reclaim, the balancing of like pools, and removals of a node that fail.
package nodes

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Fleet is the nodes of one trial.
type Fleet struct {
	api    *kube.API
	pools  []*pool
	stream random.Stream
	// These start with the first fault that needs them.
	lifecycle *lifecycle
	drains    *drains
}

// Start makes the pools' first nodes, so every model that watches nodes must have started.
func Start(api *kube.API) *Fleet {
	f := &Fleet{api: api, stream: api.Stream("faults", "nodes")}
	startTaintEviction(api)
	startPodCollection(api)
	for i := range api.Env.NodePools {
		f.pools = append(f.pools, newPool(api, &api.Env.NodePools[i]))
	}
	startAutoscaler(api, f.pools)
	for _, p := range f.pools {
		p.start()
	}
	return f
}

// Fail makes a node go silent.
func (f *Fleet) Fail(step *spec.Fail) error {
	if f.lifecycle == nil {
		f.lifecycle = startLifecycle(f.api)
	}
	node, err := f.find(step.Node)
	if node != nil {
		f.lifecycle.silence(node, f.length(step.For))
	}
	return err
}

// Drain cordons a node and evicts its pods.
func (f *Fleet) Drain(step *spec.Drain) error {
	if f.drains == nil {
		f.drains = startDrains(f.api)
	}
	node, err := f.find(step.Node)
	if node != nil {
		f.drains.begin(node, f.length(step.For))
	}
	return err
}

func (f *Fleet) length(written random.Delay) time.Duration {
	if written.IsZero() {
		return view.Never
	}
	return written.Draw(&f.stream)
}

func (f *Fleet) find(name string) (*view.Node, error) {
	if node := view.Get[*view.Node](&f.api.State, view.Key{Name: name}); node != nil {
		return node, nil
	}
	return nil, &trial.Refusal{Object: "Node " + name, Message: `nodes "` + name + `" not found`}
}

// Measure returns the figures of the pools that have a price or can change.
func (f *Fleet) Measure() []metrics.Measurement {
	var figures []metrics.Measurement
	for _, p := range f.pools {
		add := func(name string, unit metrics.Unit, value float64) {
			figures = append(figures, metrics.Measurement{Metric: metrics.Metric{Scope: metrics.ScopePool, Subject: p.Name, Name: name, Unit: unit}, Value: value})
		}
		priced, spot := p.written.PricePerHour > 0, !p.written.Lifetime.IsZero()
		hours := p.hours.At(f.api.Now())
		if priced || spot || p.Autoscale {
			add("nodeHours", metrics.Hours, hours)
			add("peakNodes", "", float64(p.peak))
		}
		if priced {
			add(metrics.Cost, metrics.Money, hours*p.written.PricePerHour)
		}
		if spot {
			add("reclaims", "", float64(p.Reclaims))
		}
	}
	if slices.ContainsFunc(f.pools, func(p *pool) bool { return p.written.PricePerHour > 0 }) {
		figures = append(figures, metrics.Measurement{Metric: metrics.Bill, Value: f.api.State.Cost.At(f.api.Now())})
	}
	return figures
}

// phase draws where in its period a loop stands when the trial begins.
func phase(api *kube.API, loop string, period time.Duration) time.Duration {
	stream := api.Stream("phase", loop)
	return time.Duration(stream.IntN(int(period))) - period
}

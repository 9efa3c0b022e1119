// Package cloud is the machines behind a scenario's pools: their boot, their price, stock-outs and spot reclaims.
package cloud

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/metrics"
)

// Fleet is the pools of one trial.
type Fleet struct {
	Pools []*Pool

	api *kube.API
}

// New makes the pools, as yet without nodes.
func New(api *kube.API) *Fleet {
	f := &Fleet{api: api}
	for i := range api.Env.NodePools {
		f.Pools = append(f.Pools, newPool(api, &api.Env.NodePools[i]))
	}
	return f
}

// Start makes the pools' first nodes, so every model that watches nodes must have started.
func (f *Fleet) Start() {
	for _, p := range f.Pools {
		p.start()
	}
}

// Measure returns the figures of the pools that have a price or can change.
func (f *Fleet) Measure() []metrics.Measurement {
	var figures []metrics.Measurement
	for _, p := range f.Pools {
		add := func(name string, unit metrics.Unit, value float64) {
			figures = append(figures, Figure(p.Name, name, unit, value))
		}
		priced, spot := p.written.PricePerHour > 0, !p.written.Lifetime.IsZero() || p.Reclaims > 0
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
	return figures
}

// Figure is one of a pool of nodes.
func Figure(pool, name string, unit metrics.Unit, value float64) metrics.Measurement {
	return metrics.Measurement{Metric: metrics.Metric{Scope: metrics.ScopePool, Subject: pool, Name: name, Unit: unit}, Value: value}
}

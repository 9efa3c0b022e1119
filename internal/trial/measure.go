package trial

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (p *player) measure() {
	state := p.world.View()
	for _, name := range p.loads {
		if load := state.Loads[name]; load != nil {
			p.result.Measurements = append(p.result.Measurements, measureLoad(name, &load.Total)...)
		}
	}
	p.result.Measurements = slices.Concat(p.result.Measurements, p.world.Measure(), measureTraining(state))
}

func measureLoad(load string, total *view.LoadFigures) (measured []metrics.Measurement) {
	add := func(name string, unit metrics.Unit, value float64) {
		metric := metrics.Metric{Scope: metrics.ScopeLoad, Subject: load, Name: name, Unit: unit}
		measured = append(measured, metrics.Measurement{Metric: metric, Value: value})
	}
	addTime := func(name string, value time.Duration) {
		add(name, metrics.Milliseconds, float64(value)/float64(time.Millisecond))
	}
	add(metrics.LoadRPS, metrics.PerSecond, total.RPS)
	addTime(metrics.LoadMean, total.Mean)
	addTime(metrics.LoadP50, total.P50)
	addTime(metrics.LoadP99, total.P99)
	add(metrics.LoadErrorShare, metrics.Fraction, total.ErrorShare)
	if ttft := total.TTFT; ttft.Count > 0 {
		add(metrics.LoadTokensPerSecond, metrics.PerSecond, total.TokensPerSecond)
		addTime(metrics.LoadTTFTMean, ttft.Mean)
		addTime(metrics.LoadTTFTP50, ttft.P50)
		addTime(metrics.LoadTTFTP99, ttft.P99)
	}
	if tpot := total.TPOT; tpot.Count > 0 {
		addTime(metrics.LoadTPOTMean, tpot.Mean)
		addTime(metrics.LoadTPOTP50, tpot.P50)
		addTime(metrics.LoadTPOTP99, tpot.P99)
	}
	return measured
}

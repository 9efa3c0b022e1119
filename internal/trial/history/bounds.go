package history

import (
	"slices"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var scopes = map[string]metrics.Scope{
	"pods": metrics.ScopeTrial, "clusters": metrics.ScopeCluster, "queues": metrics.ScopeQueue,
	"services": metrics.ScopeService, "loads": metrics.ScopeLoad, "jobs": metrics.ScopeJob,
}

// metricOf is that of the series on which a bound is drawn.
func metricOf(b expect.Bound) metrics.Metric {
	metric := metrics.Metric{Scope: scopes[b.Variable], Subject: b.Name, Name: b.Field, Unit: b.Unit}
	switch {
	case b.Variable == "cost":
		return metrics.Bill
	case b.Every:
		metric.Name = b.Figure()
	}
	return metric
}

// sampleBounded gives a series to each figure that has a bound, unless it has one anyway.
func (t *seriesSet) sampleBounded(s *view.State, bounds []expect.Bound) {
	const mostBounded = 12
	for _, b := range bounds {
		metric := metricOf(b)
		_, known := t.now[metric]
		if ours := slices.Contains(t.bounded, metric); !ours && (known || b.Variable == "cost" || len(t.bounded) == mostBounded) {
			continue
		}
		value, ok := b.Value(s)
		if ok && !known {
			t.bounded, t.all = append(t.bounded, metric), append(t.all, &metrics.Series{Metric: metric})
		}
		if ok {
			t.now[metric] = value
		}
	}
}

func (t *seriesSet) result(bounds []expect.Bound) []metrics.Series {
	var result []metrics.Series
	for _, series := range t.all {
		for _, b := range bounds {
			// A line at 0 would only repeat the axis.
			if metricOf(b) == series.Metric && b.Limit > 0 && !slices.Contains(series.Thresholds, b.Limit) {
				series.Thresholds = append(series.Thresholds, b.Limit)
			}
		}
		result = append(result, *series)
	}
	return result
}

package prometheus

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

// succeeded takes HTTP's statuses, and the codes with which a WebSocket closes.
func succeeded(s series) bool {
	code := s.get("status_code")
	return len(code) == 3 && code < "400" || code == "1000" || code == "1001"
}

// traffic is that of one application.
type traffic struct {
	// perStep is by the end of a step.
	perStep      map[model.Time]float64
	namespaces   map[string]bool
	sent, failed float64
}

func (r *reader) readLoads(sessions scraped) {
	byRequest := func(m *metric) query { return byWorker(m, "application", "route", "method", "status_code") }
	all, strays, bridged := map[string]*traffic{}, map[model.Fingerprint]bool{}, map[model.Time]bool{}
	first, last := model.Latest, model.Earliest
	for g := range r.growths(byRequest(httpRequests), r.step, sessions) {
		application := g.get("application")
		if application == "" {
			if id := g.labels.Fingerprint(); !strays[id] && !strings.HasPrefix(g.get("route"), "/-/") {
				strays[id] = true
				r.record.LeaveOut("series count requests that reached no application", "status "+g.get("status_code"))
			}
			continue
		}
		if all[application] == nil {
			all[application] = &traffic{perStep: map[model.Time]float64{}, namespaces: map[string]bool{}}
		}
		t, steps := all[application], float64(g.to.Sub(g.from)/r.step)
		t.sent += g.amount
		t.namespaces[g.get("namespace")] = true
		if !succeeded(g.series) {
			t.failed += g.amount
		}
		for at := g.to; at > g.from; at = at.Add(-r.step) {
			t.perStep[at] += g.amount / steps
			if at != g.to {
				bridged[at] = true
			}
		}
		first, last = min(first, g.from), max(last, g.to)
	}
	if len(all) == 0 {
		return
	}
	if len(bridged) > 0 {
		r.remark("%s has gaps of %s in all, over which the requests are spread evenly",
			httpRequests.name, model.Duration(time.Duration(len(bridged))*r.step))
	}
	latencies := histograms[string]{}
	latencyOf := func(s series) *histogram {
		if !succeeded(s) {
			return &histogram{}
		}
		return latencies.of(s.get("application"))
	}
	r.readMeans(byRequest(httpLatency), sessions, func(g growth) []*histogram { return []*histogram{latencyOf(g.series)} })
	r.readBuckets(byRequest(httpLatency), latencyOf)
	for _, application := range slices.Sorted(maps.Keys(all)) {
		t := all[application]
		r.record.Loads = append(r.record.Loads, past.Load{
			Application: application, Levels: t.levels(first, last, r.step), Duration: last.Sub(first),
			Sent: math.Round(t.sent), Failed: math.Round(t.failed),
			Latency: r.comparable("the latency of "+application, latencies.of(application), millisecond),
		})
		if len(t.namespaces) > 1 {
			r.remark("the applications named %s in the namespaces %s are taken as one: choose one with -n", application,
				listed(t.namespaces))
		}
	}
}

// levels count from first, which all loads share.
func (t *traffic) levels(first, last model.Time, step time.Duration) (levels []past.Level) {
	for at := first; at < last; at = at.Add(step) {
		rate := t.perStep[at.Add(step)] / step.Seconds()
		if len(levels) == 0 || levels[len(levels)-1].Value != rate {
			levels = append(levels, past.Level{At: at.Sub(first), Value: rate})
		}
	}
	return levels
}

package prometheus

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

const millisecond = 1e-3

type deployment struct{ application, name string }

func deploymentOf(s series) deployment { return deployment{s.get("application"), s.get("deployment")} }

func (a deployment) compare(b deployment) int {
	return cmp.Or(cmp.Compare(a.application, b.application), cmp.Compare(a.name, b.name))
}

func (r *reader) readServe() {
	sessions, replicas := r.readReplicas()
	r.readLoads(sessions)
	times, workers := histograms[deployment]{}, map[string]deployment{}
	r.readMeans(byWorker(handlerLatency, "application", "deployment", "route"), sessions, func(g growth) []*histogram {
		workers[g.get("WorkerId")] = deploymentOf(g.series)
		return []*histogram{times.of(deploymentOf(g.series))}
	})
	handlers := map[deployment]past.Handler{}
	for d, h := range times {
		handlers[d] = past.Handler{Time: h.spread(millisecond)}
	}
	if r.found[httpRequests] || r.found[handlerLatency] {
		for d, benchmarks := range r.readEngines(sessions, workers) {
			handlers[d] = past.Handler{Benchmarks: benchmarks}
		}
	}
	for _, d := range slices.SortedFunc(maps.Keys(handlers), deployment.compare) {
		handler := handlers[d]
		handler.Application, handler.Deployment, handler.Replicas = d.application, d.name, replicas[d]
		r.record.Handlers = append(r.record.Handlers, handler)
	}
	for _, d := range slices.SortedFunc(maps.Keys(replicas), deployment.compare) {
		if _, ok := handlers[d]; !ok {
			r.record.LeaveOut("deployments were not seen to handle a request", d.application+"/"+d.name)
		}
	}
}

// readReplicas returns the most that one cluster had of each deployment. They are there before any request, and so also tell
// since when a cluster was scraped.
func (r *reader) readReplicas() (scraped, map[deployment]int) {
	type moment struct {
		deployment
		session string
		at      model.Time
	}
	sessions, counts, most := scraped{}, map[moment]int{}, map[deployment]int{}
	for s := range r.present(replicaHealthy.by("SessionName", "application", "deployment", "replica")) {
		d, session := deploymentOf(s), s.get("SessionName")
		if sessions[session] == nil {
			sessions[session] = map[model.Time]bool{}
		}
		for _, sample := range s.samples {
			sessions[session][sample.Timestamp] = true
			now := moment{d, session, sample.Timestamp}
			counts[now] += int(sample.Value)
			most[d] = max(most[d], counts[now])
		}
	}
	return sessions, most
}

// succeeded takes HTTP's statuses, and the codes with which a WebSocket closes.
func succeeded(s series) bool {
	code := s.get("status_code")
	return len(code) == 3 && code < "400" || code == "1000" || code == "1001"
}

// traffic is that of one application.
type traffic struct {
	// perStep is by the end of a step.
	perStep      map[model.Time]float64
	routes       map[string]float64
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
			all[application] = &traffic{perStep: map[model.Time]float64{}, routes: map[string]float64{}, namespaces: map[string]bool{}}
		}
		t, steps := all[application], float64(g.to.Sub(g.from)/r.step)
		t.sent += g.amount
		t.routes[g.get("route")] += g.amount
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
	latencyOf := func(g growth) *histogram {
		if !succeeded(g.series) {
			return latencies.of("")
		}
		return latencies.of(g.get("application"))
	}
	r.readMeans(byRequest(httpLatency), sessions, func(g growth) []*histogram { return []*histogram{latencyOf(g)} })
	r.readBuckets(byRequest(httpLatency), sessions, latencyOf)
	for _, application := range slices.Sorted(maps.Keys(all)) {
		t := all[application]
		r.record.Loads = append(r.record.Loads, past.Load{
			Application: application, Route: t.busiestRoute(), Levels: t.levels(first, last, r.step), Duration: last.Sub(first),
			Sent: math.Round(t.sent), Failed: math.Round(t.failed), Latency: latencies[application].spread(millisecond),
		})
		if len(t.namespaces) > 1 {
			r.remark("the applications named %s in the namespaces %s are taken as one: choose one with -n", application, listed(t.namespaces))
		}
	}
}

func (t *traffic) busiestRoute() string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(t.routes)), func(a, b string) int { return cmp.Compare(t.routes[a], t.routes[b]) })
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

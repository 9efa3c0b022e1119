package prometheus

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

const millisecond = 1e-3

type deployment struct{ application, name string }

func deploymentOf(s series) deployment { return deployment{s.get("application"), s.get("deployment")} }

func (d deployment) compare(other deployment) int {
	return cmp.Or(cmp.Compare(d.application, other.application), cmp.Compare(d.name, other.name))
}

func (d deployment) String() string { return d.application + "/" + d.name }

func (r *reader) readServe() {
	sessions, replicas := r.readReplicas()
	times, workers := r.readHandlers(sessions)
	r.readLoads(sessions)
	handlers := map[deployment]past.Handler{}
	if r.found[httpRequests] || r.found[handlerLatency] {
		for d, benchmarks := range r.readEngines(sessions, workers) {
			handlers[d] = past.Handler{Benchmarks: benchmarks}
		}
	}
	for _, d := range slices.SortedFunc(maps.Keys(times), deployment.compare) {
		if _, isEngine := handlers[d]; !isEngine {
			handlers[d] = past.Handler{Time: r.handlerTime(d, times[d])}
		}
	}
	for _, d := range slices.SortedFunc(maps.Keys(handlers), deployment.compare) {
		handler := handlers[d]
		handler.Application, handler.Deployment, handler.Replicas = d.application, d.name, replicas[d]
		r.record.Handlers = append(r.record.Handlers, handler)
	}
	for _, d := range slices.SortedFunc(maps.Keys(replicas), deployment.compare) {
		if _, ok := handlers[d]; !ok {
			r.record.LeaveOut("deployments were not seen to handle a request", d.String())
		}
	}
}

// readReplicas returns the most that one cluster had of each deployment. They are there before any request, and so also tell
// since when a cluster was scraped. Ray shows a gauge only to the first scrape after each of its reports.
func (r *reader) readReplicas() (scraped, map[deployment]int) {
	type moment struct {
		deployment
		session string
		at      model.Time
	}
	sessions, counts, most := map[string]map[model.Time]bool{}, map[moment]int{}, map[deployment]int{}
	for s := range r.latest(replicaHealthy.by("SessionName", "application", "deployment", "replica"), r.step) {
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
	return func(s series, at model.Time) bool { return sessions[s.get("SessionName")][at] }, most
}

// handling is what one deployment's replicas did, in milliseconds.
type handling struct {
	histogram
	// ended counts the requests of each step, and ongoing is how many there were at once in it.
	ended, ongoing map[model.Time]float64
}

// readHandlers also says whose replica each of Ray's workers was.
func (r *reader) readHandlers(sessions scraped) (map[deployment]*handling, map[string]deployment) {
	all, workers := map[deployment]*handling{}, map[string]deployment{}
	of := func(s series) *handling {
		d := deploymentOf(s)
		if all[d] == nil {
			all[d] = &handling{ended: map[model.Time]float64{}, ongoing: map[model.Time]float64{}}
		}
		workers[s.get("WorkerId")] = d
		return all[d]
	}
	q, round := byWorker(handlerLatency, "application", "deployment", "route"), 0.0
	for g := range r.growths(q.part("_sum"), r.step, sessions) {
		of(g.series).sum += g.amount
		// The middles of Serve's buckets are whole or half milliseconds, which measured times never add up to.
		if math.Mod(g.amount, 0.5) == 0 {
			round++
		} else {
			round--
		}
	}
	r.midpoints = round > 0
	for g := range r.growths(q.part("_count"), r.step, sessions) {
		h := of(g.series)
		h.count += g.amount
		h.ended[g.to] += g.amount * float64(r.step) / float64(g.to.Sub(g.from))
	}
	if len(all) == 0 {
		return nil, nil
	}
	r.readBuckets(q, func(s series) *histogram { return &cmp.Or(all[deploymentOf(s)], &handling{}).histogram })
	if r.midpoints {
		for s := range r.means(byWorker(replicaOngoing, "application", "deployment")) {
			for i := 0; all[deploymentOf(s)] != nil && i < len(s.samples); i++ {
				of(s).ongoing[s.samples[i].Timestamp] += float64(s.samples[i].Value)
			}
		}
	}
	return all, workers
}

// handlerTime takes the mean from the requests that were seen under way, where that is closer than the buckets tell it.
func (r *reader) handlerTime(d deployment, h *handling) past.Spread {
	spread := past.Spread{Mean: h.mean() * millisecond, Quantiles: h.quantiles(millisecond)}
	if !r.midpoints {
		return spread
	}
	var busy, ended float64
	for _, at := range slices.Sorted(maps.Keys(h.ongoing)) {
		busy, ended = busy+h.ongoing[at]*r.step.Seconds(), ended+h.ended[at]
	}
	least, most := h.bounds(millisecond)
	if ended > 0 && samplingError(busy) < h.midpointError() {
		spread.Mean = min(max(busy/ended, least), most)
		if samplingError(busy) > closeEnough {
			r.remark("the handler of %s was seen at work so seldom that its mean time may be off by %.0f%%: widen --since",
				d, 100*samplingError(busy))
		}
	} else if spread.Quantiles == nil {
		r.remark("the handler of %s takes %s, and the middle is taken: %s", d, h.between(millisecond), onlyMiddles)
	}
	return spread
}

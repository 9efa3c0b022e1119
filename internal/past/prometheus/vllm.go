package prometheus

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

const (
	// A stretch is long beside a request, which is counted when it ends.
	shortestStretch = 5 * time.Minute
	fewestRequests  = 10
	mostBenchmarks  = 24
	// tokenBucketError is about the midpointError of the time for a token.
	tokenBucketError = 0.2
)

type engine struct{ worker, index string }

func engineOf(s series) engine { return engine{s.get("WorkerId"), s.get("engine")} }

// stretch is some minutes of one engine. Only the steady ones have gauges.
type stretch struct {
	deployment
	engine
	number int64
	steady bool
}

// work is what engines did in some time. A gauge's sum is its seconds of requests, and its count the seconds that it covers.
type work struct {
	histograms[*metric]
	// from and to are around the requests that ended in a stretch, and seconds is how long all the stretches of a pool were.
	from, to model.Time
	seconds  float64
}

func newWork() *work { return &work{histograms: histograms[*metric]{}, from: model.Latest} }

func (w *work) requests() float64 { return w.of(wholeRequest).count }

// works are by application.
type works map[string]*work

func (all works) of(application string) *work {
	if all[application] == nil {
		all[application] = newWork()
	}
	return all[application]
}

// engines has the work of each stretch and of each application.
type engines struct {
	*reader
	workers              map[string]deployment
	busy                 map[engine]map[model.Time]bool
	stretches            map[stretch]*work
	applications, steady works
}

// readEngines adds tokens and their times to the loads, and returns the benchmarks of each deployment.
func (r *reader) readEngines(sessions scraped, workers map[string]deployment) map[deployment][]past.Benchmark {
	e := &engines{r, workers, map[engine]map[model.Time]bool{}, map[stretch]*work{}, works{}, works{}}
	if r.midpoints {
		e.readBusySteps()
	}
	for _, m := range []*metric{promptTokens, outputTokens, firstToken, laterTokens, wholeRequest} {
		r.readMeans(byEngine(m), sessions, func(g growth) []*histogram { return e.into(m, g) })
		if !r.found[promptTokens] {
			return nil
		}
		if m != wholeRequest {
			r.readBuckets(byEngine(m), func(s series) *histogram { return e.applications.of(e.deploymentOf(s).application).of(m) })
		}
	}
	if r.midpoints {
		e.readExactly(sessions)
	}
	for i := range r.record.Loads {
		e.describe(&r.record.Loads[i])
	}
	return e.benchmarks()
}

func byEngine(m *metric) query { return byWorker(m, "model_name", "engine") }

func (e *engines) readBusySteps() {
	for s := range e.means(byEngine(running)) {
		if e.busy[engineOf(s)] == nil {
			e.busy[engineOf(s)] = map[model.Time]bool{}
		}
		for _, sample := range s.samples {
			e.busy[engineOf(s)][sample.Timestamp] = sample.Value > 0
		}
	}
}

// isSteady asks for work in the steps before and after too. An idle engine sets no gauge and Ray then shows none, so the mean of
// a step that was partly idle is too high.
func (e *engines) isSteady(g growth) bool {
	busy := e.busy[engineOf(g.series)]
	return busy[g.from] && busy[g.to] && busy[g.to.Add(e.step)]
}

// readExactly reads the counters and gauges that stand in for the sums.
func (e *engines) readExactly(sessions scraped) {
	e.remark("the engines' mean times to the first token are rough: %s", onlyMiddles)
	add := func(m *metric, g growth) {
		for _, h := range e.into(m, g) {
			h.sum, h.count = h.sum+g.amount, h.count+e.step.Seconds()
		}
	}
	for _, m := range []*metric{promptTotal, outputTotal} {
		for g := range e.growths(byEngine(m), e.step, sessions) {
			add(m, g)
		}
	}
	for _, m := range []*metric{running, waiting} {
		for s := range e.means(byEngine(m)) {
			for _, sample := range s.samples {
				g := growth{s, sample.Timestamp.Add(-e.step), sample.Timestamp, float64(sample.Value) * e.step.Seconds()}
				if e.isSteady(g) {
					add(m, g)
				}
			}
		}
	}
}

// deploymentOf goes by the process, since the series of vLLM name no deployment. The model's name stands in for one that is not known.
func (e *engines) deploymentOf(s series) deployment {
	d, known := e.workers[s.get("WorkerId")]
	if !known {
		d.name = s.get("model_name")
	}
	if !known && len(e.record.Loads) == 1 {
		d.application = e.record.Loads[0].Application
	}
	return d
}

// into passes over what grew in a gap, which is of no one stretch and has no gauges to go with it.
func (e *engines) into(m *metric, g growth) []*histogram {
	if g.to.Sub(g.from) > e.step {
		return nil
	}
	number := g.from.Time().Sub(e.from) / roundUp(shortestStretch, e.step)
	s := stretch{e.deploymentOf(g.series), engineOf(g.series), int64(number), e.isSteady(g)}
	if e.stretches[s] == nil {
		e.stretches[s] = newWork()
	}
	w := e.stretches[s]
	if m == wholeRequest {
		w.from, w.to = min(w.from, g.from), max(w.to, g.to)
	}
	into := []*histogram{w.of(m), e.applications.of(s.application).of(m)}
	if s.steady {
		into = append(into, e.steady.of(s.application).of(m))
	}
	return into
}

// meansOf reports too whether the time for a token is more than the middle of a bucket.
func (e *engines) meansOf(w *work) (b past.Benchmark, exact bool) {
	each := func(m *metric) float64 { return w.of(m).sum / w.requests() }
	b.InputTokens, b.OutputTokens = cmp.Or(each(promptTotal), w.of(promptTokens).mean()), cmp.Or(each(outputTotal),
		w.of(outputTokens).mean())
	first, whole, gaps := w.of(firstToken).mean(), each(wholeRequest), max(1, b.OutputTokens-1)
	later := cmp.Or(w.of(laterTokens).mean(), max(0, whole-first)/gaps)
	exact = !e.midpoints
	if e.midpoints && samplingError(w.of(running).sum) < tokenBucketError {
		prefill := min(max(0, first-each(waiting)), each(running)/2)
		whole, later, exact = each(running)+each(waiting), (each(running)-prefill)/gaps, true
	}
	// Little's law. No request runs with fewer than itself.
	b.Concurrency, b.TTFT, b.TPOT = max(1, whole*w.requests()/w.seconds), duration(first), duration(later)
	return b, exact
}

func (e *engines) describe(load *past.Load) {
	w := e.applications.of(load.Application)
	if w.requests() == 0 {
		return
	}
	b, _ := e.meansOf(w)
	load.InputTokens = past.Spread{Mean: b.InputTokens, Quantiles: w.of(promptTokens).quantiles(1)}
	load.OutputTokens = past.Spread{Mean: b.OutputTokens, Quantiles: w.of(outputTokens).quantiles(1)}
	load.TTFT = e.comparable("the time to the first token of "+load.Application, w.of(firstToken), 1)
	exact := !e.midpoints
	if steady := e.steady.of(load.Application); steady.requests() > 0 {
		b, exact = e.meansOf(steady)
	}
	load.TPOT = past.Spread{Mean: b.TPOT.Seconds(), Quantiles: w.of(laterTokens).quantiles(1)}
	if !exact {
		load.TPOT = e.comparable("the time for a token of "+load.Application, w.of(laterTokens), 1)
	}
}

// benchmarks pools the stretches that are alike in concurrency and in the length of prompts, and keeps the pools with most requests.
// It sorts them by the histograms, so that the noise of a gauge does not choose its own pool.
func (e *engines) benchmarks() map[deployment][]past.Benchmark {
	type class struct {
		deployment
		concurrency, prompt float64
	}
	octave := func(x float64) float64 { return math.Round(math.Log2(max(1, x))) }
	pools := map[class]*work{}
	// Where there are steady stretches enough, the others would only add the error of the buckets.
	wanted := func(s stretch) bool { return s.steady == (e.steady.of(s.application).requests() >= fewestRequests) }
	for _, s := range slices.SortedFunc(maps.Keys(e.stretches), func(a, b stretch) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.worker, b.worker), cmp.Compare(a.index, b.index))
	}) {
		w := e.stretches[s]
		if !wanted(s) || w.requests() == 0 || w.of(promptTokens).count == 0 || w.of(firstToken).count == 0 {
			continue
		}
		seconds := cmp.Or(w.of(running).count, w.to.Sub(w.from).Seconds())
		c := class{s.deployment, octave(w.of(wholeRequest).sum / seconds), octave(w.of(promptTokens).mean())}
		pools[c] = cmp.Or(pools[c], newWork())
		pools[c].seconds += seconds
		for m, h := range w.histograms {
			pools[c].of(m).sum += h.sum
			pools[c].of(m).count += h.count
		}
	}
	all := map[deployment][]past.Benchmark{}
	for _, c := range slices.SortedFunc(maps.Keys(pools), func(a, b class) int {
		return cmp.Or(cmp.Compare(pools[b].requests(), pools[a].requests()),
			cmp.Compare(a.concurrency, b.concurrency), cmp.Compare(a.prompt, b.prompt))
	}) {
		if pools[c].requests() >= fewestRequests && len(all[c.deployment]) < mostBenchmarks {
			b, _ := e.meansOf(pools[c])
			all[c.deployment] = append(all[c.deployment], b)
		}
	}
	for _, some := range all {
		slices.SortStableFunc(some, func(a, b past.Benchmark) int { return cmp.Compare(a.Concurrency, b.Concurrency) })
	}
	return all
}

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
)

// stretch is some minutes of one engine.
type stretch struct {
	deployment
	worker, engine string
	index          int64
}

// readEngines adds tokens and their times to the loads, and returns the benchmarks of each deployment. The series of vLLM name no
// deployment, but come from the process of one of its replicas.
func (r *reader) readEngines(sessions scraped, workers map[string]deployment) map[deployment][]past.Benchmark {
	length := roundUp(shortestStretch, r.step)
	stretches, whole := map[*metric]histograms[stretch]{}, map[*metric]histograms[string]{}
	deploymentOf := func(g growth) deployment { return cmp.Or(workers[g.get("WorkerId")], r.byModel(g.get("model_name"))) }
	for _, m := range []*metric{promptTokens, outputTokens, firstToken, laterTokens, wholeRequest} {
		q := byWorker(m, "model_name", "engine")
		stretches[m], whole[m] = histograms[stretch]{}, histograms[string]{}
		r.readMeans(q, sessions, func(g growth) []*histogram {
			d := deploymentOf(g)
			if g.to.Sub(g.from) > r.step {
				return []*histogram{whole[m].of(d.application)} // What grew in a gap is of no one stretch.
			}
			index := int64(g.from.Sub(model.TimeFromUnix(r.from.Unix())) / length)
			return []*histogram{whole[m].of(d.application), stretches[m].of(stretch{d, g.get("WorkerId"), g.get("engine"), index})}
		})
		if !r.found[promptTokens] {
			return nil
		}
		if m != wholeRequest {
			r.readBuckets(q, sessions, func(g growth) *histogram { return whole[m].of(deploymentOf(g).application) })
		}
	}
	for i := range r.record.Loads {
		load := &r.record.Loads[i]
		of := func(m *metric) past.Spread { return whole[m][load.Application].spread(1) }
		load.InputTokens, load.OutputTokens, load.TTFT, load.TPOT = of(promptTokens), of(outputTokens), of(firstToken), of(laterTokens)
	}
	return benchmarks(stretches, length)
}

// byModel stands for a deployment that no series of Serve names.
func (r *reader) byModel(name string) deployment {
	if len(r.record.Loads) == 1 {
		return deployment{r.record.Loads[0].Application, name}
	}
	return deployment{name: name}
}

// benchmarks pools the stretches that are alike in concurrency and in the length of prompts, and keeps the pools that have most requests.
func benchmarks(stretches map[*metric]histograms[stretch], length time.Duration) map[deployment][]past.Benchmark {
	type class struct {
		deployment
		concurrency, prompt int
	}
	type pool struct{ requests, concurrency, prompt, reply, first, later float64 }
	pools := map[class]*pool{}
	for _, s := range slices.SortedFunc(maps.Keys(stretches[wholeRequest]), func(a, b stretch) int {
		return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.worker, b.worker), cmp.Compare(a.engine, b.engine))
	}) {
		mean := func(m *metric) float64 { return stretches[m][s].mean() }
		ended := stretches[wholeRequest][s]
		if ended.count == 0 || mean(promptTokens) == 0 || mean(firstToken) == 0 {
			continue
		}
		concurrency := max(1, ended.sum/length.Seconds()) // Little's law. No request runs with fewer than itself.
		later := cmp.Or(mean(laterTokens), max(0, ended.mean()-mean(firstToken))/max(1, mean(outputTokens)-1))
		c := class{s.deployment, int(math.Round(math.Log2(concurrency))), int(math.Round(math.Log2(mean(promptTokens))))}
		p := cmp.Or(pools[c], &pool{})
		n := ended.count
		pools[c] = &pool{
			p.requests + n, p.concurrency + n*concurrency, p.prompt + n*mean(promptTokens), p.reply + n*mean(outputTokens),
			p.first + n*mean(firstToken), p.later + n*later,
		}
	}
	all := map[deployment][]past.Benchmark{}
	for _, c := range slices.SortedFunc(maps.Keys(pools), func(a, b class) int {
		return cmp.Or(cmp.Compare(pools[b].requests, pools[a].requests), cmp.Compare(a.concurrency, b.concurrency), cmp.Compare(a.prompt, b.prompt))
	}) {
		if p := pools[c]; p.requests >= fewestRequests && len(all[c.deployment]) < mostBenchmarks {
			all[c.deployment] = append(all[c.deployment], past.Benchmark{
				Concurrency: p.concurrency / p.requests, InputTokens: p.prompt / p.requests, OutputTokens: p.reply / p.requests,
				TTFT: duration(p.first / p.requests), TPOT: duration(p.later / p.requests),
			})
		}
	}
	for _, some := range all {
		slices.SortStableFunc(some, func(a, b past.Benchmark) int { return cmp.Compare(a.Concurrency, b.Concurrency) })
	}
	return all
}

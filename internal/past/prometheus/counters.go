package prometheus

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

// byWorker tells apart the processes of Ray that count the same thing.
func byWorker(m *metric, more ...model.LabelName) query {
	return m.by(append([]model.LabelName{"namespace", "SessionName", "NodeAddress", "WorkerId"}, more...)...)
}

// scraped has the steps at which each of Ray's sessions was being scraped.
type scraped map[string]map[model.Time]bool

// growth is what a counter gained after from, until to.
type growth struct {
	series
	from, to model.Time
	amount   float64
}

// growths follows each counter by itself. One that falls was reset, and a gap is bridged. A counter's first value is new only
// if its cluster was being scraped before: otherwise it is of some time that Prometheus did not see.
func (r *reader) growths(q query, step time.Duration, sessions scraped) iter.Seq[growth] {
	return func(yield func(growth) bool) {
		last := map[model.Fingerprint]model.SamplePair{}
		for s := range r.latest(q, step) {
			id := s.labels.Fingerprint()
			for _, sample := range s.samples {
				before, known := last[id]
				last[id] = sample
				if !known {
					before.Timestamp = sample.Timestamp.Add(-step)
					known = sessions[s.get("SessionName")][before.Timestamp]
				}
				g := growth{s, before.Timestamp, sample.Timestamp, float64(sample.Value - before.Value)}
				if g.amount < 0 {
					g.amount = float64(sample.Value)
				}
				if known && g.amount > 0 && !yield(g) {
					return
				}
			}
		}
	}
}

// histogram sums up the growth of some.
type histogram struct {
	sum, count float64
	// atMost is by the upper bound of a bucket.
	atMost map[float64]float64
}

func (h *histogram) mean() float64 {
	if h == nil || h.count == 0 {
		return 0
	}
	return h.sum / h.count
}

// histograms holds one for each key, made when it is first asked for.
type histograms[K comparable] map[K]*histogram

func (all histograms[K]) of(key K) *histogram {
	if all[key] == nil {
		all[key] = &histogram{atMost: map[float64]float64{}}
	}
	return all[key]
}

// readMeans adds each growth of a sum or a count to the histograms that into picks.
func (r *reader) readMeans(q query, sessions scraped, into func(growth) []*histogram) {
	for g := range r.growths(q.part("_sum"), r.step, sessions) {
		for _, h := range into(g) {
			h.sum += g.amount
		}
	}
	for g := range r.growths(q.part("_count"), r.step, sessions) {
		for _, h := range into(g) {
			h.count += g.amount
		}
	}
}

// readBuckets takes long steps, as there are many series and only their totals matter.
func (r *reader) readBuckets(q query, sessions scraped, into func(growth) *histogram) {
	const steps = 200
	q.by = append(slices.Clip(q.by), "le")
	for g := range r.growths(q.part("_bucket"), roundUp(r.until.Sub(r.from)/steps, r.step), sessions) {
		bound, err := strconv.ParseFloat(g.get("le"), 64)
		if h := into(g); err == nil && h != nil {
			h.atMost[bound] += g.amount
		}
	}
}

// spread is in the histogram's unit times scale. It has quantiles only if no bucket holds half of the values, since within a bucket
// they are guesses.
func (h *histogram) spread(scale float64) past.Spread {
	spread := past.Spread{Mean: h.mean() * scale}
	if h == nil {
		return spread
	}
	wanted, total := []float64{0.1, 0.5, 0.9, 0.95, 0.99}, h.atMost[math.Inf(1)]
	var quantiles []past.Quantile
	var lower, below float64
	for _, upper := range slices.SortedFunc(maps.Keys(h.atMost), cmp.Compare) {
		share := max(below, h.atMost[upper]/total)
		if total == 0 || share-below > 0.5 {
			return spread
		}
		// An empty bucket does not grow, so the lowest bound is not known. Those of Serve and vLLM about double.
		lower = cmp.Or(lower, upper/2)
		for ; len(wanted) > 0 && wanted[0] <= share && !math.IsInf(upper, 1); wanted = wanted[1:] {
			quantiles = append(quantiles, past.Quantile{P: wanted[0], Value: scale * lower * math.Pow(upper/lower, (wanted[0]-below)/(share-below))})
		}
		lower, below = upper, share
	}
	spread.Quantiles = quantiles
	return spread
}

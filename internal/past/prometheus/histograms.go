package prometheus

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
)

const (
	// closeEnough is the relative error of a mean that goes without saying.
	closeEnough = 0.1
	// slowScrape is the longest of the usual intervals.
	slowScrape  = 30 * time.Second
	onlyMiddles = "Ray's histograms count each value as the middle of its bucket"
)

// histogram sums up the growth of some. Since Ray exports by way of OpenTelemetry, as 2.52 does, its agent is told only the buckets,
// and adds the middle of each to the sum (ReporterAgent._export_histogram_data). Gauges and counters stay exact.
type histogram struct {
	sum, count float64
	// atMost is by the upper bound of a bucket.
	atMost map[float64]float64
}

// histograms holds one for each key, made when it is first asked for.
type histograms[K comparable] map[K]*histogram

func (all histograms[K]) of(key K) *histogram {
	if all[key] == nil {
		all[key] = &histogram{}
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

// readBuckets takes long steps, as there are many series and only their shares matter. For that, what a series held when it was
// first scraped is as good as the rest, unless it was there before the range.
func (r *reader) readBuckets(q query, into func(series) *histogram) {
	const steps = 200
	step := roundUp(r.until.Sub(r.from)/steps, r.step)
	q.by = append(slices.Clip(q.by), "le")
	for g := range r.growths(q.part("_bucket"), step, func(_ series, at model.Time) bool { return at.Time().After(r.from) }) {
		bound, err := strconv.ParseFloat(g.get("le"), 64)
		if err != nil {
			continue
		}
		h := into(g.series)
		if h.atMost == nil {
			h.atMost = map[float64]float64{}
		}
		h.atMost[bound] += g.amount
	}
}

func (h *histogram) mean() float64 {
	if h.count == 0 {
		return 0
	}
	return h.sum / h.count
}

// bucket holds a share of the values.
type bucket struct{ lower, upper, share float64 }

func (h *histogram) buckets() iter.Seq[bucket] {
	return func(yield func(bucket) bool) {
		var lower, below float64
		total := h.atMost[math.Inf(1)]
		for _, upper := range slices.Sorted(maps.Keys(h.atMost)) {
			atMost := min(max(below, h.atMost[upper]), total)
			if atMost > below && !yield(bucket{lower, upper, (atMost - below) / total}) {
				return
			}
			lower, below = upper, atMost
		}
	}
}

// bounds are the least and the most that the mean can be, times scale. The last bucket is taken to end where Ray takes it to.
func (h *histogram) bounds(scale float64) (least, most float64) {
	for b := range h.buckets() {
		if math.IsInf(b.upper, 1) {
			b.upper = 3 * b.lower
		}
		least, most = least+scale*b.share*b.lower, most+scale*b.share*b.upper
	}
	return least, most
}

// between puts the bounds of some times in words.
func (h *histogram) between(scale float64) string {
	least, most := h.bounds(scale)
	return fmt.Sprintf("between %s and %s", duration(least).Round(time.Millisecond), duration(most).Round(time.Millisecond))
}

// midpointError is the relative standard error of a mean that may lie anywhere within its bounds.
func (h *histogram) midpointError() float64 {
	least, most := h.bounds(1)
	return (most - least) / (most + least) / math.Sqrt(3)
}

// samplingError is the relative standard error of some seconds of work, when they are known from a gauge of the requests under way.
func samplingError(busy float64) float64 { return 1 / math.Sqrt(busy/slowScrape.Seconds()) }

// quantiles are in the histogram's unit times scale. There are none if one bucket holds over half of the values, since within a
// bucket they are guesses.
func (h *histogram) quantiles(scale float64) (quantiles []past.Quantile) {
	wanted, below := []float64{0.1, 0.5, 0.9, 0.95, 0.99}, 0.0
	for b := range h.buckets() {
		if b.share > 0.5 {
			return nil
		}
		lower := cmp.Or(b.lower, b.upper/2)
		for ; len(wanted) > 0 && wanted[0] <= below+b.share && !math.IsInf(b.upper, 1); wanted = wanted[1:] {
			quantiles = append(quantiles,
				past.Quantile{P: wanted[0], Value: scale * lower * math.Pow(b.upper/lower, (wanted[0]-below)/b.share)})
		}
		below += b.share
	}
	return quantiles
}

// comparable gives times that will be shown as the real ones. The middle of one bucket is no such time.
func (r *reader) comparable(what string, h *histogram, scale float64) past.Spread {
	spread := past.Spread{Mean: h.mean() * scale, Quantiles: h.quantiles(scale)}
	if r.midpoints && h.count > 0 && spread.Quantiles == nil {
		r.remark("%s is left out, as its mean is known only to be %s: %s", what, h.between(scale), onlyMiddles)
		return past.Spread{}
	}
	return spread
}

package prometheus

import (
	"iter"
	"time"

	"github.com/prometheus/common/model"
)

// byWorker tells apart the processes of Ray that count the same thing.
func byWorker(m *metric, more ...model.LabelName) query {
	return m.by(append([]model.LabelName{"namespace", "SessionName", "NodeAddress", "WorkerId"}, more...)...)
}

// scraped reports whether a series would have been seen in the step that ends at some time, had it existed.
type scraped func(s series, at model.Time) bool

// growth is what a counter gained after from, until to.
type growth struct {
	series
	from, to model.Time
	amount   float64
}

// growths follows each counter by itself. One that falls was reset, and a gap is bridged. A counter's first value is new only
// if its cluster was being scraped before: otherwise it is of some time that Prometheus did not see. Only buckets, whose bounds
// matter, are given when they have not grown.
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
					known = sessions(s, before.Timestamp)
				}
				g := growth{s, before.Timestamp, sample.Timestamp, float64(sample.Value - before.Value)}
				if g.amount < 0 {
					g.amount = float64(sample.Value)
				}
				if known && (g.amount > 0 || q.suffix == "_bucket") && !yield(g) {
					return
				}
			}
		}
	}
}

package survive

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// row is a sequence, and its trials in which all of it struck.
type row struct {
	name string
	origin
	*probe
	ends []outcome
	harm harm
	// example is a trial that shows the worst harm most clearly.
	example outcome
	// file has the smallest scenario that shows it, once that is written.
	file string
}

// origin says where in the search a sequence is. Family is the place of what it adds a fault to or, for a single fault, its own.
type origin struct{ place, family int }

// newRow returns nil if no fault struck.
func (s *Search) newRow(name string, at origin, ends []outcome) *row {
	r := &row{name: name, origin: at}
	r.ends = slices.DeleteFunc(slices.Clone(ends), func(end outcome) bool { return end.probe == nil || end.missed != "" })
	if len(r.ends) == 0 {
		return nil
	}
	r.probe = r.ends[0].probe
	counts, own := map[string]int{}, 0
	for _, end := range r.ends {
		r.harm = max(r.harm, end.harm)
		counts[end.Why.Key]++
		counts[end.Why.Step]++
		if end.harm == passing && end.failed == nil {
			own++
		}
	}
	r.example = slices.MaxFunc(r.ends, func(a, b outcome) int {
		return cmp.Or(
			cmp.Compare(a.harm, b.harm), counts[a.Why.Step]-counts[b.Why.Step], cmp.Compare(a.outage, b.outage),
			counts[a.Why.Key]-counts[b.Why.Key], len(a.remark)-len(b.remark),
		)
	})
	if own > 0 && own == r.failures() && s.allows(metrics.NewTrials(own, len(r.ends))) {
		r.harm = unharmed
		r.example.remark = "these trials are too few to tell its failures from those that the scenario allows for: " + r.example.chain()
	}
	if r.example.failed != nil && r.example.failed.sort == shortOutage {
		s.sharpen(r)
	}
	return r
}

// allows reports whether so many failures of the scenario's own expectations may be within its flake limit.
func (s *Search) allows(trials metrics.Trials) bool {
	return trials.Failed == 0 || s.plan.MaxFlakeRate != nil && trials.Interval[0] <= float64(*s.plan.MaxFlakeRate)
}

// sharpen replaces a row's example by one that ends while the outage lasts.
func (s *Search) sharpen(r *row) {
	alert, err := s.newProbe(r.sequence, 0, true)
	if err != nil {
		return
	}
	end := s.try(alert, r.example.Seed)
	if end.Outcome == metrics.Failed && end.missed == "" {
		// The chain ends in how far the way back has got. Its first link says why there was an outage.
		if len(end.codes) > 0 {
			end.root = end.codes[0].Name
		}
		end.failed = r.example.failed
		r.example = end
	}
}

func (r *row) failures() (n int) {
	for _, end := range r.ends {
		if end.harm > unharmed {
			n++
		}
	}
	return n
}

func (r *row) median(none time.Duration, of func(outcome) time.Duration) time.Duration {
	var values []time.Duration
	for _, end := range r.ends {
		if end.measured {
			values = append(values, of(end))
		}
	}
	if len(values) == 0 {
		return none
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (r *row) outage() time.Duration {
	return r.median(0, func(o outcome) time.Duration { return o.outage })
}
func (r *row) recovery() time.Duration {
	return r.median(view.Never, func(o outcome) time.Duration { return o.recovery })
}

func (s *Search) sortRows() {
	findings := map[*row]finding{}
	for _, r := range s.rows {
		findings[r] = r.finding()
	}
	slices.SortFunc(s.rows, func(a, b *row) int { return worstFirst(findings[a], findings[b]) })
}

func (r *row) finding() finding {
	seconds := func(d time.Duration) float64 { return d.Round(time.Millisecond).Seconds() }
	f := metrics.Fault{
		Fault: r.name, Length: len(r.sequence), Survived: r.harm == unharmed, Failed: r.failures(), Total: len(r.ends),
		Lasting: r.harm == lasting, OutageSeconds: seconds(r.outage()), Steps: r.texts(strike, pause), Scenario: r.file,
	}
	for _, end := range r.ends {
		f.WorstOutageSeconds = max(f.WorstOutageSeconds, seconds(end.outage))
	}
	if recovery := r.recovery(); recovery != view.Never {
		f.RecoverySeconds = new(seconds(recovery))
	}
	if f.Survived {
		f.Remark = r.example.remark
	} else {
		f.Cause, f.Chain, f.Root, f.Quote = r.example.chain(), r.example.Why.Chain, r.example.root, r.example.Why.Quote
	}
	return finding{Fault: f, Place: r.place, Single: f.Length == 1 && r.sequence[0].lasts == 0, Size: len(r.steps)}
}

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
	*probe
	ends []outcome
	harm harm
	// example is the first trial with the commonest cause of the worst harm.
	example outcome
}

// newRow returns nil if no fault struck.
func (s *Search) newRow(name string, ends []outcome) *row {
	r := &row{name: name, ends: slices.DeleteFunc(slices.Clone(ends), func(end outcome) bool { return end.probe == nil || end.missed != "" })}
	if len(r.ends) == 0 {
		return nil
	}
	r.probe = r.ends[0].probe
	counts, own := map[string]int{}, 0
	for _, end := range r.ends {
		r.harm = max(r.harm, end.harm)
		counts[end.Why.Key]++
		if end.harm == passing && end.failed == nil {
			own++
		}
	}
	// A scenario that allows for flakes of its own allows for as many under a fault.
	if limit := s.plan.MaxFlakeRate; limit != nil && own == r.failures() && float64(own) < float64(*limit)*float64(len(r.ends)) {
		r.harm = unharmed
	}
	r.example = slices.MaxFunc(r.ends, func(a, b outcome) int {
		return cmp.Or(cmp.Compare(a.harm, b.harm), counts[a.Why.Key]-counts[b.Why.Key], cmp.Compare(min(1, len(a.remark)), min(1, len(b.remark))))
	})
	if r.example.failed != nil && r.example.failed.sort == shortOutage {
		s.sharpen(r)
	}
	return r
}

// sharpen replaces a row's example by one that ends while the outage lasts.
func (s *Search) sharpen(r *row) {
	alert, err := s.newProbe(r.sequence, 0, true)
	if err != nil {
		return
	}
	end := s.try(alert, r.example.Seed)
	if end.Outcome == metrics.Failed && end.missed == "" {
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

func (r *row) median(of func(outcome) time.Duration) time.Duration {
	var values []time.Duration
	for _, end := range r.ends {
		values = append(values, of(end))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (r *row) outage() time.Duration {
	return r.median(func(o outcome) time.Duration { return o.outage })
}
func (r *row) recovery() time.Duration {
	return r.median(func(o outcome) time.Duration { return o.recovery })
}

// worstFirst goes by the harm, and then by how few faults it takes and how often.
func worstFirst(a, b *row) int {
	return cmp.Or(
		cmp.Compare(b.harm, a.harm), len(a.sequence)-len(b.sequence), b.failures()*len(a.ends)-a.failures()*len(b.ends),
		cmp.Compare(b.outage(), a.outage()), cmp.Compare(b.recovery(), a.recovery()),
	)
}

func (r *row) fault() metrics.Fault {
	seconds := func(d time.Duration) float64 { return d.Round(time.Millisecond).Seconds() }
	f := metrics.Fault{
		Fault: r.name, Length: len(r.sequence), Survived: r.harm == unharmed, Failed: r.failures(), Total: len(r.ends), Lasting: r.harm == lasting,
		OutageSeconds: seconds(r.outage()), Steps: r.texts(strike, pause),
	}
	if recovery := r.recovery(); recovery != view.Never {
		f.RecoverySeconds = new(seconds(recovery))
	}
	if f.Survived {
		f.Remark = r.example.remark
	} else {
		f.Cause, f.Chain, f.Root, f.Quote = r.example.chain(), r.example.Why.Chain, r.example.root, r.example.Why.Quote
	}
	return f
}

package replay

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// slack is how far two times of a source may be apart and mean one moment. They are rounded to seconds, and Kueue
// hands on the quota of a Job's pods before the Job is seen to end.
const slack = 2 * time.Second

// usage is what some jobs held, and lacked.
type usage struct {
	// peak is the most that they held at once, of each resource.
	peak view.Resources
	// lacked has, for each job that waited, the resources of which too little was left below the peak in the middle of its wait.
	lacked map[*past.Job][]corev1.ResourceName
}

func totalOf(job *past.Job) (total view.Resources) {
	for _, set := range job.PodSets {
		total.AddTimes(set.Requests, int64(set.Count))
	}
	return total
}

// heldFrom is the job's arrival where its admission is not known.
func heldFrom(job *past.Job) time.Time { return cmp.Or(job.Admitted, job.Submitted) }

func heldFor(job *past.Job) time.Duration {
	if job.Ended.IsZero() {
		return job.Runtime
	}
	return job.Ended.Sub(heldFrom(job))
}

func waited(job *past.Job) bool { return heldFrom(job).Sub(job.Submitted) > 2*slack }

func measure(jobs []*past.Job) usage {
	type event struct {
		at int64
		// change is -1 for an end, 1 for a start, and 0 for a look at what is held.
		change int64
		job    *past.Job
	}
	events := make([]event, 0, 3*len(jobs))
	for _, job := range jobs {
		from, held := heldFrom(job), max(heldFor(job), 2)
		events = append(events, event{from.UnixNano(), 1, job}, event{from.Add(held - min(slack, held/2)).UnixNano(), -1, job})
		if waited(job) {
			events = append(events, event{job.Submitted.Add(from.Sub(job.Submitted) / 2).UnixNano(), 0, job})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.change, b.change)) })
	var (
		u      = usage{lacked: map[*past.Job][]corev1.ResourceName{}}
		held   view.Resources
		needed = map[*past.Job]view.Resources{}
	)
	for _, e := range events {
		total := totalOf(e.job)
		if e.change == 0 {
			for name, amount := range total.All() {
				if amount > 0 {
					total.AddAmount(name, held.Get(name))
				}
			}
			needed[e.job] = total
			continue
		}
		held.AddTimes(total, e.change)
		raise(&u.peak, held)
	}
	for job, need := range needed {
		u.lacked[job] = nil
		for name, amount := range need.All() {
			if amount > u.peak.Get(name) {
				u.lacked[job] = append(u.lacked[job], name)
			}
		}
	}
	return u
}

// raise makes each amount of one at least that of the other.
func raise(one *view.Resources, other view.Resources) {
	for name, amount := range other.All() {
		one.Raise(name, amount)
	}
}

// scarce picks the resources whose lack explains the waits that are yet unexplained, the best first, and marks those waits.
// The peak of any other was chance, and no limit.
func (u usage) scarce(explained map[*past.Job]bool) (limits view.Resources) {
	const worthALimit = 0.1
	for {
		counts := map[corev1.ResourceName]int{}
		for job, names := range u.lacked {
			for _, name := range names {
				if !explained[job] {
					counts[name]++
				}
			}
		}
		var best corev1.ResourceName
		for _, name := range u.dearestFirst() {
			if counts[name] > counts[best] {
				best = name
			}
		}
		if best == "" || float64(counts[best]) < worthALimit*float64(len(u.lacked)) {
			return limits
		}
		limits.AddAmount(best, u.peak.Get(best))
		for job, names := range u.lacked {
			if slices.Contains(names, best) {
				explained[job] = true
			}
		}
	}
}

// dearestFirst lists the resources that were held: accelerators, then CPU, then memory and storage.
func (u usage) dearestFirst() (names []corev1.ResourceName) {
	for name, amount := range u.peak.All() {
		if amount > 0 {
			names = append(names, name)
		}
	}
	rank := func(name corev1.ResourceName) int {
		return slices.Index([]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage}, name)
	}
	slices.SortStableFunc(names, func(a, b corev1.ResourceName) int { return rank(a) - rank(b) })
	return names
}

// quotas are what the use of some queues says of their limits.
type quotas struct {
	// own has each queue's limits, and shared those on all of them together.
	own    map[string]view.Resources
	shared view.Resources
	// unreached are the queues in which nothing was seen to run out. Their limit is what they used, and the true one may be higher.
	unreached []string
}

func inferQuotas(names []string, jobs map[string][]*past.Job) quotas {
	uses := map[string]usage{}
	var together []*past.Job
	for _, name := range names {
		uses[name], together = measure(jobs[name]), append(together, jobs[name]...)
	}
	var all usage
	if len(names) > 1 {
		all = measure(together)
	}
	q := quotas{own: map[string]view.Resources{}}
	byQueue := func(explained map[*past.Job]bool) int {
		for _, name := range names {
			q.own[name] = uses[name].scarce(explained)
		}
		return len(explained)
	}
	asOne := func(explained map[*past.Job]bool) int {
		q.shared = all.scarce(explained)
		return len(explained)
	}
	// The limits that explain more go first, and the others get what is left.
	order, explained := []func(map[*past.Job]bool) int{byQueue, asOne}, map[*past.Job]bool{}
	jointly, singly := asOne(map[*past.Job]bool{}), byQueue(map[*past.Job]bool{})
	if jointly > singly {
		slices.Reverse(order)
	}
	for _, explain := range order {
		explain(explained)
	}
	for _, name := range names {
		use, limits := uses[name], q.own[name]
		if dearest := use.dearestFirst(); isNothing(limits) && isNothing(q.shared) && len(dearest) > 0 {
			limits.AddAmount(dearest[0], use.peak.Get(dearest[0]))
			q.own[name], q.unreached = limits, append(q.unreached, name)
		}
	}
	return q
}

func isNothing(r view.Resources) bool { return r.Equal(view.Resources{}) }

// inOrder reports whether jobs waited, and hardly one was admitted before an older one of its priority.
func inOrder(jobs []*past.Job) bool {
	const hardly = 0.02
	jobs = slices.SortedStableFunc(slices.Values(jobs), func(a, b *past.Job) int { return a.Submitted.Compare(b.Submitted) })
	latest, older, waits, overtakes := map[int32]time.Time{}, 0, 0, 0
	for _, job := range jobs {
		for ; job.Submitted.Sub(jobs[older].Submitted) > slack; older++ {
			if before := jobs[older]; heldFrom(before).After(latest[before.Priority]) {
				latest[before.Priority] = heldFrom(before)
			}
		}
		if waited(job) {
			waits++
		}
		if latest[job.Priority].After(heldFrom(job).Add(slack)) {
			overtakes++
		}
	}
	return waits > 0 && float64(overtakes) <= hardly*float64(waits)
}

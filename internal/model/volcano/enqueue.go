package volcano

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// overcommitFactor is how much more than the cluster has may be promised.
const overcommitFactor = 1.2

// enqueue lets Pending groups in for as long as their minResources fit their queue and the cluster. It does not look for their pods.
func (s *scheduler) enqueue() {
	if !slices.ContainsFunc(s.queues, func(q *queue) bool { return len(q.lines) > 0 }) {
		return
	}
	for _, q := range s.busyQueues() {
		for lines := slices.Clone(q.lines); len(lines) > 0; {
			lines = slices.DeleteFunc(lines, func(l *line) bool { return len(l.jobs) == 0 || s.refuses(q, l) })
			if len(lines) > 0 {
				s.admit(slices.MinFunc(lines, func(a, b *line) int { return compareJobs(a.jobs[0], b.jobs[0]) }).jobs[0])
			}
		}
	}
}

func (s *scheduler) admit(j *job) {
	s.setPhase(j, Inqueue)
	s.count(j)
	s.note(j)
}

// refuses runs the tests of the overcommit and proportion plugins, and leaves the reason on the line.
func (s *scheduler) refuses(q *queue, l *line) bool {
	short := func(has func(corev1.ResourceName) int64) bool {
		l.refusal.Short = l.refusal.Short[:0]
		for name, amount := range l.needs.All() {
			if name != corev1.ResourcePods && amount > has(name) {
				l.refusal.Short = append(l.refusal.Short, name)
			}
		}
		return len(l.refusal.Short) > 0
	}
	l.refusal.Overused = short(func(name corev1.ResourceName) int64 {
		left := int64(overcommitFactor*float64(s.clusterTotal().Get(name))+epsilon) - s.used.Get(name)
		for _, other := range s.queues {
			left -= other.usage.overcommitted.Get(name)
		}
		return left
	})
	return l.refusal.Overused || q.spec.Closed || short(func(name corev1.ResourceName) int64 {
		return s.capability(q, name) - q.usage.allocated.Get(name) - q.usage.promised.Get(name) + q.usage.elastic.Get(name)
	})
}

package volcano

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/sorted"
	"github.com/raysim/raysim/internal/view"
)

// queue is a Queue's name and what is counted under it.
type queue struct {
	name string
	// spec is nil while no Queue has the name. Its jobs are then passed over, silently.
	spec  *QueueSpec
	usage usage
	// lines hold its jobs that are Pending, and dormitories those that are dormant.
	lines       []*line
	dormitories []*dormitory
	// deserved is the queue's part of each resource in this cycle.
	deserved map[corev1.ResourceName]float64
}

// line holds the Pending jobs of a queue that ask for the same, oldest first. If the first is refused, so are the rest.
type line struct {
	priority int32
	needs    view.Resources
	jobs     []*job
	refusal  notEnqueued
}

func (s *scheduler) queueNamed(name string) *queue {
	if i := slices.IndexFunc(s.queues, func(q *queue) bool { return q.name == name }); i >= 0 {
		return s.queues[i]
	}
	q := &queue{name: name, deserved: map[corev1.ResourceName]float64{}}
	s.queues = append(s.queues, q)
	return q
}

func (q *queue) joinLine(j *job) {
	var needs view.Resources
	if j.group.Spec.MinResources != nil {
		needs = *j.group.Spec.MinResources
	}
	i := slices.IndexFunc(q.lines, func(l *line) bool {
		return l.priority == j.priority && l.needs.CPU == needs.CPU && l.needs.Memory == needs.Memory &&
			slices.Equal(l.needs.Others, needs.Others)
	})
	if i < 0 {
		i, q.lines = len(q.lines), append(q.lines, &line{priority: j.priority, needs: needs})
	}
	j.line = q.lines[i]
	j.line.jobs = sorted.Insert(j.line.jobs, j, compareAges)
}

func (q *queue) leaveLine(j *job) {
	l := j.line
	if l == nil {
		return
	}
	j.line, l.jobs = nil, sorted.Delete(l.jobs, j, compareAges)
	if len(l.jobs) == 0 {
		q.lines = slices.DeleteFunc(q.lines, func(other *line) bool { return other == l })
	}
}

// capability is the most of a resource that a queue can have: what the others' guarantees leave, within its own bound.
func (s *scheduler) capability(q *queue, name corev1.ResourceName) int64 {
	left := s.clusterTotal().Get(name)
	for _, other := range s.queues {
		if other.spec != nil {
			left -= other.spec.Guarantee.Get(name)
		}
	}
	left = max(left, 0) + q.spec.Guarantee.Get(name)
	// A zero bounds a GPU, but for CPU and memory it means no bound.
	bound := q.spec.Capability.Get(name)
	if bound > 0 || slices.Contains(q.spec.Capability.Others, view.Amount{Name: name}) {
		return min(left, bound)
	}
	return left
}

// busyQueues shares out the cluster among the queues that have jobs, and returns them in order.
func (s *scheduler) busyQueues() []*queue {
	queues := slices.DeleteFunc(slices.Clone(s.queues), func(q *queue) bool { return q.spec == nil || q.usage.jobs == 0 })
	for _, q := range queues {
		clear(q.deserved)
	}
	for name, amount := range s.clusterTotal().All() {
		s.shareOut(slices.Clone(queues), name, float64(amount))
	}
	slices.SortStableFunc(queues, compareQueues)
	return queues
}

// epsilon is the least amount that Volcano tells from nothing.
const epsilon = 1e-4

// shareOut splits a resource by weight, and again what the queues that have enough leave over.
func (s *scheduler) shareOut(unmet []*queue, name corev1.ResourceName, remaining float64) {
	for len(unmet) > 0 && remaining > epsilon {
		weights, round := 0, remaining
		for _, q := range unmet {
			weights += q.spec.Weight
		}
		before := len(unmet)
		unmet = slices.DeleteFunc(unmet, func(q *queue) bool {
			old, most := q.deserved[name], float64(min(s.capability(q, name), q.usage.requested.Get(name)))
			q.deserved[name] = max(min(old+round*float64(q.spec.Weight)/float64(weights), most), float64(q.spec.Guarantee.Get(name)))
			remaining -= q.deserved[name] - old
			return q.deserved[name] >= most
		})
		if len(unmet) == before {
			return
		}
	}
}

func compareQueues(a, b *queue) int {
	return cmp.Or(cmp.Compare(b.spec.Priority, a.spec.Priority), cmp.Compare(a.share(), b.share()))
}

func (q *queue) share() float64 {
	return dominantShare(q.usage.allocated, func(name corev1.ResourceName) float64 { return q.deserved[name] })
}

func dominantShare(held view.Resources, whole func(corev1.ResourceName) float64) (share float64) {
	for name, amount := range held.All() {
		if whole(name) == 0 {
			share = math.Max(share, 1)
		} else {
			share = math.Max(share, float64(amount)/whole(name))
		}
	}
	return share
}

// overShare returns a resource of which some requests would take the queue past what it deserves, or "".
func (q *queue) overShare(requests view.Resources) corev1.ResourceName {
	for name, amount := range requests.All() {
		if float64(q.usage.allocated.Get(name)+amount) > q.deserved[name]+epsilon {
			return name
		}
	}
	return ""
}

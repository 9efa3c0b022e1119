package volcano

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// Upstream tries every enqueued gang in every cycle. Once more than fewGangs wait here, one that is sure to fail again lies dormant
// until there may be room for it, or a node or its queue changes. Meanwhile it keeps the messages of its last attempt.
const fewGangs = 8

// dormitory holds a queue's dormant jobs that have one priority and need the same, oldest first.
type dormitory struct {
	priority int32
	need     need
	jobs     []*job
}

// need is the pods without which a gang cannot start.
type need []lot

type lot struct {
	shape    *placement.Shape
	requests *view.Resources
	count    int
}

func (n need) equal(other need) bool {
	return slices.EqualFunc(n, other, func(a, b lot) bool { return a.shape == b.shape && a.count == b.count })
}

// needOf counts of each shape the pods that are needed even if all those of the other shapes find room.
func (s *scheduler) needOf(j *job) (n need) {
	for _, t := range j.waiting {
		shape := s.cache.Known(t.Pod).Shape
		i := slices.IndexFunc(n, func(l lot) bool { return l.shape == shape })
		if i < 0 {
			i, n = len(n), append(n, lot{shape: shape, requests: &t.Spec.Requests})
		}
		n[i].count++
	}
	spare := max(0, len(j.waiting)+j.tasks.placed()-j.group.Spec.MinMember)
	for i := range n {
		n[i].count -= spare
	}
	n = slices.DeleteFunc(n, func(l lot) bool { return l.count <= 0 })
	slices.SortFunc(n, func(a, b lot) int {
		return cmp.Or(a.count-b.count, cmp.Compare(a.requests.CPU, b.requests.CPU), cmp.Compare(a.requests.Memory, b.requests.Memory))
	})
	return n
}

// hopeless reports whether a need is past a queue's share or the nodes' room. It then stays so for the rest of the cycle.
func (s *scheduler) hopeless(q *queue, n need) bool {
	var all view.Resources
	for _, l := range n {
		all.AddTimes(*l.requests, int64(l.count))
	}
	return q.overShare(all) != "" || slices.ContainsFunc(n, func(l lot) bool {
		return !s.cache.MayMeet(l.shape.Family(), new(l.shape.Need(l.count)))
	})
}

// retire sends the open jobs to sleep that hold nothing, and for which it is hopeless.
func (s *scheduler) retire() {
	if s.restless || len(s.open)+s.dormant <= fewGangs {
		return
	}
	s.open = slices.DeleteFunc(s.open, func(j *job) bool {
		q := j.queue
		if j.changed || q.spec == nil || j.tasks.bound+j.tasks.running > 0 || j.ready() || !s.hopeless(q, j.need) {
			return false
		}
		i := slices.IndexFunc(q.dormitories, func(d *dormitory) bool { return d.priority == j.priority && d.need.equal(j.need) })
		if i < 0 {
			i, q.dormitories = len(q.dormitories), append(q.dormitories, &dormitory{priority: j.priority, need: j.need})
		}
		d := q.dormitories[i]
		at, _ := slices.BinarySearchFunc(d.jobs, j, compareAges)
		j.isOpen, j.share, j.dormitory, d.jobs = false, 0, d, slices.Insert(d.jobs, at, j)
		s.dormant++
		return true
	})
}

func (s *scheduler) leaveDormitory(j *job) {
	d := j.dormitory
	if d == nil {
		return
	}
	at, _ := slices.BinarySearchFunc(d.jobs, j, compareAges)
	j.dormitory, d.jobs = nil, slices.Delete(d.jobs, at, at+1)
	s.dormant--
	if len(d.jobs) == 0 {
		j.queue.dormitories = slices.DeleteFunc(j.queue.dormitories, func(other *dormitory) bool { return other == d })
	}
}

// rouse has the next cycle look at the dormant jobs of some queues again.
func (s *scheduler) rouse(queues ...*queue) {
	for _, q := range queues {
		for _, d := range q.dormitories {
			for _, j := range d.jobs {
				s.note(j)
			}
		}
	}
}

// firstHopeful is the first of a queue's dormant jobs that may start, or nil. It drops from dormitories those that are hopeless.
func (a *allocation) firstHopeful(q *queue, dormitories *[]*dormitory) *job {
	*dormitories = slices.DeleteFunc(*dormitories, func(d *dormitory) bool { return len(d.jobs) == 0 })
	for len(*dormitories) > 0 {
		first := slices.MinFunc(*dormitories, func(x, y *dormitory) int { return compareJobs(x.jobs[0], y.jobs[0]) })
		if !a.hopeless(q, first.need) {
			return first.jobs[0]
		}
		*dormitories = slices.DeleteFunc(*dormitories, func(d *dormitory) bool { return d == first })
	}
	return nil
}

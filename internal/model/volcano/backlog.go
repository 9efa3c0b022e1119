package volcano

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/sorted"
	"github.com/raysim/raysim/internal/view"
)

// Upstream tries every enqueued gang in every cycle. Once more than fewGangs wait here, one that is sure to fail again lies dormant
// until there may be room for it, or a node or its queue changes. Meanwhile it keeps the messages of its last attempt.
//
// A node autoscaler goes by which pods of a gang found a place. Under one, the gangs of a dormitory are alike in that too, and the
// first has its turn all the same. If that goes as it did before, so would those of the others, until some gang takes room.
const fewGangs = 8

// dormitory holds a queue's dormant jobs that have one priority and need the same, oldest first.
type dormitory struct {
	priority int32
	need     need
	outcome  outcome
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

// outcome is all that a gang's turn depends on, and which of its pods found a place. It is empty where no node autoscaler runs.
type outcome struct {
	// lacking counts the pods that the gang lacks, and then those that each entry of its SubGroups does.
	lacking []int
	pods    []podOutcome
}

type podOutcome struct {
	shape  *placement.Shape
	policy int
	// follows means that it is in the subgroup of the pod before it.
	follows, placeable bool
}

func (o outcome) equal(other outcome) bool {
	return slices.Equal(o.lacking, other.lacking) && slices.Equal(o.pods, other.pods)
}

// outcomeOf is that of a job's turn in this cycle. It does not hold for other gangs if labels had a say in it.
func (s *scheduler) outcomeOf(j *job) (o outcome, holds bool) {
	if !s.autoscaled {
		return o, true
	}
	o.lacking = []int{j.group.Spec.MinMember - j.tasks.placed()}
	for i, wanted := range j.group.Spec.SubGroups {
		o.lacking = append(o.lacking, wanted.Size*wanted.Min-j.placedIn[i])
	}
	for i, t := range j.lineup {
		p := s.cache.Known(t.Pod)
		if s.cache.Ask(p).Relational() {
			return o, false
		}
		follows := i > 0 && t.subJob != "" && t.subJob == j.lineup[i-1].subJob
		o.pods = append(o.pods, podOutcome{p.Shape, t.policy, follows, j.attempt.placeable(t.Pod)})
	}
	return o, true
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
	if len(s.open)+s.dormant <= s.fewGangs {
		return
	}
	s.open = slices.DeleteFunc(s.open, func(j *job) bool {
		q := j.queue
		if j.changed || q.spec == nil || j.tasks.bound+j.tasks.running > 0 || j.ready() || !s.hopeless(q, j.need) {
			return false
		}
		o, holds := s.outcomeOf(j)
		if !holds {
			return false
		}
		i := slices.IndexFunc(q.dormitories, func(d *dormitory) bool {
			return d.priority == j.priority && d.need.equal(j.need) && d.outcome.equal(o)
		})
		if i < 0 {
			i, q.dormitories = len(q.dormitories), append(q.dormitories, &dormitory{priority: j.priority, need: j.need, outcome: o})
		}
		d := q.dormitories[i]
		j.isOpen, j.share, j.dormitory, d.jobs = false, 0, d, sorted.Insert(d.jobs, j, compareAges)
		s.dormant++
		return true
	})
}

func (s *scheduler) leaveDormitory(j *job) {
	d := j.dormitory
	if d == nil {
		return
	}
	j.dormitory, d.jobs = nil, sorted.Delete(d.jobs, j, compareAges)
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

// visit is how far a cycle has got in a dormitory.
type visit struct {
	*dormitory
	// next is the first job whose turn has not passed. Resting means that such jobs need none, as things stand.
	next    int
	resting bool
}

// firstToWake is the visit whose next job is the first that needs a turn, or nil.
func (a *allocation) firstToWake(q *queue, visits []*visit) *visit {
	for {
		var first *visit
		for _, v := range visits {
			if !v.resting && v.next < len(v.jobs) && (first == nil || compareJobs(v.jobs[v.next], first.jobs[first.next]) < 0) {
				first = v
			}
		}
		if first == nil || a.autoscaled || !a.hopeless(q, first.need) {
			return first
		}
		first.next = len(first.jobs)
	}
}

// passBy lets the turns go by of the resting jobs that come before another.
func passBy(visits []*visit, j *job) {
	for _, v := range visits {
		if v.resting {
			before, _ := slices.BinarySearchFunc(v.jobs, j, compareJobs)
			v.next = max(v.next, before)
		}
	}
}

// failedAsBefore reports whether the turn of a job that has left a dormitory speaks for those that are still there.
func (a *allocation) failedAsBefore(j *job, d *dormitory) bool {
	o, holds := a.outcomeOf(j)
	return a.autoscaled && holds && o.equal(d.outcome) && a.hopeless(j.queue, d.need)
}

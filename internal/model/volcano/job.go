package volcano

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// job is a PodGroup and its pods. Either may be there without the other.
type job struct {
	key   view.Key
	group *PodGroup
	pods  []*view.Pod

	// The rest is as of the last count. Queue is nil without a group.
	queue     *queue
	line      *line
	dormitory *dormitory
	priority  int32
	// created is in whole seconds, as the API stores it.
	created time.Duration
	tasks   taskCounts
	usage   usage
	// waiting are the pods to place, in order. Its turns use them up, and leave lineup as it is.
	waiting, lineup []task
	need            need
	// placedIn and liveIn count the pods of each entry of the group's SubGroups.
	placedIn, liveIn []int
	// share is the largest part of any of the cluster's resources that the job holds.
	share float64

	attempt                  attempt
	changed, isOpen, refused bool
}

// taskCounts counts pods by what Volcano calls their status.
type taskCounts struct{ pending, bound, running, releasing, succeeded, failed int }

func (c taskCounts) placed() int { return c.bound + c.running + c.succeeded }
func (c taskCounts) all() int    { return c.pending + c.placed() + c.releasing + c.failed }

// usage is what jobs hold and want of their queue and the cluster.
type usage struct {
	jobs int
	// requested is what is allocated plus what the pending pods ask for.
	allocated, requested view.Resources
	// promised is the part of minResources that is kept for enqueued groups; elastic is what they hold beyond it.
	promised, elastic view.Resources
	// overcommitted is promised as the overcommit plugin counts it.
	overcommitted view.Resources
}

func (u *usage) add(other *usage, sign int64) {
	u.jobs += int(sign) * other.jobs
	u.allocated.AddTimes(other.allocated, sign)
	u.requested.AddTimes(other.requested, sign)
	u.promised.AddTimes(other.promised, sign)
	u.elastic.AddTimes(other.elastic, sign)
	u.overcommitted.AddTimes(other.overcommitted, sign)
}

func (s *scheduler) jobNamed(key view.Key) *job {
	if s.jobs[key] == nil {
		s.jobs[key] = &job{key: key}
	}
	return s.jobs[key]
}

func (s *scheduler) touch(j *job) {
	s.note(j)
	s.wake()
}

// note has the job's status written at the end of a cycle.
func (s *scheduler) note(j *job) {
	if !j.changed {
		j.changed, s.changed = true, append(s.changed, j)
	}
}

// recount takes in the open jobs too, since their last turns used up their waiting pods.
func (s *scheduler) recount() {
	for _, j := range s.open {
		s.note(j)
	}
	for _, j := range s.changed {
		s.count(j)
	}
	s.open = slices.DeleteFunc(s.open, func(j *job) bool {
		j.isOpen = j.placeable()
		return !j.isOpen
	})
}

// count brings a job, and its part in its queue, up to date.
func (s *scheduler) count(j *job) {
	if j.queue != nil {
		j.queue.usage.add(&j.usage, -1)
		j.queue.leaveLine(j)
		s.leaveDormitory(j)
	}
	j.pods = slices.DeleteFunc(j.pods, func(pod *view.Pod) bool { return pod.Gone })
	j.queue, j.attempt = nil, (attempt{})
	if j.group == nil {
		if len(j.pods) == 0 {
			delete(s.jobs, j.key)
		}
		return
	}
	j.queue = s.queueNamed(j.group.Spec.QueueName())
	j.priority, _, _ = rules.PodPriority(&s.api.State, j.group.Spec.PriorityClassName)
	j.created = j.group.Created.Truncate(time.Second)
	s.countPods(j)
	j.countPromises()
	j.queue.usage.add(&j.usage, +1)
	if j.pending() {
		j.queue.joinLine(j)
	} else if j.placeable() && !j.isOpen {
		j.isOpen, s.open = true, append(s.open, j)
	}
}

func (s *scheduler) countPods(j *job) {
	subGroups := len(j.group.Spec.SubGroups)
	j.tasks, j.usage, j.waiting = taskCounts{}, usage{jobs: 1}, nil
	j.placedIn, j.liveIn = make([]int, subGroups), make([]int, subGroups)
	for _, pod := range j.pods {
		switch {
		case pod.Status.Phase == view.PodFailed:
			j.tasks.failed++
			continue
		case pod.Status.Phase == view.PodSucceeded:
			j.tasks.succeeded++
			j.tally(j.placedIn, pod, +1)
		case pod.Deleting:
			j.tasks.releasing++
			continue
		case pod.Bound() || s.cache.Known(pod).Node != nil:
			j.hold(pod, +1)
			j.usage.requested.AddTimes(pod.Spec.Requests, 1)
		default:
			j.tasks.pending++
			j.usage.requested.AddTimes(pod.Spec.Requests, 1)
			if len(pod.Spec.SchedulingGates) == 0 {
				j.waiting = append(j.waiting, s.taskOf(j, pod))
			}
		}
		j.tally(j.liveIn, pod, +1)
	}
	slices.SortFunc(j.waiting, compareTasks)
	j.need, j.lineup = s.needOf(j), slices.Clone(j.waiting)
}

// hold counts a pod among those that have their room.
func (j *job) hold(pod *view.Pod, sign int) {
	if pod.Status.Phase == view.PodRunning {
		j.tasks.running += sign
	} else {
		j.tasks.bound += sign
	}
	j.usage.allocated.AddTimes(pod.Spec.Requests, int64(sign))
	j.tally(j.placedIn, pod, sign)
}

func (j *job) tally(counts []int, pod *view.Pod, sign int) {
	if i := j.subGroupsOf(pod); i >= 0 {
		counts[i] += sign
	}
}

func (j *job) subGroupsOf(pod *view.Pod) int {
	return slices.IndexFunc(j.group.Spec.SubGroups, func(g SubGroups) bool { return g.Selector.Matches(labels.Set(pod.Labels)) })
}

// countPromises works out what the group keeps from later ones. An Inqueue group does so whether it has pods or not.
func (j *job) countPromises() {
	spec, u := &j.group.Spec, &j.usage
	if spec.MinResources == nil {
		u.elastic = u.allocated.Clone()
		return
	}
	u.elastic = excess(u.allocated, *spec.MinResources)
	switch phase := j.group.Status.Phase; {
	case phase == Inqueue:
		u.promised, u.overcommitted = excess(*spec.MinResources, u.allocated), *spec.MinResources
	case phase == Running && j.tasks.bound+j.tasks.running >= spec.MinMember:
		u.promised = excess(*spec.MinResources, u.allocated)
		u.overcommitted = u.promised
	}
}

func excess(of, over view.Resources) (excess view.Resources) {
	for name, amount := range of.All() {
		if amount > over.Get(name) {
			excess.AddAmount(name, amount-over.Get(name))
		}
	}
	return excess
}

func (j *job) pending() bool {
	return j.group.Status.Phase == "" || j.group.Status.Phase == Pending
}

// placeable reports whether the job is enqueued, and has enough live pods for its gang and some of them to place.
func (j *job) placeable() bool {
	return j.queue != nil && !j.pending() && len(j.waiting) > 0 && j.reaches(j.tasks.pending+j.tasks.placed(), j.liveIn)
}

func (j *job) ready() bool { return j.reaches(j.tasks.placed(), j.placedIn) }

func (j *job) reaches(pods int, bySubGroups []int) bool {
	for i, wanted := range j.group.Spec.SubGroups {
		if bySubGroups[i] < wanted.Size*wanted.Min {
			return false
		}
	}
	return pods >= j.group.Spec.MinMember
}

// compareJobs is the order within a queue.
func compareJobs(a, b *job) int {
	rank := func(j *job) int {
		if j.ready() {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(b.priority, a.priority), rank(a)-rank(b), cmp.Compare(a.share, b.share), compareAges(a, b))
}

func compareAges(a, b *job) int {
	return cmp.Or(cmp.Compare(a.created, b.created), cmp.Compare(a.key.Namespace, b.key.Namespace), cmp.Compare(a.key.Name, b.key.Name))
}

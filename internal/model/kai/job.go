package kai

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// status is a pod's, as a session sees it.
type status uint8

const (
	pending status = iota
	gated
	// allocated covers a pod that is being bound, is bound or runs.
	allocated
	// pipelined means that it has been promised room which others have yet to leave.
	pipelined
	releasing
	// evicted is releasing by a choice that the session may yet take back.
	evicted
	succeeded
	failed
)

func (s status) active() bool { return s == allocated || s == pipelined }

// task is a pod of KAI's.
type task struct {
	*view.Pod
	job      *job
	subGroup string
	fraction fraction
	// second and uid settle ties, as the real timestamp and the real UID do.
	second time.Duration
	uid    uint64
	// binding is the node that the binder has been asked for.
	binding *view.Node

	state
	// set is nil for a pod whose subgroup the group lacks. Such a pod only takes up room.
	set  *podSet
	asks quantities
	// requests are those with which it is in its node's sums.
	requests *view.Resources
}

// state is all that a session changes of a task.
type state struct {
	status status
	// at is where it is or will be, and from where it still is while it moves.
	at, from spot
}

// spot is a node and, for a share of a GPU, that GPU.
type spot struct {
	node *node
	gpu  *sharedGPU
}

func (s *scheduler) newTask(pod *view.Pod) *task {
	t := &task{
		Pod: pod, subGroup: cmp.Or(pod.Labels[subGroupLabel], defaultSubGroup), fraction: fractionOf(pod.Annotations),
		second: s.stamps.Second(&pod.Meta), uid: s.stamps.UID(&pod.Meta),
	}
	s.noteUnmodelled(pod)
	if t.fraction.asked() {
		s.assumeSharing()
	}
	if t.fraction.asked() && pod.Status.Node != nil && !pod.Ended() {
		t.at.gpu = s.sharedGPUOf(pod)
	}
	return t
}

func (t *task) wantsGPU() bool { return t.fraction.asked() || t.Spec.Requests.GPUs() > 0 }

func (t *task) wantsWholeGPUs() bool { return !t.fraction.asked() && t.Spec.Requests.GPUs() > 0 }

func (t *task) currentStatus() status {
	switch {
	case t.Status.Phase == view.PodSucceeded:
		return succeeded
	case t.Ended():
		return failed
	case t.Deleting:
		return releasing
	case t.Bound() || t.binding != nil:
		return allocated
	case len(t.Spec.SchedulingGates) > 0:
		return gated
	}
	return pending
}

// compareTasks is TaskOrderFn.
func compareTasks(a, b *task) int {
	head := func(t *task) bool { return t.Labels[view.RayNodeTypeLabel] == "head" }
	return cmp.Or(first(head(a), head(b)), cmp.Compare(a.second, b.second), cmp.Compare(a.uid, b.uid))
}

// first orders what has a property before what lacks it.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// podSet is a subgroup with its pods, in order.
type podSet struct {
	subGroup
	tasks []*task
}

func (p *podSet) count(counts func(*task) bool) (n int) {
	for _, t := range p.tasks {
		if counts(t) {
			n++
		}
	}
	return n
}

func (p *podSet) active() int { return p.count(func(t *task) bool { return t.status.active() }) }

// compareSets is SubGroupOrderFn: those below their minimum first, and then the least above it.
func compareSets(a, b *podSet) int {
	left, right := a.active(), b.active()
	order := first(left < a.minMember, right < b.minMember)
	if order == 0 && left >= a.minMember {
		order = cmp.Or(first(a.minMember > 0, b.minMember > 0), left*max(b.minMember, 1)-right*max(a.minMember, 1))
	}
	return cmp.Or(order, cmp.Compare(a.name, b.name))
}

// job is a PodGroup with its pods.
type job struct {
	key        view.Key
	tasks      []*task
	staleSince time.Duration
	// number orders the jobs by age. Enlisted means that it is among those of a session, berth that it is in a backlog, and post
	// that it is among the steady.
	number   int
	enlisted bool
	berth    *sleeper
	post     *turn
	// added means that it is in the picture, with request as its part in its queue's.
	added   bool
	request quantities

	// The rest holds until it is touched, and queue and verdict for one session.
	// Group is nil if there is none, and queue if that is missing or has no way to a root.
	described bool
	group     *PodGroup
	queue     *queue
	priority  int32
	evictable bool
	second    time.Duration
	sets      gang
	// verdict is why the allocate action did not place it.
	verdict *verdict
}

func compareAges(a, b *job) int { return a.number - b.number }

// inLeaf reports whether its queue is one that gives jobs their turns.
func (j *job) inLeaf() bool { return j.queue != nil && len(j.queue.children) == 0 }

// losable reports whether it has pods that another job could have evicted.
func (j *job) losable() bool { return j.evictable && j.sets.running() }

// gang is the pod sets of a job, or what would be left of them.
type gang []*podSet

func (g gang) any(has func(*task) bool) bool {
	return slices.ContainsFunc(g, func(p *podSet) bool { return slices.ContainsFunc(p.tasks, has) })
}

func (g gang) has(s status) bool { return g.any(func(t *task) bool { return t.status == s }) }

func (g gang) running() bool { return g.any(func(t *task) bool { return t.status.active() }) }

// incomplete is a subgroup that has too few pods to be tried, or nil.
func (g gang) incomplete() *podSet {
	for _, p := range g {
		if p.count(func(t *task) bool { return t.status.active() || t.status == pending }) < p.minMember {
			return p
		}
	}
	return nil
}

// excess is minAvailableState: -1 below the minimum, 0 at it, and 1 above.
func (g gang) excess() (excess int) {
	for _, p := range g {
		order := cmp.Compare(p.active(), p.minMember)
		if order < 0 {
			return order
		}
		excess = max(excess, order)
	}
	return excess
}

func (g gang) ordered() gang {
	if len(g) == 1 {
		return g
	}
	return slices.SortedFunc(slices.Values(g), compareSets)
}

// toAllocate is GetTasksToAllocate: all that the minimums lack, and beyond them one pod.
func (g gang) toAllocate(evictedToo bool) (tasks []*task) {
	whole := g.excess() >= 0
	for _, p := range g.ordered() {
		wanted := p.minMember - p.active()
		for _, t := range p.tasks {
			switch {
			case t.status != pending && (t.status != evicted || !evictedToo):
			case whole:
				return []*task{t}
			case wanted > 0:
				tasks, wanted = append(tasks, t), wanted-1
			}
		}
	}
	return tasks
}

// toEvict is GetTasksToEvict: one pod while any is beyond a minimum, and then all.
func (g gang) toEvict() (tasks []*task) {
	for _, p := range slices.Backward(g.ordered()) {
		surplus := p.active() > p.minMember
		for _, t := range slices.Backward(p.tasks) {
			switch {
			case !t.status.active():
			case surplus:
				return []*task{t}
			default:
				tasks = append(tasks, t)
			}
		}
	}
	return tasks
}

func (g gang) without(gone []*task) (rest gang) {
	for _, p := range g {
		rest = append(rest, &podSet{p.subGroup, slices.DeleteFunc(slices.Clone(p.tasks), func(t *task) bool { return slices.Contains(gone, t) })})
	}
	return rest
}

func (g gang) allocated() (sum quantities) {
	for _, p := range g {
		for _, t := range p.tasks {
			if t.status == allocated {
				sum = sum.plus(t.asks, 1)
			}
		}
	}
	return sum
}

func asksOf(tasks []*task) (sum quantities) {
	for _, t := range tasks {
		sum = sum.plus(t.asks, 1)
	}
	return sum
}

package volcano

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/sorted"
	"github.com/raysim/raysim/internal/view"
)

// step is one pod's tentative place.
type step struct {
	job *job
	pod *placement.Pod
	// pipelined means that the room is still held by pods that terminate.
	pipelined bool
}

// allocation is one run of the allocate action.
type allocation struct {
	*scheduler
	// promises are the steps of gangs that wait for pods to terminate. They keep later jobs out until the cycle ends.
	promises []step
	undone   bool
}

// allocate places gangs whole or not at all, and further pods one by one. It reports whether it undid part of a gang.
func (s *scheduler) allocate() bool {
	if len(s.open)+s.dormant == 0 {
		return false
	}
	a := &allocation{scheduler: s}
	queues, turns := s.busyQueues(), map[*queue][]*job{}
	for _, j := range s.open {
		a.measure(j)
		turns[j.queue] = append(turns[j.queue], j)
	}
	visits := map[*queue][]*visit{}
	for _, q := range queues {
		slices.SortFunc(turns[q], compareJobs)
		for _, d := range q.dormitories {
			visits[q] = append(visits[q], &visit{dormitory: d})
		}
	}
	for queues = slices.DeleteFunc(queues, func(q *queue) bool { return q.spec.Closed }); len(queues) > 0; {
		q := slices.MinFunc(queues, compareQueues)
		var j *job
		woken := a.firstToWake(q, visits[q])
		switch {
		case woken != nil && (len(turns[q]) == 0 || compareJobs(woken.jobs[woken.next], turns[q][0]) < 0):
			j = woken.jobs[woken.next]
			s.note(j)
			s.count(j)
		case len(turns[q]) > 0:
			j, turns[q], woken = turns[q][0], turns[q][1:], nil
		default:
			queues = slices.DeleteFunc(queues, func(other *queue) bool { return other == q })
			continue
		}
		passBy(visits[q], j)
		promised := len(a.promises)
		bound := a.place(j)
		if bound || len(a.promises) > promised {
			for _, v := range visits[q] {
				v.resting = false
			}
		} else if woken != nil {
			woken.resting = a.failedAsBefore(j, woken.dormitory)
		}
		if bound && len(j.waiting) > 0 {
			a.measure(j)
			turns[q] = sorted.Insert(turns[q], j, compareJobs)
		}
	}
	a.undo(a.promises)
	s.cache.CloseSession()
	return a.undone
}

func (a *allocation) measure(j *job) {
	j.share = dominantShare(j.usage.allocated, func(name corev1.ResourceName) float64 { return float64(a.clusterTotal().Get(name)) })
}

// place takes a job's turn, which lasts until its gang is complete. It reports whether it bound anything.
func (a *allocation) place(j *job) bool {
	var steps []step
	for len(j.waiting) > 0 && (len(steps) == 0 || !j.ready()) {
		more, goOn := a.placeSubJob(j, j.nextSubJob())
		steps = append(steps, more...)
		if !goOn {
			break
		}
	}
	switch {
	case !j.ready():
		a.undone = a.undone || len(steps) > 0
		a.undo(steps)
	case slices.ContainsFunc(steps, func(s step) bool { return s.pipelined }):
		a.promises = append(a.promises, steps...)
	default:
		for _, s := range steps {
			a.bind(s.pod)
		}
		return len(steps) > 0
	}
	return false
}

// placeSubJob places the waiting pods of one subgroup, all of them or none.
// It reports whether the turn goes on, as it always does with subgroups.
func (a *allocation) placeSubJob(j *job, tasks []task) (steps []step, goOn bool) {
	goOn = true
	for _, t := range tasks {
		if name := j.queue.overShare(t.Spec.Requests); name != "" {
			j.attempt.overShare = name
			continue
		}
		s, found := a.findNode(j, a.cache.Known(t.Pod))
		if !found {
			goOn = len(j.group.Spec.SubGroups) > 0 || j.tasks.placed()+len(j.waiting) >= j.group.Spec.MinMember
			break
		}
		steps = append(steps, s)
	}
	if len(steps) < len(tasks) {
		a.undone = a.undone || len(steps) > 0
		a.undo(steps)
		return nil, goOn
	}
	return steps, goOn
}

// nextSubJob takes the first waiting pods, or before them those that the gang's subgroups cannot do without.
func (j *job) nextSubJob() []task {
	at := 0
	if !j.reaches(j.group.Spec.MinMember, j.placedIn) {
		at = max(0, slices.IndexFunc(j.waiting, func(t task) bool {
			return t.policy >= 0 && j.placedIn[t.policy] < j.group.Spec.SubGroups[t.policy].Size*j.group.Spec.SubGroups[t.policy].Min
		}))
	}
	end := at + 1
	for end < len(j.waiting) && j.waiting[at].subJob != "" && j.waiting[end].subJob == j.waiting[at].subJob {
		end++
	}
	taken := slices.Clone(j.waiting[at:end])
	copy(j.waiting[len(taken):], j.waiting[:at])
	j.waiting = j.waiting[len(taken):]
	return taken
}

func (a *allocation) findNode(j *job, p *placement.Pod) (step, bool) {
	if j.attempt.failedLike(p) {
		return step{}, false
	}
	query, nodes := a.cache.Ask(p), len(a.cache.Nodes())
	found, visited := query.Search(a.nextNode, placement.NodesToFind(nodes, 0))
	a.nextNode = (a.nextNode + visited) % max(nodes, 1)
	if found == 0 {
		j.attempt.misfits = append(j.attempt.misfits, misfit{pod: p.Pod, shape: p.Shape, nodes: nodes, reasons: a.reasons(p, query)})
		return step{}, false
	}
	// The nodeorder plugin hands the spread plugin nodes without their pods.
	node := query.Best(&a.stream, placement.Profile{BlindToHosts: true, NoHardPodAffinityWeight: true, Bonus: func(n *placement.Node) float64 {
		full, score := query.WithTerminating(n)
		score += binpack(p, full) + placement.BalanceOfGPUs(p, full)
		if full != n && !freeNow(p, n) {
			const later = 10_000 // Room that is free now beats any score.
			score -= later
		}
		return score
	}})
	s := step{job: j, pod: p, pipelined: !freeNow(p, node)}
	a.cache.HoldInSession(p, node)
	a.charge(s, +1)
	return s, true
}

// reasons puts a lack of room first, and names one resource for each node.
func (a *allocation) reasons(p *placement.Pod, query *placement.Query) (reasons placement.Histogram) {
	short := map[corev1.ResourceName]int{}
	for _, n := range a.cache.Nodes() {
		if name := firstShort(p, n, view.Resources{}); name != "" {
			short[name]++
		} else {
			reasons.Add(1, query.Describe(query.Check(n), n)[0])
		}
	}
	for name := range p.Spec.Requests.All() {
		reasons.Add(short[name], placement.Lacks(name))
	}
	return reasons
}

func firstShort(p *placement.Pod, n *placement.Node, releasing view.Resources) corev1.ResourceName {
	for name, amount := range p.Spec.Requests.All() {
		if amount > n.Spec.Allocatable.Get(name)-n.Requested().Get(name)-releasing.Get(name) {
			return name
		}
	}
	return ""
}

// freeNow reports whether a pod fits on a node with the pods that terminate still there.
func freeNow(p *placement.Pod, n *placement.Node) bool {
	var releasing view.Resources
	pods := len(n.Pods())
	for _, other := range n.Status.Pods {
		if other.Deleting {
			releasing.AddTimes(other.Spec.Requests, 1)
			pods++
		}
	}
	return pods == len(n.Pods()) || pods < n.Spec.MaxPods && firstShort(p, n, releasing) == ""
}

// binpack is the mean use of CPU and memory with the pod, over those of the two that it requests.
func binpack(p *placement.Pod, n *placement.Node) float64 {
	var sum, count float64
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if request := p.Spec.Requests.Get(name); request > 0 {
			sum += float64(n.Requested().Get(name)+request) / float64(n.Spec.Allocatable.Get(name))
			count++
		}
	}
	return 100 * sum / max(count, 1)
}

func (a *allocation) charge(s step, sign int) {
	s.job.hold(s.pod.Pod, sign)
	s.job.tasks.pending -= sign
	s.job.queue.usage.allocated.AddTimes(s.pod.Spec.Requests, int64(sign))
}

func (a *allocation) undo(steps []step) {
	for _, s := range steps {
		s.job.attempt.offer(s.pod.Pod, offer{node: s.pod.Node.Name, pipelined: s.pipelined})
		a.charge(s, -1)
		a.cache.Release(s.pod)
	}
}

func (a *allocation) bind(p *placement.Pod) {
	s, node := a.scheduler, p.Node.Node
	s.api.After(s.client.Call(), Name, func() {
		if !node.Gone {
			s.api.Bind(p.Pod, node)
		} else if j := s.jobOf[p.Pod]; j != nil {
			s.touch(j)
		}
	})
}

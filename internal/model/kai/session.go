package kai

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// session is one cycle's picture of the cluster.
type session struct {
	*scheduler
	// nodes are in the order of their names.
	nodes  []*node
	nodeOf map[*view.Node]*node
	// root's fair share is all that the ready nodes have for KAI's pods.
	root *queue
	// journal has what each task was before each change that may yet be taken back.
	journal []change
}

type change struct {
	task *task
	was  state
}

func (s *scheduler) openSession() *session {
	ssn := &session{scheduler: s, nodeOf: map[*view.Node]*node{}}
	var queues map[string]*queue
	ssn.root, queues = plant(queuesIn(&s.api.State))
	for written := range view.All[*Queue](&s.api.State) {
		if q := queues[written.Name]; q != nil {
			q.second, q.rank = s.second(q.Created), s.stream.Uint64()
		}
	}
	for _, known := range s.cache.Nodes() {
		ssn.addNode(&node{Node: known})
	}
	slices.SortFunc(ssn.nodes, func(a, b *node) int { return cmp.Compare(a.Name, b.Name) })
	for _, g := range s.shared {
		if n := ssn.nodeOf[g.node]; n != nil {
			g.now, g.later, n.shared = 0, 0, append(n.shared, g)
		}
	}
	for _, j := range s.jobs {
		ssn.addJob(j, queues)
	}
	ssn.root.divide()
	return ssn
}

func quantitiesOf(r view.Resources) quantities {
	return quantities{cpu: float64(r.CPU), memory: float64(r.Memory), gpu: float64(r.GPUs())}
}

// addNode counts the pods that no job has. Those of other schedulers come off what there is to share.
func (ssn *session) addNode(n *node) {
	ssn.nodes, ssn.nodeOf[n.Node.Node] = append(ssn.nodes, n), n
	offered := quantitiesOf(n.Spec.Allocatable)
	for _, pod := range n.Status.Pods {
		t := ssn.tasks[pod]
		if isReservation(pod) || t != nil && t.job != nil {
			continue
		}
		n.now.AddTimes(pod.Spec.Requests, 1)
		if t == nil {
			offered = offered.plus(quantitiesOf(pod.Spec.Requests), -1)
		}
	}
	if n.ready() {
		ssn.root.fairShare = ssn.root.fairShare.plus(offered, 1)
	}
}

func (ssn *session) addJob(j *job, queues map[string]*queue) {
	j.group, j.queue, j.sets, j.verdict = view.Get[*PodGroup](&ssn.api.State, j.key), nil, nil, nil
	if j.group != nil {
		j.queue, j.second = queues[j.group.Spec.queue], ssn.second(j.group.Created)
		j.priority, j.evictable = j.group.Spec.standing(&ssn.api.State)
		for _, sub := range j.group.Spec.podSets() {
			j.sets = append(j.sets, &podSet{subGroup: sub})
		}
	}
	slices.SortFunc(j.tasks, compareTasks)
	for _, t := range j.tasks {
		t.set, t.status, t.from = nil, t.currentStatus(), spot{}
		if i := slices.IndexFunc(j.sets, func(p *podSet) bool { return p.name == t.subGroup }); i >= 0 {
			t.set = j.sets[i]
			t.set.tasks = append(t.set.tasks, t)
		}
		t.at.node = ssn.nodeOf[cmp.Or(t.Status.Node, t.binding)]
		t.asks = ssn.asksOf(t)
		ssn.weigh(t, +1)
		for q := range j.queue.upwards {
			if t.set != nil && (t.status == allocated || t.status == pending) {
				q.request = q.request.plus(t.asks, 1)
			}
		}
	}
}

// asksOf takes memory of a GPU for its share of the smallest, until the pod has a node.
func (ssn *session) asksOf(t *task) quantities {
	asks := quantitiesOf(t.Spec.Requests)
	for _, n := range ssn.nodes {
		if !t.fraction.asked() {
			break
		}
		if share := t.fraction.on(n.Node.Node); share <= wholeGPU && (t.at.node == nil || t.at.node == n) {
			asks[gpu] = max(asks[gpu], float64(share)/wholeGPU)
		}
	}
	return asks
}

// weigh adds a task to the sums of its nodes and its queues, or takes it off them. The cache is not among those.
func (ssn *session) weigh(t *task, sign int) {
	occupy := func(at spot, now, later bool) {
		if at.node == nil {
			return
		}
		share := sign * t.fraction.on(at.node.Node.Node)
		if now {
			at.node.now.AddTimes(t.Spec.Requests, int64(sign))
		}
		if now && at.gpu != nil {
			at.gpu.now += share
		}
		if later && at.gpu != nil {
			at.gpu.later += share
		}
	}
	occupy(t.at, t.status == allocated || t.status == releasing || t.status == evicted, t.status.active())
	occupy(t.from, true, false)
	if t.status.active() && t.set != nil {
		t.job.queue.charge(t.asks, t.job.evictable, float64(sign))
	}
}

func (ssn *session) become(t *task, next state) {
	ssn.weigh(t, -1)
	t.state = next
	ssn.weigh(t, +1)
	if p := ssn.cache.Known(t.Pod); p != nil {
		ssn.cache.Release(p)
		if t.status.active() && t.at.node != nil {
			ssn.cache.Hold(p, t.at.node.Node)
		}
	}
}

// set changes a task until rollBack or commit.
func (ssn *session) set(t *task, next state) {
	ssn.journal = append(ssn.journal, change{t, t.state})
	ssn.become(t, next)
}

func (ssn *session) rollBack(to int) {
	for _, c := range slices.Backward(ssn.journal[to:]) {
		ssn.become(c.task, c.was)
	}
	ssn.journal = ssn.journal[:to]
}

// commit binds the pods that were allocated, and evicts those that lost their place.
func (ssn *session) commit(why *view.Decision) {
	journal := ssn.journal
	ssn.journal = nil
	for _, c := range journal {
		switch t := c.task; {
		case t.status == allocated && !t.Bound() && t.binding == nil:
			ssn.bind(t)
		case c.was.status == allocated && t.status != allocated:
			ssn.evict(t, why)
		}
	}
}

// bind is the binder's work too.
func (s *scheduler) bind(t *task) {
	t.binding = t.at.node.Node.Node
	if t.at.gpu != nil {
		s.reserve(t.at.gpu, t.Pod)
	}
	s.api.After(s.client.Call()+s.api.Timing.Watch.Draw(&s.stream)+s.client.Call(), Name, func() {
		node := t.binding
		t.binding = nil
		if node.Gone {
			s.leaveSharedGPU(t)
			s.wake()
		} else {
			s.api.Bind(t.Pod, node)
		}
	})
}

// evict deletes a pod past any disruption budget. For the rest of the session it keeps a place that it was promised.
func (ssn *session) evict(t *task, why *view.Decision) {
	if t.status == evicted {
		t.status = releasing
	}
	ssn.api.After(0, Name, func() { ssn.api.Delete(t.Pod, why) })
}

// close says why pods wait, and takes back the promises, which the next session makes anew.
func (ssn *session) close() {
	for _, j := range ssn.jobs {
		ssn.report(j)
		for _, t := range j.tasks {
			if t.status == pipelined {
				ssn.become(t, state{status: pending, at: t.from})
			}
		}
	}
	ssn.api.ViewChanged()
}

// report is RecordJobStatusEvent. The pods of a gang that is not whole get no word.
func (ssn *session) report(j *job) {
	if j.group == nil {
		return
	}
	v := cmp.Or(j.verdict, &verdict{})
	if j.queue == nil {
		v = &verdict{missingQueue: j.group.Spec.queue}
	}
	for _, t := range j.tasks {
		own := podVerdict{v, t.Pod}
		switch {
		case t.status != pending:
			continue
		case t.set == nil:
			own.verdict = &verdict{missingSubGroup: t.subGroup}
		case j.sets.incomplete() != nil:
			continue
		}
		before := t.Waiting.Message()
		ssn.api.Wait(t.Pod, "Unschedulable", ssn.api.Decide(own))
		if before != own.String() {
			ssn.api.Changed(t.Pod, kube.StatusChanged)
		}
	}
}

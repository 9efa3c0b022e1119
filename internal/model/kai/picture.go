package kai

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// picture is the sums of nodes and queues. Upstream works them out for each session. Here a job that only runs stays in them.
type picture struct {
	// nodes are in the order of their names. NodeOf is nil after a change to any.
	nodes  []*node
	nodeOf map[*view.Node]*node
	// uncounted are the nodes that are not counted, and sharing those with shared GPUs. Offered is the sum of the ready ones.
	uncounted, sharing []*node
	offered            quantities
	// root's fair share is all that the ready nodes have for KAI's pods. Queues is nil after a change to any.
	root   *queue
	queues map[string]*queue
}

func (s *scheduler) forgetQueues() {
	for _, j := range s.jobs {
		s.touch(j)
	}
	for len(s.steady) > 0 {
		s.touch(s.steady[0])
	}
	for _, q := range s.queues {
		for len(q.sleepers) > 0 {
			s.touch(q.sleepers[len(q.sleepers)-1].job)
		}
	}
	s.queues = nil
}

func (s *scheduler) updateQueues() {
	if s.queues == nil {
		s.root, s.queues = plant(queuesIn(&s.api.State))
	}
	for written := range view.All[*Queue](&s.api.State) {
		if q := s.queues[written.Name]; q != nil {
			q.second, q.rank = s.stamps.Second(&q.Meta), s.stream.Uint64()
		}
	}
}

func (s *scheduler) forgetNodes() {
	if s.nodeOf == nil {
		return
	}
	for _, j := range s.steady {
		s.enlist(j)
	}
	for _, j := range s.jobs {
		j.takeOff()
	}
	s.picture = picture{root: s.root, queues: s.queues}
}

// touchNode has the next session count the pods on a node that no job has.
func (s *scheduler) touchNode(written *view.Node) {
	if n := s.nodeOf[written]; n != nil && n.counted {
		n.counted, s.uncounted = false, append(s.uncounted, n)
	}
}

func (s *scheduler) updateNodes() {
	if s.nodeOf == nil {
		s.nodeOf = map[*view.Node]*node{}
		for _, known := range s.cache.Nodes() {
			n := &node{Node: known, gpus: known.Spec.Allocatable.GPUs()}
			s.nodes, s.nodeOf[known.Node] = append(s.nodes, n), n
		}
		slices.SortFunc(s.nodes, compareNames)
		s.uncounted = slices.Clone(s.nodes)
	}
	for _, n := range s.uncounted {
		before := n.offered
		s.countOthers(n)
		if n.ready() {
			s.offered = s.offered.plus(before, -1).plus(n.offered, +1)
		}
	}
	for _, n := range s.sharing {
		n.shared = nil
	}
	s.root.fairShare, s.uncounted, s.sharing = s.offered, s.uncounted[:0], s.sharing[:0]
	for _, g := range s.shared {
		if n := s.nodeOf[g.node]; n != nil {
			g.now, g.later = 0, 0
			s.share(n, g)
		}
	}
}

func (s *scheduler) share(n *node, g *sharedGPU) {
	if len(n.shared) == 0 {
		s.sharing = append(s.sharing, n)
	}
	n.shared = append(n.shared, g)
}

func quantitiesOf(r view.Resources) quantities {
	return quantities{cpu: float64(r.CPU), memory: float64(r.Memory), gpu: float64(r.GPUs())}
}

// countOthers counts the pods that no job has. Those of other schedulers come off what there is to share.
func (s *scheduler) countOthers(n *node) {
	n.now.AddTimes(n.others, -1)
	n.others, n.offered, n.counted = view.Resources{}, quantitiesOf(n.Spec.Allocatable), true
	for _, pod := range n.Status.Pods {
		t := s.tasks[pod]
		if isReservation(pod) || t != nil && t.job != nil {
			continue
		}
		n.others.AddTimes(pod.Spec.Requests, 1)
		if t == nil {
			n.offered = n.offered.plus(quantitiesOf(pod.Spec.Requests), -1)
		}
	}
	n.now.AddTimes(n.others, +1)
}

func (s *scheduler) addJob(j *job) {
	if !j.described {
		s.describe(j)
	}
	j.queue, j.verdict, j.added = nil, nil, true
	if j.group != nil {
		j.queue = s.queues[j.group.Spec.queue]
	}
	var request quantities
	for _, t := range j.tasks {
		t.status, t.from, t.requests = t.currentStatus(), spot{}, &t.Spec.Requests
		t.at.node = s.nodeOf[cmp.Or(t.Status.Node, t.binding)]
		t.asks = s.asksOf(t)
		t.weigh(+1)
		if t.set != nil && (t.status == allocated || t.status == pending) {
			request = request.plus(t.asks, 1)
		}
	}
	j.ask(request)
}

// ask sets a job's part in the requests of its queue and those above it.
func (j *job) ask(request quantities) {
	for q := range j.queue.upwards {
		q.request = q.request.plus(j.request, -1).plus(request, +1)
	}
	j.request = request
}

// takeOff undoes addJob, and whatever a session has done since.
func (j *job) takeOff() {
	if !j.added {
		return
	}
	for _, t := range j.tasks {
		t.weigh(-1)
	}
	j.ask(quantities{})
	j.added = false
}

// describe reads a job's group, and sorts its pods into their sets.
func (s *scheduler) describe(j *job) {
	j.group, j.sets, j.described = view.Get[*PodGroup](&s.api.State, j.key), nil, true
	if j.group != nil {
		j.second = s.stamps.Second(&j.group.Meta)
		j.priority, j.evictable = j.group.Spec.standing(&s.api.State)
		for _, sub := range j.group.Spec.podSets() {
			j.sets = append(j.sets, &podSet{subGroup: sub})
		}
	}
	slices.SortFunc(j.tasks, compareTasks)
	for _, t := range j.tasks {
		t.set = nil
		if i := slices.IndexFunc(j.sets, func(p *podSet) bool { return p.name == t.subGroup }); i >= 0 {
			t.set = j.sets[i]
			t.set.tasks = append(t.set.tasks, t)
		}
	}
}

// asksOf takes memory of a GPU for its share of the smallest, until the pod has a node.
func (s *scheduler) asksOf(t *task) quantities {
	asks := quantitiesOf(t.Spec.Requests)
	if !t.fraction.asked() {
		return asks
	}
	for _, n := range s.nodes {
		if share := t.fraction.on(n.Node.Node); share <= wholeGPU && (t.at.node == nil || t.at.node == n) {
			asks[gpu] = max(asks[gpu], float64(share)/wholeGPU)
		}
	}
	return asks
}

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
	// journal has what each task was before each change that may yet be taken back.
	journal []change
	// spare are the nodes that will have any GPU to spare, or lack some, as of a generation of the cache.
	spare   []*node
	spareAt uint64
}

type change struct {
	task *task
	was  state
}

func (s *scheduler) openSession() *session {
	for _, j := range s.jobs {
		j.takeOff()
	}
	s.updateQueues()
	s.updateNodes()
	for _, j := range s.jobs {
		s.addJob(j)
	}
	s.root.divide()
	return &session{scheduler: s}
}

// weigh adds a task to the sums of its nodes and its queues, or takes it off them. The cache is not among those.
func (t *task) weigh(sign int) {
	occupy := func(at spot, now, later bool) {
		if at.node == nil {
			return
		}
		share := sign * t.fraction.on(at.node.Node.Node)
		if now {
			at.node.now.AddTimes(*t.requests, int64(sign))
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
	ssn.enlist(t.job)
	t.weigh(-1)
	t.state = next
	t.weigh(+1)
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
		before := t.Waiting
		ssn.api.Wait(t.Pod, "Unschedulable", ssn.api.Decide(own))
		last, ours := view.ReasonOf[podVerdict](before)
		if same := ours && last.equal(own.verdict); !same && before.Message() != own.String() {
			ssn.api.Changed(t.Pod, kube.StatusChanged)
		}
	}
}

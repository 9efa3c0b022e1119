// Package scheduler is kube-scheduler with its default plugins, and beside it a second one with the coscheduling plugin.
//
// It follows Kubernetes 1.28 to 1.37 and scheduler-plugins 0.34. It leaves out volumes, resource claims, extenders,
// custom profiles, the other plugins of the scheduler-plugins chart, and the lag of a scheduler's informers.
package scheduler

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Start runs the default scheduler and, if the environment has it, the coscheduler. No object may exist yet.
// It returns the default scheduler's cache, for the cycle that places PodGroups.
func Start(api *kube.API) *placement.Cache {
	cache := start(api, corev1.DefaultSchedulerName).cache
	if api.Env.Coscheduling != nil {
		start(api, spec.CoschedulerName)
	}
	return cache
}

type scheduler struct {
	api    *kube.API
	name   string
	cache  *placement.Cache
	client *kube.Client
	queue  queue
	// gangs is nil without the coscheduling plugin.
	gangs *gangs
	// pending holds this scheduler's pods until they are bound.
	pending view.ByUID[*pending]

	turn *engine.Timer
	// busy means that turn is set for the end of an attempt, and not for the end of a back-off.
	busy            bool
	delays, choices random.Stream
	// nextNode is where the last search stopped.
	nextNode int
	last     lastFailure

	// prospects goes by a node's slot.
	prospects     []prospect
	budgetChanges uint64
	tied          []*placement.Node
}

// pending is a pod on its way to a node.
type pending struct {
	*placement.Pod
	queued
	gang *gang
}

func start(api *kube.API, name string) *scheduler {
	const qps, burst = 50, 100
	s := &scheduler{
		api: api, name: name,
		cache:  placement.NewCache(&api.State, api.Versions),
		client: kube.NewClient(api, name, qps, burst),
		delays: api.Stream(name, "delays"), choices: api.Stream(name, "choices"),
	}
	s.turn = api.NewTimer(name, s.takeTurn)
	s.queue.start(s)
	kube.Watch(api, s.podChanged)
	kube.Watch(api, s.nodeChanged)
	kube.Watch(api, func(*view.DisruptionBudget, kube.Change) { s.budgetChanges++ })
	kube.Watch(api, func(*view.Namespace, kube.Change) {
		s.cache.NamespacesChanged()
		s.changed(true)
	})
	if name == spec.CoschedulerName {
		s.gangs = startGangs(s, api.Env.Coscheduling)
		s.queue.active.before, s.queue.backingOff.before = s.gangs.before, s.gangs.before
	}
	return s
}

func (s *scheduler) owns(pod *view.Pod) bool {
	name := cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName)
	return name == s.name && (pod.Spec.SchedulingGroup == nil || name != corev1.DefaultSchedulerName)
}

// generation rises with every change that could give a pod another outcome.
func (s *scheduler) generation() uint64 {
	if s.gangs != nil {
		return s.cache.Generation() + s.gangs.generation
	}
	return s.cache.Generation()
}

// rouse makes sure that a turn comes once the scheduler has heard that there is work.
func (s *scheduler) rouse() {
	if !s.busy {
		s.plan(s.api.Timing.Watch.Draw(&s.delays))
	}
}

func (s *scheduler) plan(delay time.Duration) {
	now, due := s.api.Now(), s.queue.due()
	s.busy = due <= now
	if due != view.Never {
		s.turn.ResetAt(max(due, now+delay) + s.api.Timing.SchedulingAttempt.Draw(&s.delays))
	}
}

func (s *scheduler) takeTurn() {
	s.busy = true
	for p := s.queue.next(); p != nil; p = s.queue.next() {
		if !s.gangs.setAside(p) {
			s.attempt(p)
			break
		}
	}
	s.plan(0)
}

// attempt is one scheduling cycle. It is decided at its end, so no event can fall within it.
func (s *scheduler) attempt(p *pending) {
	nodes := len(s.cache.Nodes())
	if nodes == 0 {
		s.nominate(p, nil)
		s.reject(p, failure{rejection: &rejection{}, by: byNobody})
		return
	}
	if objection := s.preFilter(p); objection.by != 0 {
		s.postFilter(p, nil, objection)
		return
	}
	query := s.cache.Ask(p.Pod)
	if known, ok := s.last.again(s, p, query); ok {
		s.reject(p, known)
	} else if node := s.choose(p, query, nodes); node != nil {
		s.reserve(p, node)
	} else {
		diagnosis := query.Diagnose()
		f := failure{by: rejectorsOf(diagnosis), fixable: diagnosis.Fixable, relational: query.Relational()}
		f.rejection = &rejection{nodes: nodes, filters: diagnosis.Histogram}
		s.postFilter(p, query, f)
	}
}

func (s *scheduler) preFilter(p *pending) failure {
	if p.Shape.Contradictory() {
		return failure{by: byNodeAffinity, rejection: &rejection{nodes: len(s.cache.Nodes()), objection: conflictingTerms{}}}
	}
	if objection := s.gangs.object(p); objection != nil {
		return failure{by: byCoscheduling, rejection: &rejection{nodes: len(s.cache.Nodes()), objection: objection}}
	}
	return failure{}
}

func (s *scheduler) choose(p *pending, query *placement.Query, nodes int) *placement.Node {
	if p.Nominee != nil && query.Check(p.Nominee).Fits() {
		return p.Nominee
	}
	found, visited := query.Search(s.nextNode, placement.NodesToFind(nodes, s.api.Env.Kubernetes.PercentageOfNodesToScore))
	s.nextNode = (s.nextNode + visited) % nodes
	if found == 0 {
		return nil
	}
	return query.Best(&s.choices, placement.Profile{})
}

// postFilter tries preemption, and then lets the pod's gang give up. Query is nil if no node was looked at.
// The pod is back in the queue before anything is set free, so that the freed room wakes it.
func (s *scheduler) postFilter(p *pending, query *placement.Query, f failure) {
	f.versions = &s.api.Versions
	chosen := s.preempt(p, query, f)
	if chosen != nil {
		s.nominate(p, chosen.node)
		s.reject(p, f)
		s.evict(p, chosen)
		return
	}
	givesUp := s.gangs.judge(p, f.rejection)
	s.last.note(s, p, f)
	s.reject(p, f)
	if givesUp {
		s.gangs.giveUp(p.gang)
	}
}

// reject puts a pod back in the queue, with the reason on it.
func (s *scheduler) reject(p *pending, f failure) {
	first, e := p.Waiting == nil, s.queue.park(p, f)
	decision := p.Waiting
	if known, ok := view.ReasonOf[*notice](decision); !ok || known.entry != e {
		decision = s.api.Decide(&notice{entry: e, pod: p.Name})
	}
	s.api.Wait(p.Pod.Pod, "FailedScheduling", decision)
	if s.api.Emitting() {
		s.api.Warn(p.Pod.Pod, "FailedScheduling", "%s", decision.Message())
	}
	if first {
		s.api.Changed(p.Pod.Pod, kube.StatusChanged)
	}
}

// reserve gives the pod its room in this scheduler's cache alone, until it is bound.
func (s *scheduler) reserve(p *pending, node *placement.Node) {
	s.queue.remove(p)
	if p.Nominee != node {
		s.nominate(p, nil)
	}
	s.cache.Hold(p.Pod, node)
	s.queue.stir()
	if s.gangs.permit(p) {
		s.bind(p, node)
	}
}

func (s *scheduler) bind(p *pending, node *placement.Node) {
	s.api.After(s.client.Call(), s.name, func() {
		switch {
		case s.pending.Get(&p.Meta) != p:
		case node.Gone:
			// The real call would succeed, and the pod be collected a minute later. Either way it does not run there.
			s.gangs.unreserve(p)
			s.queue.add(p)
		default:
			s.api.Bind(p.Pod.Pod, node.Node)
		}
	})
}

// nominate moves the room that is kept for a preemptor. What was kept before may help others.
func (s *scheduler) nominate(p *pending, node *placement.Node) {
	old := p.Nominee
	p.Status.NominatedNode = ""
	if node != nil {
		p.Status.NominatedNode = node.Name
	}
	if old == node {
		return
	}
	s.cache.Nominate(p.Pod, node)
	if old != nil {
		s.roomFreed(p.Pod, p.Priority())
	}
}

// lastFailure spares a run of like pods the same search and the same message.
type lastFailure struct {
	failure
	shape      *placement.Shape
	generation uint64
}

func (l *lastFailure) note(s *scheduler, p *pending, f failure) {
	if !f.relational && p.gang == nil && p.Nominee == nil {
		*l = lastFailure{f, p.Shape, s.generation()}
	}
}

func (l *lastFailure) again(s *scheduler, p *pending, query *placement.Query) (failure, bool) {
	return l.failure, l.shape == p.Shape && l.generation == s.generation() && !query.Relational() && p.gang == nil && p.Nominee == nil
}

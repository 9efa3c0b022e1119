// Package volcano is the Volcano scheduler as its Helm chart configures it: the actions enqueue, allocate
// and backfill, with queues shared out by the proportion plugin. Nothing is ever evicted.
//
// It follows Volcano 1.14 and 1.15. It leaves out preempt and reclaim, the capacity plugin and queue trees, network
// topology, Volcano's own Job, and all webhooks but the check of a new group's queue.
package volcano

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const period = time.Second

// Start runs Volcano if KubeRay is set up for it, and otherwise from the first Queue or PodGroup of its kind,
// which only a cluster with Volcano would take.
func Start(api *kube.API) {
	kube.Admit(api, func(r kube.Request[*PodGroup]) error {
		if refusal := refusalOf(&api.State, r.Object.Namespace, r.Object.Spec.Queue); refusal != nil && r.Old == nil {
			return refusal
		}
		return nil
	})
	started := false
	install := func() {
		if !started {
			started = true
			start(api)
		}
	}
	if api.Env.KubeRay.BatchScheduler == Name {
		install()
		return
	}
	kube.Watch(api, func(*Queue, kube.Change) { install() })
	kube.Watch(api, func(*PodGroup, kube.Change) { install() })
}

// scheduler runs a cycle each second in which something changed. Where the real one takes a snapshot
// of everything, this one keeps its sums and looks again only at the jobs that changed or could start.
type scheduler struct {
	api *kube.API
	// cache does not hold the pods that terminate: their room can be promised, if not yet used.
	cache  *placement.Cache
	client *kube.Client
	timer  *engine.Timer
	phase  time.Duration
	stream random.Stream
	stamps kube.Stamps

	jobs   map[view.Key]*job
	jobOf  map[*view.Pod]*job
	queues []*queue
	// changed are the jobs to count again, and open those past enqueue that have pods to place.
	changed, open []*job
	// dormant counts those that would be open. None is while there are no more than fewGangs of both.
	dormant, fewGangs int
	// autoscaled means that a node autoscaler goes by what is said of the pods.
	autoscaled bool
	// ungrouped are the pods that name no group, until the PodGroup controller has made one.
	ungrouped []*view.Pod

	// total is what the nodes offer, ready or not, and is nil after a change to a node.
	total *view.Resources
	// used is what pods have requested of the nodes, and usedOn that of each.
	used     view.Resources
	usedOn   map[*view.Node]*view.Resources
	nextNode int
	// futileCycles counts those since the last change.
	futileCycles int
}

func start(api *kube.API) *scheduler {
	const qps, burst = 2000, 2000
	s := &scheduler{
		api:    api,
		cache:  placement.NewCache(&api.State, api.Versions),
		client: kube.NewClient(api, Name, qps, burst),
		stream: api.Stream(Name, ""), stamps: api.Stamps(Name),
		jobs: map[view.Key]*job{}, jobOf: map[*view.Pod]*job{}, usedOn: map[*view.Node]*view.Resources{},
	}
	autoscales := func(p spec.NodePool) bool { return p.Autoscale }
	s.fewGangs = fewGangs
	s.autoscaled = len(api.Env.Karpenter.InstanceTypes) > 0 || slices.ContainsFunc(api.Env.NodePools, autoscales)
	s.timer = api.NewTimer(Name, s.cycle)
	s.phase = time.Duration(s.stream.IntN(int(period)))
	s.queueNamed(defaultQueue).spec = &QueueSpec{Weight: 1}
	kube.Follow(api, s.nodeChanged)
	kube.Follow(api, s.queueChanged)
	kube.Follow(api, s.groupChanged)
	kube.Follow(api, s.podChanged)
	kube.Watch(api, func(*view.Namespace, kube.Change) { s.cache.NamespacesChanged() })
	kube.Watch(api, func(*view.PriorityClass, kube.Change) { s.rouse(s.queues...) })
	return s
}

func (s *scheduler) wake() {
	s.futileCycles = 0
	s.timer.NoLaterThan(engine.NextTick(s.api.Now(), s.phase, period))
}

func (s *scheduler) nodeChanged(node *view.Node, change kube.Change) {
	s.cache.SyncNode(node, change.Has(kube.SpecChanged))
	s.total = nil
	s.countUse(node)
	s.rouse(s.queues...)
	s.wake()
}

func (s *scheduler) countUse(node *view.Node) {
	counted := s.usedOn[node]
	if counted == nil {
		counted = &view.Resources{}
		s.usedOn[node] = counted
	}
	s.used.AddTimes(*counted, -1)
	if node.Gone {
		delete(s.usedOn, node)
		return
	}
	*counted = node.Status.Requested.Clone()
	s.used.AddTimes(*counted, +1)
}

func (s *scheduler) queueChanged(written *Queue, _ kube.Change) {
	q := s.queueNamed(written.Name)
	q.spec = &written.Spec
	if written.Gone {
		q.spec = nil
	}
	for _, l := range q.lines {
		for _, j := range l.jobs {
			s.note(j)
		}
	}
	s.rouse(q)
	s.wake()
}

func (s *scheduler) groupChanged(group *PodGroup, change kube.Change) {
	if change == kube.StatusChanged {
		return
	}
	j := s.jobNamed(group.Key)
	j.group = group
	if group.Gone {
		j.group = nil
	}
	s.touch(j)
}

func (s *scheduler) podChanged(pod *view.Pod, change kube.Change) {
	j, ours := s.jobOf[pod], pod.Spec.SchedulerName == Name
	if change == kube.StatusChanged && (j == nil || !pod.Bound()) || !ours && !pod.Bound() {
		return
	}
	if pod.Status.Node != nil && change != kube.StatusChanged {
		s.countUse(pod.Status.Node)
	}
	if p := s.cache.Sync(pod); p != nil && pod.Deleting {
		s.cache.Release(p)
	} else if p != nil && change.Has(kube.SpecChanged) && !pod.Ended() {
		s.cache.Reread(p)
	}
	if !ours {
		if len(s.jobOf) > 0 {
			s.wake()
		}
		return
	}
	if j == nil {
		j = s.jobNamed(groupOf(pod))
		s.jobOf[pod], j.pods = j, append(j.pods, pod)
		if pod.Annotations[GroupAnnotation] == "" {
			s.ungrouped = append(s.ungrouped, pod)
		}
	}
	if pod.Gone {
		delete(s.jobOf, pod)
	}
	s.touch(j)
}

func (s *scheduler) cycle() {
	s.makeGroups()
	s.recount()
	s.enqueue()
	undone := s.allocate()
	s.report()
	s.retire()
	// A gang that was placed in part may succeed when ties fall otherwise. That chance fades, and so do the tries.
	s.futileCycles++
	if undone {
		wait := kube.Backoff{First: period, Most: spec.MaxElapsed}.Nth(s.futileCycles)
		s.timer.NoLaterThan(s.api.Now() + wait)
	}
}

func (s *scheduler) clusterTotal() view.Resources {
	if s.total == nil {
		s.total = &view.Resources{}
		for node := range view.All[*view.Node](&s.api.State) {
			s.total.AddTimes(node.Spec.Allocatable, 1)
		}
	}
	return *s.total
}

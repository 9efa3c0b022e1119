// Package kai is the KAI Scheduler as its Helm chart configures it, with its pod grouper and its binder: the actions allocate,
// consolidation, reclaim, preempt and stalegangeviction, over a tree of queues.
//
// It follows KAI 0.16. It leaves out topologies, nested subgroups, minimum runtimes, time-based fair share, node pools,
// MIG and device claims, preferred pod affinity, and the time limits on its search for victims.
package kai

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

const period = time.Second

// Start runs KAI if the environment has it, and otherwise from the first Queue of its kind, which only a cluster with KAI would take.
func Start(api *kube.API) {
	if api.Env.KAI != nil {
		start(api)
		return
	}
	started := false
	kube.Watch(api, func(*Queue, kube.Change) {
		if !started {
			started = true
			start(api)
		}
	})
}

// scheduler runs a session each second in which something changed.
type scheduler struct {
	api *kube.API
	// cache holds the room that will be taken once all that terminates has gone, but for the GPUs that are shared.
	cache  *placement.Cache
	client *kube.Client
	timer  *engine.Timer
	phase  time.Duration
	stream random.Stream
	stamps kube.Stamps

	grouper *kube.Queue[*view.Pod]
	// ungrouped are the pods for which the grouper has failed, by their top owner.
	ungrouped map[view.Object][]*view.Pod

	tasks map[*view.Pod]*task
	// jobOf has those that have pods, and made counts them so far.
	jobOf map[view.Key]*job
	made  int
	// jobs are those of a session, and steady those that only run, both oldest first. The others have ended, or are dormant in the
	// backlog of their queue.
	jobs, steady []*job
	dormant      int
	// stretches counts the runs of turns that came to nothing.
	stretches uint64
	picture
	shared []*sharedGPU
}

func start(api *kube.API) *scheduler {
	const qps, burst = 50, 300
	s := &scheduler{
		api: api, cache: placement.NewCache(&api.State, api.Versions), client: kube.NewClient(api, Name, qps, burst),
		stream: api.Stream(Name, ""), stamps: api.Stamps(Name), phase: api.Phase(Name, period),
		ungrouped: map[view.Object][]*view.Pod{}, tasks: map[*view.Pod]*task{}, jobOf: map[view.Key]*job{},
	}
	s.timer, s.grouper = api.NewTimer(Name, s.cycle), kube.NewQueue(api, "KAI's pod grouper", s.regroup)
	installChart(api)
	kube.Follow(api, func(node *view.Node, change kube.Change) {
		s.cache.SyncNode(node, change.Has(kube.SpecChanged))
		s.forgetNodes()
		s.wake()
	})
	kube.Follow(api, s.podChanged)
	kube.Watch(api, func(*Queue, kube.Change) { s.settingsChanged() })
	kube.Watch(api, func(group *PodGroup, _ kube.Change) {
		s.touch(s.jobOf[group.Key])
		s.wake()
	})
	kube.Watch(api, func(*view.PriorityClass, kube.Change) { s.settingsChanged() })
	kube.Watch(api, func(*view.Namespace, kube.Change) { s.cache.NamespacesChanged() })
	kube.Watch(api, func(c *view.RayCluster, change kube.Change) { s.ownerChanged(c, change) })
	kube.Watch(api, func(j *view.RayJob, change kube.Change) { s.ownerChanged(j, change) })
	kube.Watch(api, func(r *view.RayService, change kube.Change) { s.ownerChanged(r, change) })
	return s
}

func (s *scheduler) settingsChanged() {
	s.forgetQueues()
	s.wake()
}

func (s *scheduler) wake() { s.wakeAt(s.api.Now()) }

func (s *scheduler) wakeAt(at time.Duration) {
	if len(s.jobs)+len(s.jobOf) > 0 {
		s.timer.NoLaterThan(engine.NextTick(at, s.phase, period))
	}
}

func (s *scheduler) podChanged(pod *view.Pod, change kube.Change) {
	ours := pod.Spec.SchedulerName == Name
	if !ours && !pod.Bound() {
		return
	}
	if change != kube.StatusChanged {
		s.touchNode(pod.Status.Node)
	}
	p := s.cache.Sync(pod)
	switch {
	case p == nil:
	case pod.Deleting || isReservation(pod):
		s.cache.Release(p)
	case change.Has(kube.SpecChanged) && !pod.Ended():
		s.cache.Reread(p)
	}
	if ours {
		s.taskChanged(pod, change)
	}
	if change != kube.StatusChanged {
		s.wake()
	}
}

func (s *scheduler) taskChanged(pod *view.Pod, change kube.Change) {
	t := s.tasks[pod]
	if t == nil {
		t = s.newTask(pod)
		s.tasks[pod] = t
		if name := pod.Annotations[groupAnnotation]; name != "" {
			s.join(t, view.Key{Namespace: pod.Namespace, Name: name})
		}
	}
	if change != kube.StatusChanged {
		s.touch(t.job)
	}
	if pod.Gone || pod.Ended() {
		s.leaveSharedGPU(t)
	}
	if !pod.Gone {
		s.grouper.Add(pod)
		return
	}
	// The API server marks even a pod without a node before it removes it, and the grouper may get to it in between.
	if !pod.Bound() && groupOf(&s.api.State, pod) != nil && s.api.Timing.Watch.Draw(&s.stream) < s.api.Timing.APICall.Draw(&s.stream) {
		s.regroup(pod)
	}
	delete(s.tasks, pod)
	if j := t.job; j != nil {
		j.tasks = slices.DeleteFunc(j.tasks, func(other *task) bool { return other == t })
		if len(j.tasks) == 0 {
			delete(s.jobOf, j.key)
		}
	}
}

func (s *scheduler) join(t *task, key view.Key) {
	j := s.jobOf[key]
	if j == nil {
		s.made++
		j = &job{key: key, number: s.made, staleSince: view.Never}
		s.jobOf[key] = j
	}
	s.touch(j)
	s.touchNode(t.Status.Node)
	t.job, j.tasks = j, append(j.tasks, t)
}

func (s *scheduler) cycle() {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool { return len(j.tasks) == 0 })
	ssn := s.openSession()
	ssn.allocate()
	ssn.consolidate()
	ssn.reclaim()
	ssn.preempt()
	ssn.evictStaleGangs()
	ssn.close()
	ssn.retire()
}

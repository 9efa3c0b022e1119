// Package gangscheduling is kube-scheduler's cycle for a PodGroup, which places a gang whole or not at all, and holds no room meanwhile.
//
// It follows Kubernetes 1.37 with the gate GenericWorkload. It leaves out composite groups, topology constraints and resource claims.
// A group that waits is tried again at any change that may help, and is not ordered against the pods that are placed singly.
package gangscheduling

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const protectionFinalizer = "scheduling.k8s.io/podgroup-protection"

type scheduler struct {
	api *kube.API
	// cache is kube-scheduler's, which keeps it up to date but for the pods that wait here.
	cache           *placement.Cache
	client          *kube.Client
	turn            *engine.Timer
	delays, choices random.Stream

	gangOf map[view.Key]*gang
	// unbound has the gangs outside the backlogs that may have a pod without a node, and due those that the next turn tries.
	unbound, due []*gang
	// backlogs begin once there are longBacklog of those.
	backlogs    []*backlog
	longBacklog int
}

// gang is the pods that name one PodGroup.
type gang struct {
	key     view.Key
	members []*member
	// due means that something has changed since its last attempt, and since is when that was or when it came.
	due   bool
	since time.Duration
	// uid is that of its first pod, which settles ties.
	uid uint64
	// listed means that it is among the unbound.
	listed  bool
	backlog *backlog
}

func (g *gang) before(other *gang) int {
	byPriority := cmp.Compare(other.members[0].Priority(), g.members[0].Priority())
	return cmp.Or(byPriority, cmp.Compare(g.since, other.since), cmp.Compare(g.uid, other.uid))
}

type member struct {
	*placement.Pod
	attempts int
}

// waits reports whether the pod is in the queue.
func (m *member) waits() bool { return m.Node == nil && !m.Bound() && len(m.Spec.SchedulingGates) == 0 }

// Start takes the default scheduler's pods that name a group.
func Start(api *kube.API, cache *placement.Cache) { start(api, cache, placement.LongBacklog) }

func start(api *kube.API, cache *placement.Cache, longBacklog int) *scheduler {
	const name, qps, burst = "GangScheduling", 50, 100
	s := &scheduler{
		api: api, cache: cache, client: kube.NewClient(api, name, qps, burst), gangOf: map[view.Key]*gang{},
		delays: api.Stream(name, "delays"), choices: api.Stream(name, "choices"), longBacklog: longBacklog,
	}
	s.turn = api.NewTimer(name, s.takeTurn)
	kube.Admit(api, s.admit)
	kube.Watch(api, s.groupChanged)
	kube.Watch(api, s.podChanged)
	kube.Watch(api, func(_ *view.Node, change kube.Change) {
		if change.Has(kube.Added | kube.SpecChanged | kube.Removed) {
			s.endBacklogs()
			s.wakeAll()
		}
	})
	return s
}

func (s *scheduler) admit(r kube.Request[*PodGroup]) error {
	group := r.Object
	if old := r.Old; old != nil {
		if (old.Spec.MinCount == 0) != (group.Spec.MinCount == 0) || old.Spec.priorityClassName != group.Spec.priorityClassName {
			return fmt.Errorf("PodGroup.scheduling.k8s.io %q is invalid: only spec.schedulingPolicy.gang.minCount may change", group.Name)
		}
		group.Spec.priority = old.Spec.priority
		return nil
	}
	priority, _, known := rules.PodPriority(&s.api.State, group.Spec.priorityClassName)
	if !known {
		return fmt.Errorf("podgroups.scheduling.k8s.io %q is forbidden: no PriorityClass with name %s was found", group.Name, group.Spec.priorityClassName)
	}
	group.Spec.priority = &priority
	return nil
}

func (s *scheduler) groupChanged(group *PodGroup, change kube.Change) {
	if change.Has(kube.Added) {
		s.api.Assume(metrics.Assumption{
			Name: assumedGate, Value: "true",
			Message: "Kubernetes is taken to be 1.37 with the feature gate GenericWorkload, which is off by default.",
		})
	}
	if g := s.gangOf[group.Key]; g != nil && change.Has(kube.Added|kube.SpecChanged) {
		s.protect(group, true)
		s.wake(g)
	}
}

// protect keeps a group that has pods from going.
func (s *scheduler) protect(group *PodGroup, inUse bool) {
	switch {
	case group == nil || inUse == slices.Contains(group.Finalizers, protectionFinalizer):
	case inUse:
		group.Finalizers = append(slices.Clip(group.Finalizers), protectionFinalizer)
	default:
		s.api.RemoveFinalizer(group, protectionFinalizer)
	}
}

func (s *scheduler) podChanged(pod *view.Pod, change kube.Change) {
	key := groupKeyOf(pod.Namespace, pod.Spec)
	g, gone := s.gangOf[key], change.Has(kube.Removed|kube.Ended)
	switch {
	case key.Name == "" || cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName) != corev1.DefaultSchedulerName:
	case change.Has(kube.Added) && !pod.Ended():
		s.join(key, pod)
	case change.Has(kube.SpecChanged) && g != nil:
		s.list(g)
	case gone && g != nil:
		s.list(g)
		g.members = slices.DeleteFunc(g.members, func(m *member) bool { return m.Pod.Pod == pod })
		if len(g.members) == 0 {
			delete(s.gangOf, key)
			s.protect(s.groupOf(g), false)
		}
	}
	if pod.Bound() && (gone || change.Has(kube.Bound)) || change.Has(kube.SpecChanged) {
		s.wakeAll()
	}
}

func (s *scheduler) join(key view.Key, pod *view.Pod) {
	known := s.cache.Sync(pod)
	if known == nil {
		return
	}
	g := s.gangOf[key]
	if g == nil {
		g = &gang{key: key, since: s.api.Now(), uid: pod.UID}
		s.gangOf[key] = g
	}
	g.members = append(g.members, &member{Pod: known})
	s.protect(s.groupOf(g), true)
	s.wake(g)
}

func (s *scheduler) groupOf(g *gang) *PodGroup { return view.Get[*PodGroup](&s.api.State, g.key) }

// list puts a gang that has changed among the unbound.
func (s *scheduler) list(g *gang) {
	s.leaveBacklog(g)
	if !g.listed {
		g.listed, s.unbound = true, append(s.unbound, g)
	}
}

func (s *scheduler) wake(g *gang) {
	s.list(g)
	if !g.due && slices.ContainsFunc(g.members, (*member).waits) {
		g.due, s.due = true, append(s.due, g)
		s.rouse()
	}
}

func (s *scheduler) rouse() {
	s.turn.NoLaterThan(s.api.Now() + s.api.Timing.Watch.Draw(&s.delays) + s.api.Timing.SchedulingAttempt.Draw(&s.delays))
}

func (s *scheduler) wakeAll() {
	s.unbound = slices.DeleteFunc(s.unbound, func(g *gang) bool {
		g.listed = g.backlog == nil && slices.ContainsFunc(g.members, func(m *member) bool { return !m.Bound() })
		return !g.listed
	})
	for _, g := range s.unbound {
		s.wake(g)
	}
	for _, b := range s.backlogs {
		if !b.due {
			b.due = true
			s.rouse()
		}
	}
}

// takeTurn tries the gangs by priority, and then the one that has waited longest since its last attempt.
func (s *scheduler) takeTurn() {
	due := slices.DeleteFunc(s.due, func(g *gang) bool { return len(g.members) == 0 })
	slices.SortFunc(due, (*gang).before)
	s.due = nil
	passes := s.beginPasses()
	for {
		g, pass := s.nextInBacklogs(passes)
		switch {
		case len(due) > 0 && (g == nil || len(due[0].members) == 0 || due[0].before(g) < 0):
			g, due = due[0], due[1:]
		case g == nil:
			return
		default:
			pass.from = g.rank().Next()
			s.list(g)
		}
		// This is PreEnqueue, which leaves no word on a pod.
		g.due = false
		if group := s.groupOf(g); group != nil && len(g.members) >= max(group.Spec.MinCount, 1) {
			g.since = s.api.Now()
			s.attempt(g, group)
		}
	}
}

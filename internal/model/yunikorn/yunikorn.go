// Package yunikorn is Apache YuniKorn: applications, their placeholders and the timeout of those, and the limits of its queues.
//
// It follows the source of version 1.8, and no recording holds it. It serves applications by priority and age across all queues,
// and leaves out preemption, the reserving of a node for a pod that waits, and the limits and access lists of users.
package yunikorn

import (
	"slices"
	"time"

	"k8s.io/utils/lru"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// period is the shim's, which hands pods to the core.
const period = time.Second

type scheduler struct {
	*partition
	api    *kube.API
	cache  *placement.Cache
	client *kube.Client
	timer  *engine.Timer

	appOf map[string]*application
	// made counts the applications so far.
	made int
	// touched are those that get a turn in the next cycle, and lined counts those that are in lines.
	touched []*application
	lines   []*line
	lined   int
	tasks   map[*view.Pod]*task
	// gangs are the last that applications asked for, by their gangKey.
	gangs *lru.Cache
}

// Start runs YuniKorn, if the environment has it.
func Start(api *kube.API) {
	if api.Env.YuniKorn != nil {
		start(api)
	}
}

func start(api *kube.API) *scheduler {
	const qps, burst, mostGangs = 1000, 1000, 64
	s := &scheduler{
		partition: newPartition(api.Env.YuniKorn), api: api, cache: placement.NewCache(&api.State, api.Versions),
		client: kube.NewClient(api, Name, qps, burst), appOf: map[string]*application{}, tasks: map[*view.Pod]*task{},
		gangs: lru.New(mostGangs),
	}
	s.timer = api.NewTimer(Name, s.cycle)
	api.Assume(metrics.Assumption{
		Name: Name, Value: "1.8.0",
		Message: "YuniKorn is modelled from its source alone, without preemption or node reservations; no recording of it holds these rules.",
	})
	kube.Watch(api, func(node *view.Node, change kube.Change) {
		s.cache.SyncNode(node, change.Has(kube.SpecChanged))
		s.wake()
	})
	kube.Watch(api, s.podChanged)
	kube.Watch(api, func(*view.Namespace, kube.Change) { s.cache.NamespacesChanged() })
	return s
}

func (s *scheduler) wake() {
	if len(s.appOf) > 0 {
		s.timer.NoLaterThan(engine.NextTick(s.api.Now(), s.api.Phase(Name, period), period))
	}
}

func (s *scheduler) podChanged(pod *view.Pod, change kube.Change) {
	ours := pod.Spec.SchedulerName == Name
	if !ours && !pod.Bound() || change == kube.StatusChanged {
		return
	}
	known, t := s.cache.Sync(pod), s.tasks[pod]
	if t != nil {
		s.touch(t.app)
	}
	switch {
	case t != nil && (pod.Gone || pod.Ended()):
		s.leave(t)
	case known != nil && t == nil && ours:
		s.join(known)
	case known != nil && change.Has(kube.SpecChanged):
		s.cache.Reread(known)
	}
	s.wake()
}

func (s *scheduler) join(pod *placement.Pod) {
	id := appIDOf(&pod.Meta)
	app := s.appOf[id]
	if app == nil {
		app = s.newApplication(id, pod.Pod)
		s.appOf[id] = app
	}
	s.touch(app)
	t := &task{Pod: pod, app: app, placeholder: isPlaceholder(pod.Pod)}
	s.tasks[pod.Pod], app.tasks = t, append(app.tasks, t)
	if t.placeholder {
		app.placeholders = append(app.placeholders, t)
	}
	if pod.Bound() && app.queue != nil {
		s.charge(t)
	}
	s.watchForEnd(app)
}

func (s *scheduler) leave(t *task) {
	app := t.app
	delete(s.tasks, t.Pod.Pod)
	same := func(other *task) bool { return other == t }
	app.tasks, app.placeholders = slices.DeleteFunc(app.tasks, same), slices.DeleteFunc(app.placeholders, same)
	s.discharge(t)
	if t.successor != nil {
		s.bind(t.successor)
	}
	s.watchForEnd(app)
}

func (s *scheduler) charge(t *task) {
	t.allocated = true
	t.app.queue.charge(t.Spec.Requests, +1, 0)
	s.setStarted(t.app, true)
	if t.placeholder && !t.app.timingOut.IsSet() {
		t.app.timingOut.Reset(t.app.timeout)
	}
}

func (s *scheduler) discharge(t *task) {
	if t.allocated {
		t.allocated = false
		t.app.queue.charge(t.Spec.Requests, -1, 0)
	}
}

func (s *scheduler) cycle() {
	apps := slices.DeleteFunc(s.touched, func(app *application) bool { return s.appOf[app.id] != app })
	s.touched = nil
	slices.SortFunc(apps, func(a, b *application) int { return a.number - b.number })
	for _, app := range apps {
		app.touched = false
		if app.stage == submitted && len(app.tasks) > 0 {
			s.accept(app)
		}
		if app.stage == reserving && app.reserved() {
			app.stage = running
		}
		app.rank = app.priority()
	}
	slices.SortFunc(apps, compareTurns)
	var turnedDown []*turn
	for last := (*application)(nil); ; {
		var first *application
		if len(apps) > 0 {
			first = apps[0]
		}
		switch lined := s.nextInLine(last, first); {
		case lined != nil:
			s.leaveLines(lined)
			last = lined
		case first != nil:
			last, apps = first, apps[1:]
		default:
			s.line(turnedDown)
			return
		}
		if t := s.takeTurn(last); len(t.refused) > 0 {
			turnedDown = append(turnedDown, t)
		}
	}
}

// turn is an application's in one cycle.
type turn struct {
	app     *application
	refused []refusal
}

type refusal struct {
	obstacle
	pod *placement.Pod
}

func (s *scheduler) takeTurn(app *application) *turn {
	own := &turn{app: app}
	for _, t := range slices.Clone(app.tasks) {
		switch {
		case t.allocated || t.Bound() || t.Gone || len(t.Spec.SchedulingGates) > 0:
		case app.stage == failed:
			s.wait(t, afterFailure{app.failure})
		case app.stage == reserving && len(app.placeholders) == 0:
			s.wait(t, afterFailure{s.api.Decide(placeholdersGone(app.id))})
		case t.placeholder == (app.stage == reserving):
			if in := s.schedule(t); in != nil {
				own.refused = append(own.refused, refusal{*in, t.Pod})
			} else {
				s.touch(app)
			}
		}
	}
	return own
}

func (app *application) priority() (highest int32) {
	for _, t := range app.tasks {
		if !t.allocated {
			highest = max(highest, t.Priority())
		}
	}
	return highest
}

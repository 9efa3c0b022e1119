package yunikorn

import (
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

type stage uint8

const (
	submitted stage = iota
	// reserving lasts until every placeholder has a node. No other pod is looked at meanwhile.
	reserving
	running
	// failed is for good: the shim forgets only an application that has completed.
	failed
)

// application is the pods that share an ID. Its first pod sets its queue and its gang, and nothing changes them later.
type application struct {
	id string
	stage
	policy
	*gang
	queue *queue
	// tasks are all its pods, and placeholders those among them that only hold room.
	tasks, placeholders []*task
	// started means that it counts among its queue's running applications.
	started bool
	failure *view.Decision

	timingOut, completing *engine.Timer

	// Turns go by rank, which is its priority when it was last touched, and then by number.
	rank    int32
	number  int
	touched bool
	lines   []*line
}

// task is a pod of an application.
type task struct {
	*placement.Pod
	app         *application
	placeholder bool
	// allocated means that its queue is charged for it. Successor is the pod that gets a placeholder's room.
	allocated bool
	successor *task
}

func (t *task) group() string { return t.Annotations[TaskGroupAnnotation] }

func (s *scheduler) newApplication(id string, first *view.Pod) *application {
	s.made++
	app := &application{id: id, number: s.made, policy: policyOf(first.Annotations), gang: s.gangOf(first)}
	app.timingOut = s.api.NewTimer(Name, func() { s.timeOut(app) })
	app.completing = s.api.NewTimer(Name, func() { s.complete(app) })
	var err error
	app.queue, err = s.place(&s.api.State, &first.Meta, app.ask)
	if err != nil {
		app.failure = s.api.Decide(appFailed{id: id, reason: rejected, why: err.Error()})
	}
	return app
}

// accept is postAppAccepted. An application that a dump shows under way gets no more placeholders.
func (s *scheduler) accept(app *application) {
	switch {
	case app.failure != nil:
		s.fail(app, app.failure)
	case slices.ContainsFunc(app.tasks, func(t *task) bool { return t.Bound() && !t.placeholder }):
		app.stage = running
	default:
		app.stage = reserving
		if originator := app.tasks[0]; len(app.placeholders) == 0 {
			s.createPlaceholders(app, originator.Pod.Pod)
		}
	}
}

func (s *scheduler) createPlaceholders(app *application, originator *view.Pod) {
	labels := map[string]string{AppLabel: app.id, QueueLabel: app.queue.path}
	for i, group := range app.groups {
		annotations := map[string]string{placeholderAnnotation: "true", TaskGroupAnnotation: group.Name}
		for range group.MinMember {
			pod := &view.Pod{Spec: app.specs[i], Status: view.NewPodStatus(), Runtime: view.Never}
			pod.Namespace, pod.Owner, pod.Source = originator.Namespace, originator, originator.Source
			pod.Labels, pod.Annotations = labels, annotations
			s.api.GenerateName(pod, fmt.Sprintf("tg-%.28s-%.20s-", app.id, group.Name))
			err := s.api.Create(pod)
			if err != nil {
				s.api.Event(originator, "PlaceholderCreateFailed", "application %s goes on without its gang: %v", app.id, err)
				s.release(app, func(*task) bool { return true }, "another placeholder could not be created")
				app.stage = running
				return
			}
		}
	}
}

// reserved is onReservationStateChange.
func (app *application) reserved() bool {
	lacking := map[string]int{}
	for _, group := range app.groups {
		lacking[group.Name] = group.MinMember
	}
	for _, t := range app.placeholders {
		if !t.Bound() {
			return false
		}
		lacking[t.group()]--
	}
	return !slices.ContainsFunc(app.groups, func(group TaskGroup) bool { return lacking[group.Name] > 0 })
}

// timeOut is timeoutPlaceholderProcessing.
func (s *scheduler) timeOut(app *application) {
	s.touch(app)
	s.release(app, func(*task) bool { return true }, "it timed out")
	switch {
	case app.stage != reserving:
	case app.hard:
		s.fail(app, s.api.Decide(appFailed{id: app.id, reason: timedOut, why: "Scheduling has timed out due to insufficient resources"}))
	default:
		app.stage = running
		for _, t := range app.tasks {
			if !t.placeholder {
				t.Origin = s.api.DecideBecause(gangGivenUp(app.timeout), t.Origin)
				s.api.Event(t.Pod.Pod, "GangSchedulingFailed", "application %s resumes without its gang", app.id)
			}
		}
	}
	s.wake()
}

// release deletes some of the placeholders that no pod is about to replace.
func (s *scheduler) release(app *application, which func(*task) bool, why string) {
	for _, t := range slices.Clone(app.placeholders) {
		if t.successor == nil && which(t) {
			s.api.Delete(t.Pod.Pod, s.api.Decide(released(why)))
		}
	}
}

func (s *scheduler) fail(app *application, why *view.Decision) {
	app.stage, app.failure = failed, why
	s.setStarted(app, false)
	for _, t := range slices.Clone(app.tasks) {
		if !t.placeholder && !t.allocated {
			s.api.Fail(t.Pod.Pod, why)
		}
	}
}

func (s *scheduler) setStarted(app *application, started bool) {
	if app.started == started {
		return
	}
	app.started = started
	if started {
		app.queue.charge(view.Resources{}, 0, +1)
	} else {
		app.queue.charge(view.Resources{}, 0, -1)
	}
}

// watchForEnd runs the clock of the state Completing. A pod that comes meanwhile joins the application as it is, and so gets no gang.
func (s *scheduler) watchForEnd(app *application) {
	const completingTimeout = 30 * time.Second
	switch {
	case app.stage == failed || len(app.tasks) > len(app.placeholders):
		app.completing.Stop()
	case !app.completing.IsSet():
		app.completing.Reset(completingTimeout)
	}
	if !slices.ContainsFunc(app.placeholders, func(t *task) bool { return t.allocated }) {
		app.timingOut.Stop()
	}
}

func (s *scheduler) complete(app *application) {
	s.release(app, func(*task) bool { return true }, "its application completed")
	s.setStarted(app, false)
	app.stage = failed
	app.completing.Stop()
	delete(s.appOf, app.id)
	s.leaveLines(app)
	s.wake()
}

package kuberay

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

const (
	// creationTimeout is how long the operator waits to see a pod that it made.
	creationTimeout = 30 * time.Second
	// routineRequeue follows a pass that changed nothing.
	routineRequeue = 300 * time.Second
	cacheName      = "KubeRay's cache"
)

// expectations are, by group, the pods that the operator has made or deleted and has not looked for since.
type expectations map[string][]expectation

type expectation struct {
	pod     *view.Pod
	deleted bool
}

func (e *expectations) expect(next expectation) {
	if *e == nil {
		*e = expectations{}
	}
	group := next.pod.Ray.Group
	(*e)[group] = append((*e)[group], next)
}

func (e *expectations) expectCreation(pod *view.Pod) { e.expect(expectation{pod: pod}) }
func (e *expectations) expectDeletion(pod *view.Pod) { e.expect(expectation{pod, true}) }

// sawCreations is the look that the operator takes right after a pass, unless a suspension has come in meanwhile.
func (p *pass) sawCreations() {
	for group, all := range p.expectations {
		p.expectations[group] = slices.DeleteFunc(all, func(e expectation) bool { return !e.deleted && !e.pod.Gone && !e.pod.Deleting })
	}
}

// satisfied is IsSatisfied. A group is left alone while a pod that was deleted is still there, and also if one that was made has gone
// before the operator saw it. Nothing wakes it at the end of that wait.
func (p *pass) satisfied(group string) bool {
	waiting := slices.DeleteFunc(p.expectations[group], func(e expectation) bool {
		return e.deleted == e.pod.Gone || !e.deleted && p.api.Now() > e.pod.Created+creationTimeout
	})
	if len(waiting) == 0 {
		delete(p.expectations, group)
		return true
	}
	p.expectations[group] = waiting
	if i := slices.IndexFunc(waiting, func(e expectation) bool { return !e.deleted }); i >= 0 {
		p.recheck, p.refusal = routineRequeue, unseenPod(waiting[i].pod.Name)
	}
	return false
}

var codeUnseenPod = codes.New("unseen-pod", diagnose.Passes, "KubeRay waits to see a pod that was deleted just after it was made.")

// unseenPod is the name of one that the operator still expects.
type unseenPod string

func (name unseenPod) String() string { return "the operator still expects pod " + string(name) }

func (name unseenPod) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeUnseenPod, "KubeRay still expects a pod that was deleted before it saw it, and looks again only after %s",
		diagnose.Duration(routineRequeue))
	q.Advice = "resume a cluster no sooner than " + diagnose.Duration(creationTimeout) + " after suspending it as its pods were made"
}

func (p *pass) unlessHeardOf(pod *view.Pod) *view.Pod {
	if p.cluster.Status.Provisioned {
		return nil // Nothing else that a status says of a pod outlasts the next pass.
	}
	if draws := p.api.Stream(cacheName, pod.Name); p.api.Timing.Watch.Draw(&draws) > p.api.Timing.APICall.Draw(&draws) {
		return pod
	}
	return nil
}

package diagnose

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// Question is a value of an expectation's that is not as wanted, such as clusters['demo'].readyWorkers.
// Of object('RayJob', 'train'), the Field is the kind.
type Question struct {
	Variable, Name, Field string
	// TooHigh means that less was wanted; otherwise more was, or something else.
	TooHigh bool
}

// Answer explains a value that fell short of an expectation.
func (c Case) Answer(question Question) Chain {
	q := c.inquire()
	q.aboutNamed(question)
	switch {
	case question.Variable == "pods" && (question.Field == "pending" || !question.TooHigh):
		q.anythingStuck()
	case question.Variable == "object":
		q.objectNamed(view.Kind(question.Field), question.Name)
	case question.Name == "":
		q.answerForAll(question.Variable)
	default:
		q.answerForOne(question)
	}
	if obj := q.subjectOf(question); obj != nil && obj.Kind() != "Pod" {
		q.subject = obj
		q.Tell(obj.Metadata().Origin, obj)
	}
	return q.Chain
}

// subjectOf is the object that a user wrote and a question is about, or nil.
func (q *Inquiry) subjectOf(question Question) view.Object {
	kinds := map[string][]view.Kind{
		"clusters": {"RayCluster"}, "jobs": view.BatchKinds, "services": {"RayService"}, "object": {view.Kind(question.Field)},
	}
	for _, kind := range kinds[question.Variable] {
		if obj := q.State.Lookup(kind, question.Name); obj != nil {
			return obj
		}
	}
	return nil
}

// answerForAll is for a condition on a whole map, such as its size.
func (q *Inquiry) answerForAll(variable string) {
	switch variable {
	case "clusters", "jobs", "services", "queues", "podNodes", "objects":
		q.anythingStuck()
	case "podGroups":
		for gang := range view.Every[view.Gang](q.State) {
			if len(q.Links) == 0 {
				q.Outdated(gang)
			}
		}
	}
}

func (q *Inquiry) answerForOne(question Question) {
	answered := askAbout(q, question, func(e *Explainer) func(*Inquiry, Question) { return e.Answer })
	switch name := question.Name; {
	case answered:
	case question.Variable == "jobs" && (q.State.NamedTraining(name) == nil || q.State.NamedJob(name) != nil):
		q.jobNamed(name)
	case question.Variable == "work", question.Variable == "jobs":
		if work := q.State.NamedWork(name); work != nil {
			askAbout(q, work, func(e *Explainer) func(*Inquiry, *view.Work) { return e.Work })
		}
	case question.Variable == "podGroups":
		q.gangNamed(name)
	case question.Variable == "podNodes":
		q.podNamed(name)
	case question.Variable == "nodes":
		q.nodeNamed(question)
	}
}

// anythingStuck explains the object whose trouble is the least likely to pass.
func (q *Inquiry) anythingStuck() {
	if stuck := q.Stuck(1); len(stuck) > 0 {
		q.Within(stuck[0].Object)
	} else if pod := WorstPod(view.All[*view.Pod](q.State)); pod != nil {
		q.Within(view.Root(pod))
	}
}

func (q *Inquiry) objectNamed(kind view.Kind, name string) {
	if obj := q.State.NamedObject(kind, name); obj != nil {
		q.Within(obj)
	} else {
		q.Missing(kind, name)
	}
}

func (q *Inquiry) jobNamed(name string) {
	switch job := q.State.NamedJob(name); {
	case job != nil:
		q.Follow(job)
	case view.Count[*view.RayJob](q.State) == 0 && q.Rejection("RayJob", name) == nil:
		q.Missing("Job", name)
	default:
		q.Missing("RayJob", name)
	}
}

func (q *Inquiry) gangNamed(name string) {
	if gang := view.NamedAny[view.Gang](q.State, name); gang != nil {
		q.Outdated(gang)
	} else {
		q.Missing("PodGroup", name)
	}
}

func (q *Inquiry) podNamed(name string) {
	if pod := q.State.NamedPod(name); pod != nil {
		q.Pod(pod, "pod "+name)
	} else if owner := view.NamedAny[view.PodOwner](q.State, name); owner != nil {
		q.Within(owner)
	} else {
		q.Missing("Pod", name)
	}
}

func (q *Inquiry) nodeNamed(question Question) {
	node := view.Named[*view.Node](q.State, question.Name)
	if node == nil {
		q.Missing("Node", question.Name)
		return
	}
	resource, isFree := strings.CutPrefix(question.Field, "free.")
	if !isFree || question.TooHigh {
		return
	}
	name, holders := corev1.ResourceName(resource), map[string]bool{}
	for _, pod := range node.Status.Pods {
		if pod.Spec.Requests.Get(name) > 0 {
			holders[view.Describe(view.Root(pod))] = true
		}
	}
	if len(holders) == 0 {
		q.Add(nodeTooSmall, "the node has only %s", view.Quantity(name, node.Spec.Allocatable.Get(name)))
		return
	}
	q.Add(nodeTaken, "its %s is held by %s", name, ListOf(slices.Sorted(maps.Keys(holders))))
}

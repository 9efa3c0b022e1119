// Package diagnose follows a symptom down to its root cause. It reads only the view, so both targets give the same answer.
package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Case is what a diagnosis can look at.
type Case struct {
	State *view.State
	Env   *spec.Environment
	// Rejected are the objects that were refused, and so are missing from the state.
	Rejected []metrics.Rejection

	queueing *queueing
}

// Question is a value of an expectation's that is not as wanted, such as clusters['demo'].readyWorkers.
type Question struct {
	Variable, Name, Field string
	// TooHigh means that less was wanted; otherwise more was, or something else.
	TooHigh bool
}

// Chain is a cause, link by link.
type Chain struct {
	// Rules name the links without anything that varies between trials. The last is the root's.
	Rules []string
	Links []string
	// Quote is a controller's own message about the root.
	Quote string
	// Pod is the one that the chain ends at, if it does at one.
	Pod *view.Pod
}

// inquiry builds one chain. Its methods each add the links for one kind of object, and go on to the next.
type inquiry struct {
	Case
	Chain
	// past means that the chain has turned to an earlier time, of which the nodes' free room now says nothing.
	past bool
}

func (q *inquiry) add(rule, format string, args ...any) {
	q.Rules, q.Links = append(q.Rules, rule), append(q.Links, fmt.Sprintf(format, args...))
}

// Answer explains a value that fell short of an expectation.
func (c Case) Answer(question Question) Chain {
	q := &inquiry{Case: c}
	switch name := question.Name; question.Variable {
	case "clusters":
		q.clusterNamed(question)
	case "jobs":
		q.jobNamed(question)
	case "queues":
		q.queueNamed(question)
	case "services":
		q.serviceNamed(question)
	case "loads":
		q.loadNamed(question)
	case "podGroups":
		q.podGroupNamed(name)
	case "podNodes":
		q.podNamed(name)
	case "nodes":
		q.nodeNamed(question)
	case "pods":
		if question.Field == "pending" || !question.TooHigh {
			q.anythingStuck()
		}
	}
	return q.Chain
}

// Object explains why an object is not running, or has not ended. The chain is empty if nothing is in its way.
func (c Case) Object(obj view.Object) Chain {
	q := &inquiry{Case: c}
	q.object(obj)
	return q.Chain
}

func (q *inquiry) object(obj view.Object) {
	switch obj := obj.(type) {
	case *view.Pod:
		q.pod(obj, "the pod")
	case *view.RayCluster:
		q.cluster(obj)
	case *view.RayJob:
		q.rayJob(obj)
	case *view.RayService:
		q.service(obj)
	case *view.Job:
		q.job(obj)
	case *view.Workload:
		q.workload(obj)
	case *view.ReplicaSet:
		q.replicaSet(obj)
	case *view.Deployment:
		for set := range view.Owned[*view.ReplicaSet](obj) {
			if len(q.Links) == 0 {
				q.replicaSet(set)
			}
		}
	}
}

// Work explains why a step's tasks, actors or placement group have not ended.
func (c Case) Work(work *view.Work) Chain {
	q := &inquiry{Case: c}
	cluster := view.Get[*view.RayCluster](c.State, work.Cluster)
	if work.Waiting == 0 || cluster == nil {
		q.add("work-running", "%s still running", are(work.Running, work.Noun))
		return q.Chain
	}
	q.add("work-waiting", "%s waiting for room in Ray", are(work.Waiting, work.Noun))
	q.waitingWork(cluster, work.Demand)
	return q.Chain
}

// Stuck is an object that a user wrote and that does not run, with the reason.
type Stuck struct {
	Object view.Object
	Chain
}

// transient are the roots that time alone mends.
var transient = []string{"pod-starting", "pod-late", "pod-untried", "pod-terminating", "pods-not-made", "job-starting", "serve-starting", "pod-preempting", "node-coming", "awaiting-victims"}

// Stuck lists what does not run, oldest first within each kind. It passes over what is merely starting.
func (c Case) Stuck(most int) []Stuck { return c.notRunning(most, transient) }

// Waiting lists all that does not run. It is for a cluster that has had time to settle, where nothing is merely starting.
func (c Case) Waiting() []Stuck { return c.notRunning(math.MaxInt, nil) }

func (c Case) notRunning(most int, excused []string) []Stuck {
	var all []Stuck
	c.queueing = &queueing{}
	for obj := range c.State.Objects() {
		if m := obj.Metadata(); m.Owner != nil || m.Deleting {
			continue
		}
		if chain := c.Object(obj); len(chain.Rules) > 0 && !slices.Contains(excused, chain.Root()) {
			if all = append(all, Stuck{obj, chain}); len(all) == most {
				break
			}
		}
	}
	return all
}

// Root names the root cause.
func (c Chain) Root() string { return c.Rules[len(c.Rules)-1] }

// Finding words the object's trouble as a finding.
func (s Stuck) Finding(severity metrics.Severity) metrics.Finding {
	rule, _, _ := strings.Cut(s.Root(), ":")
	at := s.Object.Metadata().Source
	return metrics.Finding{
		Severity: severity, Rule: rule, Object: view.Describe(s.Object), Message: strings.Join(s.Links, "; "), Quote: s.Quote, File: at.File, Line: at.Line,
	}
}

// anythingStuck explains the object whose trouble is the least likely to pass.
func (q *inquiry) anythingStuck() {
	if stuck := q.Stuck(1); len(stuck) > 0 {
		q.within(stuck[0].Object)
	} else if pod := worstPod(view.All[*view.Pod](q.State)); pod != nil {
		q.within(view.Root(pod))
	}
}

// within explains an object that the chain has not named yet.
func (q *inquiry) within(obj view.Object) {
	first := len(q.Links)
	if q.object(obj); len(q.Links) > first {
		q.Links[first] = view.Describe(obj) + ": " + q.Links[first]
	}
}

// missing says that an object is not there, and what may have become of it.
func (q *inquiry) missing(kind view.Kind, name string) {
	for _, rejected := range q.Rejected {
		if rejected.Object == string(kind)+" "+name {
			q.add("rejected", "%s was rejected", rejected.Object)
			q.Quote = rejected.Message
			return
		}
	}
	var names []string
	for obj := range q.State.OfKind(kind) {
		names = append(names, view.ShortName(obj))
	}
	if nearest := input.Nearest(name, names); nearest != "" {
		q.add("missing-object", "there is no %s %s, but there is %s", kind, name, nearest)
	} else {
		q.add("missing-object", "there is no %s %s", kind, name)
	}
}

// counted gives "1 node" or "3 nodes".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// are gives "1 task is" or "3 tasks are".
func are(n int, noun string) string { return counted(n, noun) + " " + agree(n, "is", "are") }

func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Duration writes a time as a person would say it: "412ms", "45s", "2m30s", "3h".
func Duration(d time.Duration) string {
	for _, scale := range []struct{ from, unit time.Duration }{
		{time.Hour, time.Minute}, {10 * time.Second, time.Second}, {time.Second, 10 * time.Millisecond}, {10 * time.Millisecond, time.Millisecond}, {0, 10 * time.Microsecond},
	} {
		if d >= scale.from {
			d = d.Round(scale.unit)
			break
		}
	}
	text := d.String()
	if d >= time.Minute && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d >= time.Hour && d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

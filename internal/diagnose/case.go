package diagnose

import (
	"math"
	"reflect"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Case is what a diagnosis can look at.
type Case struct {
	State      *view.State
	Env        *spec.Environment
	Explainers []Explainer
	// Rejected are the objects that were refused, and so are missing from the state.
	Rejected []metrics.Rejection

	known memo
}

// memo holds a value of each type.
type memo map[reflect.Type]any

func (c Case) inquire() *Inquiry {
	if c.known == nil {
		c.known = memo{}
	}
	return &Inquiry{Case: c}
}

// Object explains why an object is not running, or has not ended. The chain is empty if nothing is in its way.
func (c Case) Object(obj view.Object) Chain {
	q := c.inquire()
	q.Follow(obj)
	return q.Chain
}

// Decision explains one decision about an object, and what that leads on to.
func (c Case) Decision(d *view.Decision, subject view.Object) Chain {
	q := c.inquire()
	q.subject = subject
	q.Tell(d, subject)
	return q.Chain
}

// Gang explains how a gang has fallen behind its owner.
func (c Case) Gang(gang view.Gang) Chain {
	q := c.inquire()
	q.Outdated(gang)
	return q.Chain
}

// Work explains why a step's tasks, actors or placement group have not ended.
func (c Case) Work(work *view.Work) Chain {
	q := c.inquire()
	q.aboutWork(work)
	askAbout(q, work, func(e *Explainer) func(*Inquiry, *view.Work) { return e.Work })
	return q.Chain
}

// Stuck lists what does not run, oldest first within each kind. It passes over what is merely starting.
func (c Case) Stuck(most int) []Stuck { return c.notRunning(most, false) }

// Waiting lists all that does not run. It is for a cluster that has had time to settle, where nothing is merely starting.
func (c Case) Waiting() []Stuck { return c.notRunning(math.MaxInt, true) }

func (c Case) notRunning(most int, settled bool) []Stuck {
	var all []Stuck
	c.known = memo{}
	q := c.inquire()
	for obj := range c.State.Objects() {
		if len(all) == most {
			break
		}
		if m := obj.Metadata(); m.Owner != nil && !m.Owner.Metadata().Gone || m.Deleting && !m.Held() {
			continue
		}
		q.Follow(obj)
		if len(q.Links) == 0 {
			// Most objects run, and nothing keeps their inquiry.
			*q = Inquiry{Case: c}
			continue
		}
		if settled || q.Root().Role != Passes {
			all = append(all, Stuck{obj, q.Chain})
		}
		q = c.inquire()
	}
	return all
}

// OfPod explains what a pod's trouble means to the object at the top of its owners.
func (c Case) OfPod(pod *view.Pod) Stuck {
	return Stuck{view.Root(pod), c.Answer(Question{Variable: "podNodes", Name: view.ShortName(pod)})}
}

// Broken lists what a cluster shows failing and the simulator cannot judge, such as a container that crashes.
func (c Case) Broken() (broken []Stuck) {
	listed := map[view.Object]bool{}
	for pod := range view.All[*view.Pod](c.State) {
		if root := view.Root(pod); pod.Bound() && pod.Waiting != nil && pod.Waiting.Observed && !listed[root] {
			broken, listed[root] = append(broken, c.OfPod(pod)), true
		}
	}
	for service := range view.All[*view.RayService](c.State) {
		if chain := c.Object(service); chain.Unknowable && !listed[service] {
			broken = append(broken, Stuck{service, chain})
		}
	}
	return broken
}

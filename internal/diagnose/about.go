package diagnose

import (
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// about notes that the chain has come to an object.
func (q *Inquiry) about(obj view.Object) {
	q.subject = obj
	if root := view.Root(obj); !slices.Contains(q.About, root) {
		q.About = append(q.About, root)
	}
}

// aboutNamed notes the object that a question names, if there is one.
func (q *Inquiry) aboutNamed(question Question) {
	name := question.Name
	switch variable, subject := question.Variable, q.subjectOf(question); {
	case subject != nil:
		q.about(subject)
	case variable == "clusters" && q.State.NamedCluster(name) != nil:
		q.about(q.State.NamedCluster(name))
	case variable == "queues" && q.State.NamedQueue(name) != nil:
		q.about(q.State.NamedQueue(name))
	case variable == "podGroups" && view.NamedAny[view.Gang](q.State, name) != nil:
		q.about(view.NamedAny[view.Gang](q.State, name))
	case variable == "nodes" && q.State.Lookup("Node", name) != nil:
		q.about(q.State.Lookup("Node", name))
	case variable == "loads" && q.State.Loads[name] != nil && q.State.Loads[name].Service != nil:
		q.about(q.State.Loads[name].Service)
	case (variable == "work" || variable == "jobs") && name != "" && q.State.NamedWork(name) != nil:
		q.aboutWork(q.State.NamedWork(name))
	}
}

func (q *Inquiry) aboutWork(work *view.Work) {
	if cluster := view.Get[*view.RayCluster](q.State, work.Cluster); cluster != nil {
		q.about(cluster)
	}
}

package yunikorn

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// queue is one of the tree. A resource that its max leaves out has no bound.
type queue struct {
	path            string
	parent          *queue
	isParent, fair  bool
	max             corev1.ResourceList
	maxApplications int

	used    view.Resources
	running int
}

// partition is the queues, and the rules that send an application to one.
type partition struct {
	rules  []spec.YuniKornRule
	queues map[string]*queue
}

const root = "root"

func newPartition(settings *spec.YuniKorn) *partition {
	p := &partition{rules: settings.PlacementRules, queues: map[string]*queue{}}
	top := spec.YuniKornQueue{Name: root, Parent: true, Queues: settings.Queues}
	switch {
	case len(settings.Queues) == 1 && strings.EqualFold(settings.Queues[0].Name, root):
		top, top.Parent = settings.Queues[0], true
	case len(settings.Queues) == 0 && len(p.rules) == 0:
		p.rules = []spec.YuniKornRule{{Name: "tag", Value: "namespace", Create: true}}
	}
	if len(p.rules) == 0 {
		p.rules = []spec.YuniKornRule{{Name: "provided"}}
	}
	p.add(nil, top)
	return p
}

func (p *partition) add(parent *queue, written spec.YuniKornQueue) *queue {
	q := &queue{
		path: strings.ToLower(written.Name), parent: parent, isParent: written.Parent || len(written.Queues) > 0,
		max: corev1.ResourceList{}, maxApplications: written.MaxApplications,
	}
	policy, stated := written.Properties["application.sort.policy"]
	q.fair = policy == "fair"
	if parent != nil {
		q.path, q.fair = parent.path+"."+q.path, q.fair || !stated && parent.fair
	}
	for name, amount := range written.Resources.Max {
		q.max[corev1.ResourceName(strings.Replace(name, "vcore", "cpu", 1))] = amount
	}
	p.queues[q.path] = q
	for _, child := range written.Queues {
		p.add(q, child)
	}
	return q
}

// place is PlaceApplication, with the checks of AddApplication. The error is the reason of a rejection.
func (p *partition) place(state *view.State, m *view.Meta, gang view.Resources) (*queue, error) {
	q := p.leafFor(state, m)
	switch {
	case q == nil:
		return nil, fmt.Errorf("no placement rule matched the queue %q", queueNameOf(m))
	case gang.Equal(view.Resources{}):
		return q, nil
	case q.fair:
		return nil, fmt.Errorf("queue %s cannot run an application with a task group request: unsupported sort type", q.path)
	}
	for above := q; above != nil; above = above.parent {
		if over := above.exceededBy(view.Resources{}, gang); over != nil {
			return nil, fmt.Errorf("task group request of %s %s is larger than max queue allocation of %s in %s",
				view.Quantity(over.resource, over.asked), over.resource, view.Quantity(over.resource, over.max), above.path)
		}
	}
	return q, nil
}

func (p *partition) leafFor(state *view.State, m *view.Meta) *queue {
	for _, rule := range p.rules {
		name := map[string]string{"provided": queueNameOf(m), "fixed": rule.Value}[rule.Name]
		if rule.Name == "tag" && rule.Value == "namespace" {
			name = m.Namespace
		}
		name = strings.ToLower(name)
		if name == "" {
			continue
		}
		if !strings.HasPrefix(name, root+".") {
			name = root + "." + strings.ReplaceAll(name, ".", "_dot_")
		}
		q := p.queues[name]
		if q == nil && rule.Create {
			q = p.create(name, state, m.Namespace)
		}
		if q != nil && !q.isParent {
			return q
		}
	}
	return p.queues[root+".default"]
}

// create makes a leaf, which its namespace's annotation may bound, and the queues above it.
func (p *partition) create(path string, state *view.State, namespace string) *queue {
	q := p.queues[root]
	for _, name := range strings.Split(path, ".")[1:] {
		if !q.isParent {
			return nil
		}
		q = cmp.Or(p.queues[q.path+"."+name], &queue{path: q.path + "." + name, parent: q, isParent: q.path+"."+name != path, fair: q.fair})
		p.queues[q.path] = q
	}
	if object := view.Get[*view.Namespace](state, view.Key{Name: namespace}); object != nil {
		_ = json.Unmarshal([]byte(object.Annotations[quotaAnnotation]), &q.max) // YuniKorn passes over one that it cannot read.
	}
	return q
}

func (q *queue) exceededBy(used, asked view.Resources) *overMax {
	for name, amount := range asked.All() {
		if most, bounded := q.max[name]; bounded && amount > 0 && used.Get(name)+amount > view.ValueOf(name, most) {
			return &overMax{queue: q.path, resource: name, asked: amount, used: used.Get(name), max: view.ValueOf(name, most)}
		}
	}
	return nil
}

// lacksHeadroom is nil if the queue and all above it have room for a request, and for its application if that is new.
func (q *queue) lacksHeadroom(asked view.Resources, starts bool) *overMax {
	for ; q != nil; q = q.parent {
		if starts && q.maxApplications > 0 && q.running >= q.maxApplications {
			return &overMax{queue: q.path, max: int64(q.maxApplications)}
		}
		if over := q.exceededBy(q.used, asked); over != nil {
			return over
		}
	}
	return nil
}

func (q *queue) charge(requests view.Resources, pods, applications int) {
	for ; q != nil; q = q.parent {
		q.used.AddTimes(requests, int64(pods))
		q.running += applications
	}
}

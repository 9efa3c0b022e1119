package spec

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

func (a *Apply) decode(d *decoder, n *node, name string) error {
	var written struct {
		Apply           Manifests   `json:"apply" want:"required"`
		Set             Assignments `json:"set"`
		ContinueOnError bool        `json:"continueOnError"`
		Refused         *Refused    `json:"refused"`
	}
	err := d.into(&written, n, "an "+name+" step")
	if err != nil {
		return err
	}
	set, err := written.Apply.with(written.Set)
	if err != nil {
		return err
	}
	a.ContinueOnError, a.Refused = written.ContinueOnError, written.Refused
	a.Manifests, err = set.withSettings(d.scope.settings)
	for _, m := range a.Manifests {
		if d.configures && m.original != nil {
			d.configure(m.doc())
		}
	}
	return err
}

// with makes each assignment in every object that has a place for it. One with no such object is an error.
func (ms Manifests) with(set Assignments) (Manifests, error) {
	if set.mapping == nil {
		return ms, nil
	}
	ms = slices.Clone(ms)
	for i, key := range set.mapping.keys {
		var closest error
		placed, reach := false, -1
		for j, m := range ms {
			if m.Mapping == nil && len(ms) > 1 && !strings.HasPrefix(key.text, "metadata.") {
				continue
			}
			changed, err := m.assign(&assignment{key: key, value: set.mapping.items[i]})
			if err == nil {
				changed.original, ms[j], placed = m.asWritten(), changed, true
			} else if _, _, rest := m.doc().find(splitPath(key.text)); reach < 0 || len(rest) < reach {
				closest, reach = err, len(rest)
			}
		}
		if !placed && closest != nil {
			return nil, closest
		}
	}
	return ms, nil
}

// decode reads `true` for any refusal, or a regular expression that ignores case.
func (r *Refused) decode(_ *decoder, n *node, name string) error {
	pattern := n.scalar()
	switch {
	case pattern == "" || n.kind == boolNode && !oldBooleans[n.text]:
		return wrongKind(n, name, "a part of the message, or true for any")
	case n.kind == boolNode:
		pattern = ""
	}
	_, err := regexp.Compile(pattern)
	if err != nil {
		return n.Errorf("%s is no regular expression: %v", name, err).WithMend(`put \ before a bracket that is meant as it is`)
	}
	r.Regexp = regexp.MustCompile(ignoreCase + pattern)
	return nil
}

const ignoreCase = "(?i)"

func (r *Refused) String() string { return strings.TrimPrefix(r.Regexp.String(), ignoreCase) }

func (w *Wait) decode(d *decoder, n *node, name string) error { return d.into(&w.Duration, n, name) }

func (s *Stop) decode(d *decoder, n *node, name string) error { return d.into(&s.Name, n, name) }

func (a *Await) decode(d *decoder, n *node, name string) error {
	if n.isScalar() {
		return d.into(&a.Name, n, name)
	}
	return d.fields(reflect.ValueOf(a).Elem(), n, name)
}

func (e *Expect) decode(d *decoder, n *node, name string) error {
	if n.isScalar() && n.kind != nullNode {
		return d.into(&e.That, n, name)
	}
	return d.fields(reflect.ValueOf(e).Elem(), n, name)
}

func (e *Expect) check(n *node) error {
	if e.Within > 0 && e.For > e.Within {
		return n.at("for").Errorf("for is %s, longer than within (%s), so this can never hold", n.get("for"), n.get("within")).
			WithMend("within must cover the whole stretch: raise it")
	}
	return nil
}

func (l *Let) decode(d *decoder, n *node, name string) error {
	if len(n.keys) == 0 {
		return wrongKind(n, name, "a mapping of names to expressions")
	}
	for i, key := range n.keys {
		if err := checkName(key); err != nil {
			return err
		}
		if d.scope.params[key.text] != nil {
			return key.Errorf("%q is a parameter already", key.text).WithMend("choose another name")
		}
		binding := Binding{Name: key.text}
		if err := d.into(&binding.Value, n.items[i], key.text); err != nil {
			return err
		}
		l.Bindings = append(l.Bindings, binding)
	}
	return nil
}

// target reads a step that names an object, and settles its kind and namespace.
func (d *decoder) target(step Action, ref *Ref, n *node) error {
	if err := d.fields(reflect.ValueOf(step).Elem(), n, step.Verb()); err != nil {
		return err
	}
	err := d.settleKind(ref, n)
	if err != nil {
		return err
	}
	del, deletes := step.(*Delete)
	if deletes && del.Owner != nil && del.Selector == nil {
		del.Selector = labels.Everything()
	}
	switch {
	case deletes && (del.Selector == nil) == (ref.Name == ""):
		return n.Errorf("delete needs a name or a selector, and not both")
	case !deletes && ref.Name == "":
		return n.Errorf("%s has no name", step.Verb()).WithMend("add it")
	}
	return nil
}

func (d *decoder) settleKind(ref *Ref, n *node) error {
	var found *convert.Mapping
	for _, m := range d.env.Kinds.Named(string(ref.Kind)) {
		// Several schedulers have a PodGroup. The one that KubeRay is set up for is meant, or else the one that is no scheduler's.
		inUse := m.Scheduler != "" && m.Scheduler == string(d.env.KubeRay.BatchScheduler)
		if found == nil || inUse || m.Scheduler == "" && found.Scheduler != "" && found.Scheduler != string(d.env.KubeRay.BatchScheduler) {
			found = m
		}
	}
	if found == nil {
		return n.at("kind").Errorf("%q is not a kind that raysim models", ref.Kind).WithChoices(string(ref.Kind), d.env.Kinds.Names())
	}
	ref.Kind = found.Kind
	if found.ClusterScoped {
		ref.Namespace = ""
	}
	return nil
}

func (p *Patch) decode(d *decoder, n *node, _ string) error { return d.target(p, &p.Ref, n) }

func (del *Delete) decode(d *decoder, n *node, _ string) error { return d.target(del, &del.Ref, n) }

func (c *Complete) decode(d *decoder, n *node, _ string) error {
	err := d.target(c, &c.Ref, n)
	if err == nil && !slices.Contains(view.BatchKinds, c.Kind) {
		return n.at("kind").Errorf("a %s cannot be completed", c.Kind).WithMend("complete takes a Job or a RayJob; use delete for others")
	}
	if err == nil && c.Outcome == view.Stops && c.Kind != "RayJob" {
		return n.at("outcome").Errorf("only a RayJob can be stopped").WithMend("write failed, or delete the Job")
	}
	return err
}

func atMostOne(n *node, keys ...string) error {
	given := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return n.get(key) == nil })
	if len(given) > 1 {
		return n.at(given[1]).Errorf("%s and %s exclude each other", given[0], given[1]).WithMend("keep one")
	}
	return nil
}

package explain

import (
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const tried = " (tried in the simulator)"

// change is something that a user could do to the input.
type change struct {
	words string
	// amounts is what the words are made of, if the change sets numbers.
	amounts amounts
	// target is edited, or with no edits removed. Added are new objects, as YAML.
	target *spec.Manifest
	edits  []spec.Edit
	added  []string
}

// mend looks for the fewest and smallest changes that free an object and get no other stuck.
func (e *explainer) mend(settled *outcome, stuck diagnose.Stuck) (string, error) {
	const mostChanges = 3
	type attempt struct {
		*outcome
		stuck diagnose.Stuck
		made  []change
	}
	for queue := []attempt{{settled, stuck, nil}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, c := range e.changesFor(from.outcome, from.stuck) {
			manifests, err := c.applyTo(e, from.manifests)
			if err != nil || slices.ContainsFunc(from.made, func(earlier change) bool { return earlier.words == c.words }) {
				continue
			}
			if e.budget--; e.budget < 0 {
				return "", nil
			}
			o, err := e.settle(manifests)
			if err != nil {
				return "", err
			}
			made := append(slices.Clone(from.made), c)
			switch still, isStuck := o.stuckOf(stuck.Object); {
			case len(o.rejections) > len(settled.rejections) || o.harms(settled):
			case !isStuck:
				return wordsOf(made) + tried, nil
			case len(made) < mostChanges && !slices.Equal(still.Links, from.stuck.Links):
				queue = append(queue, attempt{o, still, made})
			}
		}
	}
	return "", nil
}

// harms reports whether something is stuck that was not before.
func (o *outcome) harms(before *outcome) bool {
	return slices.ContainsFunc(o.stuck, func(s diagnose.Stuck) bool {
		_, was := before.stuckOf(s.Object)
		return !was
	})
}

func (c change) applyTo(e *explainer, manifests spec.Manifests) (spec.Manifests, error) {
	changed := slices.Clone(manifests)
	for _, text := range c.added {
		m, err := spec.ParseManifest(text, e.Env.Settings())
		if err != nil {
			return nil, err
		}
		changed = append(changed, m)
	}
	if c.target == nil {
		return changed, nil
	}
	i, edits := slices.Index(changed, c.target), c.edits
	// A changed template reaches only new pods, so a stored workload has to be made anew.
	if len(c.target.PodSources()) > 0 && c.target.Stored() {
		edits = slices.Concat(edits, []spec.Edit{{Path: "status", Value: "null"}, {Path: "metadata.uid", Value: "null"}, {Path: "metadata.resourceVersion", Value: "null"}})
	}
	edited, err := c.target.Edited(edits...)
	if err != nil {
		return nil, err
	}
	changed[i] = edited
	if len(c.target.PodSources()) > 0 && c.target.Stored() {
		changed = withoutDependents(changed, c.target)
	}
	return changed, nil
}

func withoutDependents(manifests spec.Manifests, owner *spec.Manifest) spec.Manifests {
	var dependents spec.Manifests
	manifests = slices.DeleteFunc(manifests, func(m *spec.Manifest) bool {
		owned := m.Key.Namespace == owner.Key.Namespace && m.Text("metadata.ownerReferences[0].name") == owner.Key.Name && m.Text("metadata.ownerReferences[0].kind") == owner.GVK.Kind
		if owned {
			dependents = append(dependents, m)
		}
		return owned
	})
	for _, dependent := range dependents {
		manifests = withoutDependents(manifests, dependent)
	}
	return manifests
}

// changesFor lists what might free an object, the smallest first. A wrong guess costs only a try.
func (e *explainer) changesFor(o *outcome, stuck diagnose.Stuck) []change {
	m := find(o.manifests, stuck.Object)
	if m == nil {
		return nil
	}
	var changes []change
	if pod := stuck.Pod; pod != nil && !pod.Bound() {
		group := view.Get[*view.PodGroup](o.State, view.Key{Namespace: pod.Namespace, Name: pod.Labels[view.PodGroupLabel]})
		if resize, ok := e.resizeGroup(o.manifests, group); ok {
			changes = append(changes, resize)
		}
		changes = append(changes, placementChanges(o, m, pod)...)
	}
	return slices.Concat(changes, admissionChanges(o, m, stuck), queueChanges(o, m, stuck.Object), replicaChanges(m))
}

package explain

import (
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

const tried = " (tried in the simulator)"

// mended is an object that has had its own tries, and whether they found a change.
type mended struct {
	object string
	found  bool
}

// mendAmongLike gives the mend of a finding. Each try simulates the whole input, so of many objects that are stuck
// in the very same way only the first few have their own.
func (e *explainer) mendAmongLike(settled *outcome, stuck diagnose.Stuck, f metrics.Finding) (string, error) {
	const mostAlike = 10
	earlier := e.mended[f.Message]
	triesNeeded := 1
	if e.mayBeFreedAnew(stuck) {
		triesNeeded++
	}
	if len(earlier) < mostAlike && e.budget >= triesNeeded {
		mend, err := e.mend(settled, stuck)
		e.mended[f.Message] = append(earlier, mended{f.Object, mend != ""})
		if mend != "" || err != nil {
			return mend, err
		}
		return f.Mend, nil
	}
	if len(earlier) < mostAlike && len(stuck.Offers) > 0 {
		e.untried++
	}
	i := slices.IndexFunc(earlier, func(m mended) bool { return m.found })
	if f.Mend != "" || i < 0 {
		return f.Mend, nil
	}
	return "see " + earlier[i].object + ", which is stuck in the same way; no change was tried for this one", nil
}

// mend looks for the fewest and smallest changes that free an object and get no other stuck.
func (e *explainer) mend(settled *outcome, stuck diagnose.Stuck) (string, error) {
	const mostChanges = 3
	type attempt struct {
		*outcome
		stuck diagnose.Stuck
		made  []fix.Change
	}
	unproven, err := e.freedAnew(stuck)
	if err != nil || unproven {
		return "", err
	}
	for queue := []attempt{{settled, stuck, nil}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, c := range changesFor(from.outcome, from.stuck) {
			if e.budget <= 0 {
				return "", nil
			}
			manifests, err := e.applyChange(c, from.manifests)
			if err != nil || slices.ContainsFunc(from.made, func(earlier fix.Change) bool { return earlier.Words == c.Words }) {
				continue
			}
			e.budget--
			o, err := e.settle(manifests)
			if err != nil {
				return "", err
			}
			made := append(slices.Clone(from.made), c)
			switch still, isStuck := o.stuckOf(stuck.Object); {
			case len(o.rejections) > len(settled.rejections) || o.harms(settled):
			case !isStuck:
				return fix.WordsOf(made) + tried, nil
			case len(made) < mostChanges && !slices.Equal(still.Links, from.stuck.Links):
				queue = append(queue, attempt{o, still, made})
			}
		}
	}
	return "", nil
}

// freedAnew reports whether a dump's object runs in the simulator if it is only made anew. Its trouble is then one that no model has,
// and any change would seem to mend it.
func (e *explainer) freedAnew(stuck diagnose.Stuck) (bool, error) {
	if !e.mayBeFreedAnew(stuck) {
		return false, nil
	}
	manifests, err := e.applyChange(fix.Set(e.manifestOf(stuck.Object), "status", "null", ""), e.manifests)
	if err != nil {
		return false, err
	}
	e.budget--
	o, err := e.settle(manifests)
	if err != nil {
		return false, err
	}
	_, still := o.stuckOf(stuck.Object)
	return !still && !stuck.Has(diagnose.GangIncomplete), nil
}

func (e *explainer) mayBeFreedAnew(stuck diagnose.Stuck) bool {
	m := e.manifestOf(stuck.Object)
	return stuck.Observed && len(stuck.Offers) > 0 && m != nil && m.Stored() && m.MakesPods()
}

// harms reports whether something is stuck that was not before.
func (o *outcome) harms(before *outcome) bool {
	return slices.ContainsFunc(o.stuck, func(s diagnose.Stuck) bool {
		_, was := before.stuckOf(s.Object)
		return !was
	})
}

func (e *explainer) applyChange(c fix.Change, manifests spec.Manifests) (spec.Manifests, error) {
	changed := slices.Clone(manifests)
	for _, text := range c.Added {
		m, err := spec.ParseManifest(text, e.Env.Settings())
		if err != nil {
			return nil, err
		}
		changed = append(changed, m)
	}
	if len(c.Edits) == 0 {
		return changed, nil
	}
	i, edits := slices.Index(changed, c.Target), c.Edits
	// A changed template reaches only new pods, so a stored workload has to be made anew.
	if c.Target.MakesPods() && c.Target.Stored() {
		edits = slices.Concat(edits, []spec.Edit{{Path: "status", Value: "null"}, {Path: "metadata.uid", Value: "null"},
			{Path: "metadata.resourceVersion", Value: "null"}})
	}
	edited, err := c.Target.Edited(edits...)
	if err != nil {
		return nil, err
	}
	changed[i] = edited
	if c.Target.MakesPods() && c.Target.Stored() {
		changed = withoutDependents(changed, c.Target)
	}
	return changed, nil
}

func withoutDependents(manifests spec.Manifests, owner *spec.Manifest) spec.Manifests {
	type name struct{ kind, name string }
	owned := map[name]spec.Manifests{}
	for _, m := range manifests {
		if m.Owned() && m.Key.Namespace == owner.Key.Namespace {
			ref := m.API.GetOwnerReferences()[0]
			owned[name{ref.Kind, ref.Name}] = append(owned[name{ref.Kind, ref.Name}], m)
		}
	}
	gone := map[*spec.Manifest]bool{}
	for queue := (spec.Manifests{owner}); len(queue) > 0; queue = queue[1:] {
		for _, m := range owned[name{queue[0].GVK.Kind, queue[0].Key.Name}] {
			if !gone[m] {
				queue, gone[m] = append(queue, m), true
			}
		}
	}
	return slices.DeleteFunc(manifests, func(m *spec.Manifest) bool { return gone[m] })
}

// changesFor lists the offers that can be tried on the manifests alone.
func changesFor(o *outcome, stuck diagnose.Stuck) []fix.Change {
	return slices.DeleteFunc(o.Changes(stuck.Chain, o.manifests), func(c fix.Change) bool { return len(c.Settings) > 0 })
}

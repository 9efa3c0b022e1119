package sim

import (
	"errors"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// writing is what the user wrote to an object: the last manifest that was applied, and that with any patches since.
type writing struct{ applied, current *spec.Manifest }

func (w *world) apply(a *spec.ApplyObject) error {
	m := a.Manifest
	if refusal := m.Refusal(); refusal != "" {
		return &view.Refusal{Object: m.String(), Message: refusal}
	}
	if m.Object == nil {
		return nil
	}
	err := w.write(a, w.gitops.Keeps(m))
	if err == nil && a.Name == "" && m.Key.Name != "" {
		w.gitops.Commit(m)
	}
	return err
}

// sync implements gitops.Apply.
func (w *world) sync(m *spec.Manifest, keeps func(path string) bool) error {
	return w.write(&spec.ApplyObject{Manifest: m}, keeps)
}

// write makes an object or updates it. Keeps may be nil.
func (w *world) write(a *spec.ApplyObject, keeps func(path string) bool) error {
	m := a.Manifest
	if live := w.api.State.Find(m.Object.Kind(), m.Key); live != nil && a.Name == "" {
		return w.update(live, m, func(before writing) (spec.Update, error) {
			update, err := before.current.Reapply(before.applied, m)
			if err != nil || keeps == nil {
				return update, err
			}
			return update.Keeping(before.current, keeps)
		})
	}
	obj := view.Copy(m.Object)
	if runtime := view.RuntimeOf(obj); runtime != nil && a.Runtime > 0 {
		*runtime = a.Runtime
	}
	switch {
	case a.Name != "":
		meta := obj.Metadata()
		meta.Name, meta.OneOff, meta.MayRetire = a.Name, true, a.MayRetire
	case m.Key.Name == "":
		w.api.GenerateName(obj, m.GenerateName)
	default:
		w.written[obj] = writing{m, m}
	}
	return refusalOf(obj, w.api.Create(obj))
}

func refusalOf(obj view.Object, err error) error {
	if err == nil {
		return nil
	}
	refusal := &view.Refusal{Object: view.Describe(obj), Message: err.Error()}
	if dangling, ok := errors.AsType[view.Dangling](err); ok {
		refusal.Missing = dangling.MissingKind()
	}
	return refusal
}

func (w *world) patch(p *spec.Patch) error {
	live := p.Find(&w.api.State)
	if live == nil {
		return w.notFound(p.Ref)
	}
	return w.update(live, nil, func(before writing) (spec.Update, error) { return before.current.Patch(p.Set) })
}

// update writes to an object that exists. Applied is nil for a patch.
func (w *world) update(live view.Object, applied *spec.Manifest, merge func(writing) (spec.Update, error)) error {
	before, known := w.written[live]
	if !known {
		// A controller, a stream or a dump made the object, so there is no manifest to start from.
		var err error
		before.current, err = spec.ManifestOf(all.Kinds.Export(live, w.View()), w.api.Env.Settings())
		if err != nil {
			return err
		}
	}
	update, err := merge(before)
	if err != nil {
		return err
	}
	if err := update.Unusable(); err != nil {
		return err
	}
	if refusal := update.Refusal(); refusal != "" {
		return &view.Refusal{Object: view.Describe(live), Message: refusal}
	}
	next := view.Copy(update.Object)
	next.Metadata().Key = live.Metadata().Key
	if runtime := view.RuntimeOf(next); runtime != nil && *runtime == view.Never {
		*runtime = *view.RuntimeOf(live)
	}
	if err := w.api.Update(live, next, update.Touches); err != nil {
		return refusalOf(live, err)
	}
	if applied != nil {
		before.applied = applied
	}
	if known {
		w.written[live] = writing{before.applied, update.Manifest}
	}
	return nil
}

func (w *world) delete(d *spec.Delete, draws random.Stream) error {
	matches := d.Matches(&w.api.State, &draws)
	if len(matches) == 0 && d.Selector == nil {
		return w.notFound(d.Ref)
	}
	for _, obj := range matches {
		w.api.Delete(obj, w.api.Decide(diagnose.DeletedByStep))
		if obj.Metadata().Gone {
			delete(w.written, obj)
		}
	}
	return nil
}

func (w *world) complete(c *spec.Complete) error {
	switch job := c.Find(&w.api.State).(type) {
	case *view.Job:
		w.jobs.Complete(job, c.Outcome, func(pod *view.Pod) { w.kubelets.Complete(pod, true) })
	case *view.RayJob:
		w.operator.Complete(job, c.Outcome)
	default:
		return w.notFound(c.Ref)
	}
	return nil
}

// loseHead ends a head pod without warning, as the kubelet does when its node runs out of memory.
func (w *world) loseHead(name string) error {
	cluster := w.api.State.NamedCluster(name)
	if cluster == nil {
		return w.notFound(spec.Ref{Kind: "RayCluster", Name: name})
	}
	if head := cluster.Head(); head != nil {
		w.api.Fail(head, w.api.Decide(diagnose.FailedByStep))
	}
	return nil
}

func (w *world) notFound(ref spec.Ref) error {
	var names []string
	for obj := range w.api.State.OfKind(ref.Kind) {
		names = append(names, view.ShortName(obj))
	}
	refusal := &view.Refusal{Object: ref.String(), Message: "not found", NotFound: true}
	if nearest := input.Nearest(ref.Name, names); nearest != "" {
		refusal.Message += "; did you mean " + nearest + "?"
	}
	return refusal
}

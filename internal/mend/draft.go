package mend

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
)

// draft is the input after some edits.
type draft struct {
	source input.Source
	set    map[string]string
	// texts are those of the files that were edited.
	texts map[string]string
}

func newDraft(source input.Source, set map[string]string) draft {
	return draft{source: source.Remembering(), set: set}
}

// id is equal for drafts that read the same.
func (d draft) id() string { return fmt.Sprintf("%q%q", d.set, d.texts) }

// text has a file's own byte order mark, unless it is in another encoding than UTF-8.
func (d draft) text(path string) (string, error) {
	raw, err := d.source.ReadBytes(path)
	if err == nil && !utf8.Valid(raw) {
		raw, err = d.source.Read(path)
	}
	return string(raw), err
}

func (d draft) with(writes []spec.Write) (draft, error) {
	d.set, d.texts = maps.Collect(maps.All(d.set)), maps.Collect(maps.All(d.texts))
	for _, w := range writes {
		if w.File == "" {
			d.set[w.Flag] = w.Value
			continue
		}
		was, err := d.text(w.File)
		if err != nil {
			return d, err
		}
		now, err := w.Apply(was)
		if err != nil {
			return d, fmt.Errorf("%s: %w", input.Name(w.File), err)
		}
		if now != was {
			d.source, d.texts[w.File] = d.source.With(w.File, []byte(now)), now
		}
	}
	return d, nil
}

// step is a change, in a form that can be made in any draft.
type step struct {
	fix.Change
	// version tells the target from other manifests of its object.
	version int
	// smaller are the same change in lesser sizes, the least first.
	smaller []fix.Change
}

func versionsOf(target *spec.Manifest, all spec.Manifests) spec.Manifests {
	return slices.DeleteFunc(slices.Clone(all), func(m *spec.Manifest) bool {
		return target == nil || m.GVK != target.GVK || m.String() != target.String()
	})
}

// writes finds the places of a step. Additions come last, as they move what follows them.
func (s step) writes(w *spec.Writings) (writes []spec.Write, err error) {
	versions := versionsOf(s.Target, w.Manifests)
	if s.Target != nil && (s.version < 0 || s.version >= len(versions)) {
		return nil, errors.New("its object is not among the manifests")
	}
	if len(s.Edits) > 0 {
		writes, err = s.fieldWrites(w, versions)
	}
	for _, setting := range s.Settings {
		more, settingErr := w.Setting(setting)
		writes, err = append(writes, more...), cmp.Or(err, settingErr)
	}
	for _, object := range s.Added {
		write, addErr := w.Addition(versions[0], object)
		writes, err = append(writes, write), cmp.Or(err, addErr)
	}
	return writes, err
}

// fieldWrites also edits the object's other versions that agree on those fields, as applying one of them would undo the edit.
func (s step) fieldWrites(w *spec.Writings, versions spec.Manifests) ([]spec.Write, error) {
	const mostVersions = 8
	target := versions[s.version]
	if target.Stored() && target.GVK.Kind == "Pod" {
		return nil, fmt.Errorf("%s is a cluster's own, and cannot be changed there", target)
	}
	writes, err := w.Fields(target, s.Edits)
	for _, m := range versions[:min(len(versions), mostVersions)] {
		if m == target || m.Stored() || slices.ContainsFunc(s.Edits, func(e spec.Edit) bool { return m.Value(e.Path) != target.Value(e.Path) }) {
			continue
		}
		more, _ := w.Fields(m, s.Edits) // A version that has no such place stays as it is.
		writes = append(writes, slices.DeleteFunc(more, func(w spec.Write) bool { return slices.ContainsFunc(writes, w.Same) })...)
	}
	return writes, err
}

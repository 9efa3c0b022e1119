package spec

import (
	"slices"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/input"
)

// Update is a user's write to an object that exists.
type Update struct {
	// Manifest is the whole object as the user's writes, taken together, leave it.
	*Manifest
	// Touches reports whether this write reaches a path such as "spec.workerGroupSpecs.0.replicas".
	Touches func(path string) bool
}

// memo keeps the updates that were derived from a manifest, since every trial derives the same ones.
type memo struct{ updates sync.Map }

type updateKey struct {
	set         *node
	last, again *Manifest
}

func (m *memo) derive(key updateKey, compute func() (Update, error)) (Update, error) {
	if known, ok := m.updates.Load(key); ok {
		return known.(Update), nil
	}
	update, err := compute()
	if err == nil {
		m.updates.Store(key, update)
	}
	return update, err
}

// Patch sets fields. A path that the kind does not have is bad input.
func (m *Manifest) Patch(set Assignments) (Update, error) {
	return m.memo.derive(updateKey{set: set.mapping}, func() (Update, error) {
		patched, paths := m, []string{}
		for i, key := range set.mapping.keys {
			one := assignment{key: key, value: set.mapping.items[i]}
			var err error
			if patched, err = patched.assign(&one); err != nil {
				return Update{}, err
			}
			paths = append(paths, strings.Join(one.resolved, ".")+".")
		}
		return Update{patched, func(path string) bool {
			return slices.ContainsFunc(paths, func(set string) bool { return strings.HasPrefix(path+".", set) || strings.HasPrefix(set, path+".") })
		}}, nil
	})
}

func (m *Manifest) assign(one *assignment) (*Manifest, error) {
	doc, err := one.applyTo(m.doc)
	if err != nil {
		return nil, err
	}
	changed, err := newManifest(doc, m.settings)
	if err != nil {
		return nil, err
	}
	for _, f := range changed.Findings {
		if (f.Rule == RuleUnknownField || f.Rule == RuleWrongType) && !slices.Contains(m.Findings, f) {
			return nil, &input.Error{Position: one.key.Position, Cause: f.Object + ": " + f.Message, Mend: f.Mend}
		}
	}
	return changed, nil
}

// Reapply merges as `kubectl apply` does: m is the object now, last is what was applied before
// (nil if nothing was), and again is what is applied now. Fields that others set stay.
func (m *Manifest) Reapply(last, again *Manifest) (Update, error) {
	return m.memo.derive(updateKey{last: last, again: again}, func() (Update, error) {
		var lastDoc *node
		if last != nil {
			lastDoc = last.doc
		}
		update := Update{again, func(path string) bool { return again.doc.writes(path) || lastDoc.writes(path) }}
		if m == last {
			return update, nil
		}
		// Only Kubernetes' own kinds know how to merge a list.
		group := m.Mapping.GVK.Group
		builtIn := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
		var err error
		update.Manifest, err = newManifest(merge(lastDoc, m.doc, again.doc, builtIn), m.settings)
		return update, err
	})
}

// writes reports whether applying n sets a path. A list is written whole.
func (n *node) writes(path string) bool {
	for segment := range strings.SplitSeq(path, ".") {
		if n == nil || n.kind == listNode {
			break
		}
		n = n.get(segment)
	}
	return n != nil
}

func merge(last, live, next *node, listsByName bool) *node {
	if live == nil || live.kind != next.kind || next.isScalar() {
		return next
	}
	merged := *next
	merged.keys, merged.items = slices.Clone(next.keys), slices.Clone(next.items)
	for i, item := range next.items {
		if next.kind == mapNode {
			merged.items[i] = merge(last.get(next.keys[i].text), live.get(next.keys[i].text), item, listsByName)
		} else if name := itemName(item); listsByName && name != "" {
			merged.items[i] = merge(last.named(name), live.named(name), item, listsByName)
		}
	}
	for i, key := range live.keys {
		if next.get(key.text) == nil && last.get(key.text) == nil {
			merged.keys, merged.items = append(merged.keys, key), append(merged.items, live.items[i])
		}
	}
	return &merged
}

func (n *node) named(name string) *node {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.items, func(item *node) bool { return itemName(item) == name }); i >= 0 {
		return n.items[i]
	}
	return nil
}

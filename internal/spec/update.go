package spec

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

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
			patched, err = patched.assign(&one)
			if err != nil {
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
	doc, err := one.applyTo(m.doc())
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
			lastDoc = last.doc()
		}
		update := Update{again, func(path string) bool { return again.doc().writes(path) || lastDoc.writes(path) }}
		if m == last {
			return update, nil
		}
		merged, err := m.threeWayMerge(lastDoc, again.doc())
		if err != nil {
			return update, again.Errorf("%s cannot be applied over the one that exists: %v", again, err)
		}
		update.Manifest, err = newManifest(merged.placedAs(again.doc(), again.Position), m.settings)
		return update, err
	})
}

// Keeping leaves those paths below spec as they were before, for which keeps is true.
func (u Update) Keeping(before *Manifest, keeps func(path string) bool) (Update, error) {
	doc := u.doc().with(textNode(u.Position, "spec"), u.doc().get("spec").keeping(before.doc().get("spec"), "spec", keeps))
	kept, err := newManifest(doc, u.settings)
	return Update{kept, func(path string) bool { return u.Touches(path) && !keeps(path) }}, err
}

func (n *node) keeping(before *node, path string, keeps func(string) bool) *node {
	switch {
	case before != nil && keeps(path):
		return before
	case before == nil || n == nil || n.kind != before.kind:
		return n
	}
	if n.kind == listNode {
		list := *n
		list.items = slices.Clone(n.items)
		for i := range min(len(n.items), len(before.items)) {
			list.items[i] = n.items[i].keeping(before.items[i], path+"."+strconv.Itoa(i), keeps)
		}
		return &list
	}
	for i, key := range before.keys {
		n = n.with(key, n.get(key.text).keeping(before.items[i], path+"."+key.text, keeps))
	}
	return n
}

// threeWayMerge makes kubectl's patch, and applies it as the API server does. Only Kubernetes' own kinds know how to merge a list.
func (m *Manifest) threeWayMerge(last, next *node) (*node, error) {
	var original []byte
	if last != nil {
		original = last.appendJSON(nil)
	}
	var builtIn runtime.Object
	if scheme.Scheme.Recognizes(m.GVK) {
		builtIn = m.API
	}
	current := m.JSON()
	kind, patch, err := ThreeWayPatch(original, next.appendJSON(nil), current, builtIn)
	if err != nil {
		return nil, err
	}
	var merged []byte
	if kind == types.MergePatchType {
		merged, err = jsonpatch.MergePatch(current, patch)
	} else {
		merged, err = strategicpatch.StrategicMergePatch(current, patch, builtIn)
	}
	if err != nil {
		return nil, err
	}
	docs, err := parse("", merged)
	if err != nil {
		return nil, err
	}
	return docs[0], nil
}

// ThreeWayPatch is the patch that `kubectl apply` sends. Lists are merged as builtIn's type says, or replaced whole if that is nil.
func ThreeWayPatch(original, modified, current []byte, builtIn runtime.Object) (types.PatchType, []byte, error) {
	if builtIn == nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
		return types.MergePatchType, patch, err
	}
	fields, err := strategicpatch.NewPatchMetaFromStruct(builtIn)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, modified, current, fields, true)
	return types.StrategicMergePatchType, patch, err
}

// placedAs gives a new node the positions of a written one, as far as that goes.
func (n *node) placedAs(written *node, at input.Position) *node {
	n.Position = at
	for i, item := range n.items {
		var counterpart *node
		place := at
		if n.kind == mapNode {
			counterpart = written.get(n.keys[i].text)
		} else if written != nil && i < len(written.items) {
			counterpart = written.items[i]
		}
		if counterpart != nil {
			place = counterpart.Position
		}
		if n.kind == mapNode {
			n.keys[i].Position = place
		}
		item.placedAs(counterpart, place)
	}
	return n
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

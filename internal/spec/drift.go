package spec

import (
	"strconv"

	"k8s.io/apimachinery/pkg/runtime"
)

// Drift is the first path below spec that the manifest writes and at which two objects differ, or "". Both are as the API
// would give them, so that each value has one spelling. With wholeLists, to write a list is to write its items' defaults too.
func (m *Manifest) Drift(want, live runtime.Object, wholeLists bool, ignores func(path string) bool) string {
	specOf := func(obj runtime.Object) *node {
		doc, _ := nodeOf(obj) // An API type has a JSON form.
		return doc.get("spec")
	}
	written, wanted := m.doc().get("spec"), specOf(want)
	if wholeLists {
		written = written.withListsOf(wanted)
	}
	return written.drift(wanted, specOf(live), "spec", ignores)
}

func (n *node) withListsOf(other *node) *node {
	if n == nil || other == nil {
		return n
	}
	if n.kind == listNode {
		return other
	}
	changed := n
	for i, key := range n.keys {
		changed = changed.with(key, n.items[i].withListsOf(other.get(key.text)))
	}
	return changed
}

func (n *node) drift(want, live *node, path string, ignores func(string) bool) string {
	switch {
	case n == nil || want == nil && live == nil || ignores(path):
		return ""
	case want == nil || live == nil || want.kind != live.kind || want.isScalar() && want.text != live.text:
		return path
	}
	item := func(list *node, i int) *node {
		if i < len(list.items) {
			return list.items[i]
		}
		return nil
	}
	for i, written := range n.items {
		var found string
		if n.kind == mapNode {
			key := n.keys[i].text
			found = written.drift(want.get(key), live.get(key), path+"."+key, ignores)
		} else {
			found = written.drift(item(want, i), item(live, i), path+"."+strconv.Itoa(i), ignores)
		}
		if found != "" {
			return found
		}
	}
	return ""
}

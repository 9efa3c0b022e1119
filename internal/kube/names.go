package kube

import (
	"strings"

	"github.com/raysim/raysim/internal/view"
)

// GenerateName names obj as generateName would: the prefix and five random characters.
func (a *API) GenerateName(obj view.Object, prefix string) {
	const (
		alphabet      = "bcdfghjklmnpqrstvwxz2456789"
		longestPrefix = 58
	)
	var buffer [longestPrefix + 5]byte
	m, name := obj.Metadata(), append(append(buffer[:0], prefix[:min(len(prefix), longestPrefix)]...), "xxxxx"...)
	made, own := a.namesMade(view.Root(obj), prefix, len(prefix) <= longestPrefix)
	for m.Name == "" || a.State.Taken(obj) {
		*made++
		m.Unique = own && *made == 1
		stream := a.Stream("name", prefix).Nth(*made)
		for i := len(name) - 5; i < len(name); i++ {
			name[i] = alphabet[stream.IntN(len(alphabet))]
		}
		m.Name, m.Generated = string(name), true
	}
}

// nameCount is how many names were made from a prefix.
type nameCount struct {
	prefix string
	made   int
	next   *nameCount
}

// namesMade outlasts an owner, so that one which is made again gives its pods other names and so other draws.
// A one-off is never made again, and the counts of the names that begin with its own go with it.
func (a *API) namesMade(root view.Object, prefix string, whole bool) (made *int, own bool) {
	if m := root.Metadata(); !m.OneOff || !whole || !strings.HasPrefix(prefix, m.Name) {
		if a.names[prefix] == nil {
			a.names[prefix] = new(int)
		}
		return a.names[prefix], false
	}
	first := view.NoteOf[nameCount](root)
	for count := first; count != nil; count = count.next {
		if count.prefix == prefix {
			return &count.made, true
		}
	}
	count := &nameCount{prefix: prefix, next: first}
	view.SetNote(root, count)
	return &count.made, true
}

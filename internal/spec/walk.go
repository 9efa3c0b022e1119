package spec

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// place is a field of a manifest, or an item of one of its lists.
type place struct {
	// path has list items by name where they have one of their own, and indexed has them all by index.
	path, indexed []string
	value         *node
	at            input.Position
}

// places lists all that a manifest writes, each before what it holds. It goes on into serveConfigV2 and the like.
func (m *Manifest) places() iter.Seq[place] {
	return func(yield func(place) bool) { place{value: m.doc(), at: m.Position}.walk(yield) }
}

func (p place) walk(yield func(place) bool) bool {
	if !yield(p) {
		return false
	}
	for _, child := range p.children() {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

func (p place) children() []place {
	n := p.value
	if p.embeds() {
		docs, err := parse("", []byte(n.text))
		if err != nil || len(docs) == 0 {
			return nil
		}
		n = docs[0].relocated(func(within input.Position) input.Position {
			if !p.value.literal {
				return p.at
			}
			return input.Position{File: p.value.File, Line: p.value.Line + within.Line}
		})
	}
	uses := map[string]int{}
	for _, item := range n.items {
		uses[itemName(item)]++
	}
	children := make([]place, len(n.items))
	for i, item := range n.items {
		index, at := strconv.Itoa(i), item.Position
		name := index
		if n.kind == mapNode {
			name, index, at = n.keys[i].text, n.keys[i].text, n.keys[i].Position
		} else if own := itemName(item); own != "" && uses[own] == 1 {
			name = own
		}
		children[i] = place{append(slices.Clip(p.path), name), append(slices.Clip(p.indexed), index), item, at}
	}
	return children
}

func (p place) embeds() bool {
	return p.value.kind == stringNode && len(p.path) > 0 && slices.Contains(embeddedYAML, p.path[len(p.path)-1])
}

// joinPath is the reverse of splitPath.
func joinPath(path []string) string {
	var text strings.Builder
	for i, segment := range path {
		switch {
		case strings.ContainsAny(segment, ".[") && (i == 0 || !slices.Contains(freeKeyed, path[i-1])):
			text.WriteString(`["` + segment + `"]`)
		case i > 0:
			text.WriteString("." + segment)
		default:
			text.WriteString(segment)
		}
	}
	return text.String()
}

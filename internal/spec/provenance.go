package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/kustomize"
)

// Kustomize keeps no lines, and tells only in which file an object began. So each field of a built object is looked for
// in the patches, last first, and then in that file. What none of them has, the kustomization itself set.

// placed returns a built object with each field at the place where it was written.
func (l *loader) placed(built *node, origin string, tree *kustomize.Tree) *node {
	var layers []*node
	for _, part := range tree.Shaping(origin) {
		layers = append(layers, l.patchesOf(part)...)
	}
	layers = slices.DeleteFunc(layers, func(patch *node) bool {
		return patch.get("kind") != nil && patch.get("kind").scalar() != built.get("kind").scalar()
	})
	// A patch that names the object comes before one that names another, which only a target could point here.
	slices.Reverse(layers)
	base := l.original(built, origin)
	named := func(patch *node) bool { return strings.Contains(nameOf(built), nameOf(patch)) }
	others := slices.DeleteFunc(slices.Clone(layers), named)
	layers = slices.DeleteFunc(layers, func(patch *node) bool { return !named(patch) })
	fallback := input.Position{File: tree.File, Line: 1}
	if base == nil {
		return built.placedBy(layers, fallback)
	}
	placed := built.placedBy(slices.Concat(layers, []*node{base}, others), fallback)
	placed.Position = base.Position
	return placed
}

func nameOf(object *node) string { return object.get("metadata").get("name").scalar() }

// sound returns the documents of a file that the build has read.
func (l *loader) sound(path string) []*node {
	docs, _ := l.documents(path)
	return docs
}

// original finds an object in its file, though it may have been given a prefix or a suffix.
func (l *loader) original(built *node, origin string) *node {
	if origin == "" {
		return nil
	}
	objects, _ := flatten(nil, listOf(l.sound(origin))) // Kustomize took them.
	var best *node
	bestScore := -1
	for _, object := range objects {
		score := 0
		if strings.Contains(nameOf(built), nameOf(object)) {
			score = 2 * len(nameOf(object))
		}
		if object.get("metadata").get("namespace").scalar() == built.get("metadata").get("namespace").scalar() {
			score++
		}
		if object.get("kind").scalar() == built.get("kind").scalar() && score > bestScore {
			best, bestScore = object, score
		}
	}
	return best
}

// patchesOf lists a kustomization's patches, each in the shape of an object.
func (l *loader) patchesOf(tree *kustomize.Tree) []*node {
	var written, patches []*node
	for _, file := range tree.Patches {
		written = append(written, l.sound(file)...)
	}
	for _, own := range l.sound(tree.File) {
		for _, entry := range own.get("patches").list() {
			written = append(written, inlinePatch(entry.get("patch"))...)
		}
	}
	for _, patch := range written {
		if patch.kind == mapNode {
			patches = append(patches, patch)
			continue
		}
		for _, operation := range patch.items {
			patches = append(patches, asObject(operation))
		}
	}
	return patches
}

func inlinePatch(text *node) []*node {
	if text == nil {
		return nil
	}
	if !text.literal {
		return []*node{parseValue(text.Position, text.text)}
	}
	return text.parseText()
}

// asObject is the value of one operation of a JSON patch, under its path.
func asObject(operation *node) *node {
	value := operation.get("value")
	if value == nil {
		return &node{kind: mapNode}
	}
	for _, segment := range slices.Backward(strings.Split(operation.get("path").scalar(), "/")[1:]) {
		key := textNode(operation.Position, strings.NewReplacer("~1", "/", "~0", "~").Replace(segment))
		value = &node{Position: operation.Position, kind: mapNode, keys: []*node{key}, items: []*node{value}}
	}
	return value
}

// placedBy takes each place from the first layer that has the same value there.
func (n *node) placedBy(layers []*node, fallback input.Position) *node {
	placed := &node{Position: fallback, kind: n.kind, text: n.text}
	if i := slices.IndexFunc(layers, n.isFrom); i >= 0 {
		placed.Position, placed.literal = layers[i].Position, layers[i].literal
	}
	for i, item := range n.items {
		var inner []*node
		at, found := fallback, false
		for _, layer := range layers {
			value, place := n.counterpart(i, layer)
			if value == nil {
				continue
			}
			inner = append(inner, value)
			if !found && item.isFrom(value) {
				at, found = place, true
			}
		}
		placed.items = append(placed.items, item.placedBy(inner, fallback))
		if n.kind == mapNode {
			placed.keys = append(placed.keys, textNode(at, n.keys[i].text))
		}
	}
	return placed
}

func (n *node) isFrom(written *node) bool {
	if n.isScalar() {
		return n.text == written.text || n.kind == written.kind && n.kind != stringNode && string(written.appendJSON(nil)) == n.text
	}
	return !written.isScalar()
}

// counterpart is what a layer has in the place of n's i-th item.
func (n *node) counterpart(i int, layer *node) (*node, input.Position) {
	key := strconv.Itoa(i)
	switch name := itemName(n.items[i]); {
	case n.kind == mapNode:
		key = n.keys[i].text
	case layer.kind == listNode && name != "":
		return layer.named(name), layer.Position
	case layer.kind == listNode && i < len(layer.items):
		return layer.items[i], layer.Position
	case i == len(n.items)-1 && layer.get("-") != nil:
		key = "-"
	}
	return layer.get(key), layer.at(key)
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

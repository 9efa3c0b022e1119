package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Assignments are the fields of a `set`: paths, and the values to put there. A null value removes the field.
type Assignments struct{ mapping *node }

func (a *Assignments) decode(_ *decoder, n *node, name string) error {
	if n.kind != mapNode {
		return wrongKind(n, name, "a mapping of paths to values").WithMend("write it like {spec.workerGroupSpecs.0.replicas: 2}")
	}
	a.mapping = n
	return nil
}

var pathSegment = regexp.MustCompile(`\[["']?([^\]"']*)["']?\]|[^.\[]+`)

// splitPath reads "a.b.0.c", "a.b[0].c" and `labels["x.io/y"]`.
func splitPath(path string) []string {
	var segments []string
	for _, match := range pathSegment.FindAllStringSubmatch(path, maxDepth) {
		if strings.HasPrefix(match[0], "[") {
			segments = append(segments, match[1])
		} else {
			segments = append(segments, match[0])
		}
	}
	return segments
}

// freeKeyed are the mappings whose keys are the user's own, and so often hold dots.
var freeKeyed = []string{
	"labels", "annotations", "matchLabels", "nodeSelector", "nodeLabels", "requests", "limits", "hard",
	"allocatable", "capacity", "capability", "minResources",
}

// embeddedYAML are the text fields that a path goes on into.
var embeddedYAML = []string{"serveConfigV2", "runtimeEnvYAML"}

// assignment sets one path in a document.
type assignment struct {
	key, value *node
	// resolved is the path as it was found, with list items by index.
	resolved []string
}

func (a *assignment) applyTo(doc *node) (*node, error) {
	a.resolved = nil
	path := splitPath(a.key.text)
	if len(path) == 0 {
		return nil, a.key.Errorf("the path is empty").WithMend("write it like spec.replicas")
	}
	return a.within(doc, "", path)
}

func (a *assignment) within(n *node, name string, path []string) (*node, error) {
	switch {
	case len(path) == 0 && a.value.kind == nullNode:
		return nil, nil
	case len(path) == 0:
		return a.value, nil
	case (n == nil || n.kind == nullNode) && path[0] == "0":
		return a.withinList(&node{Position: a.key.Position, kind: listNode}, name, path)
	case n == nil || n.kind == nullNode:
		return a.withinMap(&node{Position: a.key.Position, kind: mapNode}, name, path)
	case n.kind == mapNode:
		return a.withinMap(n, name, path)
	case n.kind == listNode:
		return a.withinList(n, name, path)
	case slices.Contains(embeddedYAML, name):
		return a.withinText(n, path)
	}
	return nil, a.key.Errorf("%s is %s, so it has no %q", name, n.kind, path[0]).WithMend("end the path at %s", name)
}

func (a *assignment) withinMap(n *node, name string, path []string) (*node, error) {
	key, rest := path[0], path[1:]
	if whole := strings.Join(path, "."); slices.Contains(freeKeyed, name) || n.get(whole) != nil {
		key, rest = whole, nil
	}
	a.resolved = append(a.resolved, key)
	value, err := a.within(n.get(key), key, rest)
	if err != nil {
		return nil, err
	}
	at := a.key.Position
	if n.get(key) != nil && len(rest) > 0 {
		at = n.at(key)
	}
	return n.with(textNode(at, key), value), nil
}

func (a *assignment) withinList(n *node, name string, path []string) (*node, error) {
	names := make([]string, len(n.items))
	for i, item := range n.items {
		names[i] = itemName(item)
	}
	changed := *n
	changed.items = slices.Clone(n.items)
	i, err := strconv.Atoi(path[0])
	switch {
	case err != nil:
		i = slices.Index(names, path[0])
		if i < 0 {
			problem := a.key.Errorf("%s has no item named %q", name, path[0]).WithMend("use an index")
			return nil, problem.WithChoices(path[0], slices.DeleteFunc(names, func(name string) bool { return name == "" }))
		}
	case i == len(n.items) && (len(path) == 1 || i == 0):
		changed.items = append(changed.items, nil)
	case i < 0 || i >= len(n.items):
		return nil, a.key.Errorf("%s has no item %d", name, i).WithMend("it has %d, counted from 0", len(n.items))
	}
	a.resolved = append(a.resolved, strconv.Itoa(i))
	changed.items[i], err = a.within(changed.items[i], name, path[1:])
	if changed.items[i] == nil {
		changed.items = slices.Delete(changed.items, i, i+1)
	}
	return &changed, err
}

func itemName(item *node) string {
	if name := item.get("groupName"); name != nil {
		return name.scalar()
	}
	return item.get("name").scalar()
}

func (a *assignment) withinText(n *node, path []string) (*node, error) {
	docs, err := parse(n.Position.String()+", within its text", []byte(n.text))
	if err != nil {
		return nil, err
	}
	inner, err := a.within(append(docs, nil)[0], "", path)
	if err != nil {
		return nil, err
	}
	text, err := yaml.Marshal(inner.asYAML())
	return textNode(n.Position, string(text)), err
}

package view

import (
	"maps"
	"slices"
	"strings"
)

// A term of a label selector counts as a resource: work needs the least amount of it, and a node whose labels meet it has plenty.
const rayLabelPrefix = "label "

// Selecting returns the resources with the terms of a label selector.
func (r RayResources) Selecting(selector map[string]string) RayResources {
	const least = 0.0001
	if len(selector) == 0 {
		return r
	}
	all := RayResources{}
	maps.Copy(all, r)
	for key, term := range selector {
		all[rayLabelPrefix+key+"="+term] = least
	}
	return all
}

// RayLabelTerm is one term of a label selector.
type RayLabelTerm struct {
	Key     string
	values  []string
	negated bool
}

// RayLabelTermOf reports whether the name of a resource stands for a term. That is a value or in(a,b), either after a ! or not.
func RayLabelTermOf(name string) (RayLabelTerm, bool) {
	text, isTerm := strings.CutPrefix(name, rayLabelPrefix)
	if !isTerm {
		return RayLabelTerm{}, false
	}
	var t RayLabelTerm
	t.Key, text, _ = strings.Cut(text, "=")
	text, t.negated = strings.CutPrefix(text, "!")
	t.values = []string{text}
	if list, several := strings.CutPrefix(text, "in("); several {
		t.values = strings.Split(strings.ReplaceAll(strings.TrimSuffix(list, ")"), " ", ""), ",")
	}
	return t, true
}

// Matches holds a negated term to be met by a node that lacks the label.
func (t RayLabelTerm) Matches(labels map[string]string) bool {
	value, has := labels[t.Key]
	return (has && slices.Contains(t.values, value)) != t.negated
}

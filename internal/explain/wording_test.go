package explain

import (
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestAMendNamesOneValueForEachAmount(t *testing.T) {
	set := func(object string, list ...amount) change {
		target := &spec.Manifest{}
		target.Key = view.Key{Name: object}
		return change{target: target}.saying(amounts{"set ", " in " + object, list})
	}
	cpu := func(from, to string) amount { return amount{"spec.cpu", "cpu", from, "to " + to} }
	memory := amount{"spec.memory", "memory", "", "to 8Gi"}
	for want, changes := range map[string][]change{
		"set cpu to 4 in a":                             {set("a", cpu("", "2")), set("a", cpu("", "3")), set("a", cpu("", "4"))},
		"set memory to 8Gi in a, and set cpu to 3 in a": {set("a", cpu("", "2"), memory), set("a", cpu("", "3"))},
		"set cpu to 2 in a, and set cpu to 3 in b":      {set("a", cpu("", "2")), set("b", cpu("", "3"))},
		"add a node, and set cpu from 8 to 4 in a":      {set("a", cpu("8", "6")), {words: "add a node"}, set("a", cpu("6", "4"))},
	} {
		if got := wordsOf(changes); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

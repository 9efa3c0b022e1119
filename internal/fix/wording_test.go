package fix

import (
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestAMendNamesOneValueForEachAmount(t *testing.T) {
	set := func(object string, list ...Amount) Change {
		target := &spec.Manifest{}
		target.Key = view.Key{Name: object}
		return Change{Target: target}.Saying(Amounts{"set ", " in " + object, list})
	}
	cpu := func(from, to string) Amount { return Amount{"spec.cpu", "cpu", from, "to " + to} }
	memory := Amount{"spec.memory", "memory", "", "to 8Gi"}
	for want, changes := range map[string][]Change{
		"set cpu to 4 in a":                             {set("a", cpu("", "2")), set("a", cpu("", "3")), set("a", cpu("", "4"))},
		"set memory to 8Gi in a, and set cpu to 3 in a": {set("a", cpu("", "2"), memory), set("a", cpu("", "3"))},
		"set cpu to 2 in a, and set cpu to 3 in b":      {set("a", cpu("", "2")), set("b", cpu("", "3"))},
		"add a node, and set cpu from 8 to 4 in a":      {set("a", cpu("8", "6")), {Words: "add a node"}, set("a", cpu("6", "4"))},
	} {
		if got := WordsOf(changes); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

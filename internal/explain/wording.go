package explain

import (
	"slices"
	"strings"
)

// amounts words a change that sets numbers, each of which a later change may set anew.
type amounts struct {
	before, after string
	set           []amount
}

// amount reads as "cpu from 4 to 2". Its path tells it from the others of an object.
type amount struct{ path, name, from, to string }

func (a amounts) String() string {
	var phrases []string
	for _, one := range a.set {
		if one.from != "" {
			one.name += " from " + one.from
		}
		phrases = append(phrases, one.name+" "+one.to)
	}
	return a.before + strings.Join(phrases, " and ") + a.after
}

// saying gives the change the words of its amounts.
func (c change) saying(a amounts) change {
	c.words, c.amounts = a.String(), a
	return c
}

// wordsOf tells a series of changes, with only the last value of what was set several times.
func wordsOf(changes []change) string {
	var told []change
	for _, c := range changes {
		c.amounts.set = slices.Clone(c.amounts.set)
		for i, earlier := range told {
			if len(earlier.amounts.set) == 0 || len(c.amounts.set) == 0 || earlier.target.GVK != c.target.GVK || earlier.target.Key != c.target.Key {
				continue
			}
			earlier.amounts.set = slices.DeleteFunc(earlier.amounts.set, func(old amount) bool {
				again := slices.IndexFunc(c.amounts.set, func(a amount) bool { return a.path == old.path })
				if again >= 0 && c.amounts.set[again].from != "" {
					c.amounts.set[again].from = old.from
				}
				return again >= 0
			})
			told[i], c = earlier.saying(earlier.amounts), c.saying(c.amounts)
			if len(earlier.amounts.set) == 0 {
				told[i].words = ""
			}
		}
		told = append(told, c)
	}
	var words []string
	for _, c := range told {
		if c.words != "" {
			words = append(words, c.words)
		}
	}
	return strings.Join(words, ", and ")
}

package fix

import (
	"regexp"
	"slices"
	"strings"
)

// Amounts words a change that sets numbers, each of which a later change may set anew.
type Amounts struct {
	Before, After string
	Set           []Amount
}

// Amount reads as "cpu from 4 to 2". Its path tells it from the others of an object.
type Amount struct{ Path, Name, From, To string }

func (a Amounts) String() string {
	var phrases []string
	for _, one := range a.Set {
		if one.From != "" {
			one.Name += " from " + one.From
		}
		phrases = append(phrases, one.Name+" "+one.To)
	}
	return a.Before + strings.Join(phrases, " and ") + a.After
}

// Saying gives the change the words of its amounts.
func (c Change) Saying(a Amounts) Change {
	c.Words, c.amounts = a.String(), a
	return c
}

// WordsOf tells a series of changes, with only the last value of what was set several times.
func WordsOf(changes []Change) string {
	var told []Change
	for _, c := range changes {
		c.amounts.Set = slices.Clone(c.amounts.Set)
		for i, earlier := range told {
			if len(earlier.amounts.Set) == 0 || len(c.amounts.Set) == 0 ||
				earlier.Target.GVK != c.Target.GVK || earlier.Target.Key != c.Target.Key {
				continue
			}
			earlier.amounts.Set = slices.DeleteFunc(earlier.amounts.Set, func(old Amount) bool {
				again := slices.IndexFunc(c.amounts.Set, func(a Amount) bool { return a.Path == old.Path })
				if again >= 0 && c.amounts.Set[again].From != "" {
					c.amounts.Set[again].From = old.From
				}
				return again >= 0
			})
			told[i], c = earlier.Saying(earlier.amounts), c.Saying(c.amounts)
			if len(earlier.amounts.Set) == 0 {
				told[i].Words = ""
			}
		}
		told = append(told, c)
	}
	var words []string
	for _, c := range told {
		if c.Words != "" {
			words = append(words, c.Words)
		}
	}
	return strings.Join(words, ", and ")
}

var digits = regexp.MustCompile(`\b\d[\w.]*`)

// Knob is equal for changes that differ only in their size.
func (c Change) Knob() string {
	knob := digits.ReplaceAllString(c.Words, "#")
	if c.Target != nil {
		knob += " " + c.Target.String()
	}
	if edits := slices.Concat(c.Edits, c.Settings); len(edits) > 0 {
		knob += " " + edits[0].Path
	}
	return knob
}

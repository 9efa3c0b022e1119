package exports

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/input"
)

// role is something that a column can hold.
type role struct {
	// name is that of --column, and holds says it in words.
	name, holds string
	// timed means that a header may end in a unit of time.
	timed bool
	// tiers match a header without its case and punctuation. A column of an earlier tier wins, and two of one tier are a question.
	// They are large, so they are compiled only for a command that uses them.
	tiers []func() *regexp.Regexp
	// hint matches a header that may be meant, and is not to be guessed at.
	hint *regexp.Regexp
}

func newRole(name, holds string, timed bool, tiers ...string) *role {
	r := &role{name: name, holds: holds, timed: timed}
	for _, tier := range tiers {
		r.tiers = append(r.tiers, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(?:" + tier + ")$") }))
	}
	return r
}

func (r *role) hinted(by string) *role {
	r.hint = regexp.MustCompile(by)
	return r
}

// Columns are the user's answers: for a role, the column that holds it.
type Columns map[*role]*answer

type answer struct {
	written, column string
	used            bool
}

// noColumn is the answer that a table lacks a role.
const noColumn = "none"

// ParseColumns reads the values of --column: ROLE=COLUMN, with :UNIT after it where the header lacks one.
func ParseColumns(flags []string) (Columns, error) {
	columns := Columns{}
	var names []string
	for _, r := range roles {
		names = append(names, r.name)
	}
	for _, flag := range flags {
		name, column, _ := strings.Cut(flag, "=")
		i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
		switch {
		case column == "":
			return nil, input.Errorf("--column %s names no column", flag).WithMend("write it like --column runtime=Elapsed")
		case i < 0:
			return nil, input.Errorf("--column %s: no column is read as %q", flag, name).WithChoices(name, names)
		case columns[roles[i]] != nil:
			return nil, input.Errorf("--column gives %s twice", name).WithMend("keep one")
		}
		columns[roles[i]] = &answer{written: flag, column: strings.TrimSpace(column), used: strings.EqualFold(column, noColumn)}
	}
	return columns, nil
}

// find gives -1 for a column that the table lacks.
func (a *answer) find(t *input.Table) input.Field {
	index := func(name string) int {
		return slices.IndexFunc(t.Header.Cells, func(header string) bool { return input.ColumnKey(header) == input.ColumnKey(name) })
	}
	at := strings.LastIndex(a.column, ":")
	if index(a.column) >= 0 || at < 0 {
		return input.Field{Index: index(a.column)}
	}
	return input.Field{Index: index(a.column[:at]), Unit: strings.ToLower(a.column[at+1:])}
}

var wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)

// keyOf is a header as the tiers see it, and its unit of time.
func (r *role) keyOf(header string) (key, unit string) {
	if r.timed {
		header, unit = input.CutUnit(wordBreak.ReplaceAllString(header, "${1}_$2"))
	}
	return input.ColumnKey(header), unit
}

// candidates are the columns of the first tier that has any. A nested key is known by its last part too.
func (r *role) candidates(t *input.Table) (found []input.Field) {
	for _, tier := range r.tiers {
		for i, header := range t.Header.Cells {
			key, unit := r.keyOf(header)
			last, _ := r.keyOf(header[strings.LastIndex(header, ".")+1:])
			if tier().MatchString(key) || tier().MatchString(last) {
				found = append(found, input.Field{Index: i, Unit: unit})
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

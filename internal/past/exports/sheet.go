package exports

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
)

// sheet is a table, and what has been taken from it.
type sheet struct {
	*input.Table
	answers Columns
	record  *past.Record
	taken   map[int]bool
	// err is the first question that the table raised.
	err error
	// foreseen counts the rows of the whole file, where the table has only the first.
	foreseen int
	tooLong  error
}

// column is a role's place in a sheet.
type column struct {
	input.Field
	role *role
	// key is its header without case and punctuation.
	key string
}

func (c column) found() bool { return c.Index >= 0 }

func (c column) cell(row input.Row) string {
	if !c.found() {
		return ""
	}
	return row.Cells[c.Index]
}

// has reports whether any of the roles has a column, without taking it.
func (s *sheet) has(roles ...*role) bool {
	return slices.ContainsFunc(roles, func(r *role) bool { return len(s.fieldsOf(r)) > 0 })
}

// fieldsOf are the columns that may hold a role.
func (s *sheet) fieldsOf(r *role) []input.Field {
	answer := s.answers[r]
	if answer == nil {
		return s.free(r.candidates(s.Table))
	}
	return slices.DeleteFunc([]input.Field{answer.find(s.Table)}, func(f input.Field) bool { return f.Index < 0 })
}

// free leaves out the columns that are taken, or that the user has given a role.
func (s *sheet) free(fields []input.Field) []input.Field {
	return slices.DeleteFunc(fields, func(f input.Field) bool {
		for _, answer := range s.answers {
			if answer.find(s.Table).Index == f.Index {
				return true
			}
		}
		return s.taken[f.Index]
	})
}

// take finds a role's column, and notes in the record that it was read.
func (s *sheet) take(r *role) column {
	c := column{Field: s.choose(r), role: r}
	if c.found() {
		c.key, s.taken[c.Index] = input.ColumnKey(s.Header.Cells[c.Index]), true
		s.record.Taken = append(s.record.Taken, s.Header.Cells[c.Index]+": "+r.holds)
	}
	return c
}

func (s *sheet) choose(r *role) input.Field {
	if answer := s.answers[r]; answer != nil {
		return s.answered(r, answer)
	}
	fields := slices.DeleteFunc(s.fieldsOf(r), func(f input.Field) bool { return s.isEmpty(f.Index) })
	if len(fields) == 0 {
		s.askOfHints(r)
		return input.Field{Index: -1}
	}
	for _, other := range fields[1:] {
		if slices.ContainsFunc(s.Rows, func(row input.Row) bool { return row.Cells[other.Index] != row.Cells[fields[0].Index] }) {
			s.ask(s.Header.Errorf("which column holds %s: %s or %s?", r.holds, s.Header.Cells[fields[0].Index],
				s.Header.Cells[other.Index]).
				WithMend("say so with %s or %s", s.flag(r, fields[0].Index, ""), s.flag(r, other.Index, "")))
		}
	}
	return fields[0]
}

func (s *sheet) answered(r *role, answer *answer) input.Field {
	field := answer.find(s.Table)
	if field.Index < 0 {
		return field
	}
	answer.used = true
	_, stated := input.CutUnit("x_" + field.Unit)
	if r.timed && stated != field.Unit {
		s.ask(input.Errorf("--column %s: %q is no unit of time", answer.written, field.Unit).
			WithMend("write one of ns, us, ms, s, min, h and d"))
	}
	_, unit := r.keyOf(s.Header.Cells[field.Index])
	field.Unit = cmp.Or(field.Unit, unit)
	return field
}

func (s *sheet) isEmpty(column int) bool {
	return !slices.ContainsFunc(s.Rows, func(row input.Row) bool { return row.Cells[column] != "" })
}

// notAnAmount matches what is measured over a job's life, or describes its hardware.
var notAnAmount = regexp.MustCompile(`time|hour|hrs|sec|util|usage|used|eff|percent|pct|peak|max|av[eg]|` +
	`freq|type|model|spec|name|id$|cost|milli$`)

func (s *sheet) askOfHints(r *role) {
	for i, header := range s.Header.Cells {
		key := input.ColumnKey(header)
		if r.hint == nil || !r.hint.MatchString(key) || notAnAmount.MatchString(key) || len(s.free([]input.Field{{Index: i}})) == 0 {
			continue
		}
		if slices.ContainsFunc(s.Rows, func(row input.Row) bool { return input.IsNumber(row.Cells[i]) }) {
			s.ask(s.Header.Errorf("does %s hold %s?", header, r.holds).
				WithMend("say so with %s, or else with --column %s=%s", s.flag(r, i, ""), r.name, noColumn))
		}
	}
}

// need asks for a role that the table cannot do without.
func (s *sheet) need(r *role) {
	s.ask(s.Header.Errorf("which column holds %s? There are %s", r.holds, strings.Join(s.Header.Cells, ", ")).
		WithMend("name it with --column %s=COLUMN", r.name))
}

func (s *sheet) ask(question *input.Error) {
	if s.err == nil {
		s.err = question
	}
}

func (s *sheet) flag(r *role, column int, unit string) string {
	if unit != "" {
		unit = ":" + unit
	}
	return "--column " + shellescape.Quote(r.name+"="+s.Header.Cells[column]+unit)
}

// times reads those of the columns that the table has. The list of one that it lacks is nil.
func (s *sheet) times(columns ...column) ([][]input.Time, error) {
	var fields []input.Field
	for _, c := range columns {
		if c.found() {
			fields = append(fields, c.Field)
		}
	}
	read, err := s.Times(fields...)
	if err != nil {
		return nil, err
	}
	for _, at := range slices.Concat(read...) {
		s.askIfTwoWays(at.Err)
	}
	times := make([][]input.Time, len(columns))
	for i, c := range columns {
		if c.found() {
			times[i], read = read[0], read[1:]
		}
	}
	return times, nil
}

// number and duration are the table's, but a cell that can be read in two ways is a question, and no row to leave out.
func (s *sheet) number(row input.Row, column int) (float64, error) {
	value, err := s.Number(row, column)
	s.askIfTwoWays(err)
	return value, err
}

func (s *sheet) duration(row input.Row, c column) (time.Duration, error) {
	value, err := s.Duration(row, c.Index, c.Unit)
	s.askIfTwoWays(err)
	return value, err
}

func (s *sheet) askIfTwoWays(err error) {
	if question, ok := errors.AsType[*input.Error](err); ok && question.TwoWays {
		s.ask(question)
	}
}

// absent matches what programs write for a value that they lack.
var absent = regexp.MustCompile(`(?i)^(?:|-|none|unknown|null|nil|na[nt]?|n/a|\\N)$`)

func (s *sheet) leaveOut(row input.Row, why string) {
	s.record.LeaveOut(why, fmt.Sprint("line ", row.Line))
}

// unreadable is why a row is left out whose cell cannot be read.
func (s *sheet) unreadable(c column) string {
	return fmt.Sprintf("rows whose %s cannot be read", s.Header.Cells[c.Index])
}

// finish accounts for what was not read.
func (s *sheet) finish() {
	var unused []string
	for i, header := range s.Header.Cells {
		if header != "" && !s.taken[i] {
			unused = append(unused, header)
		}
	}
	if len(unused) > 0 {
		s.record.Taken = append(s.record.Taken, "nothing from "+strings.Join(unused, ", "))
	}
	for _, remark := range s.Remarks {
		s.record.Missed = append(s.record.Missed, fmt.Sprintf("line %d: %s", remark.Line, remark.Cause))
	}
}

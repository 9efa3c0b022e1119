package expect

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// Shortfall is the first part of a condition that is false, in the user's terms.
type Shortfall struct {
	// Part tells the parts of one condition apart.
	Part int64
	// Wanted follows "expected", as in "at least 2 ready workers in demo". Saw is "" where there is no one value.
	Wanted, Saw string
	diagnose.Question
}

// Shortfall explains a condition that does not hold.
func (e *Expression) Shortfall(state *view.State) Shortfall {
	return e.traceOn(state).explain(e.checked.Expr())
}

func (e *Expression) traceOn(state *view.State) *trace {
	t := &trace{Expression: e, state: state, values: interpreter.NewEvalState()}
	if program, err := e.tracing(); err == nil {
		if _, details, _ := e.run(program, state); details != nil {
			t.values = details.State()
		}
	}
	return t
}

type trace struct {
	*Expression
	state  *view.State
	values interpreter.EvalState
}

// valueOf is nil for a part that could not be evaluated.
func (t *trace) valueOf(part ast.Expr) ref.Val {
	if part.Kind() == ast.LiteralKind {
		return part.AsLiteral()
	}
	if value, _ := t.values.Value(part.ID()); value != nil && !types.IsUnknownOrError(value) {
		return value
	}
	// A bound is not reached once the other side has failed.
	if call := part.AsCall(); call.FunctionName() == overloads.TypeConvertDuration && call.Args()[0].Kind() == ast.LiteralKind {
		return call.Args()[0].AsLiteral().ConvertToType(types.DurationType)
	}
	return nil
}

func (t *trace) explain(part ast.Expr) Shortfall {
	call := part.AsCall()
	switch operator, args := call.FunctionName(), call.Args(); {
	case operator == operators.LogicalAnd:
		if t.valueOf(args[0]) != types.True {
			return t.explain(args[0])
		}
		return t.explain(args[1])
	case operator == operators.LogicalOr:
		first, second := t.explain(args[0]), t.explain(args[1])
		first.Wanted += " or " + second.Wanted
		return first
	case comparisons[operator].words != "" || operator == operators.Equals:
		if s, ok := t.comparison(operator, args[0], args[1]); ok {
			return s
		}
		if s, ok := t.comparison(comparisons[operator].mirror, args[1], args[0]); ok {
			return s
		}
	case operator == operators.In && args[1].AsIdent() == "podNodes" && args[0].Kind() == ast.LiteralKind:
		name := show(args[0].AsLiteral())
		return Shortfall{Part: part.ID(), Wanted: "a node for " + name, Question: diagnose.Question{Variable: "podNodes", Name: name}}
	case part.Kind() == ast.ComprehensionKind:
		if s, ok := t.ofMember(part); ok {
			return s
		}
	case operator == operators.LogicalNot:
		if s, ok := t.flag(args[0], "not "); ok {
			return s
		}
	}
	if s, ok := t.flag(part, ""); ok {
		return s
	}
	s := Shortfall{Part: part.ID(), Question: t.firstQuestion(part), Wanted: cmp.Or(t.textOf(part), t.Text)}
	if args := call.Args(); len(args) == 2 && comparisons[call.FunctionName()].mirror != "" {
		s.Saw = show(t.valueOf(args[0]))
		if t.valueOf(args[0]) == nil && s.Variable == "object" {
			s.Saw = "no such value"
		}
	}
	return s
}

var comparisons = map[string]struct{ words, mirror string }{
	operators.Equals:        {"", operators.Equals},
	operators.NotEquals:     {"other than ", operators.NotEquals},
	operators.Less:          {"under ", operators.Greater},
	operators.LessEquals:    {"at most ", operators.GreaterEquals},
	operators.Greater:       {"over ", operators.Less},
	operators.GreaterEquals: {"at least ", operators.LessEquals},
}

func (t *trace) comparison(operator string, subject, bound ast.Expr) (Shortfall, bool) {
	phrase, known := t.phraseOf(subject)
	seen, wanted := t.valueOf(subject), t.valueOf(bound)
	if !known || wanted == nil {
		return Shortfall{}, false
	}
	s := Shortfall{Part: subject.ID(), Saw: show(seen), Question: questionOf(pathOf(subject))}
	if ordered, ok := seen.(traits.Comparer); ok && seen.Type() != types.StringType {
		order := ordered.Compare(wanted)
		s.TooHigh = order == types.IntOne || order == types.IntZero && operator == operators.Less
	}
	amount := comparisons[operator].words + show(wanted)
	switch noun, after, _ := strings.Cut(phrase.noun, "|"); {
	case !phrase.counted && seen != nil && seen.Type() == types.StringType:
		s.Wanted = noun + " " + amount
	case !phrase.counted:
		s.Wanted = noun + " of " + amount
	case amount == "0":
		s.Wanted = "no " + noun + " " + after
	case wanted == types.IntOne:
		s.Wanted = amount + " " + noun + " " + after
	default:
		s.Wanted = amount + " " + noun + "s " + after
	}
	s.Wanted = strings.TrimSpace(s.Wanted)
	if s.Name != "" && s.Variable != "loads" {
		s.Wanted += " for " + s.Name
	}
	return s, true
}

func (t *trace) flag(subject ast.Expr, not string) (Shortfall, bool) {
	phrase, known := t.phraseOf(subject)
	s := Shortfall{Part: subject.ID(), Question: questionOf(pathOf(subject))}
	s.Wanted, s.TooHigh = fmt.Sprintf("%s %sto be %s", s.Name, not, phrase.noun), not != ""
	return s, known
}

// phraseOf knows the fields of objects that the expression names outright.
func (t *trace) phraseOf(part ast.Expr) (phrase, bool) {
	path := pathOf(part)
	if len(path) == 4 && path[2] == "free" {
		return phrase{noun: "free " + path[3]}, true
	}
	if part.Kind() != ast.SelectKind || len(path) == 0 || variables[path[0]].read == nil {
		return phrase{}, false
	}
	r := records[t.checked.GetType(part.AsSelect().Operand().ID()).TypeName()]
	if r == nil {
		return phrase{}, false
	}
	return r.fields[part.AsSelect().FieldName()].phrase, true
}

// pathOf reads clusters['demo'].readyWorkers as three names. It is nil for anything else.
func pathOf(part ast.Expr) []string {
	var parent ast.Expr
	var name string
	switch args := part.AsCall().Args(); {
	case part.Kind() == ast.IdentKind:
		return []string{part.AsIdent()}
	case part.Kind() == ast.SelectKind:
		parent, name = part.AsSelect().Operand(), part.AsSelect().FieldName()
	case part.AsCall().FunctionName() == operators.Index && args[1].Kind() == ast.LiteralKind:
		parent, name = args[0], fmt.Sprint(args[1].AsLiteral())
	default:
		return nil
	}
	if path := pathOf(parent); path != nil {
		return append(path, name)
	}
	return nil
}

func questionOf(path []string) diagnose.Question {
	switch {
	case len(path) == 0:
		return diagnose.Question{}
	case len(path) == 1 || path[0] == "pods":
		return diagnose.Question{Variable: path[0], Field: strings.Join(path[1:], ".")}
	}
	return diagnose.Question{Variable: path[0], Name: path[1], Field: strings.Join(path[2:], ".")}
}

// firstQuestion is about the first thing that a part names.
func (t *trace) firstQuestion(part ast.Expr) diagnose.Question {
	if path := pathOf(part); len(path) > 0 && variables[path[0]].read != nil {
		return questionOf(path)
	}
	switch call := part.AsCall(); call.FunctionName() {
	case objectsFunction:
		return diagnose.Question{Variable: "objects"}
	case objectFunction:
		kind, _ := literalOf(call.Args()[1])
		if name, known := t.valueOf(call.Args()[2]).(types.String); known {
			return diagnose.Question{Variable: "object", Name: string(name), Field: string(all.Kinds.Named(kind)[0].Kind)}
		}
	}
	if args := part.AsCall().Args(); part.AsCall().FunctionName() == operators.In && args[0].Kind() == ast.LiteralKind {
		if path := pathOf(args[1]); len(path) > 0 && variables[path[0]].read != nil {
			return questionOf(append(path, fmt.Sprint(args[0].AsLiteral())))
		}
	}
	for _, child := range ast.NavigateExpr(t.checked, part).Children() {
		if q := t.firstQuestion(child); q.Variable != "" {
			return q
		}
	}
	return diagnose.Question{}
}

func show(value ref.Val) string {
	switch value := value.(type) {
	case types.Double:
		if math.Abs(float64(value)) >= 1000 {
			return strconv.FormatFloat(float64(value), 'f', 0, 64)
		}
		return strconv.FormatFloat(float64(value), 'g', 4, 64)
	case types.Duration:
		return diagnose.Duration(value.Duration)
	case types.String:
		if value == "" {
			return "none"
		}
		return string(value)
	case types.Int, types.Bool:
		return fmt.Sprint(value)
	}
	return ""
}

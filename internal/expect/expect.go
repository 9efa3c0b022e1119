// Package expect compiles a scenario's CEL expressions, and evaluates them on the view.
package expect

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// noSuchKey begins CEL's error for an object that is missing.
const noSuchKey = "no such key"

// maxTurns bounds one evaluation of an expression with loops, which could otherwise be nested into hours of work.
const maxTurns = 2_000_000

// spent is a context that has ended. CEL looks at it only every maxTurns turns of a loop, which makes it
// a limit that does not depend on the clock. CEL's own cost limit takes time quadratic in the turns.
var spent = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()

var environment = sync.OnceValues(func() (*cel.Env, error) {
	registry, err := types.NewRegistry()
	if err != nil {
		return nil, err
	}
	options := []cel.EnvOption{
		cel.CustomTypeProvider(provider{registry}), cel.CrossTypeNumericComparisons(true), cel.EnableMacroCallTracking(),
		cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateRegexLiterals()),
	}
	for name, v := range variables {
		options = append(options, cel.Variable(name, v.celType))
	}
	return cel.NewEnv(append(options, objectFunctions()...)...)
})

// Expression is compiled once, and evaluated by any number of trials at a time.
type Expression struct {
	spec.Expression
	// FollowsClock means that the value can change while the view stands still.
	FollowsClock bool
	// ReadsNodes means that it can tell when a node without pods goes.
	ReadsNodes bool
	loops      bool
	// picks means that it takes an element of a loop's result by its place, which depends on the order of the members.
	picks    bool
	reads    []reading
	apiReads []apiRead
	bounds   func() []Bound

	checked *ast.AST
	program cel.Program
	// tracing keeps the value of every part, to say which one fell short.
	tracing    func() (cel.Program, error)
	followable func() *followable
	// plain and memories are set in what Follow returns.
	plain    *Expression
	memories []memory
}

// Compile checks an expression. Loads are the names that the scenario's load steps declare.
func Compile(written spec.Expression, loads []string) (*Expression, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	checked, issues := env.Compile(written.Text)
	if issues.Err() != nil {
		return nil, compileError(written, issues.Errors()[0].Message)
	}
	e := &Expression{Expression: written, checked: checked.NativeRep()}
	var options []cel.ProgramOption
	for _, part := range ast.MatchDescendants(ast.NavigateAST(e.checked), ast.AllMatcher()) {
		if part.Kind() == ast.ComprehensionKind {
			options, e.loops = []cel.ProgramOption{cel.InterruptCheckFrequency(maxTurns)}, true
		}
		if read, ok := e.readingOf(part); ok {
			e.reads = append(e.reads, read)
		}
		call := part.AsCall()
		e.picks = e.picks || call.FunctionName() == operators.Index && call.Args()[0].Kind() == ast.ComprehensionKind
		path := pathOf(part)
		e.FollowsClock = e.FollowsClock || slices.Contains(followClock, part.AsIdent()) || slices.Contains(followClock, part.AsSelect().FieldName())
		e.ReadsNodes = e.ReadsNodes || part.AsIdent() == "nodes" || part.AsIdent() == "cost"
		if len(path) == 2 && path[0] == "loads" && !slices.Contains(loads, path[1]) {
			return nil, written.Errorf("no load step is named %q", path[1]).WithMend("add one").WithChoices(path[1], loads)
		}
	}
	_, err = e.placeOf(e.checked.Expr(), nil)
	if err != nil {
		return nil, err
	}
	e.bounds = sync.OnceValue(func() []Bound { return e.boundsIn(e.checked.Expr(), true, "") })
	e.followable = sync.OnceValue(func() *followable { return e.newFollowable(env, options) })
	e.tracing = sync.OnceValues(func() (cel.Program, error) {
		return env.Program(checked, append(options, cel.EvalOptions(cel.OptExhaustiveEval))...)
	})
	e.program, err = env.Program(checked, append(slices.Clip(options), cel.EvalOptions(cel.OptOptimize))...)
	if err != nil {
		return nil, compileError(written, err.Error())
	}
	return e, nil
}

// CheckCondition refuses an expression that cannot be true or false.
func (e *Expression) CheckCondition() error {
	if result := e.checked.GetType(e.checked.Expr().ID()); result.Kind() != types.BoolKind && result.Kind() != types.DynKind {
		return e.Errorf("%s is neither true nor false", e.Text).WithMend("compare it with something")
	}
	return nil
}

var unknownName = regexp.MustCompile(`^(undeclared reference to|undefined field) '([^']*)'`)

func compileError(written spec.Expression, message string) error {
	problem := written.Errorf("in %q: %s", written.Text, strings.TrimSuffix(message, " (in container '')"))
	parts := unknownName.FindStringSubmatch(message)
	switch {
	case strings.Contains(written.Text, "${"):
		return problem.WithMend("declare each ${name} under params, or in an earlier let")
	case parts != nil && parts[1] == "undefined field":
		return problem.WithChoices(parts[2], fieldsNear(written.Text, parts[2]))
	case parts != nil && slices.Contains(functionNames, parts[2]), strings.Contains(message, "overload for '@object"):
		problem.Cause = fmt.Sprintf("in %q: the arguments are not those of object or objects", written.Text)
		return problem.WithMend("write object('KIND', 'NAME'), objects('KIND') or objects('KIND', 'SELECTOR')")
	case parts != nil:
		return problem.WithChoices(parts[2], append(slices.Sorted(maps.Keys(variables)), functionNames...))
	case strings.Contains(message, "duration") || regexp.MustCompile(`\d(ms|s|m|h)\b[^'"]*$`).MatchString(written.Text):
		return problem.WithMend("write a time as duration('300ms')")
	case strings.Contains(message, "'='"), strings.Contains(message, "'= '"):
		return problem.WithMend("compare with ==")
	}
	return problem.WithMend("see the variables in docs/expressions.md")
}

// fieldsNear lists the fields of the last variable that comes before an unknown one.
func fieldsNear(text, unknown string) []string {
	before, _, _ := strings.Cut(text, "."+unknown)
	var names []string
	latest := -1
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		t := variables[name].celType
		if t.Kind() == types.MapKind {
			t = t.Parameters()[1]
		}
		if at, r := strings.LastIndex(before, name), records[t.TypeName()]; at > latest && r != nil {
			latest, names = at, r.names()
		}
	}
	return names
}

type activation struct {
	state    *view.State
	memories []memory
	// variable, if set, is that of a loop, and stands for member.
	variable string
	member   ref.Val
}

func (a activation) ResolveName(name string) (any, bool) {
	if name == a.variable {
		return a.member, true
	}
	if v, known := variables[name]; known {
		return v.read(a.state), true
	}
	if name == apiVariable {
		return stateValue{State: a.state}, true
	}
	return a.recall(name)
}

func (activation) Parent() interpreter.Activation { return nil }

func (e *Expression) run(program cel.Program, state *view.State) (ref.Val, *cel.EvalDetails, error) {
	if e.picks && state != nil {
		state.NeedAll("Job")
	}
	if e.loops {
		return program.ContextEval(spent, activation{state: state, memories: e.memories})
	}
	return program.Eval(activation{state: state, memories: e.memories})
}

// evaluate returns nil if the value depends on an object that is missing.
func (e *Expression) evaluate(state *view.State) (ref.Val, error) {
	value, _, err := e.run(e.program, state)
	switch {
	case err == nil:
		return value, nil
	case e.plain != nil:
		// Of several errors, it is the first member's that counts.
		return e.plain.evaluate(state)
	case strings.HasPrefix(err.Error(), noSuchKey), strings.HasPrefix(err.Error(), "index out of bounds"):
		return nil, nil
	case errors.Is(err, interpreter.InterruptError{}):
		return nil, e.Errorf("%q is past the limit of %d turns of its loops", e.Text, maxTurns).WithMend("nest fewer of them")
	}
	return nil, e.Errorf("in %q: %v", e.Text, err)
}

// Holds is false if an object that the condition needs is missing.
func (e *Expression) Holds(state *view.State) (bool, error) {
	value, err := e.evaluate(state)
	if _, isBoolean := value.(types.Bool); value != nil && !isBoolean {
		return false, e.Errorf("%s is neither true nor false", e.Text).WithMend("compare it with something")
	}
	return value == types.True, err
}

// Value is the expression's value for a `let`. It is not ok if an object that it needs is missing.
func (e *Expression) Value(state *view.State) (result spec.Value, ok bool, err error) {
	value, err := e.evaluate(state)
	switch value := value.(type) {
	case nil:
		return result, false, err
	case types.String:
		return spec.Value{Text: string(value)}, true, nil
	case types.Duration:
		return spec.Value{Text: value.String()}, true, nil
	case types.Double:
		return spec.Value{Text: strconv.FormatFloat(float64(value), 'f', -1, 64), Plain: true}, true, nil
	case types.Int, types.Bool:
		return spec.Value{Text: fmt.Sprint(value), Plain: true}, true, nil
	}
	return result, false, e.Errorf("%s is not a number, a text, a duration or a boolean", e.Text).WithMend("name one of its fields")
}

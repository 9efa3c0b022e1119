package expect

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/parser"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/view"
)

// roster is a collection whose members change only when their objects are touched.
type roster struct {
	// lists reports whether an object may be a member, under its short name.
	lists func(view.Object) bool
	// standing says how a name belongs.
	standing func(s *view.State, name string) standing
}

type standing uint8

const (
	absent standing = iota
	present
	// waiting is a job whose wait grows with the clock, untold one that changes without a touch, and final one that is retired.
	waiting
	untold
	final
)

var rosters = map[string]roster{
	"jobs":     {is[view.Batch], jobStanding},
	"clusters": {is[*view.RayCluster], presentIf(func(s *view.State, name string) bool { return view.Get[*view.RayCluster](s, view.KeyOf(name)) != nil })},
	"nodes":    {is[*view.Node], presentIf(func(s *view.State, name string) bool { return view.Get[*view.Node](s, view.Key{Name: name}) != nil })},
}

func is[T view.Object](obj view.Object) bool {
	_, ok := obj.(T)
	return ok
}

func presentIf(exists func(*view.State, string) bool) func(*view.State, string) standing {
	return func(s *view.State, name string) standing {
		if exists(s, name) {
			return present
		}
		return absent
	}
}

// countedLoop is all, exists or exists_one over a roster, or the size of one or of its filter.
type countedLoop struct {
	roster
	over, macro string
	// test is the condition on a member, which is bound to variable. It is nil for the size of the whole.
	test         cel.Program
	variable     string
	followsClock bool
}

// countedLoopAt is nil unless a part is one.
func (e *Expression) countedLoopAt(env *cel.Env, part ast.NavigableExpr) *countedLoop {
	macros := []string{operators.All, operators.Exists, operators.ExistsOne}
	if part.AsCall().FunctionName() == overloads.Size {
		part, macros = part.Children()[0], []string{operators.Filter}
		if r, known := rosters[part.AsIdent()]; known {
			return &countedLoop{roster: r, over: part.AsIdent(), macro: operators.Filter}
		}
	}
	macro := e.macroAt(part)
	if !slices.Contains(macros, macro.FunctionName()) {
		return nil
	}
	loop := &countedLoop{over: macro.Target().AsIdent(), macro: macro.FunctionName(), variable: macro.Args()[0].AsIdent()}
	r, known := rosters[loop.over]
	if !known || loop.variable == loop.over {
		return nil
	}
	text, _ := parser.Unparse(macro.Args()[1], e.checked.SourceInfo()) // "" does not compile.
	env, err := env.Extend(cel.Variable(loop.variable, types.StringType))
	if err != nil {
		return nil
	}
	test, issues := env.Compile(text)
	if issues.Err() != nil || !loop.asksOnlyOfMember(ast.NavigateAST(test.NativeRep())) {
		return nil
	}
	loop.roster = r
	loop.test, _ = env.Program(test, cel.EvalOptions(cel.OptOptimize)) // It has been planned as a part of the whole.
	return loop
}

func (l *countedLoop) asksOnlyOfMember(part ast.NavigableExpr) bool {
	l.followsClock = l.followsClock || slices.Contains(followClock, part.AsSelect().FieldName())
	call := part.AsCall()
	switch {
	case call.FunctionName() == operators.Index && call.Args()[0].AsIdent() == l.over:
		return call.Args()[1].AsIdent() == l.variable
	case part.Kind() == ast.IdentKind:
		return part.AsIdent() == l.variable
	case part.Kind() == ast.ComprehensionKind:
		return false
	}
	return !slices.ContainsFunc(part.Children(), func(child ast.NavigableExpr) bool { return !l.asksOnlyOfMember(child) })
}

// answer is what a member's test gives.
type answer uint8

const (
	no answer = iota
	yes
	// unclear is an error, or no boolean.
	unclear
)

// tally keeps the answers of a loop's members in one trial.
type tally struct {
	*countedLoop
	// told means that the state tells of changes. Otherwise, and at first, all members are asked.
	told, counted bool
	// answers has those that stand until the member is touched. Counts sums them up, and those of the final members too.
	answers map[string]answer
	counts  [unclear + 1]int
	// touched are to be asked again, and unsteady every time.
	touched, unsteady sets.Set[string]
}

// Touched implements view.Follower.
func (t *tally) Touched(obj view.Object) {
	if t.counted && t.lists(obj) {
		t.touched.Insert(view.ShortName(obj))
	}
}

func (t *tally) value(state *view.State) ref.Val {
	t.catchUp(state)
	counts := t.counts
	for name := range t.unsteady {
		if t.macro == operators.All && counts[no] > 0 || t.macro == operators.Exists && counts[yes] > 0 {
			break
		}
		counts[t.ask(state, name)]++
	}
	switch {
	case t.macro == operators.All && counts[no] > 0:
		return types.False
	case t.macro == operators.Exists && counts[yes] > 0:
		return types.True
	case counts[unclear] > 0:
		return types.NewErr("a member gives no answer")
	case t.macro == operators.Filter:
		return types.Int(counts[yes])
	case t.macro == operators.ExistsOne:
		return types.Bool(counts[yes] == 1)
	}
	return types.Bool(t.macro == operators.All)
}

func (t *tally) catchUp(state *view.State) {
	if !t.counted {
		t.answers, t.counts, t.touched, t.unsteady = map[string]answer{}, [unclear + 1]int{}, sets.Set[string]{}, sets.Set[string]{}
		for name := range variables[t.over].read(state).(*lazyMap).names() {
			t.enter(state, name)
		}
		t.counted = t.told
		return
	}
	if t.over == "jobs" {
		for name := range trainingNames(state) {
			t.touched.Insert(name)
		}
	}
	if len(t.touched) == 0 {
		return
	}
	for name := range t.touched {
		if was, known := t.answers[name]; known {
			t.counts[was]--
			delete(t.answers, name)
		}
		delete(t.unsteady, name)
		t.enter(state, name)
	}
	// A map that was once large stays slow to go through.
	t.touched = sets.Set[string]{}
}

func (t *tally) enter(state *view.State, name string) {
	switch standing := t.standing(state, name); {
	case standing == absent:
	case standing == untold, standing == waiting && t.followsClock:
		t.unsteady.Insert(name)
	case standing == final:
		t.counts[t.ask(state, name)]++
	default:
		t.answers[name] = t.ask(state, name)
		t.counts[t.answers[name]]++
	}
}

func (t *tally) ask(state *view.State, name string) answer {
	if t.test == nil {
		return yes
	}
	value, _, _ := t.test.Eval(activation{state: state, variable: t.variable, member: types.String(name)}) // An error is a value too.
	switch value {
	case types.True:
		return yes
	case types.False:
		return no
	}
	return unclear
}

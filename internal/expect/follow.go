package expect

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/raysim/raysim/internal/view"
)

// A condition that is waited for is evaluated after every change, so its loops must not go through all members each time.
// Where a loop asks each member only about itself, a tally asks again just those that have changed. Any other `all` or `exists`
// begins at the member that decided it last.

// memoryPrefix and a number name what a followed expression remembers of one loop.
const memoryPrefix = "@loop"

// memory is a tally or a bookmark.
type memory interface{ value(*view.State) ref.Val }

// followable is an expression in which loops have given way to memories.
type followable struct {
	program cel.Program
	tracing func() (cel.Program, error)
	// loops has nil for one that gets a bookmark.
	loops []*countedLoop
}

// Follow returns the same condition for one state, on which it will be evaluated again and again, and a function that ends that.
func (e *Expression) Follow(state *view.State) (followed *Expression, stop func()) {
	f := e.followable()
	if f == nil {
		return e, func() {}
	}
	followed = new(*e)
	followed.program, followed.tracing, followed.plain = f.program, f.tracing, e
	var tallies []*tally
	for _, loop := range f.loops {
		if loop == nil {
			followed.memories = append(followed.memories, &bookmark{})
			continue
		}
		t := &tally{countedLoop: loop}
		t.told = state.Follow(t)
		followed.memories, tallies = append(followed.memories, t), append(tallies, t)
	}
	return followed, func() {
		for _, t := range tallies {
			state.Unfollow(t)
		}
	}
}

func (a activation) recall(name string) (ref.Val, bool) {
	number, isMemory := strings.CutPrefix(name, memoryPrefix)
	if !isMemory {
		return nil, false
	}
	i, _ := strconv.Atoi(number) // newFollowable wrote it.
	return a.memories[i].value(a.state), true
}

// newFollowable is nil for an expression that has no loop to gain from it.
func (e *Expression) newFollowable(env *cel.Env, options []cel.ProgramOption) *followable {
	if !e.loops && !strings.Contains(e.Text, overloads.Size) {
		return nil
	}
	f, rewritten := &followable{}, ast.Copy(e.checked)
	f.rewrite(e, env, rewritten, ast.NavigateAST(rewritten))
	if len(f.loops) == 0 {
		return nil
	}
	plan := func(how cel.EvalOption) (cel.Program, error) {
		return env.PlanProgram(rewritten, append(slices.Clip(options), cel.EvalOptions(how))...)
	}
	f.tracing = sync.OnceValues(func() (cel.Program, error) { return plan(cel.OptExhaustiveEval) })
	f.program, _ = plan(cel.OptOptimize) // The expression as it was written has been planned.
	return f
}

// rewrite keeps each part's ID, by which a trace is read. It leaves alone what is within a loop.
func (f *followable) rewrite(e *Expression, env *cel.Env, tree *ast.AST, part ast.NavigableExpr) {
	factory, name := ast.NewExprFactory(), memoryPrefix+strconv.Itoa(len(f.loops))
	if loop := e.countedLoopAt(env, part); loop != nil {
		part.SetKindCase(factory.NewIdent(part.ID(), name))
		tree.SetReference(part.ID(), ast.NewIdentReference(name, nil))
		f.loops = append(f.loops, loop)
		return
	}
	if part.Kind() != ast.ComprehensionKind {
		for _, child := range part.Children() {
			f.rewrite(e, env, tree, child)
		}
		return
	}
	if macro := e.macroAt(part).FunctionName(); macro != operators.All && macro != operators.Exists {
		return
	}
	loop, id := part.AsComprehension(), ast.MaxID(tree)
	over := factory.NewCall(id+1, resumeFunction, factory.NewIdent(id+2, name), loop.IterRange())
	tree.SetReference(id+1, ast.NewFunctionReference(resumeFunction))
	tree.SetReference(id+2, ast.NewIdentReference(name, nil))
	tree.SetType(id+2, types.DynType)
	part.SetKindCase(factory.NewComprehension(
		part.ID(), over, loop.IterVar(), loop.AccuVar(), loop.AccuInit(), loop.LoopCondition(), loop.LoopStep(), loop.Result()))
	f.loops = append(f.loops, nil)
}

// macroAt is the call that a loop was written as.
func (e *Expression) macroAt(part ast.Expr) ast.CallExpr {
	macro, found := e.checked.SourceInfo().GetMacroCall(part.ID())
	if !found {
		macro = ast.NewExprFactory().NewUnspecifiedExpr(part.ID())
	}
	return macro.AsCall()
}

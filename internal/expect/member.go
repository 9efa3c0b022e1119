package expect

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/parser"

	"github.com/raysim/raysim/internal/spec"
)

// ofMember explains an `all` by a member for which it is false, as if the condition had named that one.
func (t *trace) ofMember(loop ast.Expr) (Shortfall, bool) {
	macro, _ := t.checked.SourceInfo().GetMacroCall(loop.ID())
	if macro == nil || macro.AsCall().FunctionName() != operators.All {
		return Shortfall{}, false
	}
	variable, condition := macro.AsCall().Args()[0].AsIdent(), macro.AsCall().Args()[1]
	member, found := t.leastOf(fmt.Sprintf("%s.filter(%s, !(%s))", t.textOf(macro.AsCall().Target()), variable, t.textOf(condition)))
	if !found {
		return Shortfall{}, false
	}
	factory := ast.NewExprFactory()
	condition = factory.CopyExpr(condition)
	ast.PostOrderVisit(condition, ast.NewExprVisitor(func(part ast.Expr) {
		if part.AsIdent() == variable {
			part.SetKindCase(factory.NewLiteral(part.ID(), member))
		}
	}))
	// This fails where an inner loop uses the variable too.
	named, err := t.compile(t.textOf(condition))
	if err != nil {
		return Shortfall{}, false
	}
	s := named.Shortfall(t.state)
	s.Part = loop.ID()
	return s, true
}

// leastOf evaluates a list of names, and returns the one that sorts first.
func (t *trace) leastOf(list string) (least types.String, found bool) {
	e, err := t.compile(list)
	if err != nil {
		return "", false
	}
	value, _ := e.evaluate(t.state)
	names, isList := value.(traits.Lister)
	if !isList {
		return "", false
	}
	for each := names.Iterator(); each.HasNext() == types.True; {
		if name, isName := each.Next().(types.String); isName && (!found || name < least) {
			least, found = name, true
		}
	}
	return least, found
}

func (t *trace) compile(text string) (*Expression, error) {
	return Compile(spec.Expression{Position: t.Position, Text: text}, slices.Collect(maps.Keys(t.state.Loads)))
}

func (t *trace) textOf(part ast.Expr) string {
	text, _ := parser.Unparse(part, t.checked.SourceInfo()) // Whoever gets "" has a way without it.
	return text
}

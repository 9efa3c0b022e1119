package expect

import (
	"github.com/google/cel-go/common/ast"

	"github.com/raysim/raysim/internal/spec"
)

// Constant returns the value of a `let` that reads nothing of the view, and so is the same in every trial.
func Constant(written spec.Expression) (value spec.Value, ok bool) {
	e, err := Compile(written, nil)
	if err != nil {
		return value, false
	}
	for _, part := range ast.MatchDescendants(ast.NavigateAST(e.checked), ast.KindMatcher(ast.IdentKind)) {
		if _, reads := variables[part.AsIdent()]; reads || part.AsIdent() == apiVariable {
			return value, false
		}
	}
	value, ok, _ = e.Value(nil) // The trial reports the error.
	return value, ok
}

package history

import (
	"slices"
	"time"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"

	"github.com/raysim/raysim/metrics"
)

// threshold is a number that a condition compares a variable with, in the unit of that variable's series.
type threshold struct {
	scope         metrics.Scope
	subject, name string
	value         float64
}

var (
	comparisons = []string{operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals, operators.Equals}
	scopes      = map[string]metrics.Scope{
		"pods": metrics.ScopeTrial, "clusters": metrics.ScopeCluster, "queues": metrics.ScopeQueue,
		"services": metrics.ScopeService, "loads": metrics.ScopeLoad,
	}
)

func thresholds(conditions []string) []threshold {
	var found []threshold
	reader, err := parser.NewParser()
	if err != nil {
		return nil
	}
	for _, condition := range conditions {
		tree, _ := reader.Parse(common.NewTextSource(condition))
		ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
			if e.Kind() != ast.CallKind || !slices.Contains(comparisons, e.AsCall().FunctionName()) {
				return
			}
			sides := e.AsCall().Args()
			for i, side := range sides {
				if value, known := constant(sides[1-i]); known {
					if limit, drawn := thresholdOf(pathOf(side), value); drawn {
						found = append(found, limit)
					}
				}
			}
		}))
	}
	return found
}

func thresholdOf(path []string, value float64) (threshold, bool) {
	if len(path) < 2 || scopes[path[0]] == "" {
		return threshold{}, false
	}
	limit := threshold{scope: scopes[path[0]], name: path[len(path)-1], value: value}
	if len(path) > 2 {
		limit.subject = path[1]
	}
	switch limit.name {
	case "peakWorkers":
		limit.name = "readyWorkers"
	case "newTrafficPercent":
		limit.value /= 100
	}
	// A line at 0 would only repeat the axis.
	return limit, value > 0
}

// pathOf turns a.b['c'] into a, b and c, and anything else into nil.
func pathOf(e ast.Expr) []string {
	switch e.Kind() {
	case ast.IdentKind:
		return []string{e.AsIdent()}
	case ast.SelectKind:
		if path := pathOf(e.AsSelect().Operand()); path != nil {
			return append(path, e.AsSelect().FieldName())
		}
	case ast.CallKind:
		if call := e.AsCall(); call.FunctionName() == operators.Index {
			key, isText := call.Args()[1].AsLiteral().(types.String)
			if path := pathOf(call.Args()[0]); path != nil && isText {
				return append(path, string(key))
			}
		}
	default:
	}
	return nil
}

// constant reads a number, or a duration as milliseconds.
func constant(e ast.Expr) (float64, bool) {
	if call := e.AsCall(); call.FunctionName() == "duration" && len(call.Args()) == 1 {
		text, _ := call.Args()[0].AsLiteral().(types.String)
		d, err := time.ParseDuration(string(text))
		return milliseconds(d), err == nil
	}
	switch number := e.AsLiteral().(type) {
	case types.Int:
		return float64(number), true
	case types.Double:
		return float64(number), true
	}
	return 0, false
}

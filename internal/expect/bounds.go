package expect

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/parser"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Bound is a constant that a condition compares a figure with.
type Bound struct {
	// Variable, Name and Field lead to the figure, as in loads, main and total.p99.
	Variable, Name, Field string
	// Every means that there is no Name, as the bound is on each member of the variable.
	Every bool
	Side  Side
	Limit float64
	Unit  metrics.Unit
	// Required means that the condition is false whenever the figure is beyond the limit.
	Required bool
}

// Side is where a figure has to be.
type Side int

// The sides. A count that has to be 0 is AtMost that.
const (
	Exactly Side = iota
	AtMost
	AtLeast
)

var sides = map[string]Side{
	operators.Equals: Exactly, operators.Less: AtMost, operators.LessEquals: AtMost,
	operators.Greater: AtLeast, operators.GreaterEquals: AtLeast,
}

// Bounds lists those of a condition, in the order in which it has them.
func (e *Expression) Bounds() []Bound { return e.bounds() }

// boundsIn is for a part that the condition requires or not, and that may be in an `all` over a variable.
func (e *Expression) boundsIn(part ast.Expr, required bool, over string) (bounds []Bound) {
	if macro, found := e.checked.SourceInfo().GetMacroCall(part.ID()); found {
		if call := macro.AsCall(); call.FunctionName() == operators.All {
			return e.boundsIn(call.Args()[1], required, call.Target().AsIdent())
		}
		return nil
	}
	operator, args := part.AsCall().FunctionName(), part.AsCall().Args()
	if operator == operators.LogicalAnd || operator == operators.LogicalOr {
		for _, arg := range args {
			bounds = append(bounds, e.boundsIn(arg, required && operator == operators.LogicalAnd, over)...)
		}
		return bounds
	}
	if _, compares := sides[operator]; !compares {
		return nil
	}
	for i, operator := range []string{operator, comparisons[operator].mirror} {
		b, ok := e.boundOn(args[i], args[1-i])
		// An alternative within a loop may exempt some of the members.
		if !ok || b.Every && (b.Variable != over || !required) {
			continue
		}
		b.Side, b.Required = sides[operator], required
		if b.Side == Exactly && b.Limit == 0 {
			b.Side = AtMost
		}
		bounds = append(bounds, b)
	}
	return bounds
}

func (e *Expression) boundOn(figure, limit ast.Expr) (Bound, bool) {
	r, known := e.readingOf(figure)
	b := Bound{Variable: r.variable, Name: r.name, Field: r.field, Every: r.name == "" && r.variable != "pods"}
	switch kind := e.checked.GetType(figure.ID()).Kind(); {
	case figure.AsIdent() == "cost":
		b = Bound{Variable: "cost", Unit: metrics.Money}
	case !known || r.variable == "objects" || kind == types.StringKind:
		return b, false
	case kind == types.DurationKind && (r.variable != "loads" || r.field == "outage"):
		b.Unit = metrics.Seconds
	case kind == types.DurationKind:
		b.Unit = metrics.Milliseconds
	case r.isRate():
		b.Unit = metrics.PerSecond
	case r.field == "errorShare" || r.field == "newTrafficPercent":
		b.Unit = metrics.Fraction
	}
	if r.total {
		b.Field = "total." + b.Field
	}
	text, _ := parser.Unparse(limit, e.checked.SourceInfo()) // "" is no constant.
	constant, ok := Constant(spec.Expression{Text: text})
	number, err := strconv.ParseFloat(constant.Text, 64)
	if !constant.Plain {
		var duration time.Duration
		duration, err = time.ParseDuration(constant.Text)
		number = duration.Seconds()
	}
	b.Limit = b.inUnit(number)
	// Division by 0 gives a constant that no picture and no JSON can hold.
	return b, ok && err == nil && !math.IsInf(number, 0) && !math.IsNaN(number)
}

// inUnit takes a number as an expression has it, and a duration in seconds.
func (b Bound) inUnit(number float64) float64 {
	switch {
	case b.Unit == metrics.Milliseconds:
		return 1000 * number
	case b.Field == "newTrafficPercent":
		return number / 100
	}
	return number
}

// Figure names what is bounded, as an expression would.
func (b Bound) Figure() string {
	switch {
	case b.Every && b.Side == AtLeast:
		return "least " + b.Variable + "[*]." + b.Field
	case b.Every:
		return "most " + b.Variable + "[*]." + b.Field
	case b.Name != "":
		return member(b.Variable, b.Name) + "." + b.Field
	}
	return strings.TrimSuffix(b.Variable+"."+b.Field, ".")
}

func member(variable, name string) string {
	return variable + "['" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(name) + "']"
}

// SumsUp reports whether the figure covers all of the trial so far, and not a moment of it.
func (b Bound) SumsUp() bool {
	if b.Variable == "loads" {
		return strings.HasPrefix(b.Field, "total.")
	}
	return b.Variable == "cost" || b.Field == "lost" || slices.Contains(totals, b.Field)
}

// Value is the figure now, in the bound's unit: for Every member, that of the worst. It is not ok if there is none.
func (b Bound) Value(state *view.State) (worst float64, ok bool) {
	root := variables[b.Variable].read(state)
	members, isMap := root.(*lazyMap)
	switch {
	case !isMap:
		return b.valueOf(root)
	case !b.Every:
		return b.valueOf(members.find(b.Name))
	}
	for name := range members.names() {
		value, known := b.valueOf(members.find(name))
		if known && (!ok || (value < worst) == (b.Side == AtLeast)) {
			worst, ok = value, true
		}
	}
	return worst, ok
}

func (b Bound) valueOf(value ref.Val) (float64, bool) {
	for field := range strings.SplitSeq(b.Field, ".") {
		if record, ok := value.(traits.Indexer); ok {
			value = record.Get(types.String(field))
		}
	}
	switch value := value.(type) {
	case types.Int:
		return b.inUnit(float64(value)), true
	case types.Double:
		return b.inUnit(float64(value)), true
	case types.Duration:
		return b.inUnit(value.Seconds()), true
	}
	return 0, false
}

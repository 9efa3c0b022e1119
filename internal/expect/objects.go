package expect

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// apiVariable is the State, which the macros hand to the functions that need it.
const apiVariable = "@api"

// The functions that give objects whole, by the names that their macros expand to.
const (
	objectFunction    = "@object"
	objectsFunction   = "@objects"
	eventsFunction    = "events"
	conditionFunction = "condition"
)

var functionNames = []string{"object", "objects", conditionFunction, eventsFunction}

func objectFunctions() []cel.EnvOption {
	withState := func(function string) cel.MacroFactory {
		return func(f cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
			return f.NewCall(function, append([]ast.Expr{f.NewIdent(apiVariable)}, args...)...), nil
		}
	}
	dyn, text, list := cel.DynType, cel.StringType, cel.ListType(cel.DynType)
	return []cel.EnvOption{
		cel.OptionalTypes(), cel.Variable(apiVariable, dyn),
		cel.Macros(
			cel.GlobalMacro("object", 2, withState(objectFunction)),
			cel.GlobalMacro("objects", 1, withState(objectsFunction)), cel.GlobalMacro("objects", 2, withState(objectsFunction)),
		),
		cel.Function(objectFunction, cel.Overload("object", []*cel.Type{dyn, text, text}, dyn, cel.FunctionBinding(findObject))),
		cel.Function(objectsFunction,
			cel.Overload("objects", []*cel.Type{dyn, text}, list, cel.FunctionBinding(listObjects)),
			cel.Overload("objects_selected", []*cel.Type{dyn, text, text}, list, cel.FunctionBinding(listObjects))),
		cel.Function(conditionFunction, cel.Overload("condition", []*cel.Type{dyn, text}, dyn, cel.BinaryBinding(findCondition))),
		cel.Function(eventsFunction, cel.Overload("events", []*cel.Type{dyn}, list, cel.UnaryBinding(listEvents))),
		resumeOverload,
	}
}

type stateValue struct {
	opaque
	*view.State
}

func (stateValue) Type() ref.Type { return types.DynType }
func (v stateValue) Value() any   { return v }

func textOf(value ref.Val) string { return string(value.(types.String)) }

func findObject(args ...ref.Val) ref.Val {
	state, name := args[0].(stateValue).State, textOf(args[2])
	for _, m := range all.Kinds.Named(textOf(args[1])) {
		if obj := state.NamedObject(m.Kind, name); obj != nil {
			return &objectValue{state: state, object: obj}
		}
		state.NeedAll(m.Kind)
		for _, obj := range state.API.Implied(m.Kind) {
			if key := obj.Metadata().Key; key.Name == name || key.String() == name {
				return &objectValue{state: state, object: obj}
			}
		}
	}
	return types.NewErr("%s: %s", noSuchKey, name)
}

func listObjects(args ...ref.Val) ref.Val {
	state, selector := args[0].(stateValue).State, labels.Everything()
	if len(args) > 2 {
		var err error
		selector, err = labels.Parse(textOf(args[2]))
		if err != nil {
			return types.WrapErr(err)
		}
	}
	var found []ref.Val
	for _, m := range all.Kinds.Named(textOf(args[1])) {
		state.NeedAll(m.Kind)
		for _, obj := range slices.AppendSeq(state.API.Implied(m.Kind), state.OfKind(m.Kind)) {
			if selector.Empty() || selector.Matches(view.LabelsOf(obj)) {
				found = append(found, &objectValue{state: state, object: obj})
			}
		}
	}
	return types.NewRefValList(types.DefaultTypeAdapter, found)
}

// findCondition takes an object, or a status within one.
func findCondition(holder, wanted ref.Val) ref.Val {
	for _, key := range []types.String{"status", "conditions"} {
		if fields, ok := holder.(traits.Mapper); ok && fields.Contains(key) == types.True {
			holder = fields.Get(key)
		}
	}
	if conditions, ok := holder.(traits.Lister); ok {
		for each := conditions.Iterator(); each.HasNext() == types.True; {
			if condition, ok := each.Next().(traits.Mapper); ok && condition.Get(types.String("type")) == wanted {
				return condition
			}
		}
	}
	return types.NewErr("%s: %v", noSuchKey, wanted)
}

func listEvents(of ref.Val) ref.Val {
	v, isObject := of.(*objectValue)
	if !isObject {
		return types.NewErr("events takes a whole object")
	}
	var found []ref.Val
	for _, event := range v.state.API.Events(v.object) {
		found = append(found, asJSON(&event))
	}
	return types.NewRefValList(types.DefaultTypeAdapter, found)
}

func asJSON(obj runtime.Object) traits.Mapper {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(obj) // API types always convert.
	return types.NewStringInterfaceMap(types.DefaultTypeAdapter, content)
}

// objectValue is converted only when a field is asked for, so that a count costs little.
type objectValue struct {
	opaque
	state   *view.State
	object  view.Object
	content traits.Mapper
}

var _ traits.Mapper = (*objectValue)(nil)

func (v *objectValue) fields() traits.Mapper {
	if v.content == nil {
		v.content = asJSON(v.state.API.Get(v.object))
	}
	return v.content
}

func (*objectValue) Type() ref.Type                     { return types.MapType }
func (v *objectValue) Value() any                       { return v }
func (v *objectValue) Find(key ref.Val) (ref.Val, bool) { return v.fields().Find(key) }
func (v *objectValue) Get(key ref.Val) ref.Val          { return v.fields().Get(key) }
func (v *objectValue) Contains(key ref.Val) ref.Val     { return v.fields().Contains(key) }
func (v *objectValue) Size() ref.Val                    { return v.fields().Size() }
func (v *objectValue) Iterator() traits.Iterator        { return v.fields().Iterator() }

func (v *objectValue) Equal(other ref.Val) ref.Val {
	same, isObject := other.(*objectValue)
	return types.Bool(isObject && same.object == v.object)
}

package expect

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// CEL takes an object for a map, in which a misspelt field is only missing. So the paths into objects are checked here, against
// the upstream types.

// place is what a part of an expression stands for within objects of one kind. The zero place is anything else.
type place struct {
	kinds []*convert.Mapping
	// types has one for each kind that has such a place.
	types []reflect.Type
	path  string
}

// apiRead is a path that an expression reads, as view.API.Shows takes it.
type apiRead struct {
	kinds []*convert.Mapping
	path  string
}

type scope map[string]place

func literalOf(part ast.Expr) (text string, isText bool) {
	value, isText := part.AsLiteral().(types.String)
	return string(value), isText
}

func (e *Expression) placeOf(part ast.Expr, in scope) (place, error) {
	switch part.Kind() {
	case ast.IdentKind:
		return in[part.AsIdent()], nil
	case ast.ComprehensionKind:
		return e.placeOfLoop(part, in)
	}
	children := ast.NavigateExpr(e.checked, part).Children()
	places := make([]place, len(children))
	for i, child := range children {
		var err error
		places[i], err = e.placeOf(child, in)
		if err != nil {
			return place{}, err
		}
	}
	switch call := part.AsCall(); {
	case part.Kind() == ast.SelectKind:
		return e.member(places[0], part.AsSelect().FieldName())
	case part.Kind() != ast.CallKind:
		return place{}, nil
	case call.FunctionName() == objectFunction, call.FunctionName() == objectsFunction:
		return e.placeOfObjects(call)
	default:
		return e.placeOfCall(call, places)
	}
}

func (e *Expression) placeOfLoop(part ast.Expr, in scope) (place, error) {
	loop := part.AsComprehension()
	over, err := e.placeOf(loop.IterRange(), in)
	if err != nil {
		return place{}, err
	}
	inner := scope{}
	maps.Copy(inner, in)
	// A loop over a map gives its keys.
	inner[loop.IterVar()] = over.within(reflect.Slice)
	_, err = e.placeOf(loop.LoopStep(), inner)
	if macro, _ := e.checked.SourceInfo().GetMacroCall(part.ID()); macro == nil || macro.AsCall().FunctionName() != operators.Filter {
		return place{}, err
	}
	return over, err
}

func (e *Expression) placeOfObjects(call ast.CallExpr) (place, error) {
	name, written := literalOf(call.Args()[1])
	if !written {
		return place{}, e.Errorf("in %q: the kind is worked out, and must be written", e.Text).WithMend("write it like object('RayJob', 'train')")
	}
	p := place{kinds: all.Kinds.Named(name)}
	if len(p.kinds) == 0 {
		return p, e.Errorf("in %q: %q is not a kind that raysim models", e.Text, name).WithChoices(name, all.Kinds.Names())
	}
	for _, m := range p.kinds {
		t := reflect.TypeOf(m.New()).Elem()
		if call.FunctionName() == objectsFunction {
			t = reflect.SliceOf(t)
		}
		p.types, e.ReadsNodes = append(p.types, t), e.ReadsNodes || m.Kind == "Node"
	}
	if selector, written := literalOf(call.Args()[len(call.Args())-1]); written && call.FunctionName() == objectsFunction && len(call.Args()) > 2 {
		if _, err := labels.Parse(selector); err != nil {
			return p, e.Errorf("in %q: %q is no label selector", e.Text, selector).WithMend("write it like 'app=web'")
		}
	}
	return p, nil
}

// placeOfCall gets the places of the target, if there is one, and of the arguments.
func (e *Expression) placeOfCall(call ast.CallExpr, places []place) (place, error) {
	if len(places) == 0 || call.IsMemberFunction() && call.FunctionName() != "orValue" {
		return place{}, nil
	}
	first, args := places[0], call.Args()
	key, written := literalOf(args[len(args)-1])
	switch call.FunctionName() {
	case operators.OptSelect:
		return e.member(first, key)
	case operators.Index, operators.OptIndex:
		if written {
			return e.member(first, key)
		}
		return first.within(reflect.Slice, reflect.Map), nil
	case "orValue":
		return first, nil
	case eventsFunction:
		return place{first.kinds, []reflect.Type{reflect.TypeFor[[]corev1.Event]()}, "events"}, nil
	case conditionFunction:
		return e.placeOfCondition(first, key)
	case operators.Equals, operators.NotEquals, operators.In:
		e.noteChoices(first, args[1])
		e.noteChoices(places[1], args[0])
	}
	return place{}, nil
}

func (e *Expression) placeOfCondition(holder place, wanted string) (place, error) {
	var err error
	if holder.path == "" {
		holder, err = e.member(holder, "status")
	}
	if err == nil {
		holder, err = e.member(holder, "conditions")
	}
	if wanted != "" {
		holder.path += "[" + wanted + "]"
		e.read(holder, holder.path)
	}
	return holder.within(reflect.Slice), err
}

// noteChoices sees which Events or conditions a comparison picks out.
func (e *Expression) noteChoices(of place, values ast.Expr) {
	if of.path != "events.reason" && !strings.HasSuffix(of.path, "conditions.type") {
		return
	}
	for _, value := range append(values.AsList().Elements(), values) {
		if text, written := literalOf(value); written {
			e.read(of, strings.TrimSuffix(of.path, path.Ext(of.path))+"["+text+"]")
		}
	}
}

func (e *Expression) read(at place, path string) {
	if len(at.kinds) > 0 {
		e.apiReads = append(e.apiReads, apiRead{at.kinds, path})
	}
}

// within is the place of an item, where this one is of such a sort.
func (p place) within(sorts ...reflect.Kind) place {
	inner := place{kinds: p.kinds, path: p.path}
	for _, t := range p.types {
		if slices.Contains(sorts, t.Kind()) {
			inner.types = append(inner.types, withoutPointer(t.Elem()))
		}
	}
	return inner
}

func withoutPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func (e *Expression) member(of place, name string) (place, error) {
	if entry := of.within(reflect.Map); len(of.types) == 0 || len(entry.types) > 0 {
		return entry, nil
	}
	found, names := place{kinds: of.kinds, path: strings.TrimPrefix(of.path+"."+name, ".")}, []string{}
	for _, t := range of.types {
		for own, field := range spec.JSONFields(t) {
			names = append(names, own)
			if own == name {
				found.types = append(found.types, withoutPointer(field))
			}
		}
	}
	what := of.path
	if len(of.kinds) > 0 {
		what = strings.TrimSuffix(of.kinds[0].GVK.Kind+"."+of.path, ".")
	}
	switch {
	case len(found.types) > 0:
		e.read(found, found.path)
		return found, nil
	case of.types[0].Kind() == reflect.Slice:
		return found, e.Errorf("in %q: %s is a list, and has no field %q", e.Text, what, name).WithMend("pick an item with [0], or use all or exists")
	}
	slices.Sort(names)
	return found, e.Errorf("in %q: %s has no field %q", e.Text, what, name).WithChoices(name, slices.Compact(names))
}

// Unshown lists what the expression reads of objects, and the target does not give as a cluster would.
func (e *Expression) Unshown(state *view.State) (paths []string) {
	for _, r := range e.apiReads {
		name := r.kinds[0].GVK.Kind + "." + r.path
		shown := slices.ContainsFunc(r.kinds, func(m *convert.Mapping) bool { return state.API.Shows(m.Kind, r.path) })
		if !shown && !slices.ContainsFunc(paths, func(above string) bool { return strings.HasPrefix(name, above) }) {
			paths = append(paths, name)
		}
	}
	return paths
}

package spec

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// A scenario's type may have any of these methods, on its pointer.
type (
	// defaulter fills in a value before its fields are read.
	defaulter interface{ SetDefaults() }
	// checker holds a value's fields against each other once they are read.
	checker interface{ check(n *node) error }
	// selfDecoder reads a value that has more than one form.
	selfDecoder interface {
		decode(d *decoder, n *node, name string) error
	}
)

// decoder fills the scenario's structs from nodes. A field is named by its `json` tag, and checked by
// `want:"required positive"` and `oneOf:"a b"`. No number may be negative.
type decoder struct {
	*loader
	scope *scope
	// configures means that the controllers among the manifests may change the environment, as no trial runs yet.
	configures bool
	// restores means that stored objects are taken as a cluster has them, and not applied.
	restores bool
}

// into decodes n into what target points at. Name is what messages call the value.
func (d *decoder) into(target any, n *node, name string) error {
	return d.value(reflect.ValueOf(target).Elem(), n, name)
}

func (d *decoder) value(v reflect.Value, n *node, name string) error {
	if n.repeated != nil {
		return n.repeated.Errorf("the key %q is there twice", n.repeated.text).WithMend("keep one")
	}
	if own, ok := v.Addr().Interface().(selfDecoder); ok {
		return own.decode(d, n, name)
	}
	known, err := d.wellKnown(v.Addr().Interface(), n, name)
	if known {
		return err
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(withDefaults(v.Type().Elem()).Addr())
		return d.value(v.Elem(), n, name)
	case reflect.Struct:
		return d.fields(v, n, name)
	case reflect.Slice, reflect.Map:
		return d.collection(v, n, name)
	}
	return decodeScalar(v, n, name)
}

func wrongKind(n *node, name, wanted string) *input.Error {
	found := n.kind.String()
	if n.kind == stringNode {
		found = `"` + n.text + `"`
	}
	err := n.Errorf("%s must be %s, but is %s", name, wanted, found)
	if reference.MatchString(n.text) {
		return err.WithMend("declare that name under params")
	}
	return err
}

func decodeScalar(v reflect.Value, n *node, name string) error {
	switch {
	case v.Kind() == reflect.String:
		if !n.isScalar() {
			return wrongKind(n, name, "text")
		}
		v.SetString(n.scalar())
	case v.Kind() == reflect.Bool:
		value, isBoolean := oldBooleans[n.text]
		if !isBoolean {
			return wrongKind(n, name, "true or false")
		}
		v.SetBool(value)
	default:
		value, err := decodeNumber(n, name)
		switch {
		case err != nil:
			return err
		case v.CanFloat():
			v.SetFloat(value)
		case value != math.Trunc(value):
			return n.Errorf("%s must be a whole number, but is %s", name, n.text)
		case value > math.MaxInt32:
			return n.Errorf("%s is %s, past the limit of %d for any count", name, n.text, math.MaxInt32)
		default:
			v.SetInt(int64(value))
		}
	}
	return nil
}

func decodeNumber(n *node, name string) (float64, error) {
	switch value := n.number(); {
	case math.IsNaN(value) && n.kind == floatNode:
		return 0, n.Errorf("%s is %s, which is not a finite number", name, n.text).WithMend("write a number")
	case math.IsNaN(value):
		return 0, wrongKind(n, name, "a number")
	case value < 0:
		return 0, n.Errorf("%s is %s, and cannot be negative", name, n.text).WithMend("write 0 or more")
	default:
		return value, nil
	}
}

func (d *decoder) collection(v reflect.Value, n *node, name string) error {
	isMap := v.Kind() == reflect.Map
	switch {
	case isMap && n.kind != mapNode:
		return wrongKind(n, name, "a mapping")
	case isMap:
		v.Set(reflect.MakeMap(v.Type()))
	case n.kind != listNode:
		return wrongKind(n, name, "a list").WithMend(`begin each item with "- "`)
	default:
		v.SetZero()
	}
	for i, itemNode := range n.items {
		item, itemName := withDefaults(v.Type().Elem()), "an item of "+name
		if isMap {
			itemName = n.keys[i].text
		}
		if err := d.value(item, itemNode, itemName); err != nil {
			return err
		}
		if isMap {
			v.SetMapIndex(reflect.ValueOf(itemName).Convert(v.Type().Key()), item)
		} else {
			v.Set(reflect.Append(v, item))
		}
	}
	return nil
}

// fields reads a struct by its tags. A selfDecoder may call it for its long form.
func (d *decoder) fields(v reflect.Value, n *node, name string) error {
	fields := fieldsOf(v.Type())
	if n.kind != mapNode && n.kind != nullNode {
		return wrongKind(n, name, "a mapping").WithMend("its keys are: %s", strings.Join(fields.names(), ", "))
	}
	for i, key := range n.keys {
		field, known := fields[key.text]
		if !known {
			return unknownKey(v.Type(), key, name)
		}
		if n.items[i].kind == nullNode && field.Type.Kind() != reflect.Pointer {
			continue
		}
		if err := d.field(v.FieldByIndex(field.Index), field.Tag, n.items[i], key.text); err != nil {
			return err
		}
	}
	for _, key := range fields.names() {
		if wants(fields[key].Tag, "required") && n.get(key).isEmpty() {
			return n.at(key).Errorf("%s has no %s", name, key).WithMend("add it")
		}
	}
	if whole, ok := v.Addr().Interface().(checker); ok {
		return whole.check(n)
	}
	return nil
}

func (d *decoder) field(v reflect.Value, tag reflect.StructTag, n *node, name string) error {
	if err := d.value(v, n, name); err != nil {
		return err
	}
	if choices := strings.Fields(tag.Get("oneOf")); len(choices) > 0 {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, v.String()) })
		if i < 0 {
			return n.Errorf("%s cannot be %q", name, v.String()).WithChoices(v.String(), choices)
		}
		v.SetString(choices[i])
	}
	if wants(tag, "positive") && isZero(v) {
		return n.Errorf("%s cannot be zero", name).WithMend("write a value above 0")
	}
	return nil
}

func isZero(v reflect.Value) bool {
	if drawn, ok := v.Interface().(interface{ IsZero() bool }); ok {
		return drawn.IsZero()
	}
	return v.IsZero()
}

func wants(tag reflect.StructTag, quality string) bool {
	return slices.Contains(strings.Fields(tag.Get("want")), quality)
}

func unknownKey(t reflect.Type, key *node, name string) error {
	err, names := key.Errorf("%s has no field %q", name, key.text), fieldsOf(t).names()
	if place := placeBelow(t, key.text, 3); place != "" && input.Nearest(key.text, names) == "" {
		return err.WithMend("did you mean %s?", place)
	}
	return err.WithChoices(key.text, names)
}

func withDefaults(t reflect.Type) reflect.Value {
	v := reflect.New(t)
	if d, has := reflect.TypeAssert[defaulter](v); has {
		d.SetDefaults()
	}
	return v.Elem()
}

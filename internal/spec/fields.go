package spec

import (
	"encoding/json"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// fieldSet is a struct's fields by their names in JSON, with those of embedded structs.
type fieldSet map[string]reflect.StructField

var fieldSets sync.Map // reflect.Type to fieldSet

func fieldsOf(t reflect.Type) fieldSet {
	if known, ok := fieldSets.Load(t); ok {
		return known.(fieldSet)
	}
	fields := fieldSet{}
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			for name, inner := range fieldsOf(f.Type) {
				inner.Index = slices.Concat(f.Index, inner.Index)
				fields[name] = inner
			}
		case name != "" && name != "-":
			fields[name] = f
		}
	}
	fieldSets.Store(t, fields)
	return fields
}

func (f fieldSet) names() []string { return slices.Sorted(maps.Keys(f)) }

// elementOf strips pointers and lists from a type.
func elementOf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t
}

// placeBelow finds the nearest field of some name below a struct, as a path such as "template.spec.nodeSelector".
func placeBelow(t reflect.Type, name string, levels int) string {
	type place struct {
		t    reflect.Type
		path string
	}
	for level := []place{{t, ""}}; levels > 0; levels-- {
		var next []place
		for _, p := range level {
			fields := fieldsOf(p.t)
			if _, found := fields[name]; found {
				return p.path + name
			}
			for _, child := range fields.names() {
				if inner := elementOf(fields[child].Type); inner.Kind() == reflect.Struct && child != "status" {
					next = append(next, place{inner, p.path + child + "."})
				}
			}
		}
		level = next
	}
	return ""
}

// JSONFields lists the fields that a type has in JSON, with their types. Only a struct that does not write itself has any.
func JSONFields(t reflect.Type) iter.Seq2[string, reflect.Type] {
	return func(yield func(string, reflect.Type) bool) {
		if t.Kind() != reflect.Struct || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
			return
		}
		for name, field := range fieldsOf(t) {
			if !yield(name, field.Type) {
				return
			}
		}
	}
}

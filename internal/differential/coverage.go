package main

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/all"
)

// codesOf lists those in the cause of each object's wait, its end, and the loss that it replaces.
func codesOf(c diagnose.Case) (names []string) {
	for obj := range c.State.Objects() {
		m := obj.Metadata()
		for _, chain := range []diagnose.Chain{c.Object(obj), c.Decision(m.Origin, obj), c.Decision(m.End, obj)} {
			for _, code := range chain.Codes {
				names = append(names, code.Name)
			}
		}
	}
	return names
}

func reportUnreached(w io.Writer, entries []*entry) {
	codes, fields := sets.New[string](), modelledFields()
	for _, code := range all.Codes() {
		codes.Insert(code.Name)
	}
	allCodes, allFields := codes.Len(), fields.Len()
	for _, e := range entries {
		codes.Delete(e.Codes...)
		fields.Delete(writtenFields(e.scenario())...)
	}
	fmt.Fprintf(w, "\nNo scenario came to rest on %d of %d codes: %s\n", codes.Len(), allCodes, strings.Join(sets.List(codes), " "))
	fmt.Fprintf(w, "\nNo manifest set %d of %d modelled fields: %s\n", fields.Len(), allFields, strings.Join(sets.List(fields), " "))
}

// fieldName has the last two parts of the package, as many end in v1.
func fieldName(of reflect.Type, name string) string {
	return path.Base(path.Dir(of.PkgPath())) + "/" + of.String() + "." + name
}

func modelledFields() sets.Set[string] {
	names := sets.New[string]()
	for _, component := range all.Components {
		for of, table := range component.API.Fields {
			for name := range strings.FieldsSeq(table.Modelled) {
				names.Insert(fieldName(of, name))
			}
		}
	}
	return names
}

func writtenFields(s check.Scenario) (names []string) {
	plan, err := compile(s)
	if err != nil {
		return nil // It was played by a release that took it.
	}
	for _, m := range plan.Manifests() {
		names = appendSet(names, reflect.ValueOf(m.API), nil)
	}
	return names
}

// appendSet adds the fields below a value that are not empty. Those of an inlined struct are its host's.
func appendSet(names []string, value reflect.Value, host reflect.Type) []string {
	switch value.Kind() {
	case reflect.Pointer:
		return appendSet(names, value.Elem(), nil)
	case reflect.Slice:
		for _, item := range value.Seq2() {
			names = appendSet(names, item, nil)
		}
	case reflect.Struct:
		host = cmp.Or(host, value.Type())
		for field, inner := range value.Fields() {
			switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
			case !field.IsExported() || inner.IsZero():
			case name == "":
				names = appendSet(names, inner, host)
			default:
				names = appendSet(append(names, fieldName(host, name)), inner, nil)
			}
		}
	}
	return names
}

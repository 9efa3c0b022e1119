package secret

import (
	"io"
	"reflect"
	"slices"
)

// HideIn hides secrets, in place, in all the text of a report. That comes before it is rendered, since every format escapes text
// in its own way.
func HideIn[T any](s *Set, report *T) { s.hideIn(reflect.ValueOf(report)) }

// fixed are the fields that programs read, and that never quote an input's values.
var fixed = []string{"APIVersion", "Kind", "Version", "InputDigest", "Target", "Rule"}

func (s *Set) hideIn(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		// A type of its own has a fixed set of values.
		if v.Type() != reflect.TypeFor[string]() || !v.CanSet() {
			return
		}
		hidden := s.Hide(v.String())
		if hidden != v.String() {
			v.SetString(hidden)
		}
	case reflect.Pointer:
		s.hideIn(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			s.hideIn(v.Index(i))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && !slices.Contains(fixed, field.Name) {
				s.hideIn(value)
			}
		}
	case reflect.Map:
		if v.Len() == 0 || !v.CanSet() {
			return
		}
		// A report shares its parameters with the scenario, which must keep them.
		changed := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			item := reflect.New(value.Type()).Elem()
			item.Set(value)
			s.hideIn(item)
			changed.SetMapIndex(key, item)
		}
		v.Set(changed)
	}
}

// Writer hides secrets in messages, each of which must come in one Write.
type Writer struct {
	To      io.Writer
	Secrets *Set
}

func (w Writer) Write(message []byte) (int, error) {
	_, err := io.WriteString(w.To, w.Secrets.Hide(string(message)))
	return len(message), err
}

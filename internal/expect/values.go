package expect

import (
	"errors"
	"iter"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/raysim/raysim/internal/view"
)

// The view reaches CEL lazily: nothing is copied or looked up until an expression asks for it.

type variable struct {
	celType *types.Type
	read    func(*view.State) ref.Val
}

// phrase is how a cause speaks of a field.
type phrase struct {
	// noun is singular for a count, with any words that follow the plural after a "|".
	noun    string
	counted bool
}

type field[T any] struct {
	celType *types.Type
	phrase
	read func(*view.State, T) ref.Val
}

type fields[T any] map[string]field[T]

func count[T any](noun string, read func(T) int) field[T] {
	return field[T]{types.IntType, phrase{noun, true}, func(_ *view.State, of T) ref.Val { return types.Int(read(of)) }}
}

// amount is typed dyn, so that it compares with 0 as well as with 0.0.
func amount[T any](noun string, read func(T) float64) field[T] {
	return field[T]{types.DynType, phrase{noun: noun}, func(_ *view.State, of T) ref.Val { return types.Double(read(of)) }}
}

func text[T any](noun string, read func(T) string) field[T] {
	return field[T]{types.StringType, phrase{noun: noun}, func(_ *view.State, of T) ref.Val { return types.String(read(of)) }}
}

func flag[T any](adjective string, read func(T) bool) field[T] {
	return field[T]{types.BoolType, phrase{noun: adjective}, func(_ *view.State, of T) ref.Val { return types.Bool(read(of)) }}
}

func span[T any](noun string, read func(*view.State, T) time.Duration) field[T] {
	return field[T]{types.DurationType, phrase{noun: noun}, func(s *view.State, of T) ref.Val { return types.Duration{Duration: read(s, of)} }}
}

// record is a CEL type with named fields.
type record struct {
	celType *types.Type
	fields  fields[any]
}

// records holds every record by the name of its type, for the type checker.
var records = map[string]*record{}

func newRecord[T any](name string, typed fields[T]) *record {
	r := &record{celType: types.NewObjectType("raysim." + name), fields: fields[any]{}}
	for name, f := range typed {
		r.fields[name] = field[any]{f.celType, f.phrase, func(s *view.State, of any) ref.Val { return f.read(s, of.(T)) }}
	}
	records[r.celType.TypeName()] = r
	return r
}

func (r *record) names() []string { return slices.Sorted(maps.Keys(r.fields)) }

func (r *record) of(s *view.State, subject any) ref.Val {
	return &recordValue{record: r, state: s, subject: subject}
}

// collection is a map from names to records.
func collection[T comparable](r *record, find func(*view.State, string) T, names func(*view.State) iter.Seq[string]) variable {
	return variable{types.NewMapType(types.StringType, r.celType), func(s *view.State) ref.Val {
		return &lazyMap{
			find: func(name string) ref.Val {
				var none T
				if found := find(s, name); found != none {
					return r.of(s, found)
				}
				return nil
			},
			names: func() iter.Seq[string] { return names(s) },
		}
	}}
}

// provider tells the type checker about the records.
type provider struct{ *types.Registry }

func (p provider) FindStructType(name string) (*types.Type, bool) {
	if r := records[name]; r != nil {
		return types.NewTypeTypeWithParam(r.celType), true
	}
	return p.Registry.FindStructType(name)
}

func (p provider) FindStructFieldType(name, fieldName string) (*types.FieldType, bool) {
	if r := records[name]; r != nil {
		f, found := r.fields[fieldName]
		return &types.FieldType{Type: f.celType}, found
	}
	return p.Registry.FindStructFieldType(name, fieldName)
}

// opaque is the part of ref.Val that a lazy value has no use for.
type opaque struct{}

func (opaque) ConvertToNative(reflect.Type) (any, error) { return nil, errors.New("not a plain value") }
func (opaque) ConvertToType(ref.Type) ref.Val            { return types.NewErr("not a plain value") }
func (opaque) Equal(ref.Val) ref.Val                     { return types.False }

type recordValue struct {
	opaque
	*record
	state   *view.State
	subject any
}

func (v *recordValue) Type() ref.Type { return v.celType }
func (v *recordValue) Value() any     { return v }

func (v *recordValue) Get(name ref.Val) ref.Val {
	key, _ := name.(types.String)
	if f, found := v.fields[string(key)]; found {
		return f.read(v.state, v.subject)
	}
	return types.NewErr("no such field: %v", name)
}

type lazyMap struct {
	opaque
	// find returns nil for a name that is not there.
	find  func(name string) ref.Val
	names func() iter.Seq[string]
}

var _ traits.Mapper = (*lazyMap)(nil)

func (*lazyMap) Type() ref.Type { return types.MapType }
func (m *lazyMap) Value() any   { return m }

func (m *lazyMap) Find(key ref.Val) (ref.Val, bool) {
	name, _ := key.(types.String)
	found := m.find(string(name))
	return found, found != nil
}

func (m *lazyMap) Get(key ref.Val) ref.Val {
	if found, ok := m.Find(key); ok {
		return found
	}
	return types.NewErr("%s: %v", noSuchKey, key)
}

func (m *lazyMap) Contains(key ref.Val) ref.Val {
	_, ok := m.Find(key)
	return types.Bool(ok)
}

func (m *lazyMap) empty() bool {
	for range m.names() {
		return false
	}
	return true
}

func (m *lazyMap) keys() traits.Lister {
	return types.NewStringList(types.DefaultTypeAdapter, slices.Collect(m.names()))
}

func (m *lazyMap) Size() ref.Val             { return m.keys().Size() }
func (m *lazyMap) Iterator() traits.Iterator { return m.keys().Iterator() }

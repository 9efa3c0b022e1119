package expect

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/raysim/raysim/internal/view"
)

// resumeFunction takes a bookmark and the members of a loop, and turns them so that it begins there.
const resumeFunction = "@resume"

var resumeOverload = cel.Function(resumeFunction,
	cel.Overload(resumeFunction, []*cel.Type{cel.DynType, cel.DynType}, cel.DynType, cel.BinaryBinding(resume)))

// bookmark is where a loop last stopped. The order of its members does not change what `all` and `exists` give.
type bookmark struct {
	opaque
	at int
}

func (b *bookmark) value(*view.State) ref.Val { return b }
func (*bookmark) Type() ref.Type              { return types.DynType }
func (b *bookmark) Value() any                { return b }

func resume(mark, members ref.Val) ref.Val {
	if byName, ok := members.(*lazyMap); ok {
		members = byName.keys()
	}
	if list, ok := members.(traits.Lister); ok {
		return turnedList{list, mark.(*bookmark)}
	}
	return members
}

type turnedList struct {
	traits.Lister
	mark *bookmark
}

func (l turnedList) Iterator() traits.Iterator {
	size := int(l.Size().(types.Int))
	return &turnedIterator{list: l, size: size, left: size, next: l.mark.at}
}

type turnedIterator struct {
	opaque
	list             turnedList
	size, left, next int
}

func (*turnedIterator) Type() ref.Type     { return types.IteratorType }
func (t *turnedIterator) Value() any       { return t }
func (t *turnedIterator) HasNext() ref.Val { return types.Bool(t.left > 0) }

func (t *turnedIterator) Next() ref.Val {
	at := t.next % t.size
	// A loop takes a member before it asks whether it is done, so the one that decided it is the last but one.
	t.list.mark.at = (at + t.size - 1) % t.size
	t.next, t.left = at+1, t.left-1
	return t.list.Get(types.Int(at))
}

package history

import (
	"strings"

	"github.com/raysim/raysim/internal/view"
)

// owners finds the object at the top of the owners of what an event names. That may be gone by the end of the trial, and a real
// target may tell of it just before the view has it.
type owners struct {
	of map[string]string
	// sought are the objects that were not there at their event.
	sought []string
}

const mostOwned = 100_000

// note takes a nil state while the world is being opened.
func (o *owners) note(object string, s *view.State) {
	if _, known := o.of[object]; known || len(o.of) == mostOwned {
		return
	}
	if o.of == nil {
		o.of = map[string]string{}
	}
	o.of[object] = ""
	found := s != nil && o.find(object, s)
	if !found {
		o.sought = append(o.sought, object)
	}
}

func (o *owners) find(object string, s *view.State) bool {
	kind, name, _ := strings.Cut(object, " ")
	if _, retired := s.Retired(view.KeyOf(name)); retired {
		return true
	}
	obj := s.Lookup(view.Kind(kind), name)
	if obj != nil && obj.Metadata().Owner != nil {
		o.of[object] = view.Describe(view.Root(obj))
	}
	return obj != nil
}

// sample looks once more for those that are sought, and then leaves them to their next event.
func (o *owners) sample(s *view.State) {
	for _, object := range o.sought {
		found := o.find(object, s)
		if !found {
			delete(o.of, object)
		}
	}
	o.sought = nil
}

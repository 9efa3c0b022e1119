package view

// notes are what controllers remember of one object. Kept here and not in maps of their own, they are at hand when the object is,
// and go when it does.
type notes struct {
	held [5]any
	more *notes
}

// NoteOf returns the note of type T on an object, or nil. Each controller has a type of its own for that.
func NoteOf[T any](obj Object) *T {
	for n := &obj.Metadata().notes; n != nil; n = n.more {
		for _, held := range &n.held {
			if note, ok := held.(*T); ok {
				return note
			}
		}
	}
	return nil
}

// SetNote puts a note on an object, in place of any of its type. A nil note only takes that one off.
func SetNote[T any](obj Object, note *T) {
	var free *any
	n := &obj.Metadata().notes
	for ; ; n = n.more {
		for i, held := range &n.held {
			if _, same := held.(*T); same {
				n.held[i] = nil
			}
			if free == nil && n.held[i] == nil {
				free = &n.held[i]
			}
		}
		if n.more == nil {
			break
		}
	}
	switch {
	case note == nil:
	case free != nil:
		*free = note
	default:
		n.more = &notes{held: [5]any{note}}
	}
}

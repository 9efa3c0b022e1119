package view

import "iter"

// An object is on its lists through links of its own: order is fixed, and removal costs nothing.
const (
	amongKind = iota
	amongSiblings
	amongEnded
)

type link struct{ previous, next *Meta }

type list struct{ first, last *Meta }

func (l *list) append(m *Meta, which int) {
	m.links[which] = link{previous: l.last}
	if l.last == nil {
		l.first = m
	} else {
		l.last.links[which].next = m
	}
	l.last = m
}

// remove cuts m's links, or whoever kept one object that is gone would keep all that went after it.
func (l *list) remove(m *Meta, which int) {
	previous, next := m.links[which].previous, m.links[which].next
	if previous == nil {
		l.first = next
	} else {
		previous.links[which].next = next
	}
	if next == nil {
		l.last = previous
	} else {
		next.links[which].previous = previous
	}
	m.links[which] = link{}
}

func (l *list) all(which int) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		// kept is the last that the loop has left in the list.
		var kept *Meta
		for m := l.first; m != nil && yield(m.self); {
			if !m.Gone {
				kept, m = m, m.links[which].next
			} else {
				m = l.after(m, kept, which)
			}
		}
	}
}

// after finds what followed an object that has been removed, given one that came before it, or nil.
func (l *list) after(gone, earlier *Meta, which int) *Meta {
	m := l.first
	if earlier != nil && !earlier.Gone {
		m = earlier
	}
	for m != nil && m.UID <= gone.UID {
		m = m.links[which].next
	}
	return m
}

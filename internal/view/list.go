package view

import "iter"

// Every object is on two lists, through links of its own: order is fixed, and removal costs nothing.
const (
	amongKind = iota
	amongSiblings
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

// remove leaves m's link to the next in place, so that a loop which stands on m can go on.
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
	m.links[which].previous = nil
}

func (l *list) all(which int) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for m := l.first; m != nil; m = m.links[which].next {
			if !m.Gone && !yield(m.self) {
				return
			}
		}
	}
}

package flow

// link puts its owner on a list without allocating.
type link[T any] struct {
	previous, next *link[T]
	owner          *T
}

// list is doubly linked. The zero list is empty.
type list[T any] struct {
	head, tail *link[T]
	len        int
}

// first is nil for an empty list.
func (l *list[T]) first() *T {
	if l.head == nil {
		return nil
	}
	return l.head.owner
}

func (l *list[T]) append(n *link[T]) { l.insertBefore(n, nil) }

// insertBefore appends where next is nil.
func (l *list[T]) insertBefore(n, next *link[T]) {
	n.next = next
	if next == nil {
		n.previous, l.tail = l.tail, n
	} else {
		n.previous, next.previous = next.previous, n
	}
	if n.previous == nil {
		l.head = n
	} else {
		n.previous.next = n
	}
	l.len++
}

func (l *list[T]) remove(n *link[T]) {
	if n.previous == nil {
		l.head = n.next
	} else {
		n.previous.next = n.next
	}
	if n.next == nil {
		l.tail = n.previous
	} else {
		n.next.previous = n.previous
	}
	l.len--
}

// ring is a first-in, first-out queue whose capacity is a power of two. The zero ring is empty.
type ring[T any] struct {
	items     []T
	head, len int
}

func (r *ring[T]) first() *T { return &r.items[r.head] }

// push returns the place of a new last item, which holds stale data.
func (r *ring[T]) push() *T {
	if r.len == len(r.items) {
		r.grow()
	}
	r.len++
	return &r.items[(r.head+r.len-1)&(len(r.items)-1)]
}

func (r *ring[T]) grow() {
	larger := make([]T, max(4, 2*len(r.items)))
	copy(larger[copy(larger, r.items[r.head:]):], r.items[:r.head])
	r.items, r.head = larger, 0
}

func (r *ring[T]) pop() {
	r.head = (r.head + 1) & (len(r.items) - 1)
	r.len--
}

// pool keeps objects for reuse.
type pool[T any] []*T

// take is nil if the pool is empty.
func (p *pool[T]) take() *T {
	last := len(*p) - 1
	if last < 0 {
		return nil
	}
	item := (*p)[last]
	*p = (*p)[:last]
	return item
}

func (p *pool[T]) put(item *T) { *p = append(*p, item) }

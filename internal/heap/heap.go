// Package heap is container/heap for values that do not change while they are in it.
package heap

import "container/heap"

// Heap hands out its least value first.
type Heap[T any] struct{ ordered[T] }

// Of takes over values.
func Of[T any](values []T, compare func(a, b T) int) *Heap[T] {
	h := &Heap[T]{ordered[T]{values, compare}}
	heap.Init(&h.ordered)
	return h
}

// Push adds a value.
func (h *Heap[T]) Push(value T) {
	h.values = append(h.values, value)
	heap.Push(&h.ordered, nil)
}

// Pop takes the least value out. There must be one.
func (h *Heap[T]) Pop() T {
	heap.Pop(&h.ordered)
	least := h.values[len(h.values)-1]
	clear(h.values[len(h.values)-1:])
	h.values = h.values[:len(h.values)-1]
	return least
}

// ordered leaves adding and dropping the last value to the Heap, so that none is boxed.
type ordered[T any] struct {
	values  []T
	compare func(a, b T) int
}

func (o *ordered[T]) Len() int           { return len(o.values) }
func (o *ordered[T]) Less(i, j int) bool { return o.compare(o.values[i], o.values[j]) < 0 }
func (o *ordered[T]) Swap(i, j int)      { o.values[i], o.values[j] = o.values[j], o.values[i] }
func (o *ordered[T]) Push(any)           {}
func (o *ordered[T]) Pop() any           { return nil }

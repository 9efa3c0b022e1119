// Package sorted keeps a slice in an order in which no two of its values are equal.
package sorted

import "slices"

// Insert puts a value in its place.
func Insert[T any](values []T, value T, compare func(a, b T) int) []T {
	at, _ := slices.BinarySearchFunc(values, value, compare)
	return slices.Insert(values, at, value)
}

// Delete takes a value out, if it is there. The first goes at no cost, as those of a queue do.
func Delete[T any](values []T, value T, compare func(a, b T) int) []T {
	switch at, found := slices.BinarySearchFunc(values, value, compare); {
	case !found:
		return values
	case at < len(values)/2:
		copy(values[1:], values[:at])
		clear(values[:1])
		return values[1:]
	default:
		return slices.Delete(values, at, at+1)
	}
}

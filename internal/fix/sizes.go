package fix

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/spec"
)

// Above lists the numbers that are tried in place of one that is too low, the nearest first.
func Above(n int) []int {
	n = min(n, 1<<20)
	sizes := []int{(3*n + 1) / 2, 2 * n, 3 * n, 4 * n}
	if n <= 10 {
		sizes = append(sizes, n+1, n+2, n+3, n+5, n+8)
	}
	slices.Sort(sizes)
	return slices.DeleteFunc(slices.Compact(sizes), func(size int) bool { return size <= n })
}

// Below lists those that are tried in place of one that is too high, down to a least.
func Below(n, least int) []int {
	sizes := slices.Compact([]int{max(n*3/4, least), max(n/2, least), max(n/4, least), max(n/8, least), max(n/16, least), least})
	return slices.DeleteFunc(sizes, func(size int) bool { return size >= n })
}

// Longer lists the seconds that are tried in place of a time that is too short.
func Longer(seconds int) []int {
	sizes := []int{30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 24 * 3600, 7 * 24 * 3600}
	sizes = slices.DeleteFunc(sizes, func(size int) bool { return size <= seconds })
	return sizes[:min(len(sizes), 7)]
}

// Multiples lists the amounts that are tried in place of a quantity that is too small.
func Multiples(name corev1.ResourceName, q resource.Quantity) (amounts []string) {
	for _, halves := range []int64{3, 4, 6, 8, 16} {
		value := resource.NewQuantity((q.Value()*halves+1)/2, q.Format)
		if name == corev1.ResourceCPU && q.MilliValue()%1000 != 0 {
			value = resource.NewMilliQuantity(q.MilliValue()*halves/2, q.Format)
		}
		amounts = append(amounts, value.String())
	}
	return slices.Compact(amounts)
}

// Each gives a change for each size.
func Each[T any](sizes []T, at func(T) Change) []Change {
	changes := make([]Change, len(sizes))
	for i, size := range sizes {
		changes[i] = at(size)
	}
	return changes
}

// Number gives a change for each value of one field. What is a verb and its object, as in "raise backoffLimit of Job a".
func Number(m *spec.Manifest, path, what string, values []int, toll Toll) []Change {
	return Each(values, func(n int) Change { return Set(m, path, strconv.Itoa(n), what+" to "+strconv.Itoa(n)).Taking(toll) })
}

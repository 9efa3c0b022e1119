package placement

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

type label struct{ key, value string }

// demanded lists the labels that all pods have which a selector matches.
func demanded(selector labels.Selector) (all []label) {
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if values := r.ValuesUnsorted(); len(values) == 1 && (r.Operator() == selection.Equals || r.Operator() == selection.In) {
			all = append(all, label{r.Key(), values[0]})
		}
	}
	return all
}

// selectorIndex files things under a label that their selectors demand, so that a pod meets few that do not concern it.
type selectorIndex[T comparable] struct {
	keys    []string
	byLabel map[label][]T
	// unfiled are those that demand no label, and the first few, which cost less to try than to look up.
	unfiled []T
}

func (x *selectorIndex[T]) add(item T, selector labels.Selector) {
	const few = 4
	if len(x.unfiled) < few || len(demanded(selector)) == 0 {
		x.unfiled = append(x.unfiled, item)
		return
	}
	rarest := slices.MinFunc(demanded(selector), func(a, b label) int { return len(x.byLabel[a]) - len(x.byLabel[b]) })
	if x.byLabel == nil {
		x.byLabel = map[label][]T{}
	}
	if !slices.Contains(x.keys, rarest.key) {
		x.keys = append(x.keys, rarest.key)
	}
	x.byLabel[rarest] = append(x.byLabel[rarest], item)
}

func (x *selectorIndex[T]) remove(item T, selector labels.Selector) {
	if slices.Contains(x.unfiled, item) {
		x.unfiled = without(x.unfiled, item)
		return
	}
	for _, l := range demanded(selector) {
		x.byLabel[l] = without(x.byLabel[l], item)
		if len(x.byLabel[l]) == 0 {
			delete(x.byLabel, l)
		}
	}
}

// near lists all whose selectors match some labels, among others.
func (x *selectorIndex[T]) near(podLabels map[string]string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, items := 0, x.unfiled; ; i++ {
			for _, item := range items {
				if !yield(item) {
					return
				}
			}
			if i == len(x.keys) {
				return
			}
			items = x.byLabel[label{x.keys[i], podLabels[x.keys[i]]}]
		}
	}
}

package spec

import (
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// A compiled copy takes several kilobytes, and a long trace may have other sizes in every row. Past keptCopies, a row that differs
// from an earlier one only in what its pods request is checked and dropped, and is compiled again when it arrives.
var keptCopies = 20_000

// resized is what such a row keeps.
type resized struct {
	compile func(values []string) (Manifests, error)
	values  []string
}

func (r *resized) manifests() Manifests {
	manifests, _ := r.compile(r.values) // That worked when the trace was read.
	return manifests
}

// withFields is that of Manifests, for the copy that is yet to be made. It is nil for a row that has its own.
func (r *resized) withFields(fields func(*Manifest) map[string]string) *resized {
	if r == nil {
		return nil
	}
	return &resized{values: r.values, compile: func([]string) (Manifests, error) { return r.manifests().withFields(fields) }}
}

// resizer chooses the rows that keep no copy.
type resizer struct {
	compile func(values []string) (Manifests, error)
	// isSize tells, for each value of a row, whether the template uses it only for requests and limits.
	isSize []bool
	kept   int
	// families are the rows that agree in all else.
	families map[string]*family
}

type family struct {
	first Manifests
	// largest has, for each value, the row without a copy that has the most of it.
	largest []largest
}

type largest struct {
	row    int
	amount float64
}

// sizesAmong reports which of the names the templates use only for requests and limits.
func sizesAmong(names []string, templates []*node) []bool {
	isSize := slices.Repeat([]bool{true}, len(names))
	for _, template := range templates {
		place{value: template.whole()}.walk(func(p place) bool {
			path := "." + strings.Join(p.indexed, ".")
			sizes := strings.Contains(path, ".resources.requests.") || strings.Contains(path, ".resources.limits.")
			for i, name := range names {
				written := "${" + name + "}"
				isSize[i] = isSize[i] && !strings.Contains(path, written) && (sizes || !strings.Contains(p.value.text, written))
			}
			return true
		})
	}
	return isSize
}

// keep gives what the row at an index is to hold of its copy.
func (r *resizer) keep(row int, values []string, own Manifests) (Manifests, *resized) {
	var key strings.Builder
	for i, value := range values {
		if !r.isSize[i] {
			key.WriteString(value + "\x00")
		}
	}
	f := r.families[key.String()]
	if f == nil {
		f = &family{first: own, largest: make([]largest, len(values))}
		r.families[key.String()] = f
	}
	sameFindings := func(a, b *Manifest) bool { return slices.Equal(a.Findings, b.Findings) }
	if r.kept < keptCopies || f.first[0] == own[0] || !slices.EqualFunc(f.first, own, sameFindings) {
		r.kept++
		return own, nil
	}
	for i, value := range values {
		quantity, _ := parseQuantity(textNode(input.Position{}, value))
		if amount := quantity.AsApproximateFloat64(); r.isSize[i] && amount > f.largest[i].amount {
			f.largest[i] = largest{row, amount}
		}
	}
	return f.first, &resized{r.compile, values}
}

// restoreLargest gives the largest rows their copies back, so that lint sees what can never fit.
func (r *resizer) restoreLargest(rows []Arrival) {
	for _, f := range r.families {
		for _, most := range f.largest {
			if row := &rows[most.row]; most.amount > 0 && row.resized != nil {
				row.Manifests, row.resized = row.resized.manifests(), nil
			}
		}
	}
}

package view

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Resources is a vector of Kubernetes resources: CPU in millicores, the others in whole units.
// A copy shares Others, so Clone it before changing it.
type Resources struct {
	CPU, Memory int64
	// Others is sorted by name.
	Others []Amount
}

// MaxAmount is the largest quantity that input may hold.
const MaxAmount = 1 << 52

// Amount is a quantity of one resource other than CPU and memory.
type Amount struct {
	Name  corev1.ResourceName
	Value int64
}

// NewResources converts an API list.
func NewResources(list corev1.ResourceList) Resources {
	var r Resources
	for name, quantity := range list {
		r.AddAmount(name, ValueOf(name, quantity))
	}
	return r
}

// ValueOf is a quantity in the unit that Resources counts it in.
func ValueOf(name corev1.ResourceName, quantity resource.Quantity) int64 {
	if name == corev1.ResourceCPU {
		return quantity.MilliValue()
	}
	return quantity.Value()
}

// Quantity is the inverse of ValueOf, in the form that people write: "500m", "8Gi", "7G".
func Quantity(name corev1.ResourceName, value int64) *resource.Quantity {
	inBytes := name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
	switch {
	case name == corev1.ResourceCPU:
		return resource.NewMilliQuantity(value, resource.DecimalSI)
	case inBytes && (value%(1<<20) == 0 || value%1000 != 0):
		return resource.NewQuantity(value, resource.BinarySI)
	}
	return resource.NewQuantity(value, resource.DecimalSI)
}

// Get is the amount of one resource.
func (r Resources) Get(name corev1.ResourceName) int64 {
	switch name {
	case corev1.ResourceCPU:
		return r.CPU
	case corev1.ResourceMemory:
		return r.Memory
	}
	for _, other := range r.Others {
		if other.Name == name {
			return other.Value
		}
	}
	return 0
}

// All lists the amounts that are not zero: CPU, memory, and the others by name.
func (r Resources) All() iter.Seq2[corev1.ResourceName, int64] {
	return func(yield func(corev1.ResourceName, int64) bool) {
		if r.CPU != 0 && !yield(corev1.ResourceCPU, r.CPU) || r.Memory != 0 && !yield(corev1.ResourceMemory, r.Memory) {
			return
		}
		for _, other := range r.Others {
			if other.Value != 0 && !yield(other.Name, other.Value) {
				return
			}
		}
	}
}

// IsGPU reports whether a resource's name says that it is a GPU.
func IsGPU(name corev1.ResourceName) bool { return strings.HasSuffix(string(name), "gpu") }

// GPUs adds up the resources that are.
func (r Resources) GPUs() int64 {
	var sum int64
	for _, other := range r.Others {
		if IsGPU(other.Name) {
			sum += other.Value
		}
	}
	return sum
}

// Beyond is the first resource of which there is more than in some room, or "".
func (r Resources) Beyond(room Resources) corev1.ResourceName {
	for name, amount := range r.All() {
		if amount > room.Get(name) {
			return name
		}
	}
	return ""
}

// List converts back to an API list.
func (r Resources) List() corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, value := range r.All() {
		list[name] = *Quantity(name, value)
	}
	return list
}

// Equal reports whether both hold the same amounts.
func (r Resources) Equal(o Resources) bool {
	gap := r.Clone()
	gap.AddTimes(o, -1)
	for range gap.All() {
		return false
	}
	return true
}

// Clone returns a copy that is safe to change.
func (r Resources) Clone() Resources {
	r.Others = slices.Clone(r.Others)
	return r
}

// AddTimes adds n times o; n may be negative.
func (r *Resources) AddTimes(o Resources, n int64) {
	r.CPU += n * o.CPU
	r.Memory += n * o.Memory
	for _, other := range o.Others {
		r.AddAmount(other.Name, n*other.Value)
	}
}

// AddAmount adds to one resource.
func (r *Resources) AddAmount(name corev1.ResourceName, value int64) {
	switch name {
	case corev1.ResourceCPU:
		r.CPU += value
	case corev1.ResourceMemory:
		r.Memory += value
	default:
		i, found := slices.BinarySearchFunc(r.Others, name, func(a Amount, name corev1.ResourceName) int { return cmp.Compare(a.Name, name) })
		if !found {
			r.Others = slices.Insert(r.Others, i, Amount{Name: name})
		}
		r.Others[i].Value += value
	}
}

// Raise makes the amount of a resource at least so much.
func (r *Resources) Raise(name corev1.ResourceName, amount int64) {
	r.AddAmount(name, max(0, amount-r.Get(name)))
}

// ResourceList is for amounts that a controller has built in.
func ResourceList(cpu, memory string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}
}

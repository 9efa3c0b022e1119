package ray

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

// Ray counts in ten-thousandths.
const (
	one = 10_000
	// mostAmount is far above any node's memory, and leaves room to add.
	mostAmount = 1 << 61
)

func fixed(amount float64) int64 { return int64(min(math.Round(amount*one), mostAmount)) }

// The resources that every catalogue begins with.
const (
	cpu = iota
	gpu
	memory
)

// implicitPrefix marks a resource of which every node has 1. It is how Serve limits replicas per node.
const implicitPrefix = "node:__internal_implicit_resource_"

// catalogue numbers the resources of one cluster.
type catalogue struct{ names []string }

func (c *catalogue) index(name string) int {
	if c.names == nil {
		c.names = []string{cpu: view.RayCPU, gpu: view.RayGPU, memory: view.RayMemory}
	}
	if i := slices.Index(c.names, name); i >= 0 {
		return i
	}
	c.names = append(c.names, name)
	return len(c.names) - 1
}

func (c *catalogue) vector(resources view.RayResources) vector {
	v := make(vector, memory+1)
	for _, name := range resources.Names() {
		v.add(c.index(name), fixed(max(resources[name], 0)))
	}
	return v
}

// vector holds amounts by the catalogue's numbers, and may end early. An implicit resource is stored less 1, so that 0 is always
// the default.
type vector []int64

func (v vector) at(i int) int64 {
	if i < len(v) {
		return v[i]
	}
	return 0
}

func (v *vector) add(i int, amount int64) {
	for len(*v) <= i {
		*v = append(*v, 0)
	}
	(*v)[i] += amount
}

// room is how many bundles of a shape fit.
func (v vector) room(s *shape) int {
	fit := int64(math.MaxInt32)
	for _, n := range s.needs {
		have := v.at(n.resource) + n.implicit
		if have < n.amount {
			return 0
		}
		fit = min(fit, have/n.amount)
	}
	return int(fit)
}

func (v *vector) take(s *shape, count int) {
	for _, n := range s.needs {
		v.add(n.resource, -n.amount*int64(count))
	}
}

// shape is what one task, actor or bundle asks for.
type shape struct {
	// needs is sorted by name, and has no zeros.
	needs []need
	gpus  int64
}

type need struct {
	name     string
	resource int
	amount   int64
	// implicit is what every node has without saying so.
	implicit int64
}

func (c *catalogue) shape(resources view.RayResources) *shape {
	s := &shape{gpus: fixed(resources[view.RayGPU])}
	for _, name := range resources.Names() {
		n := need{name: name, resource: c.index(name), amount: fixed(resources[name])}
		if strings.HasPrefix(name, implicitPrefix) {
			n.implicit = one
		}
		if n.amount > 0 {
			s.needs = append(s.needs, n)
		}
	}
	return s
}

func (s *shape) amount(resource int) int64 {
	for _, n := range s.needs {
		if n.resource == resource {
			return n.amount
		}
	}
	return 0
}

// resources leaves out the implicit ones, which users never wrote.
func (s *shape) resources() view.RayResources {
	resources := view.RayResources{}
	for _, n := range s.needs {
		if n.implicit == 0 {
			resources[n.name] = float64(n.amount) / one
		}
	}
	return resources
}

// String is Python's form, as in the autoscaler's lines.
func (s *shape) String() string {
	parts := make([]string, len(s.needs))
	for i, n := range s.needs {
		amount := strconv.FormatFloat(float64(n.amount)/one, 'f', -1, 64)
		if n.amount%one == 0 {
			amount += ".0"
		}
		parts[i] = "'" + n.name + "': " + amount
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// bundles is a run of like bundles.
type bundles struct {
	shape *shape
	count int
}

// addBundles merges more into list by shape.
func addBundles(list []bundles, more bundles) []bundles {
	if more.count == 0 {
		return list
	}
	for i := range list {
		if slices.Equal(list[i].shape.needs, more.shape.needs) {
			list[i].count += more.count
			return list
		}
	}
	return append(list, more)
}

func countBundles(list []bundles) int {
	sum := 0
	for _, b := range list {
		sum += b.count
	}
	return sum
}

func viewBundles(list []bundles) []view.RayBundles {
	result := make([]view.RayBundles, len(list))
	for i, b := range list {
		result[i] = view.RayBundles{Resources: b.shape.resources(), Count: b.count}
	}
	return result
}

// largestFirst is the order in which the GCS places a group's bundles: by GPU, custom resources, memory and CPU.
func largestFirst(a, b bundles) int {
	custom := func(s *shape) (sum float64) {
		for _, n := range s.needs {
			if n.resource > memory {
				sum += float64(n.amount)
			}
		}
		return sum
	}
	return cmp.Or(
		cmp.Compare(b.shape.gpus, a.shape.gpus),
		cmp.Compare(custom(b.shape), custom(a.shape)),
		cmp.Compare(b.shape.amount(memory), a.shape.amount(memory)),
		cmp.Compare(b.shape.amount(cpu), a.shape.amount(cpu)),
	)
}

// ledger is a node's free resources. GPUs count by device: a fraction must fit on one.
type ledger struct {
	total, free vector
	wholeGPUs   int64
	// sharedGPUs holds what is left of the devices that fractions have broken into. A slot that is back at one is unused.
	sharedGPUs []int64
}

func newLedger(total vector) ledger {
	return ledger{total: total, free: slices.Clone(total), wholeGPUs: total[gpu] / one}
}

func (l *ledger) room(s *shape) int {
	fit := l.free.room(s)
	if fit == 0 || s.gpus == 0 {
		return fit
	}
	if s.gpus >= one {
		return min(fit, int(l.wholeGPUs/s.wholeGPUs()))
	}
	onDevices := l.wholeGPUs * (one / s.gpus)
	for _, left := range l.sharedGPUs {
		if left < one {
			onDevices += left / s.gpus
		}
	}
	return min(fit, int(onDevices))
}

func (s *shape) wholeGPUs() int64 { return (s.gpus + one - 1) / one }

// acquire takes a shape that fits, and returns the shared device that it is on, if any.
func (l *ledger) acquire(s *shape) (device int) {
	l.free.take(s, 1)
	if s.gpus == 0 || s.gpus >= one {
		l.wholeGPUs -= s.wholeGPUs()
		return -1
	}
	device = -1
	for i, left := range l.sharedGPUs {
		if left >= s.gpus && (device < 0 || left < l.sharedGPUs[device]) {
			device = i
		}
	}
	if device < 0 {
		device, l.sharedGPUs = len(l.sharedGPUs), append(l.sharedGPUs, one)
	}
	if l.sharedGPUs[device] == one {
		l.wholeGPUs--
	}
	l.sharedGPUs[device] -= s.gpus
	return device
}

func (l *ledger) release(s *shape, device int) {
	l.free.take(s, -1)
	if device < 0 {
		l.wholeGPUs += s.wholeGPUs()
		return
	}
	l.sharedGPUs[device] += s.gpus
	if l.sharedGPUs[device] == one {
		l.wholeGPUs++
	}
}

// formatBundles is the form of v2's lines, as in "{'CPU': 1.0}*3".
func formatBundles(list []bundles) string {
	parts := make([]string, len(list))
	for i, b := range list {
		parts[i] = b.shape.String() + "*" + strconv.Itoa(b.count)
	}
	return strings.Join(parts, ", ")
}

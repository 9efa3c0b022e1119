package ray

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// score ranks a node for some requests; higher is better. Price plays no part.
type score struct {
	// sparesGPU is 0 for a GPU node that no request has a use for.
	sparesGPU   int
	kinds       int
	least, mean float64
}

func (s score) compare(other score) int {
	return cmp.Or(cmp.Compare(s.sparesGPU, other.sparesGPU), cmp.Compare(s.kinds, other.kinds), cmp.Compare(s.least, other.least),
		cmp.Compare(s.mean, other.mean))
}

// kindSet has a bit for each resource. Those past the 64th share one.
type kindSet uint64

func kindOf(resource int) kindSet { return 1 << min(resource, 63) }

func (s *shape) kinds() kindSet {
	var set kindSet
	for _, n := range s.needs {
		set |= kindOf(n.resource)
	}
	return set
}

// score weighs each of a node's resources by the cube of its use, which favours a tight fit, and then a large node.
func (a *autoscaler) score(total, free vector, asked kindSet) score {
	s := score{sparesGPU: 1, least: math.Inf(1)}
	if a.ConserveGPUs && total[gpu] > 0 && asked&kindOf(gpu) == 0 {
		s.sparesGPU = 0
	}
	var has kindSet
	count := 0
	for resource, amount := range total {
		if amount == 0 || isLabelTerm(a.names[resource]) {
			continue
		}
		use := float64(amount-free[resource]) / float64(amount)
		weight := float64(float64(amount) / one * (use * use * use))
		has, count = has|kindOf(resource), count+1
		s.least, s.mean = min(s.least, weight), s.mean+weight
	}
	if count == 0 {
		return score{sparesGPU: 1}
	}
	s.kinds, s.mean = bits.OnesCount64(uint64(has&asked)), s.mean/float64(count)
	return s
}

// hardestFirst returns a copy of requests, sorted by the number of resources and then by their sum.
func hardestFirst(requests []bundles) []bundles {
	sum := func(s *shape) (sum float64) {
		for _, n := range s.needs {
			sum += float64(n.amount)
		}
		return sum
	}
	byNeed := func(a, b need) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.amount, b.amount)) }
	return slices.SortedStableFunc(slices.Values(requests), func(a, b bundles) int {
		return cmp.Or(
			cmp.Compare(len(b.shape.needs), len(a.shape.needs)),
			cmp.Compare(sum(b.shape), sum(a.shape)),
			slices.CompareFunc(b.shape.needs, a.shape.needs, byNeed),
		)
	})
}

func withoutEmpty(requests []bundles) []bundles {
	return slices.DeleteFunc(requests, func(b bundles) bool { return b.count == 0 })
}

// filling is a node that has taken whatever fits, in order.
type filling struct {
	free vector
	// taken is by request, and nil if nothing fits.
	taken []int
	kinds kindSet
}

// fill leaves its arguments alone. A node takes only one bundle of a STRICT_SPREAD group, for which single is true.
func fill(free vector, requests []bundles, single bool) filling {
	f := filling{free: free}
	for i, request := range requests {
		count := min(request.count, f.free.room(request.shape))
		if count == 0 {
			continue
		}
		if f.taken == nil {
			f.free, f.taken = slices.Clone(free), make([]int, len(requests))
		}
		if single {
			count = 1
		}
		f.free.take(request.shape, count)
		f.taken[i], f.kinds = count, f.kinds|request.shape.kinds()
		if single {
			break
		}
	}
	return f
}

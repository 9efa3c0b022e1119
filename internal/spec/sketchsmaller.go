package spec

import (
	"math"
	"slices"
	"strconv"
)

// Smallest drops steps, objects, nodes and faults for as long as keeps agrees. The steps at the pinned indexes stay.
func (k *Sketch) Smallest(pinned []int, keeps func(*Sketch) bool) *Sketch {
	r := &reduction{Sketch: k, keeps: keeps, pinned: pinned}
	for before := (*Sketch)(nil); before != r.Sketch; {
		before = r.Sketch
		r.dropSteps()
		r.dropObjects()
		r.dropNodes()
		r.shortenStreams()
	}
	return r.Sketch
}

// reduction holds the smallest sketch so far.
type reduction struct {
	*Sketch
	keeps  func(*Sketch) bool
	pinned []int
}

func (r *reduction) try(smaller *Sketch) bool {
	kept := r.keeps(smaller)
	if kept {
		r.Sketch = smaller
	}
	return kept
}

func (r *reduction) tryStep(i int, step sketchedStep) bool {
	return r.try(r.withSteps(slices.Concat(r.steps[:i], []sketchedStep{step}, r.steps[i+1:])))
}

// thin offers a list without ever shorter runs of its items, the last ones first, and goes on from each offer that is taken.
func thin[T any](items []T, takes func(rest, dropped []T) bool) {
	for run := len(items); run > 0; run /= 2 {
		for end := len(items); end > 0; end -= run {
			begin := max(0, end-run)
			rest := slices.Concat(items[:begin], items[end:])
			taken := takes(rest, items[begin:end])
			if taken {
				items = rest
			}
		}
	}
}

func (r *reduction) dropSteps() {
	var free []int
	for _, step := range r.steps {
		if !slices.Contains(r.pinned, step.index) && !step.isMeanwhile() {
			free = append(free, step.index)
		}
	}
	thin(free, func(_, dropped []int) bool { return r.try(r.Without(dropped)) })
}

func (r *reduction) dropObjects() {
	thin(r.snapshot, func(rest, _ []*node) bool { return r.try(r.withSnapshot(rest)) })
	for i, step := range r.steps {
		// The names of arrivals depend on how many objects each has.
		if step.written.get("apply") != nil && !slices.Contains(r.pinned, step.index) {
			thin(step.objects, func(rest, _ []*node) bool { return len(rest) > 0 && r.tryStep(i, step.applying(rest)) })
		}
	}
}

func (r *reduction) pools() []*node { return r.head.get("environment").get("nodePools").list() }

func (r *reduction) dropNodes() {
	thin(r.pools(), func(rest, _ []*node) bool { return r.try(r.withEnvironment("nodePools", listOf(rest))) })
	for i := range r.pools() {
		tryPool := func(pool *node) bool {
			return r.try(r.withEnvironment("nodePools", listOf(slices.Concat(r.pools()[:i], []*node{pool}, r.pools()[i+1:]))))
		}
		for _, fault := range []string{"lifetime", "stockOut"} {
			if pool := r.pools()[i]; pool.get(fault) != nil {
				tryPool(pool.set(fault, nil))
			}
		}
		r.lowerCount(r.pools()[i], 0, tryPool)
	}
}

func (r *reduction) shortenStreams() {
	// A stream that has no count is tried with each up to this.
	const mostCounted = 64
	for i, step := range r.steps {
		for _, verb := range []string{"arrivals", "faults"} {
			if body := step.written.get(verb); body != nil && body.kind == mapNode {
				r.lowerCount(body, mostCounted, func(shorter *node) bool {
					shortened := step
					shortened.written = step.written.set(verb, shorter)
					return r.tryStep(i, shortened)
				})
			}
		}
	}
}

// lowerCount doubles a mapping's count from 1 until it is taken, and then halves the gap to the last that was not.
func (r *reduction) lowerCount(mapping *node, unstated int, takes func(*node) bool) {
	enough := unstated + 1
	if count := mapping.get("count"); count != nil {
		value, err := r.scope.with(nil).replace(count)
		if err != nil || math.IsNaN(value.number()) {
			return
		}
		enough = int(value.number())
	}
	for tooFew := 0; tooFew+1 < enough; {
		count := max(1, min(2*tooFew, (tooFew+enough)/2))
		taken := takes(mapping.set("count", &node{Position: mapping.at("count"), kind: intNode, text: strconv.Itoa(count)}))
		if taken {
			enough = count
		} else {
			tooFew = count
		}
	}
}

package kai

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
)

// batch is pods of one job that are evicted together.
type batch []*task

// solver is JobSolver, for one job and one generator.
type solver struct {
	*session
	*search
	job *job
	// feasible are the nodes that the job could use as things stand.
	feasible []*node
	// recorded are the victims that fewer of its pods have been found to need.
	recorded []batch
}

// generator offers sets of victims to try, among those that have accumulated.
type generator func(s *solver, tasks []*task, potential []batch) iter.Seq[[]batch]

// solve looks for victims, for ever more of the job's pods. If it succeeds, the session is left with the solution to commit.
func (ssn *session) solve(j *job, wanted *search) bool {
	tasks, feasible := j.sets.toAllocate(true), ssn.nodes
	if len(tasks) == 0 || ssn.newVictimOrder(wanted.admits).bestLeaf(ssn.root) == nil {
		return false
	}
	if !j.sets.any(func(t *task) bool { return !t.wantsGPU() }) {
		feasible = slices.DeleteFunc(slices.Clone(ssn.withSpareGPUs()), func(n *node) bool { return n.spareGPUs() <= 0 })
	}
	for _, generate := range [...]generator{nodeLocalGreedy, multiNodeGang} {
		s := &solver{session: ssn, search: wanted, job: j, feasible: feasible}
		solvable := s.mostSolvable(tasks, generate)
		if solvable == 0 {
			continue
		}
		solved := s.probe(tasks, generate)
		if solved {
			return true
		}
	}
	return false
}

func (s *search) admits(j *job) bool { return s.victim(j) && j.losable() }

// mostSolvable is searchMaxSolvableK. It doubles, and then bisects.
func (s *solver) mostSolvable(tasks []*task, generate generator) int {
	low, high := 0, len(tasks)+1
	for high-low > 1 {
		k := (low + high) / 2
		if high > len(tasks) {
			k = min(max(2*low, 1), len(tasks))
		}
		solved := s.probe(tasks[:k], generate)
		s.rollBack(0)
		if solved {
			low = k
		} else {
			high = k
		}
	}
	return low
}

// probe is solvePartialJob. Victims accumulate in their order, until some of them make room.
func (s *solver) probe(tasks []*task, generate generator) bool {
	solved := len(s.recorded) > 0 && s.try(tasks, nil)
	if solved {
		return true
	}
	var potential []batch
	already, victims := slices.Concat(s.recorded...), s.newVictimOrder(s.admits)
	for t := range victims.all {
		next := t.gang.toEvict()
		known := slices.ContainsFunc(next, func(t *task) bool { return slices.Contains(already, t) })
		gone := next
		if known {
			gone = already
		}
		if rest := t.gang.without(gone); rest.running() {
			victims.push(t.job, rest)
		}
		if known || len(next) == 0 {
			continue
		}
		potential = append(potential, next)
		for chosen := range generate(s, tasks, potential) {
			solved := s.try(tasks, chosen)
			if solved {
				return true
			}
		}
	}
	return false
}

// try is byPodSolver.solve: it evicts the victims, and places the job and them in the order of their queues.
func (s *solver) try(tasks []*task, chosen []batch) bool {
	batches := slices.Concat(s.recorded, chosen)
	victims := slices.Concat(batches...)
	if len(victims) == 0 {
		return false
	}
	nodes := s.nodes
	if len(s.feasible) < len(s.nodes) {
		nodes = slices.Clone(s.feasible)
		for _, t := range victims {
			if t.at.node != nil {
				nodes = append(nodes, t.at.node)
			}
		}
		slices.SortFunc(nodes, compareNames)
		nodes = slices.Compact(nodes)
	}
	for _, t := range victims {
		s.set(t, state{status: evicted, at: t.at, from: t.from})
	}
	placed := s.placeAgain(tasks, batches, nodes)
	if !placed || !s.valid(tasks, victims) {
		s.rollBack(0)
		return false
	}
	s.recorded = slices.DeleteFunc(batches, func(b batch) bool {
		return !slices.ContainsFunc(b, func(t *task) bool { return t.status != allocated })
	})
	return true
}

// placeAgain gives the job and its victims their turns among all jobs that wait, and reports whether the job found its place.
func (s *solver) placeAgain(tasks []*task, batches []batch, nodes []*node) bool {
	concerned := map[*job]bool{s.job: true}
	for _, b := range batches {
		concerned[b[0].job] = true
	}
	o := s.newOrder(func(j *job) bool { return concerned[j] || j.sets.has(pending) })
	for t := range o.all {
		switch {
		case !concerned[t.job]:
			o.pass(t.job)
		case t.job != s.job:
			s.place(t.job, t.sets.toAllocate(true), nodes, true)
		case s.place(s.job, tasks, nodes, true) != nil:
			return false
		}
		delete(concerned, t.job)
		if len(concerned) == 0 {
			break
		}
	}
	return true
}

// nodeLocalGreedy tries, for each node of the latest victim, all victims that have a pod there.
func nodeLocalGreedy(s *solver, _ []*task, potential []batch) iter.Seq[[]batch] {
	return func(yield func([]batch) bool) {
		var nodes []*node
		for _, t := range potential[len(potential)-1][0].job.tasks {
			if t.at.node != nil {
				nodes = append(nodes, t.at.node)
			}
		}
		slices.SortFunc(nodes, compareNames)
		for _, n := range slices.Compact(nodes) {
			on := func(t *task) bool { return t.at.node == n }
			var chosen []batch
			for _, b := range potential {
				there := slices.ContainsFunc(potential, func(other batch) bool { return other[0].job == b[0].job && slices.ContainsFunc(other, on) })
				i := slices.IndexFunc(chosen, func(other batch) bool { return other[0].job == b[0].job })
				if there && i >= 0 {
					chosen[i] = slices.Concat(chosen[i], b)
				} else if there {
					chosen = append(chosen, b)
				}
			}
			if len(chosen) > 0 && !yield(chosen) {
				return
			}
		}
	}
}

// multiNodeGang is subScenarioEmitter: it tries the victims of ever more nodes, those that would free the fewest GPUs first.
func multiNodeGang(s *solver, tasks []*task, potential []batch) iter.Seq[[]batch] {
	return func(yield func([]batch) bool) {
		var candidates []*node
		freed, least := map[*node]float64{}, math.MaxFloat64
		for _, t := range slices.Concat(potential...) {
			if t.at.node != nil && !slices.Contains(candidates, t.at.node) {
				candidates = append(candidates, t.at.node)
			}
		}
		for _, t := range slices.Concat(slices.Concat(s.recorded, potential)...) {
			if t.at.node != nil {
				freed[t.at.node] += t.asks[gpu]
			}
		}
		lacking := asksOf(tasks)[gpu]
		for _, n := range s.withSpareGPUs() {
			freed[n] += n.spareGPUs()
		}
		for _, n := range slices.SortedFunc(maps.Keys(freed), compareNames) {
			if !slices.Contains(candidates, n) {
				lacking -= freed[n]
			}
		}
		for _, t := range tasks {
			least = min(least, t.asks[gpu])
		}
		candidates = slices.DeleteFunc(candidates, func(n *node) bool { return freed[n] < least })
		slices.SortStableFunc(candidates, func(a, b *node) int { return cmp.Compare(freed[a], freed[b]) })
		k := 0
		for ; lacking > 0 && k < len(candidates); k++ {
			lacking -= freed[candidates[k]]
		}
		for stride := 1; lacking <= 0; k, stride = min(k+stride, len(candidates)), 2*stride {
			chosen := slices.DeleteFunc(slices.Clone(potential), func(b batch) bool {
				return !slices.ContainsFunc(b, func(t *task) bool { return slices.Contains(candidates[:k], t.at.node) })
			})
			if !yield(chosen) || k == len(candidates) {
				return
			}
		}
	}
}

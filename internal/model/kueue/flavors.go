package kueue

import (
	"slices"
	"sort"
)

// mode is how a request could be met, from worst to best.
type mode uint8

const (
	noFit mode = iota
	noVictims
	preemptsOwn
	preemptsOthers
	fits
)

// granularMode is a mode, and how far up the cohort tree it borrows.
type granularMode struct {
	mode      mode
	borrowing int
}

// better is isPreferred. It orders modes as the queue's flavorFungibility does.
func (q *queue) better(a, b granularMode) bool {
	switch {
	case a.mode == noFit || b.mode == noFit:
		return a.mode != noFit
	case a.mode == b.mode || q.spec.PreferPreemption && a.borrowing != b.borrowing:
		return a.borrowing < b.borrowing
	}
	return a.mode > b.mode
}

// settlesFor is the opposite of shouldTryNextFlavor. It reports whether the search may stop at a flavor.
func (q *queue) settlesFor(o granularMode) bool {
	return o.mode > noVictims && (o.mode == fits || !q.spec.PreemptTriesNext) && (o.borrowing == 0 || !q.spec.BorrowTriesNext)
}

// amount is a quantity of one resource in one flavor.
type amount struct {
	slot  Slot
	value int64
}

type amounts []amount

func (a amounts) of(slot Slot) int64 {
	for _, one := range a {
		if one.slot == slot {
			return one.value
		}
	}
	return 0
}

func (a *amounts) add(slot Slot, value int64) {
	for i := range *a {
		if (*a)[i].slot == slot {
			(*a)[i].value += value
			return
		}
	}
	*a = append(*a, amount{slot, value})
}

// charge adds the amounts to a queue's usage, or with a sign of -1 takes them off.
func (a amounts) charge(node *quotaNode, sign int64) {
	for _, one := range a {
		node.Add(one.slot, sign*one.value)
	}
}

func (a amounts) fitIn(node *quotaNode, mayBorrow bool) bool {
	for _, one := range a {
		if one.value > node.Available(one.slot) || !mayBorrow && node.BorrowsWith(one.slot, one.value) {
			return false
		}
	}
	return true
}

// flavorAssignment is the flavor that one pod set takes from one resource group.
type flavorAssignment struct {
	flavor int
	// resume is where the next attempt's search begins: after a flavor that this one settled for, or else at the first.
	resume int
}

// attempt is one try at admitting a queue's head. A queue reuses its one attempt, with the buffers.
type attempt struct {
	*queue
	workload *workload

	// mode is noFit, fits, or preemptsOwn for any need of preemption.
	mode      mode
	borrowing int
	counts    []int
	// picks go pod set by pod set, and group by group; resumed holds those of the attempt before.
	picks, resumed []flavorAssignment
	usage          amounts
	// short lists the slots that preemption has to make room in.
	short   []Slot
	reasons []reason
	victims []victim
	// sitings are the pod sets that need domains.
	sitings []siting

	// tries counts the attempts since the tree last changed. With whole, one of them began at the first flavors; with swept, they have reached the last.
	version, tries int
	whole, swept   bool
	// fromFirst means that this one began at the first flavors.
	fromFirst bool
}

// nominate is getAssignments. It finds flavors for a workload and, where they are full, victims. Failing that, it tries with fewer pods.
func (a *attempt) nominate(s *search) {
	c := a.workload.class
	slack := 0
	for i := range c.sets {
		slack += c.sets[i].count - c.sets[i].minCount
	}
	if a.tryWithout(s, 0, slack) || slack == 0 {
		return
	}
	fewest := sort.Search(slack+1, func(cut int) bool { return a.tryWithout(s, cut, slack) })
	a.tryWithout(s, fewest%(slack+1), slack)
}

// tryWithout reports whether the workload could be admitted with cut pods fewer, of the slack that it can spare.
func (a *attempt) tryWithout(s *search, cut, slack int) bool {
	c := a.workload.class
	a.mode, a.borrowing = fits, 0
	a.counts, a.picks, a.usage, a.short, a.reasons, a.victims = a.counts[:0], a.picks[:0], a.usage[:0], a.short[:0], a.reasons[:0], a.victims[:0]
	for i := range c.sets {
		set := &c.sets[i]
		a.counts = append(a.counts, set.count-(set.count-set.minCount)*cut/max(slack, 1))
		if !a.assign(s, i) {
			a.mode = noFit
			return false
		}
	}
	if !s.blind {
		a.weighTopology(s.kueue)
	}
	if a.mode == noFit {
		return false
	}
	if a.mode != fits {
		s.sitings = a.sitings
		a.victims = append(a.victims, s.victims(a.queue, a.workload, a.usage, a.short)...)
		s.sitings = nil
	}
	return a.mode == fits || len(a.victims) > 0
}

// assign is a turn of assignFlavors. It gives one pod set a flavor in each group. It never goes back on the pod sets before.
func (a *attempt) assign(s *search, i int) bool {
	set := &a.workload.class.sets[i]
	if set.uncovered != "" && a.counts[i] > 0 {
		a.reasons = append(a.reasons, reason{set: i, FlavorResource: FlavorResource{Resource: set.uncovered}})
		return false
	}
	firstPick, firstReason := len(a.picks), len(a.reasons)
	for g := range set.groups {
		groupReason := len(a.reasons)
		if !a.choose(s, i, &set.groups[g]) {
			a.picks, a.reasons = a.picks[:firstPick], slices.Delete(a.reasons, firstReason, groupReason)
			return false
		}
	}
	return true
}

// choose is findFlavorForPodSets. It tries a group's flavors in order, and takes the first that the queue settles for, or else the best.
func (a *attempt) choose(s *search, set int, group *groupNeeds) bool {
	var best granularMode
	var chosen flavorAssignment
	firstReason, start := len(a.reasons), 0
	if n := len(a.picks); n < len(a.resumed) {
		start = a.resumed[n].resume
	}
	for f := start; f < len(group.flavors); f++ {
		worst := a.weigh(s, set, group, &group.flavors[f])
		settles := a.settlesFor(worst)
		if settles || a.better(worst, best) {
			best, chosen.flavor = worst, f
			s.weighed, s.bestWeighed = s.bestWeighed, s.weighed
		}
		if settles {
			chosen.resume = (f + 1) % len(group.flavors)
			break
		}
	}
	if best.mode == noFit {
		return false
	}
	if best.mode == fits {
		a.reasons = a.reasons[:firstReason]
	} else {
		a.mode = preemptsOwn
	}
	a.picks = append(a.picks, chosen)
	for _, one := range s.bestWeighed {
		a.usage.add(one.slot, one.value)
		a.borrowing = max(a.borrowing, one.borrowing)
		if one.mode != fits && !slices.Contains(a.short, one.slot) {
			a.short = append(a.short, one.slot)
		}
	}
	return true
}

// weighed is how one resource of a pod set stands in one flavor.
type weighed struct {
	amount
	granularMode
}

// weigh leaves each resource's granularMode in s.weighed, and returns the worst.
func (a *attempt) weigh(s *search, set int, group *groupNeeds, flavor *flavorOption) granularMode {
	s.weighed = s.weighed[:0]
	if flavor.mismatch != "" {
		a.reasons = append(a.reasons, reason{set: set, text: flavor.mismatch})
		return granularMode{}
	}
	worst := granularMode{mode: fits}
	for r, each := range group.each {
		why := reason{set: set, FlavorResource: FlavorResource{Flavor: flavor.name, Resource: each.Name}, own: times(each.Value, a.counts[set])}
		if old := a.workload.Status.Replaces; old != nil && old.Reserving() {
			if had := old.Status.Admission.PodSets[set].Flavor(each.Name); had != flavor.name {
				why.text = "could not assign " + flavor.name + " flavor since the original workload is assigned: " + had
				a.reasons = append(a.reasons, why)
				return granularMode{}
			}
			why.own -= times(each.Value, old.Spec.PodSets[set].Count)
		}
		one := a.weighOne(s, flavor.slots[r], why)
		if one.mode == noFit {
			return granularMode{}
		}
		if a.better(worst, one) {
			worst = one
		}
		s.weighed = append(s.weighed, weighed{amount{flavor.slots[r], why.own}, one})
	}
	return worst
}

// weighOne is fitsResourceQuota.
func (a *attempt) weighOne(s *search, slot Slot, why reason) granularMode {
	why.earlier = a.usage.of(slot)
	total := why.earlier + why.own
	why.limit = a.node.Maximum(slot)
	if total > why.limit {
		why.never = true
		a.reasons = append(a.reasons, why)
		return granularMode{}
	}
	level, mayReclaim := a.node.BorrowingLevel(slot, total)
	why.limit = a.node.Available(slot)
	if total <= why.limit {
		return granularMode{fits, level}
	}
	a.reasons = append(a.reasons, why)
	preemptsWhileBorrowing := a.spec.BorrowWithinCohort != PreemptNever ||
		s.config.FairSharing != nil && a.spec.ReclaimWithinCohort != PreemptNever
	if total > a.node.Nominal(slot) && !mayReclaim && !preemptsWhileBorrowing {
		return granularMode{}
	}
	return s.foresee(a.queue, a.workload, amount{slot, total}, level)
}

// hasFlavorsLeft reports whether the attempt settled for a flavor with others behind it, which another may try.
func (a *attempt) hasFlavorsLeft() bool {
	return slices.ContainsFunc(a.picks, func(p flavorAssignment) bool { return p.resume > 0 })
}

// admission writes out an attempt that fits.
func (a *attempt) admission() *Admission {
	sets := a.workload.class.sets
	admission := &Admission{ClusterQueue: a.node.Name, PodSets: make([]Assignment, len(sets))}
	size := 0
	for i := range sets {
		for _, group := range sets[i].groups {
			size += len(group.each)
		}
	}
	usage, picks := make([]FlavorAmount, 0, size), a.picks
	for i := range sets {
		first := len(usage)
		for _, group := range sets[i].groups {
			flavor := group.flavors[picks[0].flavor].name
			picks = picks[1:]
			for _, each := range group.each {
				usage = append(usage, FlavorAmount{
					FlavorResource: FlavorResource{Flavor: flavor, Resource: each.Name}, Value: each.Value * int64(a.counts[i]),
				})
			}
		}
		admission.PodSets[i] = Assignment{Name: sets[i].name, Count: a.counts[i], Usage: usage[first:]}
	}
	return admission
}

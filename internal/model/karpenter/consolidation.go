package karpenter

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// bySavings is sortCandidates.
func bySavings(candidates []*machine) []*machine {
	ratios := map[*machine]float64{}
	for _, m := range candidates {
		ratios[m] = m.price() / disruptionCost(m.node)
	}
	slices.SortStableFunc(candidates, func(a, b *machine) int { return cmp.Compare(ratios[b], ratios[a]) })
	return candidates
}

func (d *disruption) emptiness(candidates []*machine, allowed *allowance) *command {
	candidates = allowed.take(bySavings(candidates))
	if len(candidates) == 0 {
		return nil
	}
	return &command{motive: empty, candidates: candidates, plan: &solver{}}
}

// multiNode is firstNConsolidationOption: it bisects for the most of the first candidates that at most one node can replace.
func (d *disruption) multiNode(candidates []*machine, allowed *allowance) (best *command) {
	const maxParallel = 100
	candidates = allowed.take(bySavings(candidates))
	for least, most := 1, min(len(candidates)-1, maxParallel); least <= most; {
		middle := (least + most) / 2
		cmd := d.consolidate(candidates[:middle+1])
		if cmd != nil && len(cmd.plan.claims) > 0 {
			cmd = d.withoutSameInstanceType(cmd)
		}
		if cmd != nil && d.worthwhile(cmd) {
			best, least = cmd, middle+1
		} else {
			most = middle - 1
		}
	}
	return best
}

// withoutSameInstanceType is filterOutSameInstanceType: to replace nodes by one like them is only to remove the others.
func (d *disruption) withoutSameInstanceType(cmd *command) *command {
	claim := cmd.plan.claims[0]
	for _, m := range cmd.candidates {
		if slices.ContainsFunc(claim.offerings, func(o *offering) bool { return o.InstanceType == m.offering.InstanceType }) {
			claim.options = cheaperThan(claim.options, m.price())
		}
	}
	if !d.viable(claim) {
		return nil
	}
	return cmd
}

// singleNode takes each NodePool's candidates in turn.
func (d *disruption) singleNode(candidates []*machine, allowed *allowance) *command {
	var pools []string
	turns, seen := map[*machine]int{}, map[string]int{}
	for _, m := range bySavings(candidates) {
		turns[m] = seen[m.pool]
		if turns[m] == 0 {
			pools = append(pools, m.pool)
		}
		seen[m.pool]++
	}
	pools = random.Pick(&d.stream, pools, len(pools))
	slices.SortFunc(candidates, func(a, b *machine) int {
		return cmp.Or(turns[a]-turns[b], slices.Index(pools, a.pool)-slices.Index(pools, b.pool))
	})
	for _, m := range candidates {
		permitted := allowed.allows(m)
		// Only the timeline wants to know which obstacle a simulation would name.
		if !permitted || !d.api.Recording() && d.indispensable(m) {
			continue
		}
		if cmd := d.consolidate([]*machine{m}); cmd != nil && d.worthwhile(cmd) {
			return cmd
		}
	}
	return nil
}

// indispensable reports whether no cheaper node takes the pods for which the others have no room, even if no other pod wanted any.
// It is false where a simulation would draw at random.
func (d *disruption) indispensable(m *machine) bool {
	f, pods := d.currentFleet(), d.reschedulableOn(m)
	if f.related || slices.ContainsFunc(pods, hasRules) {
		return false
	}
	var requests view.Resources
	left := 0
	for len(pods) > 0 {
		spec, count := pods[0].Spec, len(pods)
		pods = slices.DeleteFunc(pods, func(pod *view.Pod) bool { return pod.Spec == spec })
		count -= len(pods)
		count -= f.roomFor(spec, count, m)
		requests.AddTimes(spec.Requests, int64(count))
		left += count
	}
	return left > 0 && !slices.ContainsFunc(d.currentTemplates(), func(t *template) bool {
		return slices.ContainsFunc(t.offerings, func(o *offering) bool { return o.price < m.price() && o.fits(requests, left) })
	})
}

// movesAll is AllNonPendingPodsScheduled. A pod that is not yet on its way does not count on a node that is still booting.
func (s *solver) movesAll() bool {
	for pod := range s.moving {
		if s.refusals[pod] != nil {
			return false
		}
	}
	for _, h := range s.existing {
		for _, pod := range h.added {
			if urgent, moves := s.moving[pod]; moves && !urgent && h.machine != nil && !h.machine.registered() {
				return false
			}
		}
	}
	return true
}

// consolidate is computeConsolidation.
func (d *disruption) consolidate(candidates []*machine) *command {
	cmd := &command{motive: underutilized, candidates: candidates, plan: d.simulate(d.currentFleet(), candidates, true)}
	var obstacle string
	switch claims := cmd.plan.claims; {
	case !cmd.plan.movesAll():
		obstacle = "Not all pods would schedule"
	case len(claims) > 1:
		obstacle = fmt.Sprintf("Can't remove without creating %d candidates", len(claims))
	case len(claims) == 1:
		obstacle = d.cheapen(claims[0], candidates)
	}
	if obstacle == "" {
		return cmd
	}
	if len(candidates) == 1 {
		d.remark(candidates[0], "Unconsolidatable", obstacle)
	}
	return nil
}

// cheapen leaves a replacement only the options that cost less than the candidates. It says why if that will not do.
func (d *disruption) cheapen(claim *host, candidates []*machine) (obstacle string) {
	const leastForSpotToSpot = 15
	spotToSpot := !claim.forbidsSpot && !slices.ContainsFunc(candidates, func(m *machine) bool { return !m.offering.spot() })
	if spotToSpot && !d.settings.FeatureGates.SpotToSpotConsolidation {
		return "SpotToSpotConsolidation is disabled, can't replace a spot node with a spot node"
	}
	claim.options = cheaperThan(claim.options, priceOf(candidates))
	// A replacement that may be spot must be. If no such type is offered its launch fails, and the nodes stay.
	if cheaper := len(claim.offerings) > 0; !claim.forbidsSpot {
		claim.options = claim.where((*offering).spot)
		if cheaper && len(claim.offerings) == 0 {
			d.api.Assume(metrics.Assumption{
				Name: assumedNoSpot, Value: "not offered",
				Message: "Karpenter would have replaced a node, but asks for spot where a NodePool allows it, and the cheaper types have no spot price.",
			})
		}
	}
	if !d.viable(claim) {
		return "Can't replace with a cheaper node"
	}
	if types := len(d.catalog.valuesOf(claim.options, corev1.LabelInstanceTypeStable)); spotToSpot && len(candidates) == 1 && types < leastForSpotToSpot {
		return fmt.Sprintf("SpotToSpotConsolidation requires %d cheaper instance type options than the current candidate to consolidate, got %d",
			leastForSpotToSpot, types)
	}
	return ""
}

func (d *disruption) viable(claim *host) bool {
	return len(claim.offerings) > 0 && d.catalog.unmetMinValues(claim.options, claim.template.requirements) == ""
}

// cheaperThan is RemoveInstanceTypeOptionsByPriceAndMinValues. A type that may be spot goes by that price.
func cheaperThan(o options, price float64) options {
	return o.where(func(of *offering) bool {
		asSpot := slices.IndexFunc(o.offerings, func(other *offering) bool { return other.InstanceType == of.InstanceType && other.spot() })
		if asSpot >= 0 {
			of = o.offerings[asSpot]
		}
		return of.price < price
	})
}

func priceOf(machines []*machine) (sum float64) {
	for _, m := range machines {
		sum += m.price()
	}
	return sum
}

// worthwhile is EvaluateBalancedMove: a Balanced NodePool's share of cost saved must be half its share of pods disturbed.
func (d *disruption) worthwhile(cmd *command) bool {
	const k = 2
	source := priceOf(cmd.candidates)
	savings := source
	for _, claim := range cmd.plan.claims {
		savings -= claim.offerings[0].price
	}
	sums := func(machines []*machine, pool string) (price, disruption float64) {
		for _, m := range machines {
			if m.pool == pool {
				price, disruption = price+m.price(), disruption+disruptionCost(m.node)
			}
		}
		return price, disruption
	}
	return !slices.ContainsFunc(cmd.candidates, func(m *machine) bool {
		if d.poolOf(m).Spec.policy != balanced {
			return false
		}
		price, disruption := sums(cmd.candidates, m.pool)
		allPrice, allDisruption := sums(d.machines, m.pool)
		return savings*(price/source)/allPrice/(disruption/allDisruption) < 1.0/k
	})
}

// validate is Validate: the command must still be what the cluster calls for. Of empty nodes, any that still are will do.
func (d *disruption) validate(cmd *command) bool {
	current := d.candidates(cmd.motive)
	left := d.allowance(cmd.motive).take(slices.DeleteFunc(current, func(m *machine) bool { return !slices.Contains(cmd.candidates, m) }))
	if cmd.motive == empty {
		cmd.candidates = left
		return len(left) > 0
	}
	if len(left) < len(cmd.candidates) {
		return false
	}
	again := d.simulate(d.newFleet(), left, true)
	if !again.movesAll() || len(again.claims) != len(cmd.plan.claims) {
		return false
	}
	return len(again.claims) == 0 || !slices.ContainsFunc(cmd.plan.claims[0].offerings, func(was *offering) bool {
		return !slices.ContainsFunc(again.claims[0].offerings, func(is *offering) bool { return is.InstanceType == was.InstanceType })
	})
}

package karpenter

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/metrics"
)

// bySavings is sortCandidates.
func (d *disruption) bySavings(candidates []*machine) []*machine {
	type ranked struct {
		*machine
		ratio float64
		place int
	}
	ranking := make([]ranked, len(candidates))
	for i, m := range candidates {
		ranking[i] = ranked{m, m.price() / d.tenancyOf(m).cost, i}
	}
	slices.SortFunc(ranking, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.ratio, a.ratio), a.place-b.place) })
	for i, r := range ranking {
		candidates[i] = r.machine
	}
	return candidates
}

func (d *disruption) emptiness(candidates []*machine, allowed *allowance) *command {
	candidates = allowed.take(d.bySavings(candidates))
	if len(candidates) == 0 {
		return nil
	}
	return &command{motive: empty, candidates: candidates, plan: &solver{}}
}

// multiNode is firstNConsolidationOption: it bisects for the most of the first candidates that at most one node can replace.
func (d *disruption) multiNode(candidates []*machine, allowed *allowance) (best *command) {
	const maxParallel = 100
	candidates = allowed.take(d.bySavings(candidates))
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
	var lines [][]*machine
	for _, m := range d.bySavings(candidates) {
		i := slices.IndexFunc(lines, func(line []*machine) bool { return line[0].nodePool == m.nodePool })
		if i < 0 {
			i, lines = len(lines), append(lines, nil)
		}
		lines[i] = append(lines[i], m)
	}
	for lines = random.Pick(&d.stream, lines, len(lines)); len(lines) > 0; {
		for i, line := range lines {
			lines[i] = line[1:]
			permitted := allowed.allows(line[0])
			if !permitted {
				continue
			}
			if cmd := d.consolidate(line[:1]); cmd != nil && d.worthwhile(cmd) {
				return cmd
			}
		}
		lines = slices.DeleteFunc(lines, func(line []*machine) bool { return len(line) == 0 })
	}
	return nil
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
	// Only the timeline wants to know which obstacle a simulation would name.
	if !d.api.Recording() && d.futile(candidates) {
		return nil
	}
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
				Message: "Karpenter would have replaced a node, but asks for spot where a NodePool allows it, " +
					"and the cheaper types have no spot price.",
			})
		}
	}
	if !d.viable(claim) {
		return "Can't replace with a cheaper node"
	}
	types := len(d.catalog.valuesOf(claim.options, corev1.LabelInstanceTypeStable))
	if spotToSpot && len(candidates) == 1 && types < leastForSpotToSpot {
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
				price, disruption = price+m.price(), disruption+d.tenancyOf(m).cost
			}
		}
		return price, disruption
	}
	return !slices.ContainsFunc(cmd.candidates, func(m *machine) bool {
		if m.nodePool.Spec.policy != balanced {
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

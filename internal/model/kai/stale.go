package kai

import (
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// evictStaleGangs ends a gang that has run below its minimum for too long.
func (ssn *session) evictStaleGangs() {
	grace := ssn.api.Env.KAISettings().StalenessGracePeriod
	holds := func(t *task) bool { return t.status.active() || t.status == releasing }
	for _, j := range ssn.jobs {
		short := slices.IndexFunc(j.sets, func(p *podSet) bool { return p.count(holds) < p.minMember })
		if short < 0 || j.sets.has(succeeded) || !j.sets.any(holds) {
			j.staleSince = view.Never
			continue
		}
		j.staleSince = min(j.staleSince, ssn.api.Now())
		if ssn.api.Now() < j.staleSince+grace {
			ssn.wakeAt(j.staleSince + grace - 1)
			continue
		}
		why := ssn.api.DecideBecause(staleGang{j.sets[short].subGroup, grace}, lastLoss(j.sets[short]))
		for _, t := range j.tasks {
			if t.set != nil && t.status.active() {
				ssn.evict(t, why)
			}
		}
	}
}

// lastLoss is how a subgroup came to lack a pod, or nil.
func lastLoss(p *podSet) *view.Decision {
	for _, t := range slices.Backward(p.tasks) {
		if t.status == pending && t.Origin != nil {
			return t.Origin
		}
	}
	return nil
}

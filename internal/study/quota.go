package study

import (
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func withScaledQuota(scenario *spec.Scenario) (_ *spec.Scenario, err error) {
	for i := 0; err == nil && i < len(all.Queueing); i++ {
		scenario, err = all.Queueing[i].Scaled(scenario)
	}
	return scenario, err
}

// quotaChanges lists what withScaledQuota changes.
func quotaChanges(scenario *spec.Scenario) (changes []metrics.QuotaChange) {
	for _, queueing := range all.Queueing {
		changes = append(changes, queueing.QuotaChanges(scenario)...)
	}
	return changes
}

// unusedQuota words each quota that is below what its nodes have. Scalable is false if none could follow them.
func unusedQuota(scenario *spec.Scenario) (facts []string, scalable bool) {
	for _, queueing := range all.Queueing {
		own, follows := queueing.Unused(scenario)
		facts, scalable = append(facts, own...), scalable || follows
	}
	return facts, scalable
}

func holdsQuota(m *spec.Manifest) bool {
	queue, ok := m.Object.(view.Queue)
	return ok && queue.Metadata().Namespace == ""
}

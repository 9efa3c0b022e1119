package karpenter

import (
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// protect annotates each of an object's pod templates.
var protect = fix.Annotate(doNotDisrupt, "true")

// calmPools offers NodePools that would not have had the motive.
func (r disrupted) calmPools(s fix.Scene) (changes []fix.Change) {
	mender := map[motive]fix.Mender{
		underutilized: fix.Field("spec.disruption.consolidationPolicy", "WhenEmpty", fix.Capacity),
		expired:       fix.Field("spec.template.spec.expireAfter", "Never", fix.Drastic),
	}[r.motive]
	for pool := range view.All[*NodePool](s.State) {
		if mender != nil {
			changes = append(changes, fix.On(pool, mender)(s)...)
		}
	}
	return changes
}

// offerOnDemand stands beside the chain, as the cloud's reason for a reclaim knows of no NodePool.
func offerOnDemand(q *diagnose.Inquiry) {
	if !slices.ContainsFunc(q.Env.Karpenter.InstanceTypes, func(t spec.InstanceType) bool { return t.SpotPricePerHour > 0 }) {
		return
	}
	for pool := range view.All[*NodePool](q.State) {
		q.Offer(fix.On(pool, func(_ fix.Scene, m *spec.Manifest) []fix.Change {
			const requirements = "spec.template.spec.requirements"
			i := 0
			for i < m.Len(requirements) && m.Text(fmt.Sprintf("%s[%d].key", requirements, i)) != capacityTypeLabel {
				i++
			}
			only := fmt.Sprintf("{key: %s, operator: In, values: [%s]}", capacityTypeLabel, onDemand)
			words := "have " + m.String() + " launch no spot nodes"
			return []fix.Change{fix.Set(m, fmt.Sprintf("%s[%d]", requirements, i), only, words).Taking(fix.Capacity)}
		}))
	}
}

func annotationPath(pods view.PodSet) string {
	return fmt.Sprintf("%smetadata.annotations[%q]", pods.TemplatePath(), doNotDisrupt)
}

package kueue

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// nodeQuota sets the quota of one resource in one flavor, over all queues and cohorts, against what its nodes have.
type nodeQuota struct {
	FlavorResource
	nominal, capacity int64
	// before is, for each queue or cohort, the nominal quota of those that were applied before it.
	before map[string]int64
}

func (q *nodeQuota) String() string {
	return fmt.Sprintf("flavor %s has quota for %v of its nodes' %v %s", q.Flavor, view.Quantity(q.Resource, q.nominal), view.Quantity(q.Resource, q.capacity), q.Resource)
}

func (q *nodeQuota) scale(amount int64) int64 {
	scaled := new(big.Int).Mul(big.NewInt(amount), big.NewInt(q.capacity))
	scaled.Div(scaled, big.NewInt(q.nominal))
	if !scaled.IsInt64() {
		return unlimited
	}
	if amount == q.nominal {
		return q.capacity
	}
	return scaled.Int64() / q.unit() * q.unit()
}

// unit is what a person would round the quota to: whole cores or GiB, once there are many of them.
func (q *nodeQuota) unit() int64 {
	const many, core, gib = 64, 1000, 1 << 30
	switch {
	case q.Resource == corev1.ResourceCPU && q.capacity >= many*core:
		return core
	case q.capacity >= many*gib:
		return gib
	}
	return 1
}

// quotasOf lists the quotas of a ClusterQueue or a Cohort.
func quotasOf(m *spec.Manifest) iter.Seq2[quotaPlace, Quota] {
	var groups []ResourceGroup
	switch holder := m.Object.(type) {
	case *ClusterQueue:
		groups = holder.Spec.Groups
	case *Cohort:
		groups = holder.Spec.Groups
	}
	return func(yield func(quotaPlace, Quota) bool) {
		for g, group := range groups {
			for f, flavor := range group.Flavors {
				for r, quota := range flavor.Quotas {
					path := fmt.Sprintf("spec.resourceGroups.%d.flavors.%d.resources.%d.", g, f, r)
					if !yield(quotaPlace{FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}, path}, quota) {
						return
					}
				}
			}
		}
	}
}

type quotaPlace struct {
	FlavorResource
	path string
}

func quotaHolders(scenario *spec.Scenario) spec.Manifests {
	return slices.DeleteFunc(scenario.Manifests(), func(m *spec.Manifest) bool {
		for range quotasOf(m) {
			return false
		}
		return true
	})
}

// nodeQuotas lists the quotas above 0 of the resources that some pool of the flavor offers.
func nodeQuotas(scenario *spec.Scenario) []*nodeQuota {
	var all []*nodeQuota
	for _, m := range quotaHolders(scenario) {
		for place, quota := range quotasOf(m) {
			q := findQuota(all, place)
			if q == nil {
				q = &nodeQuota{FlavorResource: place.FlavorResource, before: map[string]int64{}}
				all = append(all, q)
			}
			if _, applied := q.before[m.String()]; !applied {
				q.before[m.String()] = q.nominal
				q.nominal += quota.Nominal
			}
		}
	}
	manifests := scenario.Manifests()
	return slices.DeleteFunc(all, func(q *nodeQuota) bool {
		return !q.measure(scenario.Environment.NodePools, manifests) || q.nominal <= 0
	})
}

func findQuota(all []*nodeQuota, place quotaPlace) *nodeQuota {
	if i := slices.IndexFunc(all, func(q *nodeQuota) bool { return q.FlavorResource == place.FlavorResource }); i >= 0 {
		return all[i]
	}
	return nil
}

// measure adds up the pools at their max and the applied nodes that have the flavor's labels. It reports whether any pool does.
func (q *nodeQuota) measure(pools []spec.NodePool, manifests spec.Manifests) (pooled bool) {
	selector := labels.Nothing()
	for _, m := range manifests {
		if flavor, ok := m.Object.(*ResourceFlavor); ok && flavor.Name == q.Flavor {
			selector = labels.SelectorFromValidatedSet(flavor.Spec.NodeLabels)
		}
	}
	for _, pool := range pools {
		if each := pool.Resources.Get(q.Resource); each > 0 && selector.Matches(labels.Set(pool.Labels)) {
			q.capacity, pooled = q.capacity+each*int64(pool.Max), true
		}
	}
	for _, m := range manifests {
		if node, ok := m.Object.(*view.Node); ok && selector.Matches(labels.Set(node.Labels)) {
			q.capacity += node.Spec.Allocatable.Get(q.Resource)
		}
	}
	return pooled
}

// scaledAmount is one field of a quota, as it is and as it would be if it followed the nodes.
type scaledAmount struct {
	quotaPlace
	field    string
	from, to int64
}

// scaledAmounts make each flavor's nominal quotas add up to what its nodes have. Queues keep their shares, and their limits scale along.
func scaledAmounts(m *spec.Manifest, all []*nodeQuota) (amounts []scaledAmount) {
	for place, quota := range quotasOf(m) {
		q := findQuota(all, place)
		if q == nil {
			continue
		}
		// Rounding the running sum loses no GPU between the queues.
		before := q.before[m.String()]
		nominal := q.scale(before+quota.Nominal) - q.scale(before)
		amounts = append(amounts, scaledAmount{place, "nominalQuota", quota.Nominal, nominal})
		if quota.BorrowingLimit != unlimited {
			amounts = append(amounts, scaledAmount{place, "borrowingLimit", quota.BorrowingLimit, q.scale(quota.BorrowingLimit)})
		}
		if quota.LendingLimit != unlimited {
			amounts = append(amounts, scaledAmount{place, "lendingLimit", quota.LendingLimit, min(q.scale(quota.LendingLimit), nominal)})
		}
	}
	return amounts
}

func (queueing) Scaled(scenario *spec.Scenario) (*spec.Scenario, error) {
	all := nodeQuotas(scenario)
	return scenario.WithFields(func(m *spec.Manifest) map[string]string {
		fields := map[string]string{}
		for _, a := range scaledAmounts(m, all) {
			fields[a.path+a.field] = view.Quantity(a.Resource, a.to).String()
		}
		return fields
	})
}

func (queueing) QuotaChanges(scenario *spec.Scenario) (changes []metrics.QuotaChange) {
	all := nodeQuotas(scenario)
	for _, m := range quotaHolders(scenario) {
		for _, a := range scaledAmounts(m, all) {
			change := metrics.QuotaChange{
				Object: m.String(), Flavor: a.Flavor, Resource: string(a.Resource), Field: a.field,
				From: view.Quantity(a.Resource, a.from).String(), To: view.Quantity(a.Resource, a.to).String(),
			}
			if a.from != a.to && !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

func (queueing) Unused(scenario *spec.Scenario) (facts []string, scalable bool) {
	all := nodeQuotas(scenario)
	for _, q := range all {
		if q.nominal < q.capacity {
			facts = append(facts, q.String())
		}
	}
	return facts, len(all) > 0
}

package karpenter

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// provisioning implements model.Provisioning.
type provisioning struct{}

func poolsIn(manifests spec.Manifests) spec.Manifests {
	return slices.DeleteFunc(slices.Clone(manifests), func(m *spec.Manifest) bool {
		pool, isPool := m.Object.(*NodePool)
		return !isPool || !pool.MakesNodes()
	})
}

func (provisioning) Check(scenario *spec.Scenario) error {
	pools := poolsIn(scenario.Manifests())
	if len(pools) == 0 || len(scenario.Environment.Karpenter.InstanceTypes) > 0 {
		return nil
	}
	return pools[0].Errorf("%s launches nodes, and the scenario does not say which there are or what they cost", pools[0]).
		WithMend("list them under environment.karpenter.instanceTypes, as in %s", stubOf("g6.12xlarge"))
}

func stubOf(name string) string {
	return fmt.Sprintf("{name: %s, resources: {cpu: CPUS, memory: MEMORY, nvidia.com/gpu: GPUS}, pricePerHour: PRICE}", name)
}

func (provisioning) Stub(manifests spec.Manifests) string {
	pools := poolsIn(manifests)
	if len(pools) == 0 {
		return ""
	}
	var names []string
	for _, m := range pools {
		for _, r := range m.Object.(*NodePool).Spec.api.Template.Spec.Requirements {
			if r.normalized().Key == corev1.LabelInstanceTypeStable && r.Operator == in {
				names = append(names, r.Values...)
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return len(validation.IsValidLabelValue(name)) > 0 })
	if len(names) == 0 {
		names = []string{"NAME"}
	}
	lines := []string{
		"karpenter:", "  # Fill in each instance type that the NodePools may launch, from your cloud's price list, and take its # away.",
		"  # One may have spotPricePerHour, reserved and boot too.", "  instanceTypes:",
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lines = append(lines, "    # - "+stubOf(name))
	}
	return strings.Join(lines, "\n")
}

// Limits has one for each NodePool that has any: that of nodes, or else of GPUs, or else of CPUs.
func (provisioning) Limits(scenario *spec.Scenario) (limits []model.Limit) {
	settings := &scenario.Environment.Karpenter
	offered := newCatalog(settings)
	for _, m := range poolsIn(scenario.Manifests()) {
		pool := m.Object.(*NodePool)
		rank := func(a view.Amount) int {
			return slices.Index([]bool{a.Name == nodesResource, view.IsGPU(a.Name), a.Name == corev1.ResourceCPU, true}, true)
		}
		if len(pool.Spec.limits) == 0 || slices.ContainsFunc(limits, func(l model.Limit) bool { return l.Pool == pool.Name }) {
			continue
		}
		bound := slices.MinFunc(pool.Spec.limits, func(a, b view.Amount) int { return rank(a) - rank(b) })
		if limit := limitOf(pool, bound, offered.newTemplate(pool, settings.Zones).offerings); limit.Steps > 0 {
			limits = append(limits, limit)
		}
	}
	return limits
}

// limitOf steps by the most that divides every instance type, since no limit in between launches anything else.
func limitOf(pool *NodePool, bound view.Amount, offerings []*offering) model.Limit {
	step, unitPrice := new(big.Int), 0.0
	for _, o := range offerings {
		if size := (&machine{offering: o}).capacity(bound.Name); size > 0 {
			step.GCD(nil, nil, step, big.NewInt(size))
			unitPrice = min(cmp.Or(unitPrice, o.price/float64(size)), o.price/float64(size))
		}
	}
	if step.Sign() == 0 {
		return model.Limit{}
	}
	return model.Limit{
		Pool: pool.Name, Resource: bound.Name, Step: step.Int64(), Steps: int(min(bound.Value/step.Int64(), spec.MaxNodes)),
		PricePerHour: unitPrice * float64(step.Int64()),
		Path: func(m *spec.Manifest) string {
			if m.Object == nil || m.Object.Kind() != pool.Kind() || m.Key != pool.Key {
				return ""
			}
			return limitPath(bound.Name)
		},
	}
}

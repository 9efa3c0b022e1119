package karpenter

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/random"
)

// A node that was nominated for 20 s is found at the next poll, and validated for 15 s.
var parts = []model.Part{{
	Name: name, Leads: 8, Apart: true, Slot: "scheduler", Calm: 48 * time.Second, With: []string{"priorities", "affinity"}, Add: addPools,
}}

func addPools(d *model.Draft) {
	d.Favoured["Job"], d.Favoured["Deployment"] = 2, 8
	d.Pools = d.Pools[:1]
	d.Pools[0].Fields = []string{"resources: {cpu: 1, memory: 3Gi}"}
	sizes := []string{
		"name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21", "name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37",
		"name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47",
		"name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97",
	}
	var types []string
	for i, size := range random.Pick(d.Draws, sizes, d.Between(2, 4)) {
		types = append(types, model.Mapping(size, d.Maybe(25, fmt.Sprintf("spotPricePerHour: 0.1%d3", 2*i)),
			d.Maybe(20, "reserved: {cpu: 100m}")))
	}
	d.Set("karpenter", model.List("instanceTypes", types...), "zones: [east, west]")
	if !d.Settles {
		d.Set("karpenter", "spotLifetime: {exponential: 20m}")
	}
	pools := []string{"main", "other"}[:d.Between(2, 4)/2]
	for _, pool := range pools {
		d.Objects = append(d.Objects, drawPool(d, pool))
	}
	addMoves(d, pools)
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Annotations = append(pod.Annotations, d.Maybe(15, doNotDisrupt+": 'true'", doNotDisrupt+": 'true'", doNotDisrupt+": 30s"))
		pod.Tolerations = append(pod.Tolerations, d.Maybe(60, "{key: team, operator: Exists}"))
		if !d.Has("affinity") {
			pod.Fields = append(pod.Fields, model.Field("nodeSelector", d.Maybe(25,
				capacityTypeLabel+": "+onDemand, nodePoolLabel+": "+d.OneOf(pools...), "tier: gold", "tier: silver",
				corev1.LabelTopologyZone+": east")))
		}
	})
	d.Marks = append(d.Marks, func(w *model.Workload) {
		if d.Chance(15) {
			selector := fmt.Sprintf("selector: {matchLabels: {%s: %s}}", model.WorkloadLabel, w.Name)
			spec := model.Field("spec", selector, d.OneOf("minAvailable: 1", "maxUnavailable: 1", "maxUnavailable: 0"))
			w.Beside = append(w.Beside, model.Object("policy/v1", "PodDisruptionBudget", w.Name, spec))
		}
	})
}

func drawLimits(d *model.Draft) string {
	return d.OneOf(fmt.Sprint("cpu: ", d.Between(3, 12)), fmt.Sprint("cpu: ", d.Between(3, 12)), "memory: 30Gi", "nodes: 2")
}

func drawPool(d *model.Draft, pool string) string {
	requirement := func(key, operator, values string) string {
		return fmt.Sprintf("{key: %s, operator: %s, values: [%s]}", key, operator, values)
	}
	requirements := model.List("requirements",
		requirement(capacityTypeLabel, "In", d.OneOf(onDemand, onDemand+", "+spot)),
		d.Maybe(30, requirement(corev1.LabelInstanceTypeStable, "NotIn", d.OneOf("s", "m", "l", "g"))),
		d.Maybe(40, requirement("tier", "In", d.OneOf("gold", "gold, silver"))), requirement("zone", "In", d.OneOf("east", "west", "east, west")))
	template := model.Field("template", model.Field("metadata", model.Field("labels", model.AlikeLabel+": "+pool)), model.Field("spec",
		"nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}", requirements,
		d.Maybe(15, "taints: [{key: team, effect: NoSchedule}]"), d.Maybe(25, "terminationGracePeriod: 45s")))
	disruption := model.Field("disruption", "consolidateAfter: "+d.OneOf("0s", "0s", "0s", "0s", "15s", never),
		d.Maybe(30, "consolidationPolicy: "+string(whenEmpty), "consolidationPolicy: "+string(balanced)),
		d.Maybe(60, "budgets: [{nodes: 100%}]", "budgets: [{nodes: '2'}]", "budgets: [{nodes: '0', reasons: [Underutilized]}]"))
	return model.Object(apiVersion, "NodePool", pool,
		model.Field("spec", template, disruption, d.Maybe(35, model.Field("limits", drawLimits(d))), d.Maybe(40, "weight: 10", "weight: 20")))
}

func addMoves(d *model.Draft, pools []string) {
	patch := func(set string) string { return model.Patch("NodePool", d.OneOf(pools...), set) }
	d.Move(2, func() string { return patch("spec.limits: " + d.OneOf("{cpu: 40}", "{cpu: 20, memory: 200Gi}")) })
	d.Move(2, func() string { return patch("spec.template.metadata.labels.release: " + d.OneOf("one", "two")) })
	d.Move(1, func() string { return patch("spec.disruption.budgets: [{nodes: " + d.OneOf("'0'", "50%") + "}]") })
	d.Move(2, func() string {
		return "delete: {kind: " + d.OneOf("Node", "NodeClaim") + ", selector: " + nodePoolLabel + "=" + d.OneOf(pools...) + ", count: 1}"
	})
	if !d.Settles {
		d.Move(2, func() string { return patch("spec.template.spec.expireAfter: 5m") })
		d.Move(2, func() string {
			return "fail: {pool: " + d.OneOf(pools...) + ", " + d.OneOf("notice: 1m", "for: 9m") + "}"
		})
	}
}

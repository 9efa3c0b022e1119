package kueue

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/provisioning"
)

// addOneQueue has a single flavor, for which the caller has added what it names.
func addOneQueue(d *model.Draft, flavor string, quota int, fields ...string) {
	q := &queueDraft{Draft: d, queues: []string{"q1"}}
	d.Crowded, d.Favoured["Job"] = true, 2
	d.Set("kueue", "resources: {excludeResourcePrefixes: [memory, nvidia.com]}")
	groups := fmt.Sprintf("resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: %d}]}]}]", quota)
	spec := append(fields, "namespaceSelector: {}", groups, d.Maybe(50, "preemption: {withinClusterQueue: LowerPriority}"), d.Maybe(15, "queueingStrategy: StrictFIFO"))
	d.Objects = append(d.Objects, queueObject("ResourceFlavor", "any", flavor), queueObject("ClusterQueue", "q1", model.Field("spec", spec...)),
		queueObject("LocalQueue", "q1", "spec: {clusterQueue: q1}"), queueObject("WorkloadPriorityClass", "urgent", "value: 200"))
	d.Marks = append(d.Marks, q.mark)
}

func addTopology(d *model.Draft) {
	for _, pool := range d.Pools {
		pool.Count, pool.Labels = d.Between(1, 3), append(pool.Labels, "fabric: fast")
	}
	levels, written := []string{"zone", corev1.LabelHostname}, "{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}"
	if d.Chance(15) {
		levels, written = levels[1:], "{nodeLabel: kubernetes.io/hostname}"
	}
	d.Objects = append(d.Objects, queueObject("Topology", "racks", "spec: {levels: ["+written+"]}"))
	addOneQueue(d, "spec: {nodeLabels: {fabric: fast}, topologyName: racks}", d.Between(8, 30))
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) {
		if level := cmp.Or(d.Maybe(3, "rack"), d.OneOf(levels...)); w.Queued {
			pod.Annotations = append(pod.Annotations, d.Maybe(75, kueueapi.PodSetRequiredTopologyAnnotation+": "+level,
				kueueapi.PodSetRequiredTopologyAnnotation+": "+level, kueueapi.PodSetPreferredTopologyAnnotation+": "+level,
				kueueapi.PodSetUnconstrainedTopologyAnnotation+": 'true'"))
		}
	})
	d.Move(3, func() string {
		return model.Patch("Node", d.Node(), "spec.unschedulable: "+d.OneOf("true", "true", "false"))
	})
	d.Move(3, func() string { return model.Patch("Node", d.Node(), "spec.taints: [{key: broken, effect: NoExecute}]") })
}

// addProvisioning has room for all that has quota, but for pods that fit no node. So any provisioner gives the same answers.
func addProvisioning(d *model.Draft) {
	for _, pool := range d.Pools {
		pool.Fields[0] = fmt.Sprintf("resources: {cpu: %d, memory: %dGi}", d.Between(20, 27), d.Between(90, 99))
	}
	config := model.Field("spec", "provisioningClassName: "+d.OneOf(provisioning.Queued, provisioning.Queued, provisioning.CheckCapacity),
		fmt.Sprintf("retryStrategy: {backoffLimitCount: %d, backoffBaseSeconds: 2}", d.Between(0, 1)), d.Maybe(50, "managedResources: [memory]"),
		d.Maybe(50, "podSetMergePolicy: "+string(kueueapi.IdenticalWorkloadSchedulingRequirements)))
	check := model.Field("spec", "controllerName: "+kueueapi.ProvisioningRequestControllerName,
		"parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}")
	d.Objects = append(d.Objects, queueObject("ProvisioningRequestConfig", "nodes", config), queueObject("AdmissionCheck", "nodes", check))
	flavor := ""
	if d.Chance(20) {
		flavor = "spec: {nodeLabels: {zone: east}, topologyName: hosts}"
		d.Objects = append(d.Objects, queueObject("Topology", "hosts", "spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}"))
	}
	addOneQueue(d, flavor, d.Between(5, 12), "admissionChecksStrategy: {admissionChecks: [{name: nodes}]}")
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Requests = []string{pod.Requests[0], cmp.Or(d.Maybe(10, "memory: 200Gi"), pod.Requests[1])}
	})
	d.Move(2, func() string {
		kind := d.OneOf("ClusterQueue", "LocalQueue")
		d.Move(6, func() string { return model.Patch(kind, "q1", "spec.stopPolicy: None") })
		return model.Patch(kind, "q1", "spec.stopPolicy: "+d.OneOf("Hold", "HoldAndDrain"))
	})
}

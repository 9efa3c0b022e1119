package kueue

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	switch obj := obj.(type) {
	case *kueueapi.Workload:
		return workloadFact(&obj.Status)
	case *kueueapi.ClusterQueue:
		return queueFact(&obj.Status)
	}
	return nil
}

func workloadFact(status *kueueapi.WorkloadStatus) *model.Fact {
	flavors := sets.New[kueueapi.ResourceFlavorReference]()
	if status.Admission != nil {
		for _, assignment := range status.Admission.PodSetAssignments {
			for _, flavor := range assignment.Flavors {
				flavors.Insert(flavor)
			}
		}
	}
	holds := slices.DeleteFunc([]string{kueueapi.WorkloadAdmitted, kueueapi.WorkloadEvicted, kueueapi.WorkloadFinished},
		func(condition string) bool { return !meta.IsStatusConditionTrue(status.Conditions, condition) })
	return &model.Fact{Section: "workloads", Fields: struct {
		Holds   []string                           `json:"holds"`
		Flavors []kueueapi.ResourceFlavorReference `json:"flavors"`
	}{holds, sets.List(flavors)}}
}

func queueFact(status *kueueapi.ClusterQueueStatus) *model.Fact {
	usage := map[string]float64{}
	for _, flavor := range status.FlavorsUsage {
		for _, used := range flavor.Resources {
			if !used.Total.IsZero() {
				usage[string(flavor.Name)+"/"+string(used.Name)] = float64(used.Total.MilliValue()) / 1000
			}
		}
	}
	return &model.Fact{Section: "clusterQueues", Named: true, Fields: struct {
		Admitted int32              `json:"admitted"`
		Usage    map[string]float64 `json:"usage"`
	}{status.AdmittedWorkloads, usage}}
}

// generate sends every job to one small queue that preempts.
func generate(draft *model.Draft) {
	const api = "apiVersion: kueue.x-k8s.io/v1beta2"
	draft.JobLabels = append(draft.JobLabels, QueueLabel+": team")
	draft.Objects = append(draft.Objects,
		"{"+api+", kind: ResourceFlavor, metadata: {name: any}}",
		"{"+api+", kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}",
		"{"+api+", kind: ClusterQueue, metadata: {name: team}, spec: {namespaceSelector: {}, "+
			"preemption: {withinClusterQueue: LowerPriority}, "+
			"resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: any, resources: ["+
			"{name: cpu, nominalQuota: 9}, {name: memory, nominalQuota: 99Gi}, {name: nvidia.com/gpu, nominalQuota: 3}]}]}]}}")
}

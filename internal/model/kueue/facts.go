package kueue

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	switch obj := obj.(type) {
	case *kueueapi.Workload:
		return workloadFact(obj)
	case *kueueapi.ClusterQueue:
		return queueFact(&obj.Status)
	}
	return nil
}

func workloadFact(workload *kueueapi.Workload) *model.Fact {
	status, flavors := &workload.Status, sets.New[kueueapi.ResourceFlavorReference]()
	var pods []int32
	var domains, checks []string
	if status.Admission != nil {
		for _, assignment := range status.Admission.PodSetAssignments {
			flavors.Insert(slices.Collect(maps.Values(assignment.Flavors))...)
			pods = append(pods, ptr.Deref(assignment.Count, 0))
			if topology := restoreTopologyAssignment(assignment.TopologyAssignment); topology != nil {
				domains = append(domains, fmt.Sprint(topology.Domains))
			}
		}
		for _, check := range status.AdmissionChecks {
			checks = append(checks, fmt.Sprint(check.Name, ":", check.State))
		}
	}
	holds := slices.DeleteFunc([]string{kueueapi.WorkloadAdmitted, kueueapi.WorkloadEvicted, kueueapi.WorkloadFinished},
		func(condition string) bool { return !meta.IsStatusConditionTrue(status.Conditions, condition) })
	conditions := model.Conditions(status.Conditions,
		kueueapi.WorkloadQuotaReserved, kueueapi.WorkloadEvicted, kueueapi.WorkloadPreempted, kueueapi.WorkloadPodsReady, kueueapi.WorkloadFinished)
	return &model.Fact{Section: "workloads", Fields: struct {
		Holds      []string                           `json:"holds"`
		Flavors    []kueueapi.ResourceFlavorReference `json:"flavors"`
		Pods       []int32                            `json:"pods"`
		Inactive   bool                               `json:"inactive"`
		Conditions []string                           `json:"conditions"`
		Domains    []string                           `json:"domains"`
		Checks     []string                           `json:"checks"`
	}{holds, sets.List(flavors), pods, !ptr.Deref(workload.Spec.Active, true), conditions, domains, checks}}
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
		Admitted   int32              `json:"admitted"`
		Usage      map[string]float64 `json:"usage"`
		Pending    int32              `json:"pending"`
		Conditions []string           `json:"conditions"`
	}{status.AdmittedWorkloads, usage, status.PendingWorkloads, model.Conditions(status.Conditions, kueueapi.ClusterQueueActive)}}
}

package kueue

import (
	"reflect"

	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
)

const (
	oneLevel    = "each pod set is placed by itself, by one level and at most one size of slice"
	noPastUsage = "workloads are ordered by priority and age, not by their LocalQueue's past usage"
)

var fields = convert.Tables{
	reflect.TypeFor[kueueapi.ClusterQueue](): convert.SpecAndStatus,
	reflect.TypeFor[kueueapi.ClusterQueueSpec](): {
		Modelled: "resourceGroups queueingStrategy namespaceSelector flavorFungibility preemption stopPolicy fairSharing " +
			"admissionScope cohortName admissionChecksStrategy",
	},
	reflect.TypeFor[kueueapi.ResourceGroup]():          {Modelled: "coveredResources flavors"},
	reflect.TypeFor[kueueapi.FlavorQuotas]():           {Modelled: "name resources"},
	reflect.TypeFor[kueueapi.ResourceQuota]():          {Modelled: "name nominalQuota borrowingLimit lendingLimit"},
	reflect.TypeFor[kueueapi.FlavorFungibility]():      {Modelled: "whenCanBorrow whenCanPreempt preference"},
	reflect.TypeFor[kueueapi.ClusterQueuePreemption](): {Modelled: "reclaimWithinCohort borrowWithinCohort withinClusterQueue"},
	reflect.TypeFor[kueueapi.BorrowWithinCohort]():     {Modelled: "policy maxPriorityThreshold"},
	reflect.TypeFor[kueueapi.FairSharing]():            {Modelled: "weight"},
	reflect.TypeFor[kueueapi.AdmissionScope]():         {Modelled: "admissionMode"},

	reflect.TypeFor[kueueapi.LocalQueue](): convert.SpecAndStatus,
	reflect.TypeFor[kueueapi.LocalQueueSpec](): {
		Modelled:    "clusterQueue stopPolicy",
		NotModelled: map[string]string{"fairSharing": noPastUsage},
	},
	reflect.TypeFor[kueueapi.Cohort]():                convert.SpecAndStatus,
	reflect.TypeFor[kueueapi.CohortSpec]():            {Modelled: "parentName resourceGroups fairSharing"},
	reflect.TypeFor[kueueapi.ResourceFlavor]():        convert.SpecAlone,
	reflect.TypeFor[kueueapi.ResourceFlavorSpec]():    {Modelled: "nodeLabels nodeTaints tolerations topologyName"},
	reflect.TypeFor[kueueapi.WorkloadPriorityClass](): {Modelled: "apiVersion kind metadata value", Inert: "description"},

	reflect.TypeFor[kueueapi.Workload](): convert.SpecAndStatus,
	reflect.TypeFor[kueueapi.WorkloadSpec](): {
		Modelled:    "podSets queueName priorityClassRef priority active maximumExecutionTimeSeconds",
		NotModelled: map[string]string{"preemptionGates": "the gates are taken to be open"},
	},
	reflect.TypeFor[kueueapi.PriorityClassRef](): {Modelled: "kind name", Inert: "group"},
	reflect.TypeFor[kueueapi.PodSet]():           {Modelled: "name template count minCount topologyRequest"},
	reflect.TypeFor[kueueapi.PodSetTopologyRequest](): {
		Modelled: "required preferred unconstrained podSetSliceRequiredTopology podSetSliceSize", Inert: "podIndexLabel subGroupIndexLabel subGroupCount",
		NotModelled: map[string]string{"podSetGroupName": oneLevel, "podsetSliceRequiredTopologyConstraints": oneLevel},
	},

	reflect.TypeFor[kueueapi.Topology]():      convert.SpecAlone,
	reflect.TypeFor[kueueapi.TopologySpec]():  {Modelled: "levels"},
	reflect.TypeFor[kueueapi.TopologyLevel](): {Modelled: "nodeLabel"},

	reflect.TypeFor[kueueapi.AdmissionChecksStrategy]():           {Modelled: "admissionChecks"},
	reflect.TypeFor[kueueapi.AdmissionCheckStrategyRule]():        {Modelled: "name onFlavors"},
	reflect.TypeFor[kueueapi.AdmissionCheck]():                    convert.SpecAndStatus,
	reflect.TypeFor[kueueapi.AdmissionCheckSpec]():                {Modelled: "controllerName parameters"},
	reflect.TypeFor[kueueapi.AdmissionCheckParametersReference](): {Modelled: "apiGroup kind name"},
	reflect.TypeFor[kueueapi.ProvisioningRequestConfig]():         convert.SpecAlone,
	reflect.TypeFor[kueueapi.ProvisioningRequestConfigSpec](): {
		Modelled: "provisioningClassName managedResources retryStrategy podSetMergePolicy",
		NotModelled: map[string]string{
			"parameters": "the nodes stay for as long as they are used", "podSetUpdates": "the pods may go to other nodes than the provisioned ones",
		},
	},
	reflect.TypeFor[kueueapi.ProvisioningRequestRetryStrategy](): {Modelled: "backoffLimitCount backoffBaseSeconds backoffMaxSeconds"},
}

var v1beta1Fields = convert.Tables{
	reflect.TypeFor[kueuev1beta1.ClusterQueue](): convert.SpecAndStatus,
	reflect.TypeFor[kueuev1beta1.ClusterQueueSpec](): {
		Modelled: "resourceGroups queueingStrategy namespaceSelector flavorFungibility preemption stopPolicy fairSharing " +
			"admissionScope cohort admissionChecks admissionChecksStrategy",
	},
	reflect.TypeFor[kueuev1beta1.WorkloadSpec](): {
		Modelled: "podSets queueName priorityClassName priorityClassSource priority active maximumExecutionTimeSeconds",
	},
	reflect.TypeFor[kueuev1beta1.PodSetTopologyRequest](): {
		Modelled: "required preferred unconstrained podSetSliceRequiredTopology podSetSliceSize", Inert: "podIndexLabel subGroupIndexLabel subGroupCount",
		NotModelled: map[string]string{"podSetGroupName": oneLevel},
	},

	reflect.TypeFor[kueuev1beta1.ResourceGroup]():          fields[reflect.TypeFor[kueueapi.ResourceGroup]()],
	reflect.TypeFor[kueuev1beta1.FlavorQuotas]():           fields[reflect.TypeFor[kueueapi.FlavorQuotas]()],
	reflect.TypeFor[kueuev1beta1.ResourceQuota]():          fields[reflect.TypeFor[kueueapi.ResourceQuota]()],
	reflect.TypeFor[kueuev1beta1.FlavorFungibility]():      fields[reflect.TypeFor[kueueapi.FlavorFungibility]()],
	reflect.TypeFor[kueuev1beta1.ClusterQueuePreemption](): fields[reflect.TypeFor[kueueapi.ClusterQueuePreemption]()],
	reflect.TypeFor[kueuev1beta1.BorrowWithinCohort]():     fields[reflect.TypeFor[kueueapi.BorrowWithinCohort]()],
	reflect.TypeFor[kueuev1beta1.FairSharing]():            fields[reflect.TypeFor[kueueapi.FairSharing]()],
	reflect.TypeFor[kueuev1beta1.AdmissionScope]():         fields[reflect.TypeFor[kueueapi.AdmissionScope]()],
	reflect.TypeFor[kueuev1beta1.LocalQueue]():             fields[reflect.TypeFor[kueueapi.LocalQueue]()],
	reflect.TypeFor[kueuev1beta1.LocalQueueSpec]():         fields[reflect.TypeFor[kueueapi.LocalQueueSpec]()],
	reflect.TypeFor[kueuev1beta1.Cohort]():                 fields[reflect.TypeFor[kueueapi.Cohort]()],
	reflect.TypeFor[kueuev1beta1.CohortSpec]():             fields[reflect.TypeFor[kueueapi.CohortSpec]()],
	reflect.TypeFor[kueuev1beta1.ResourceFlavor]():         fields[reflect.TypeFor[kueueapi.ResourceFlavor]()],
	reflect.TypeFor[kueuev1beta1.ResourceFlavorSpec]():     fields[reflect.TypeFor[kueueapi.ResourceFlavorSpec]()],
	reflect.TypeFor[kueuev1beta1.WorkloadPriorityClass]():  fields[reflect.TypeFor[kueueapi.WorkloadPriorityClass]()],
	reflect.TypeFor[kueuev1beta1.Workload]():               fields[reflect.TypeFor[kueueapi.Workload]()],
	reflect.TypeFor[kueuev1beta1.PodSet]():                 fields[reflect.TypeFor[kueueapi.PodSet]()],

	reflect.TypeFor[kueuev1beta1.Topology]():                          fields[reflect.TypeFor[kueueapi.Topology]()],
	reflect.TypeFor[kueuev1beta1.TopologySpec]():                      fields[reflect.TypeFor[kueueapi.TopologySpec]()],
	reflect.TypeFor[kueuev1beta1.TopologyLevel]():                     fields[reflect.TypeFor[kueueapi.TopologyLevel]()],
	reflect.TypeFor[kueuev1beta1.AdmissionChecksStrategy]():           fields[reflect.TypeFor[kueueapi.AdmissionChecksStrategy]()],
	reflect.TypeFor[kueuev1beta1.AdmissionCheckStrategyRule]():        fields[reflect.TypeFor[kueueapi.AdmissionCheckStrategyRule]()],
	reflect.TypeFor[kueuev1beta1.AdmissionCheck]():                    fields[reflect.TypeFor[kueueapi.AdmissionCheck]()],
	reflect.TypeFor[kueuev1beta1.AdmissionCheckParametersReference](): fields[reflect.TypeFor[kueueapi.AdmissionCheckParametersReference]()],
	reflect.TypeFor[kueuev1beta1.ProvisioningRequestConfig]():         fields[reflect.TypeFor[kueueapi.ProvisioningRequestConfig]()],
	reflect.TypeFor[kueuev1beta1.ProvisioningRequestConfigSpec]():     fields[reflect.TypeFor[kueueapi.ProvisioningRequestConfigSpec]()],
	reflect.TypeFor[kueuev1beta1.ProvisioningRequestRetryStrategy]():  fields[reflect.TypeFor[kueueapi.ProvisioningRequestRetryStrategy]()],
	reflect.TypeFor[kueuev1beta1.AdmissionCheckSpec]():                {Modelled: "controllerName parameters", Inert: "retryDelayMinutes"},
}

var inertKinds = map[string]string{
	kueueapi.GroupVersion.Group: "MultiKueueConfig MultiKueueCluster",
}

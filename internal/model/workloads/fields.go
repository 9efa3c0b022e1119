package workloads

import (
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
)

var (
	features feature.List

	podReplacementPolicy = features.New("JobPodReplacementPolicy", feature.Kubernetes, feature.Version{1, 29})
	backoffLimitPerIndex = features.New("JobBackoffLimitPerIndex", feature.Kubernetes, feature.Version{1, 29})
	successPolicy        = features.New("JobSuccessPolicy", feature.Kubernetes, feature.Version{1, 31})
	managedBy            = features.New("JobManagedBy", feature.Kubernetes, feature.Version{1, 32})
	endsAfterItsPods     = features.New("JobEndsAfterItsPods", feature.Kubernetes, feature.Version{1, 31})
)

var fields = convert.Tables{
	reflect.TypeFor[appsv1.ReplicaSet]():     convert.SpecAndStatus,
	reflect.TypeFor[appsv1.ReplicaSetSpec](): {Modelled: "replicas selector template", Inert: "minReadySeconds"},

	reflect.TypeFor[appsv1.Deployment](): convert.SpecAndStatus,
	reflect.TypeFor[appsv1.DeploymentSpec](): {
		Modelled: "replicas selector template strategy minReadySeconds paused",
		Inert:    "revisionHistoryLimit progressDeadlineSeconds",
	},
	reflect.TypeFor[appsv1.DeploymentStrategy]():      {Modelled: "type rollingUpdate"},
	reflect.TypeFor[appsv1.RollingUpdateDeployment](): {Modelled: "maxUnavailable maxSurge"},

	reflect.TypeFor[batchv1.Job](): convert.SpecAndStatus,
	reflect.TypeFor[batchv1.JobSpec](): {
		Modelled: "parallelism completions activeDeadlineSeconds podFailurePolicy backoffLimit template ttlSecondsAfterFinished " +
			"suspend podReplacementPolicy managedBy",
		Inert: "selector manualSelector completionMode",
		NotModelled: map[string]string{
			"backoffLimitPerIndex": "failures count against backoffLimit",
			"maxFailedIndexes":     "failures count against backoffLimit",
			"successPolicy":        "the Job needs all of its completions",
			"scheduling":           "the pods are placed one by one, not as a group",
		},
		Since: map[string]*feature.Feature{
			"podReplacementPolicy": podReplacementPolicy,
			"backoffLimitPerIndex": backoffLimitPerIndex,
			"maxFailedIndexes":     backoffLimitPerIndex,
			"successPolicy":        successPolicy,
			"managedBy":            managedBy,
		},
	},
	reflect.TypeFor[batchv1.PodFailurePolicy]():                       {Modelled: "rules"},
	reflect.TypeFor[batchv1.PodFailurePolicyRule]():                   {Modelled: "action onPodConditions onExitCodes"},
	reflect.TypeFor[batchv1.PodFailurePolicyOnExitCodesRequirement](): {Modelled: "containerName operator values"},
	reflect.TypeFor[batchv1.PodFailurePolicyOnPodConditionsPattern](): {Modelled: "type status"},
}

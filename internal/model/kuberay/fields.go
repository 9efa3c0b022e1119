package kuberay

import (
	"reflect"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
)

var fields = convert.Tables{
	reflect.TypeFor[rayv1.RayCluster](): convert.SpecAndStatus,
	reflect.TypeFor[rayv1.RayClusterSpec](): {
		Modelled: "upgradeStrategy authOptions suspend managedBy autoscalerOptions enableInTreeAutoscaling headGroupSpec rayVersion " +
			"workerGroupSpecs gcsFaultToleranceOptions idleTerminationOptions idleSuspend",
		Inert: "headServiceAnnotations",
		NotModelled: map[string]string{
			"historyServerOptions": "the collector's requests are not counted",
			"networkPolicy":        "no traffic is blocked",
			"tlsOptions":           "no pod waits for its certificate",
		},
		Since: map[string]*feature.Feature{
			"upgradeStrategy":        fieldsOf16,
			"historyServerOptions":   fieldsOf17,
			"networkPolicy":          fieldsOf17,
			"tlsOptions":             fieldsOf17,
			"idleSuspend":            fieldsOf18,
			"idleTerminationOptions": fieldsOf18,
		},
	},
	reflect.TypeFor[rayv1.RayClusterUpgradeStrategy](): {Modelled: "type"},
	reflect.TypeFor[rayv1.AuthOptions](): {
		Modelled: "mode enableK8sTokenAuth secretName",
		Since:    map[string]*feature.Feature{"enableK8sTokenAuth": fieldsOf16, "secretName": fieldsOf16},
	},
	reflect.TypeFor[rayv1.AutoscalerOptions](): {
		Modelled: "resources image idleTimeoutSeconds upscalingMode version env securityContext",
		Inert:    "imagePullPolicy volumeMounts",
		NotModelled: map[string]string{
			"command": "the standard autoscaler runs",
			"args":    "the standard autoscaler runs",
			"envFrom": "only the autoscaler's settings under env are read",
		},
		Since: map[string]*feature.Feature{"command": fieldsOf17, "args": fieldsOf17},
	},
	reflect.TypeFor[rayv1.IdleTerminationOptions](): {Modelled: "timeoutSeconds policy"},
	reflect.TypeFor[rayv1.GcsFaultToleranceOptions](): {
		Modelled:    "backend externalStorageNamespace",
		Inert:       "redisUsername redisPassword redisAddress storage",
		NotModelled: map[string]string{"activePassiveHeadOptions": "there is one head, and none stands by"},
		Since:       map[string]*feature.Feature{"backend": fieldsOf17, "storage": fieldsOf17, "activePassiveHeadOptions": fieldsOf18},
	},
	reflect.TypeFor[rayv1.CollectorOptions](): {Since: map[string]*feature.Feature{"securityContext": fieldsOf18}},
	reflect.TypeFor[rayv1.HeadGroupSpec](): {
		Modelled: "template headService resources labels rayStartParams",
		Inert:    "enableIngress ingressOptions serviceType",
		Since:    map[string]*feature.Feature{"ingressOptions": fieldsOf17},
	},
	reflect.TypeFor[rayv1.WorkerGroupSpec](): {
		Modelled: "suspend groupName replicas minReplicas maxReplicas idleTimeoutSeconds priority resources labels rayStartParams " +
			"template scaleStrategy numOfHosts",
		Inert: "labelRefs",
		Since: map[string]*feature.Feature{"priority": fieldsOf17, "labelRefs": fieldsOf18},
	},
	reflect.TypeFor[rayv1.ScaleStrategy](): {
		Modelled:    "workersToDelete",
		NotModelled: map[string]string{"scaleGate": "the group scales as if it had no gate"},
		Since:       map[string]*feature.Feature{"scaleGate": fieldsOf18},
	},

	reflect.TypeFor[rayv1.RayJob](): convert.SpecAndStatus,
	reflect.TypeFor[rayv1.RayJobSpec](): {
		Modelled: "activeDeadlineSeconds preRunningDeadlineSeconds backoffLimit rayClusterSpec clusterSelector submissionMode " +
			"submitterPodTemplate submitterConfig managedBy deletionStrategy ttlSecondsAfterFinished shutdownAfterJobFinishes " +
			"suspend jobId entrypointResources entrypointNumCpus entrypointNumGpus runtimeEnvYAML",
		Inert: "metadata entrypoint",
		Since: map[string]*feature.Feature{"preRunningDeadlineSeconds": fieldsOf16},
	},
	reflect.TypeFor[rayv1.SubmitterConfig]():  {Modelled: "backoffLimit"},
	reflect.TypeFor[rayv1.DeletionStrategy](): {Modelled: "onSuccess onFailure deletionRules"},
	reflect.TypeFor[rayv1.DeletionPolicy]():   {Modelled: "policy"},
	reflect.TypeFor[rayv1.DeletionRule]():     {Modelled: "policy condition"},
	reflect.TypeFor[rayv1.DeletionCondition](): {
		Modelled: "jobStatus jobDeploymentStatus ttlSeconds",
		Since:    map[string]*feature.Feature{"jobDeploymentStatus": fieldsOf16},
	},

	reflect.TypeFor[rayv1.RayService](): convert.SpecAndStatus,
	reflect.TypeFor[rayv1.RayServiceSpec](): {
		Modelled: "rayClusterDeletionDelaySeconds serveService upgradeStrategy managedBy serveConfigV2 rayClusterConfig " +
			"excludeHeadPodFromServeSvc suspend",
		Inert: "serviceUnhealthySecondThreshold deploymentUnhealthySecondThreshold",
		Since: map[string]*feature.Feature{"managedBy": fieldsOf16, "suspend": fieldsOf17},
	},
	reflect.TypeFor[rayv1.RayServiceUpgradeStrategy](): {Modelled: "type clusterUpgradeOptions"},
	reflect.TypeFor[rayv1.ClusterUpgradeOptions](): {
		Modelled: "maxSurgePercent stepSizePercent intervalSeconds",
		Inert:    "gatewayClassName gatewayRef",
		Since:    map[string]*feature.Feature{"gatewayRef": fieldsOf18},
	},
}

package kubelet

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
)

var (
	features feature.List

	sidecarContainers     = features.New("SidecarContainers", feature.Kubernetes, feature.Version{1, 29})
	sleepAction           = features.New("PodLifecycleSleepAction", feature.Kubernetes, feature.Version{1, 30})
	labelKeysInAffinity   = features.New("MatchLabelKeysInPodAffinity", feature.Kubernetes, feature.Version{1, 31})
	podLevelResources     = features.New("PodLevelResources", feature.Kubernetes, feature.Version{1, 34})
	containerRestartRules = features.New("ContainerRestartRules", feature.Kubernetes, feature.Version{1, 35})
)

const anyNode = "the volume is taken to be there, and reachable from every node"

// What a pod refers to by name, such as a Secret, is taken to exist. What runs in it is the user's code, and is not looked at.
var fields = convert.Tables{
	reflect.TypeFor[corev1.Pod]():             convert.SpecAndStatus,
	reflect.TypeFor[corev1.PodTemplateSpec](): {Modelled: "metadata spec"},
	reflect.TypeFor[corev1.PodSpec](): {
		Modelled: "volumes initContainers containers restartPolicy terminationGracePeriodSeconds activeDeadlineSeconds nodeSelector " +
			"serviceAccountName nodeName hostNetwork affinity schedulerName tolerations priorityClassName priority " +
			"runtimeClassName preemptionPolicy overhead topologySpreadConstraints os schedulingGates resources " +
			"securityContext hostPID hostIPC hostUsers schedulingGroup",
		Inert: "ephemeralContainers dnsPolicy dnsConfig serviceAccount automountServiceAccountToken " +
			"shareProcessNamespace imagePullSecrets hostname hostnameOverride subdomain hostAliases " +
			"setHostnameAsFQDN enableServiceLinks",
		NotModelled: map[string]string{
			"readinessGates":     "the gates are taken to be open",
			"resourceClaims":     "the pod is placed as if it claimed no device",
			"evictionResponders": "an eviction waits for nobody",
		},
		Since: map[string]*feature.Feature{"resources": podLevelResources},
	},
	reflect.TypeFor[corev1.PodOS]():             {Modelled: "name"},
	reflect.TypeFor[corev1.PodSchedulingGate](): {Modelled: "name"},

	reflect.TypeFor[corev1.Container](): {
		Modelled: "name image command args ports env resources restartPolicy volumeMounts lifecycle imagePullPolicy " +
			"readinessProbe livenessProbe startupProbe restartPolicyRules securityContext",
		Inert: "workingDir envFrom resizePolicy volumeDevices terminationMessagePath terminationMessagePolicy stdin stdinOnce tty",
		Since: map[string]*feature.Feature{"restartPolicy": sidecarContainers, "restartPolicyRules": containerRestartRules},
	},
	reflect.TypeFor[corev1.ContainerPort]():        {Modelled: "name hostPort containerPort protocol hostIP"},
	reflect.TypeFor[corev1.EnvVar]():               {Modelled: "name value", Inert: "valueFrom"},
	reflect.TypeFor[corev1.ResourceRequirements](): {Modelled: "limits requests", Inert: "claims"},
	reflect.TypeFor[corev1.VolumeMount](): {
		Modelled: "name mountPath",
		Inert:    "readOnly recursiveReadOnly subPath subPathExpr mountPropagation bindMountOptions",
	},
	reflect.TypeFor[corev1.Probe](): {
		Modelled: "initialDelaySeconds periodSeconds successThreshold failureThreshold exec httpGet",
		Inert:    "tcpSocket grpc timeoutSeconds terminationGracePeriodSeconds",
	},
	reflect.TypeFor[corev1.HTTPGetAction]():                   {Modelled: "path", Inert: "port host scheme httpHeaders protocol"},
	reflect.TypeFor[corev1.ContainerRestartRule]():            {Modelled: "action exitCodes"},
	reflect.TypeFor[corev1.ContainerRestartRuleOnExitCodes](): {Modelled: "operator values"},
	// Pod Security reads these two.
	reflect.TypeFor[corev1.SecurityContext](): {
		Modelled: "capabilities privileged seLinuxOptions windowsOptions runAsUser runAsNonRoot allowPrivilegeEscalation procMount " +
			"seccompProfile appArmorProfile",
		Inert: "runAsGroup readOnlyRootFilesystem",
	},
	reflect.TypeFor[corev1.PodSecurityContext](): {
		Modelled: "seLinuxOptions windowsOptions runAsUser runAsNonRoot sysctls seccompProfile appArmorProfile",
		Inert:    "runAsGroup supplementalGroups supplementalGroupsPolicy fsGroup fsGroupChangePolicy seLinuxChangePolicy",
	},
	reflect.TypeFor[corev1.Capabilities]():                  {Modelled: "add drop"},
	reflect.TypeFor[corev1.SELinuxOptions]():                {Modelled: "user role type", Inert: "level"},
	reflect.TypeFor[corev1.SeccompProfile]():                {Modelled: "type", Inert: "localhostProfile"},
	reflect.TypeFor[corev1.AppArmorProfile]():               {Modelled: "type", Inert: "localhostProfile"},
	reflect.TypeFor[corev1.Sysctl]():                        {Modelled: "name", Inert: "value"},
	reflect.TypeFor[corev1.WindowsSecurityContextOptions](): {Modelled: "hostProcess", Inert: "gmsaCredentialSpecName gmsaCredentialSpec runAsUserName"},
	reflect.TypeFor[corev1.Lifecycle](): {
		Modelled:    "preStop",
		Inert:       "stopSignal",
		NotModelled: map[string]string{"postStart": "the hook takes no time, and never fails"},
	},
	reflect.TypeFor[corev1.LifecycleHandler](): {
		Modelled:    "exec sleep",
		Inert:       "tcpSocket",
		NotModelled: map[string]string{"httpGet": "the hook takes no time"},
		Since:       map[string]*feature.Feature{"sleep": sleepAction},
	},
	reflect.TypeFor[corev1.ExecAction]():  {Modelled: "command"},
	reflect.TypeFor[corev1.SleepAction](): {Modelled: "seconds"},

	reflect.TypeFor[corev1.Volume](): {
		Modelled: "name hostPath emptyDir",
		Inert:    "secret configMap downwardAPI projected csi image gitRepo nfs glusterfs cephfs azureFile quobyte flexVolume",
		NotModelled: map[string]string{
			"persistentVolumeClaim": anyNode,
			"ephemeral":             anyNode,
			"gcePersistentDisk":     anyNode,
			"awsElasticBlockStore":  anyNode,
			"azureDisk":             anyNode,
			"cinder":                anyNode,
			"vsphereVolume":         anyNode,
			"portworxVolume":        anyNode,
			"iscsi":                 anyNode,
			"rbd":                   anyNode,
			"fc":                    anyNode,
			"flocker":               anyNode,
			"photonPersistentDisk":  anyNode,
			"scaleIO":               anyNode,
			"storageos":             anyNode,
		},
	},
	reflect.TypeFor[corev1.HostPathVolumeSource](): {Inert: "path type"},
	reflect.TypeFor[corev1.EmptyDirVolumeSource](): {Modelled: "medium", Inert: "sizeLimit mode"},

	reflect.TypeFor[corev1.Affinity]():                {Modelled: "nodeAffinity podAffinity podAntiAffinity"},
	reflect.TypeFor[corev1.NodeAffinity]():            requiredAndPreferred,
	reflect.TypeFor[corev1.PodAffinity]():             requiredAndPreferred,
	reflect.TypeFor[corev1.PodAntiAffinity]():         requiredAndPreferred,
	reflect.TypeFor[corev1.NodeSelector]():            {Modelled: "nodeSelectorTerms"},
	reflect.TypeFor[corev1.NodeSelectorTerm]():        {Modelled: "matchExpressions matchFields"},
	reflect.TypeFor[corev1.NodeSelectorRequirement](): {Modelled: "key operator values"},
	reflect.TypeFor[corev1.PreferredSchedulingTerm](): {Modelled: "weight preference"},
	reflect.TypeFor[corev1.WeightedPodAffinityTerm](): {Modelled: "weight podAffinityTerm"},
	reflect.TypeFor[corev1.PodAffinityTerm](): {
		Modelled: "labelSelector namespaces topologyKey namespaceSelector matchLabelKeys mismatchLabelKeys",
		Since:    map[string]*feature.Feature{"matchLabelKeys": labelKeysInAffinity, "mismatchLabelKeys": labelKeysInAffinity},
	},
	reflect.TypeFor[corev1.TopologySpreadConstraint](): {
		Modelled: "maxSkew topologyKey whenUnsatisfiable labelSelector minDomains nodeAffinityPolicy nodeTaintsPolicy " +
			"matchLabelKeys",
	},
}

var requiredAndPreferred = convert.Table{
	Modelled: "requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution",
}

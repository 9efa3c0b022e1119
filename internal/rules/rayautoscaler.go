package rules

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// defaultRayVersion is assumed where nothing names one. It is the version that the model was recorded from.
var defaultRayVersion = Version{2, 52, 1}

var rayImageTag = regexp.MustCompile(`:v?([12]\.\d+\.\d+)[^:/@]*(@.*)?$`)

// RayImageVersion reads Ray's version from the tag of a group's image, if the tag starts with one.
func RayImageVersion(group *view.RayGroup) (Version, bool) {
	image := rayContainer(group).Image
	match := rayImageTag.FindStringSubmatch(image)
	// The tag of an image that is not called ray is its maker's own version.
	if match == nil || !strings.Contains(image, "ray") {
		return Version{}, false
	}
	return ParseVersion(match[1])
}

// RayVersion is the scenario's, else that in the head's image tag, else the spec's rayVersion.
func RayVersion(spec *view.RayClusterSpec, versions Versions) Version {
	if versions.Ray.Known() {
		return versions.Ray
	}
	if version, ok := RayImageVersion(&spec.Head); ok {
		return version
	}
	if spec.API != nil {
		if version, ok := ParseVersion(spec.API.RayVersion); ok {
			return version
		}
	}
	return defaultRayVersion
}

// RayAutoscaler is how a cluster's autoscaler is set up.
type RayAutoscaler struct {
	// Version is 1 or 2.
	Version      int
	Conservative bool
	Interval     time.Duration
	// ConserveGPUs makes a GPU node the last resort for work without a GPU.
	ConserveGPUs bool
	// MaxDemands is how many waiting requests v1 sees.
	MaxDemands int
	// The limits of v2: on the nodes that are asked for at once, on how often and how long
	// it asks for a pod, and on how long that pod may take to join.
	MaxLaunches, MaxRequests     int
	RequestTimeout, StartTimeout time.Duration
}

// NewRayAutoscaler reads the settings that a cluster's autoscaler has, or would have if it were enabled.
func NewRayAutoscaler(spec *view.RayClusterSpec, versions Versions) RayAutoscaler {
	options, ray := autoscalerOptions(spec), RayVersion(spec, versions)
	setting := func(name string, fallback int) int {
		if n, err := strconv.ParseInt(envValue(options.Env, name), 10, 32); err == nil && n >= 0 {
			return int(n)
		}
		return fallback
	}
	seconds := func(name string, fallback int) time.Duration {
		return time.Duration(setting(name, fallback)) * time.Second
	}
	startTimeout := 300
	if ray.AtLeast(2, 54) {
		startTimeout = 3600
	}
	return RayAutoscaler{
		Version:        autoscalerVersion(spec, ray, versions.KubeRay),
		Conservative:   options.UpscalingMode != nil && *options.UpscalingMode == "Conservative",
		Interval:       seconds("AUTOSCALER_UPDATE_INTERVAL_S", 5),
		ConserveGPUs:   setting("AUTOSCALER_CONSERVE_GPU_NODES", 1) != 0,
		MaxDemands:     setting("AUTOSCALER_MAX_RESOURCE_DEMAND_VECTOR_SIZE", 1000),
		MaxLaunches:    setting("AUTOSCALER_MAX_CONCURRENT_LAUNCHES", 10),
		MaxRequests:    setting("RAY_AUTOSCALER_RECONCILE_MAX_NUM_RETRY_REQUEST_TO_ALLOCATE", 3),
		RequestTimeout: seconds("RAY_AUTOSCALER_RECONCILE_REQUEST_STATUS_TIMEOUT_S", 600),
		StartTimeout:   seconds("RAY_AUTOSCALER_RECONCILE_ALLOCATE_STATUS_TIMEOUT_S", startTimeout),
	}
}

func autoscalerVersion(spec *view.RayClusterSpec, ray, kuberay Version) int {
	v2 := ray.AtLeast(2, 48)
	if value := envValue(rayContainer(&spec.Head).Env, "RAY_enable_autoscaler_v2"); value != "" {
		v2 = value == "1" || strings.EqualFold(value, "true")
	}
	if chosen := autoscalerOptions(spec).Version; chosen != nil && (*chosen == rayv1.AutoscalerVersionV2 || kuberay.AtLeast(1, 7)) {
		v2 = *chosen == rayv1.AutoscalerVersionV2
	}
	if v2 {
		return 2
	}
	return 1
}

// IdleTimeout is how long a group's worker may be idle. Only v2 knows a group's own timeout.
func (a RayAutoscaler) IdleTimeout(spec *view.RayClusterSpec, group string) time.Duration {
	var own *int32
	if a.Version == 2 && spec.API != nil {
		for i := range spec.API.WorkerGroupSpecs {
			if spec.API.WorkerGroupSpecs[i].GroupName == group {
				own = spec.API.WorkerGroupSpecs[i].IdleTimeoutSeconds
			}
		}
	}
	if seconds := cmp.Or(own, autoscalerOptions(spec).IdleTimeoutSeconds); seconds != nil {
		return time.Duration(*seconds) * time.Second
	}
	return time.Minute
}

// RayAutoscalerError is why the autoscaler cannot read a cluster's spec, and so does nothing.
func RayAutoscalerError(spec *view.RayClusterSpec) error {
	_, err := RayNodeType(&spec.Head)
	for i := 0; err == nil && i < len(spec.Workers); i++ {
		_, err = RayNodeType(&spec.Workers[i])
	}
	return err
}

// RayFaultTolerant reports whether the GCS keeps its state when the head is lost.
func RayFaultTolerant(cluster *view.RayCluster) bool {
	return strings.EqualFold(cluster.Annotations["ray.io/ft-enabled"], "true") ||
		cluster.Spec.API != nil && cluster.Spec.API.GcsFaultToleranceOptions != nil
}

// RayReconnectTimeout is how long a group's raylets outlive their GCS.
func RayReconnectTimeout(cluster *view.RayCluster, group *view.RayGroup) time.Duration {
	if n, err := strconv.ParseUint(envValue(rayContainer(group).Env, "RAY_gcs_rpc_server_reconnect_timeout_s"), 10, 31); err == nil {
		return time.Duration(n) * time.Second
	}
	if RayFaultTolerant(cluster) {
		return 10 * time.Minute
	}
	return time.Minute
}

func autoscalerOptions(spec *view.RayClusterSpec) *rayv1.AutoscalerOptions {
	if spec.API == nil || spec.API.AutoscalerOptions == nil {
		return &rayv1.AutoscalerOptions{}
	}
	return spec.API.AutoscalerOptions
}

func envValue(env []corev1.EnvVar, name string) string {
	value := ""
	for _, variable := range env {
		if variable.Name == name {
			value = variable.Value
		}
	}
	return value
}

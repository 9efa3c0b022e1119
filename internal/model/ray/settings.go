package ray

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/view"
)

var (
	features feature.List

	v2ByDefault             = features.New("AutoscalerV2ByDefault", feature.Ray, feature.Version{2, 48})
	hourToJoin              = features.New("AnHourToJoin", feature.Ray, feature.Version{2, 54})
	dashboardInSubprocesses = features.New("DashboardInSubprocesses", feature.Ray, feature.Version{2, 45})
	v1CanBeChosen           = features.New("AutoscalerV1CanBeChosen", feature.KubeRay, feature.Version{1, 7})
)

// defaultRayVersion is assumed where nothing names one. It is the version that the model was recorded from.
var defaultRayVersion = feature.Version{2, 52, 1}

var rayImageTag = regexp.MustCompile(`:v?([12]\.\d+\.\d+)[^:/@]*(@.*)?$`)

// ImageVersion reads Ray's version from the tag of a group's image, if the tag starts with one.
func ImageVersion(group *view.RayGroup) (feature.Version, bool) {
	if group.Template.Spec == nil {
		return feature.Version{}, false
	}
	tag := view.Derive(group.Template.Spec, imageTag{}, func() (tag imageTag) {
		tag.version, tag.stated = versionIn(group.RayContainer().Image)
		return tag
	})
	return tag.version, tag.stated
}

type imageTag struct {
	version feature.Version
	stated  bool
}

func versionIn(image string) (feature.Version, bool) {
	match := rayImageTag.FindStringSubmatch(image)
	// The tag of an image that is not called ray is its maker's own version.
	if match == nil || !strings.Contains(image, "ray") {
		return feature.Version{}, false
	}
	return feature.ParseVersion(match[1])
}

// build is what `ray start` compares between a worker and its head, as far as an image's tag shows it.
type build struct {
	ray    feature.Version
	python string
}

var pythonInTag = regexp.MustCompile(`-py\d\d+`)

func buildOf(image string) build {
	// An image of somebody's own, tagged 2.1.0, is likelier to count its own releases than to hold a Ray that old.
	const firstLikelyMinor = 8
	version, _ := versionIn(image)
	if version[0] != 2 || version[1] < firstLikelyMinor {
		version = feature.Version{}
	}
	return build{version, pythonInTag.FindString(image)}
}

func (b build) refuses(head build) bool {
	return b.ray.Known() && head.ray.Known() && b.ray != head.ray || b.python != "" && head.python != "" && b.python != head.python
}

// Mismatched reports whether Ray of one image refuses to join a head of another.
func Mismatched(image, headImage string) bool { return buildOf(image).refuses(buildOf(headImage)) }

// Version is the scenario's, else that in the head's image tag, else the spec's rayVersion.
func Version(spec *view.RayClusterSpec, versions feature.Versions) feature.Version {
	if versions[feature.Ray].Known() {
		return versions[feature.Ray]
	}
	if version, ok := ImageVersion(&spec.Head); ok {
		return version
	}
	if spec.API != nil {
		if version, ok := feature.ParseVersion(spec.API.RayVersion); ok {
			return version
		}
	}
	return defaultRayVersion
}

// settings is how a cluster's autoscaler is set up.
type settings struct {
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

const startTimeoutVariable = "RAY_AUTOSCALER_RECONCILE_ALLOCATE_STATUS_TIMEOUT_S"

// newSettings reads the settings that a cluster's autoscaler has, or would have if it were enabled.
func newSettings(spec *view.RayClusterSpec, versions feature.Versions) settings {
	options := autoscalerOptions(spec)
	versions[feature.Ray] = Version(spec, versions)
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
	if versions.On(hourToJoin) {
		startTimeout = 3600
	}
	return settings{
		Version:        autoscalerVersion(spec, versions),
		Conservative:   isConservative(spec),
		Interval:       seconds("AUTOSCALER_UPDATE_INTERVAL_S", 5),
		ConserveGPUs:   setting("AUTOSCALER_CONSERVE_GPU_NODES", 1) != 0,
		MaxDemands:     setting("AUTOSCALER_MAX_RESOURCE_DEMAND_VECTOR_SIZE", 1000),
		MaxLaunches:    setting("AUTOSCALER_MAX_CONCURRENT_LAUNCHES", 10),
		MaxRequests:    setting("RAY_AUTOSCALER_RECONCILE_MAX_NUM_RETRY_REQUEST_TO_ALLOCATE", 3),
		RequestTimeout: seconds("RAY_AUTOSCALER_RECONCILE_REQUEST_STATUS_TIMEOUT_S", 600),
		StartTimeout:   seconds(startTimeoutVariable, startTimeout),
	}
}

func isConservative(spec *view.RayClusterSpec) bool {
	mode := autoscalerOptions(spec).UpscalingMode
	return mode != nil && *mode == "Conservative"
}

func autoscalerVersion(spec *view.RayClusterSpec, versions feature.Versions) int {
	v2 := versions.On(v2ByDefault)
	if value := envValue(spec.Head.RayContainer().Env, "RAY_enable_autoscaler_v2"); value != "" {
		v2 = value == "1" || strings.EqualFold(value, "true")
	}
	if chosen := autoscalerOptions(spec).Version; chosen != nil && (*chosen == rayv1.AutoscalerVersionV2 || versions.On(v1CanBeChosen)) {
		v2 = *chosen == rayv1.AutoscalerVersionV2
	}
	if v2 {
		return 2
	}
	return 1
}

// IdleTimeout is how long a group's worker may be idle. Only v2 knows a group's own timeout.
func (a settings) IdleTimeout(spec *view.RayClusterSpec, group string) time.Duration {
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

// LongestIdleTimeout is how long any of a cluster's workers may be idle.
func LongestIdleTimeout(spec *view.RayClusterSpec) (longest time.Duration) {
	for _, group := range spec.Workers {
		// With v2's rule a group has its own, and with v1's the cluster's.
		longest = max(longest, settings{Version: 1}.IdleTimeout(spec, group.Name), settings{Version: 2}.IdleTimeout(spec, group.Name))
	}
	return longest
}

// AutoscalerError is why the autoscaler cannot read a cluster's spec, and so does nothing.
func AutoscalerError(spec *view.RayClusterSpec) error {
	_, err := NodeType(&spec.Head)
	for i := 0; err == nil && i < len(spec.Workers); i++ {
		_, err = NodeType(&spec.Workers[i])
	}
	return err
}

// reconnectTimeout is how long a group's raylets outlive their GCS.
func reconnectTimeout(cluster *view.RayCluster, group *view.RayGroup) time.Duration {
	if n, err := strconv.ParseUint(envValue(group.RayContainer().Env, "RAY_gcs_rpc_server_reconnect_timeout_s"), 10, 31); err == nil {
		return time.Duration(n) * time.Second
	}
	if cluster.Spec.FaultTolerant(cluster.Annotations) {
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

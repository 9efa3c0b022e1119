package ray

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/shlex"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/view"
)

const (
	rayTPU         = "TPU"
	googleTPU      = "google.com/tpu"
	resourcesParam = "resources"
)

// rayParams names the rayStartParams key of each of Ray's own resources.
var rayParams = map[string]string{view.RayCPU: "num-cpus", view.RayGPU: "num-gpus", view.RayMemory: "memory"}

// detectedDevices are those that Ray finds by itself, and that the operator does not pass on. Inferentia2 and Trainium have two cores.
var detectedDevices = map[corev1.ResourceName]struct {
	resource string
	each     int64
}{
	"aws.amazon.com/neuron": {"neuron_cores", 2}, "aws.amazon.com/neurondevice": {"neuron_cores", 2}, "habana.ai/gaudi": {"HPU", 1},
	"gpu.intel.com/i915": {view.RayGPU, 1}, "gpu.intel.com/xe": {view.RayGPU, 1}, "rebellions.ai/ATOM": {"RBLN", 1},
}

var migSlice = regexp.MustCompile(`nvidia\.com/mig-\d+g\.\d+gb$`)

// NodeResources is what `ray start` is told that a group's pods have. Where CPU or memory is absent, Ray detects it.
func NodeResources(group *view.RayGroup) view.RayResources {
	params := rayStartParams(group)
	resources, _ := startedResources(params[resourcesParam])
	if resources == nil {
		resources = view.RayResources{}
	}
	for name, param := range rayParams {
		if n, err := strconv.ParseInt(shellWord(params[param]), 10, 64); err == nil {
			resources[name] = float64(n)
		}
	}
	// Where it is not told, Ray finds the devices that its container was given.
	limits := group.RayContainer().Resources.Limits
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		if _, told := resources[view.RayGPU]; !told && isGPU(string(name)) && !limits.Name(name, "").IsZero() {
			resources[view.RayGPU] = float64(limits.Name(name, "").Value())
		}
		device, detected := detectedDevices[name]
		if _, told := resources[device.resource]; detected && !told && !limits.Name(name, "").IsZero() {
			resources[device.resource] = float64(device.each * limits.Name(name, "").Value())
		}
	}
	return resources
}

// rayStartParams are a group's own parameters, and those that the operator derives from its resources and its first container.
func rayStartParams(group *view.RayGroup) map[string]string {
	if own, found := OwnStartCommand(group); found {
		return own
	}
	params := map[string]string{}
	maps.Copy(params, group.StartParams)
	addGroupResources(params, group.Resources)
	container := group.RayContainer().Resources
	derive := func(name string, quantity resource.Quantity) {
		if _, set := params[rayParams[name]]; !set && !quantity.IsZero() {
			params[rayParams[name]] = strconv.FormatInt(quantity.Value(), 10)
		}
	}
	derive(view.RayCPU, container.Limits[corev1.ResourceCPU])
	derive(view.RayCPU, container.Requests[corev1.ResourceCPU])
	derive(view.RayMemory, container.Limits[corev1.ResourceMemory])

	// The operator reads the custom resources without undoing escapes, and on an error adds no accelerator at all.
	custom := view.RayResources{}
	if text, set := params[resourcesParam]; set && (json.Unmarshal([]byte(strings.Trim(text, "'\"` ")), &custom) != nil || custom == nil) {
		return params
	}
	for _, name := range slices.Sorted(maps.Keys(container.Limits)) {
		quantity := container.Limits[name]
		if isGPU(string(name)) {
			derive(view.RayGPU, quantity)
		} else if rayName := acceleratorName(string(name)); rayName != "" && !quantity.IsZero() && !hasAccelerator(custom) {
			custom[rayName] = quantity.AsApproximateFloat64()
			params[resourcesParam] = quoteResources(custom)
		}
	}
	return params
}

func addGroupResources(params, resources map[string]string) {
	custom := view.RayResources{}
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		quantity, err := resource.ParseQuantity(resources[name])
		if err != nil {
			continue
		}
		whole := strconv.FormatInt(quantity.Value(), 10)
		switch lower := strings.ToLower(name); {
		case lower == "cpu":
			params[rayParams[view.RayCPU]] = whole
		case lower == "memory":
			params[rayParams[view.RayMemory]] = whole
		case isGPU(lower):
			params[rayParams[view.RayGPU]] = whole
		case acceleratorName(name) != "":
			custom[acceleratorName(name)] = quantity.AsApproximateFloat64()
		default:
			custom[name] = quantity.AsApproximateFloat64()
		}
	}
	if len(custom) > 0 {
		params[resourcesParam] = quoteResources(custom)
	}
}

func quoteResources(resources view.RayResources) string {
	text, _ := json.Marshal(resources)
	return "'" + string(text) + "'"
}

func isGPU(name string) bool {
	return strings.HasSuffix(name, "gpu") || strings.Contains(name, "/mig-") && migSlice.MatchString(name)
}

func acceleratorName(name string) string {
	lower := strings.ToLower(name)
	switch {
	case name == googleTPU:
		return rayTPU
	case name == "aws.amazon.com/neuroncore":
		return "neuron_cores"
	case strings.HasPrefix(lower, "huawei.com/ascend") && !strings.HasSuffix(lower, "-memory") && !strings.HasSuffix(lower, "-core"):
		return "NPU"
	}
	return ""
}

func hasAccelerator(resources view.RayResources) bool {
	return slices.ContainsFunc(resources.Names(), func(name string) bool { return name == rayTPU || name == "neuron_cores" || name == "NPU" })
}

// shellWord is what a program gets of a value that is pasted into a shell line.
func shellWord(value string) string {
	if !strings.ContainsAny(value, " \t\n'\"\\") {
		return value
	}
	words, _ := shlex.Split(value)
	if len(words) != 1 {
		return value
	}
	return words[0]
}

// NodeType is what the autoscaler believes that a group's pods will have. It reads the same fields as
// the operator, but not in the same way. With an error, the autoscaler cannot run.
func NodeType(group *view.RayGroup) (view.RayResources, error) {
	resources := view.RayResources{}
	container := group.RayContainer().Resources
	for _, list := range []corev1.ResourceList{container.Limits, container.Requests} {
		for _, name := range slices.Sorted(maps.Keys(list)) {
			quantity := list[name]
			rayName := nodeTypeName(name, quantity)
			if _, set := resources[rayName]; !set && rayName != "" {
				resources[rayName] = float64(quantity.Value())
			}
		}
	}
	for _, name := range []string{view.RayCPU, view.RayGPU, view.RayMemory} {
		if text, set := group.StartParams[rayParams[name]]; set {
			n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
			if err != nil {
				return nil, fmt.Errorf("rayStartParams.%s of group %s is %q, and the autoscaler takes only a whole number", rayParams[name], group.Name,
					text)
			}
			resources[name] = float64(n)
		}
	}
	if err := addDeclaredResources(resources, group); err != nil {
		return nil, err
	}
	if _, set := resources[view.RayCPU]; !set {
		return nil, fmt.Errorf("%s for group %s", "Autoscaler failed to detect `CPU` resources", group.Name)
	}
	return resources, nil
}

func nodeTypeName(name corev1.ResourceName, quantity resource.Quantity) string {
	switch {
	case name == corev1.ResourceCPU:
		return view.RayCPU
	case name == corev1.ResourceMemory:
		return view.RayMemory
	case quantity.IsZero():
		return ""
	case strings.HasSuffix(string(name), "gpu"):
		return view.RayGPU
	case name == googleTPU:
		return rayTPU
	}
	return ""
}

func addDeclaredResources(resources view.RayResources, group *view.RayGroup) error {
	for _, name := range slices.Sorted(maps.Keys(group.Resources)) {
		quantity, err := resource.ParseQuantity(group.Resources[name])
		if err != nil {
			return fmt.Errorf("resources.%s of group %s is %q, which is no quantity", name, group.Name, group.Resources[name])
		}
		resources[name] = float64(quantity.Value())
	}
	text, set := group.StartParams[resourcesParam]
	if !set || len(group.Resources) > 0 {
		return nil
	}
	var custom map[string]int64
	if len(text) < 2 || json.Unmarshal([]byte(strings.ReplaceAll(text[1:len(text)-1], `\`, "")), &custom) != nil {
		return fmt.Errorf("rayStartParams.resources of group %s is %s, and the autoscaler takes only quoted JSON with whole numbers", group.Name,
			text)
	}
	for name, amount := range custom {
		resources[name] = float64(amount)
	}
	return nil
}

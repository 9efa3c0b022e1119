package ray

import (
	"fmt"
	"strings"
	"testing"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/view"
)

// rayGroupFrom reads a container's fields, with the group's `params` and `own` resources beside them.
func rayGroupFrom(t *testing.T, text string) *view.RayGroup {
	t.Helper()
	var written struct {
		corev1.Container
		Params, Own map[string]string
	}
	if err := yaml.UnmarshalStrict([]byte(text), &written); err != nil {
		t.Fatal(err)
	}
	template := view.Template{Spec: view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{written.Container}})}
	return &view.RayGroup{Name: "g", Template: template, StartParams: written.Params, Resources: written.Own}
}

func TestWhatRayTakesAPodToBe(t *testing.T) {
	for _, test := range []struct{ group, node, nodeType string }{
		{`resources: {requests: {cpu: 1, memory: 1k}, limits: {cpu: 1500m}}`, "{CPU: 2}", "{CPU: 2, memory: 1000}"},
		{`resources: {requests: {cpu: 500m}, limits: {memory: 2k, amd.com/gpu: 2}}`, "{CPU: 1, GPU: 2, memory: 2000}",
			"{CPU: 1, GPU: 2, memory: 2000}"},
		{`{params: {num-cpus: "0", num-gpus: "0"}, resources: {limits: {cpu: 4, nvidia.com/gpu: 1}}}`, "{CPU: 0, GPU: 0}", "{CPU: 0, GPU: 0}"},
		{`resources: {limits: {cpu: 1, nvidia.com/mig-1g.10gb: 1}}`, "{CPU: 1, GPU: 1}", "{CPU: 1}"},
		{`resources: {limits: {cpu: 1, google.com/tpu: 4}}`, "{CPU: 1, TPU: 4}", "{CPU: 1, TPU: 4}"},
		{`{own: {CPU: "8", disk: "2"}, resources: {limits: {cpu: 1}}}`, "{CPU: 8, disk: 2}", "{CPU: 8, disk: 2}"},
		{`{params: {resources: "'{\"disk\": 1}'"}, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}`, "{CPU: 1, GPU: 1, disk: 1}",
			"{CPU: 1, GPU: 1, disk: 1}"},
		{`{params: {resources: '"{\"disk\": 1}"'}, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}`, "{CPU: 1, GPU: 1, disk: 1}",
			"{CPU: 1, GPU: 1, disk: 1}"},
		{`{args: ["ray start --num-cpus 3 --block"], resources: {limits: {cpu: 1}}}`, "{CPU: 3}", "{CPU: 1}"},
		{`resources: {limits: {memory: 1k}}`, "{memory: 1000}", "failed to detect `CPU`"},
	} {
		group := rayGroupFrom(t, test.group)
		nodeType, err := NodeType(group)
		if node := NodeResources(group).String(); node != test.node || !strings.Contains(fmt.Sprint(nodeType, err), test.nodeType) {
			t.Errorf("%s: the node is %s and the type %v, %v; want %s and %s", test.group, node, nodeType, err, test.node, test.nodeType)
		}
	}
}

func TestRayStartErrors(t *testing.T) {
	for params, want := range map[string]string{
		`{dashboard-host: 0.0.0.0, block: "true", include-dashboard: "false", num-cpus: $CPUS, resources: '"{\"a\": 1}"'}`: "",
		`{resources: '{"a": 1}'}`:       "is not a JSON object",
		`{resources: '{"a":1}'}`:        "is not a JSON object",
		`{resources: '"{\"GPU\": 1}"'}`: "takes only as num-gpus",
		`{num-cpus: "0.5"}`:             "only a whole number",
		`{object-store-memory: 2Gi}`:    "whole number of bytes",
		`{object-store-memory: "1000"}`: "below Ray's minimum",
		`{num_cpus: "1"}`:               "not an option",
		`{block: "yes"}`:                "is a switch",
		`{node-name: two words}`:        "split by the shell",
		`{system-config: '{"a":true}'}`: "is not JSON",
	} {
		if got := StartErrors(rayGroupFrom(t, "params: "+params)); (want == "") != (got == nil) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s: got %v, want %q", params, got, want)
		}
	}
}

func TestWhichAutoscaler(t *testing.T) {
	for _, test := range []struct {
		head, rayVersion string
		chosen           rayv1.AutoscalerVersion
		kubeRayMinor     int
		want             int
	}{
		{head: `image: rayproject/ray:2.47.1-py311`, rayVersion: "2.52.0", want: 1},
		{head: `image: rayproject/ray:2.48.0`, rayVersion: "2.9.0", want: 2},
		{head: `image: example.com:5000/model:1.2.3`, rayVersion: "2.50.0", want: 2},
		{head: `image: rayproject/ray:latest`, want: 2},
		{head: `{image: ray:2.40.0, env: [{name: RAY_enable_autoscaler_v2, value: "1"}]}`, want: 2},
		{head: `image: ray:2.52.1`, chosen: "v1", kubeRayMinor: 7, want: 1},
		{head: `image: ray:2.52.1`, chosen: "v1", kubeRayMinor: 6, want: 2},
	} {
		spec := &view.RayClusterSpec{Head: *rayGroupFrom(t, test.head), API: &rayv1.RayClusterSpec{RayVersion: test.rayVersion}}
		if test.chosen != "" {
			spec.API.AutoscalerOptions = &rayv1.AutoscalerOptions{Version: &test.chosen}
		}
		if got := newSettings(spec, feature.Versions{feature.KubeRay: {1, test.kubeRayMinor}}).Version; got != test.want {
			t.Errorf("%+v: got v%d", test, got)
		}
	}
}

package kuberay_test

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

func TestObjectsThatShareAName(t *testing.T) {
	const head = "headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}"
	objects := map[string]string{
		"cluster":   "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: a}, spec: {" + head + "}}",
		"elsewhere": "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: a, namespace: other}, spec: {" + head + "}}",
		"job":       "{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: a}, spec: {entrypoint: x, rayClusterSpec: {" + head + "}}}",
		"guest":     "{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: a}, spec: {entrypoint: x, clusterSelector: {ray.io/cluster: a}}}",
		"service":   "{apiVersion: ray.io/v1, kind: RayService, metadata: {name: a}, spec: {rayClusterConfig: {" + head + "}}}",
		"copy": "{apiVersion: ray.io/v1, kind: RayService, metadata: {name: b}, " +
			"spec: {serveService: {metadata: {name: a-serve-svc}}, rayClusterConfig: {" + head + "}}}",
		"written": "{apiVersion: v1, kind: Service, metadata: {name: a-head-svc}}",
		"made":    "{apiVersion: v1, kind: Service, metadata: {name: a-head-svc, ownerReferences: [{kind: RayJob, name: a}]}}",
		"batch":   "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {containers: [{name: a, image: a}]}}}}",
	}
	for given, want := range map[string]string{
		"cluster job": "RayCluster a and RayJob a both get the Service a-head-svc: for RayJob a, KubeRay would overwrite the other's",
		"job cluster": "RayJob a and RayCluster a both get the Service a-head-svc: for RayJob a, KubeRay would overwrite the other's",
		"service copy": "RayService a and RayService b both get the Service a-serve-svc: " +
			"for RayService b, KubeRay would overwrite the other's",
		"service written": "for RayService a, KubeRay would overwrite Service a-head-svc",
		"batch job":       "for RayJob a, KubeRay would take over Job a",
		"cluster cluster": "",
		"elsewhere job":   "",
		"cluster guest":   "",
		"cluster written": "",
		"job made":        "",
	} {
		first, second, _ := strings.Cut(given, " ")
		env := spec.DefaultEnvironment(all.Kinds)
		source := input.Source{Stdin: strings.NewReader("---\n" + objects[first] + "\n---\n" + objects[second])}
		manifests, err := spec.ReadManifests(source, &env, []string{input.Stdin})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, f := range all.Lint.Check(manifests, lint.Options{Env: &env}) {
			if f.Rule == "shared-name" {
				got += f.Message
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", given, got, want)
		}
	}
}

//go:build lab

package cluster_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// bytesOf is all that the API server holds of some objects, with their versions.
func (s *site) bytesOf(objects []*unstructured.Unstructured) (all string) {
	s.t.Helper()
	for _, obj := range objects {
		live, err := s.Resource(obj).Get(s.t.Context(), obj.GetName(), metav1.GetOptions{})
		if err != nil {
			s.t.Fatal(err)
		}
		content, _ := live.MarshalJSON()
		all += string(content)
	}
	return all
}

// collisions aims KubeRay at a stranger's RayCluster, Services and Secret in every way, and interrupts, kills and cleans runs beside them.
func collisions(s *site) {
	const cluster = "rayVersion: 2.52.1, headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: head, image: ray}]}}}"
	ray := func(kind, name, spec string) string {
		return fmt.Sprintf("{apiVersion: ray.io/v1, kind: %s, metadata: {name: %q}, spec: {%s}}",
			kind, name, strings.Replace(spec, "CLUSTER", cluster, 1))
	}
	job := func(name string) string { return ray("RayJob", name, "entrypoint: x, rayClusterSpec: {CLUSTER}") }
	service := ray("RayService", "copy", "rayClusterConfig: {CLUSTER}")
	const rename = "\n- patch: {kind: RayService, name: copy, set: {spec.serveService.metadata.name: %q}}"

	made := []*unstructured.Unstructured{
		s.create(`{apiVersion: v1, kind: Secret, metadata: {name: vault, namespace: NS}, stringData: {auth_token: theirs}}`),
		s.create(`{apiVersion: v1, kind: Service, metadata: {name: front-0, namespace: NS}, spec: {selector: {app: web}, ports: [{port: 80}]}}`),
		s.create(`{apiVersion: v1, kind: Service, metadata: {name: week-7-head-svc, namespace: NS}, spec: {ports: [{port: 80}]}}`),
	}
	theirs := append(slices.Clip(made), s.object("ray.io/v1", "RayCluster", "theirs"), s.object("v1", "Service", "theirs-head-svc"))
	before := s.bytesOf(theirs)
	unchanged := func(after string) {
		s.t.Helper()
		if now := s.bytesOf(theirs); now != before {
			s.t.Fatalf("after %s, the stranger's objects went from:\n%s\nto:\n%s", after, before, now)
		}
	}

	for steps, says := range map[string]string{
		"apply: " + ray("RayCluster", "theirs", "CLUSTER"):                            "RayCluster theirs exists already",
		"apply: " + job("theirs"):                                                     "would overwrite Service theirs-head-svc",
		"apply: " + ray("RayService", "theirs", "rayClusterConfig: {CLUSTER}"):        "would overwrite Service theirs-head-svc",
		"apply: " + ray("RayCluster", "vault", "CLUSTER, authOptions: {mode: token}"): "Secret vault",
		"apply: " + service + fmt.Sprintf(rename, "front-0"):                          "would overwrite Service front-0",
		"arrivals: {name: week, every: 1s, apply: " + job("a") + "}":                  "would overwrite Service week-7-head-svc",
		"let: {n: \"'theirs'\"}\n- apply: " + job("${n}"):                             "would overwrite Service theirs-head-svc",
	} {
		s.run(rayCluster+"\n- "+steps).ends(2, says)
	}
	if writes := s.writes.Load(); writes > 0 {
		s.t.Errorf("%d requests could have changed something", writes)
	}
	s.run("\n- let: {n: pods.pending}\n- apply: "+service+fmt.Sprintf(rename, "front-${n}")).ends(2, "would overwrite Service front-0")
	unchanged("the collisions")

	for signal, code := range map[os.Signal]int{os.Interrupt: 3, os.Kill: -1} {
		run := s.run(opening + gate)
		s.awaitMidway()
		_ = run.cmd.Process.Signal(signal)
		run.ends(code)
		unchanged(signal.String())
		// The API server gets no selector, as if it ignored them.
		s.inject(withoutSelectors)
		s.clean().ends(0)
		s.fault.Store(nil)
		unchanged("clean")
	}
	for _, obj := range made {
		err := s.Resource(obj).Delete(s.t.Context(), obj.GetName(), metav1.DeleteOptions{})
		if err != nil {
			s.t.Fatal(err)
		}
	}
}

func withoutSelectors(_ http.ResponseWriter, r *http.Request) bool {
	query := r.URL.Query()
	query.Del("labelSelector")
	r.URL.RawQuery = query.Encode()
	return false
}

package cluster

import (
	"testing"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestInTheClusterALoadGoesToTheServeService(t *testing.T) {
	custom := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "front"}, Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "serve", Port: 80}}},
	}
	for want, c := range map[string]struct {
		ports  []corev1.ContainerPort
		custom *corev1.Service
	}{
		"http://web-serve-svc.tests.svc:8000": {},
		"http://web-serve-svc.tests.svc:9000": {ports: []corev1.ContainerPort{{Name: "serve", ContainerPort: 9000}}},
		"http://front.tests.svc:80":           {custom: custom},
	} {
		service := &view.RayService{Spec: view.RayServiceSpec{API: &rayv1.RayServiceSpec{ServeService: c.custom}}}
		service.Name, service.Spec.API.RayClusterSpec.HeadGroupSpec.Template.Spec.Containers = "web", []corev1.Container{{Ports: c.ports}}
		target := &Target{options: Options{Access: Access{Context: InCluster, Namespace: "tests"}}}
		if got, err := target.serviceURL(service); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestALoadWithTokensTakesItsModelFromTheManifest(t *testing.T) {
	config := serveconfig.Read(`applications:
- {name: web, import_path: "web:app", route_prefix: /}
- name: one
  import_path: ray.serve.llm:build_openai_app
  route_prefix: /one
  args: {llm_configs: [{model_loading_config: {model_id: a}}]}
- name: two
  import_path: ray.serve.llm:build_openai_app
  route_prefix: /one/two
  args: {llm_configs: [{model_loading_config: {model_id: b}}, {model_loading_config: {model_id: c}}]}
`, 0)
	for _, c := range []struct {
		load          spec.Load
		model, prefix string
	}{
		{spec.Load{}, "a", "/one"},
		{spec.Load{Model: "c"}, "", "/one/two"},
		{spec.Load{Path: "/one/v1/completions"}, "a", "/one"},
		{spec.Load{Path: "/one/two/v1/completions"}, "", "/one/two"},
		{spec.Load{Path: "/one?trace=1"}, "a", "/one"},
		{spec.Load{Path: "/generate"}, "", ""},
		{spec.Load{URL: "http://127.0.0.1/gateway"}, "a", ""},
	} {
		if model, prefix := modelOf(&c.load, config); model != c.model || prefix != c.prefix {
			t.Errorf("%+v: got %q and %q", c.load, model, prefix)
		}
	}
}

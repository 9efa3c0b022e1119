package cluster

import (
	"testing"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/view"
)

func TestInTheClusterALoadGoesToTheServeService(t *testing.T) {
	custom := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "front"}, Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "serve", Port: 80}}}}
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

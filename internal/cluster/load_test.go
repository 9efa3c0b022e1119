package cluster

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/raysim/raysim/internal/httpload"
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

// forwardTo opens a port-forward to a server that plays the API server and the kubelet.
func forwardTo(t *testing.T, handler http.HandlerFunc) (route httpload.Route, err error) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	config := &rest.Config{Host: server.URL}
	request := kubernetes.NewForConfigOrDie(config).CoreV1().RESTClient().Post().Resource("pods").Name("head").SubResource("portforward")
	err = forward(t.Context(), config, request, 8000, &route)
	return route, err
}

func TestAPortForwardCarriesRequestsAndReportsItsLoss(t *testing.T) {
	connections := make(chan httpstream.Connection, 1)
	route, err := forwardTo(t, func(w http.ResponseWriter, r *http.Request) {
		if _, err := httpstream.Handshake(r, w, []string{portforward.PortForwardProtocolV1Name}); err != nil {
			t.Error(err)
		}
		connections <- spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, accepted <-chan struct{}) error {
			go func() {
				<-accepted
				if stream.Headers().Get(corev1.StreamType) == corev1.StreamTypeData {
					_, _ = stream.Read(make([]byte, 4096))
					_, _ = io.WriteString(stream, "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n"+stream.Headers().Get(corev1.PortHeader))
				}
			}()
			return nil
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	defer route.Close()
	reply, err := http.Get(route.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if port, err := io.ReadAll(reply.Body); string(port) != "8000" || err != nil {
		t.Errorf("the reply came from port %q: %v", port, err)
	}
	_ = (<-connections).Close()
	if err := <-route.Lost; !strings.Contains(err.Error(), "port-forward broke") {
		t.Errorf("got %v", err)
	}
}

func TestARefusedPortForwardSaysWhy(t *testing.T) {
	_, err := forwardTo(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "not yours", http.StatusForbidden) })
	if err == nil || !strings.Contains(err.Error(), "not yours") {
		t.Errorf("got %v", err)
	}
}

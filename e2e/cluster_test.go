//go:build e2e

package e2e

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
)

// TestRealRayAsACluster takes a lab with real Ray for a user's cluster, with a stand-in for the kubelet's port-forward.
func TestRealRayAsACluster(t *testing.T) {
	c := labtest.Start(t, lab.Options{
		KubeRay: &lab.KubeRayOptions{Program: lab.KubeRay}, Kinds: []string{"RayCluster", "RayJob", "RayService"},
		Runtime: realray.New(t.Output()),
	})
	c.Create(t, `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 16, memory: 64Gi, pods: 50}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}`)
	pods := kubernetes.NewForConfigOrDie(c.Config).CoreV1().Pods(metav1.NamespaceDefault)
	kubelet := &labtest.Forwarder{Dial: func(name, port string) (net.Conn, error) {
		pod, err := pods.Get(t.Context(), name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		relay, _ := c.Resolve(net.JoinHostPort(pod.Status.PodIP, port))
		return net.Dial("tcp", relay)
	}}
	api := labtest.Proxy(t, c.Config)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/portforward") {
			kubelet.ServeHTTP(w, r)
		} else {
			api.ServeHTTP(w, r)
		}
	}))
	defer front.Close()
	for name, args := range map[string]string{
		"first run": "scenarios/first-run.yaml --namespace=strict",
		"token":     "testdata/token.yaml --namespace=default",
		"load":      "testdata/rps.yaml --namespace=default --set=threshold=1 --max-load-lag=5s",
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), raysim, strings.Fields("run --target=cluster --context=envtest "+args)...)
			cmd.Args = append(cmd.Args, "--kubeconfig", labtest.Kubeconfig(t, front.URL))
			cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
			err := cmd.Run()
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// Package labtest helps tests that run against the lab. They have the build tag "lab" and names that start with TestLab.
package labtest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/cluster/lab"
)

// Patience is how long a test waits for anything. It is for a busy machine; an idle one needs seconds.
const Patience = 5 * time.Minute

// Cluster is a lab as its administrator sees it.
type Cluster struct {
	*lab.Lab
	client dynamic.Interface
}

// Start returns a lab that ends with the test.
func Start(t *testing.T, options lab.Options) *Cluster {
	t.Helper()
	started, err := lab.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Close)
	return &Cluster{Lab: started, client: dynamic.NewForConfigOrDie(started.Config)}
}

// Resource is the client for obj's kind and namespace.
func (c *Cluster) Resource(obj *unstructured.Unstructured) dynamic.ResourceInterface {
	resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
	return c.client.Resource(resource).Namespace(obj.GetNamespace())
}

// Proxy passes requests on to the API server, as a user.
func Proxy(t *testing.T, user *rest.Config) http.Handler {
	t.Helper()
	transport, err := rest.TransportFor(user)
	if err != nil {
		t.Fatal(err)
	}
	host, _ := url.Parse(user.Host)
	proxy := httputil.NewSingleHostReverseProxy(host)
	proxy.Transport, proxy.FlushInterval, proxy.ErrorLog = transport, -1, log.New(io.Discard, "", 0)
	return proxy
}

// Kubeconfig writes a file whose one context, "envtest", leads to a server that asks for no credentials.
func Kubeconfig(t *testing.T, server string) string {
	t.Helper()
	const config = `{apiVersion: v1, kind: Config, clusters: [{name: a, cluster: {server: %q}}],
  contexts: [{name: envtest, context: {cluster: a}}]}`
	path := filepath.Join(t.TempDir(), "config")
	err := os.WriteFile(path, fmt.Appendf(nil, config, server), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Parse reads one object from YAML.
func Parse(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

// Create creates the objects of a YAML stream, and returns the last. A namespaced one must name its namespace.
func (c *Cluster) Create(t *testing.T, manifests string) (last *unstructured.Unstructured) {
	t.Helper()
	for manifest := range strings.SplitSeq(manifests, "\n---\n") {
		obj := Parse(t, manifest)
		var err error
		last, err = c.Resource(obj).Create(t.Context(), obj, metav1.CreateOptions{})
		if err != nil {
			t.Fatal(err)
		}
	}
	return last
}

// Await waits until a field of the live object, given as a dotted path, prints as want.
func (c *Cluster) Await(t *testing.T, obj *unstructured.Unstructured, path, want string) {
	t.Helper()
	Eventually(t, func() error {
		live, err := c.Resource(obj).Get(context.Background(), obj.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		if got, _, _ := unstructured.NestedFieldNoCopy(live.Object, strings.Split(path, ".")...); fmt.Sprint(got) != want {
			return fmt.Errorf("%s of %s is %v, want %s; its status is %v", path, obj.GetName(), got, want, live.Object["status"])
		}
		return nil
	})
}

// Eventually fails the test with check's last error, unless it stops giving one.
func Eventually(t *testing.T, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(200 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// Processes maps /proc/PID to the command line, for every process whose arguments or environment name dir.
func Processes(t *testing.T, dir string) map[string]string {
	t.Helper()
	all, _ := filepath.Glob("/proc/[0-9]*")
	if len(all) == 0 {
		t.Skip("there is no /proc")
	}
	found := map[string]string{}
	for _, process := range all {
		args, _ := os.ReadFile(process + "/cmdline")
		env, _ := os.ReadFile(process + "/environ")
		if bytes.Contains(args, []byte(dir)) || bytes.Contains(env, []byte(dir)) {
			found[process] = strings.ReplaceAll(string(args), "\x00", " ")
		}
	}
	return found
}

//go:build lab

package cluster_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/metrics"
)

// build compiles raysim, since signals and exit codes are part of what is tested.
func build(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "raysim")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/raysim").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// process is one raysim command.
type process struct {
	t   *testing.T
	cmd *exec.Cmd
	dir string
}

func start(t *testing.T, binary, stdin string, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*labtest.Patience)
	t.Cleanup(cancel)
	p := &process{t: t, cmd: exec.CommandContext(ctx, binary, append(args, "-o", "json")...), dir: t.TempDir()}
	create := func(name string) *os.File {
		file, err := os.Create(filepath.Join(p.dir, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		return file
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(stdin), create("stdout"), create("stderr")
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(content)
}

func (p *process) output() string { return p.read("stdout") + p.read("stderr") }

// ends waits for an exit code, and for the output to hold each of says.
func (p *process) ends(code int, says ...string) *process {
	p.t.Helper()
	_ = p.cmd.Wait()
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("got exit %d, want %d:\n%s", got, code, p.output())
	}
	for _, text := range says {
		if !strings.Contains(p.output(), text) {
			p.t.Errorf("the output lacks %q:\n%s", text, p.output())
		}
	}
	return p
}

func (p *process) result() (result metrics.Result) {
	p.t.Helper()
	if err := json.Unmarshal([]byte(p.read("stdout")), &result); err != nil {
		p.t.Fatalf("%v in:\n%s", err, p.output())
	}
	return result
}

func (p *process) breaks(says ...string) {
	p.t.Helper()
	if outcomes := p.ends(3, says...).result().Outcomes; len(outcomes) != 1 || outcomes[0].Outcome != metrics.Broken {
		p.t.Errorf("got %v, want one broken trial:\n%s", outcomes, p.output())
	}
}

// fault answers a request in the API server's place, or returns false to let it through.
type fault func(http.ResponseWriter, *http.Request) bool

// front is a proxy before the real API server.
type front struct {
	*httptest.Server
	fault atomic.Pointer[fault]
	// writes counts the requests that could change something.
	writes atomic.Int64

	mu      sync.Mutex
	watches []context.CancelFunc
}

func newFront(t *testing.T, user *rest.Config) *front {
	t.Helper()
	proxy := labtest.Proxy(t, user)
	f := &front{}
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if inject := f.fault.Load(); inject != nil && (*inject)(w, r) {
			return
		}
		if strings.Contains(r.URL.Path, "/proxy/") || strings.HasSuffix(r.URL.Path, "/portforward") {
			t.Errorf("%s would make the API server dial a pod that does not exist", r.URL.Path)
			return
		}
		if isWrite(r) {
			f.writes.Add(1)
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		if isWatch(r) {
			f.mu.Lock()
			f.watches = append(f.watches, cancel)
			f.mu.Unlock()
		}
		proxy.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(func() { f.cutWatches(); f.Close() })
	return f
}

func isWatch(r *http.Request) bool { return r.URL.Query().Get("watch") == "true" }

func isWrite(r *http.Request) bool {
	return r.Method != http.MethodGet && !r.URL.Query().Has("dryRun") && !strings.HasSuffix(r.URL.Path, "reviews")
}

func (f *front) inject(fault fault) { f.fault.Store(&fault) }

func (f *front) cutWatches() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, cancel := range f.watches {
		cancel()
	}
}

// site is a namespace of a shared cluster, in which other people's objects live too.
type site struct {
	*labtest.Cluster
	*front
	t                             *testing.T
	binary, namespace, kubeconfig string
	// stale means that the controllers lost their watches, so one may act for an owner that has gone.
	stale bool
}

// bystanders match what the scenarios select. The pod has no owner, so that a ReplicaSet could adopt it.
const bystanders = `{apiVersion: v1, kind: Pod, metadata: {name: theirs, namespace: NS, labels: {app: web}},
  spec: {containers: [{name: main, image: none}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: NS, labels: {app: web}}}
---
{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: theirs, namespace: NS, labels: {app: web}},
  spec: {headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: head, image: ray}]}}}}}`

var sites atomic.Int64

// newSite checks at the end of the test that the bystanders are untouched, and that nothing of raysim's is left.
func newSite(t *testing.T, c *labtest.Cluster, binary string) *site {
	t.Helper()
	s := &site{Cluster: c, t: t, binary: binary, namespace: fmt.Sprint("team-", sites.Add(1))}
	if err := c.EnsureNamespace(t.Context(), s.namespace); err != nil {
		t.Fatal(err)
	}
	s.Await(t, s.create(bystanders), "status.state", "ready")
	s.as(c.Config)
	before := s.census()
	t.Cleanup(func() {
		if t.Failed() {
			return
		}
		unchanged := func() error {
			if after := s.census(); after != before {
				return fmt.Errorf("the namespace held:\n%s\nand now holds:\n%s", before, after)
			}
			return nil
		}
		switch err := unchanged(); {
		case err != nil && s.stale:
			t.Log("waiting for the garbage collector, as", err)
			labtest.Eventually(t, unchanged)
		case err != nil:
			t.Error(err)
		}
	})
	return s
}

func (s *site) create(manifests string) *unstructured.Unstructured {
	s.t.Helper()
	return s.Create(s.t, strings.ReplaceAll(manifests, "namespace: NS", "namespace: "+s.namespace))
}

// as makes raysim act as a user, through a front.
func (s *site) as(user *rest.Config) {
	s.front = newFront(s.t, user)
	s.kubeconfig = labtest.Kubeconfig(s.t, s.URL)
}

func (s *site) object(apiVersion, kind, name string) *unstructured.Unstructured {
	const manifest = "{apiVersion: %s, kind: %s, metadata: {name: %q, namespace: %s}}"
	return labtest.Parse(s.t, fmt.Sprintf(manifest, apiVersion, kind, name, s.namespace))
}

func (s *site) demo() *unstructured.Unstructured { return s.object("ray.io/v1", "RayCluster", "demo") }

func (s *site) census() string {
	var lines []string
	for _, kind := range []string{
		"v1 Pod", "v1 ConfigMap", "v1 Secret", "v1 Service", "apps/v1 ReplicaSet", "batch/v1 Job",
		"ray.io/v1 RayCluster", "ray.io/v1 RayJob", "kueue.x-k8s.io/v1beta2 Workload",
	} {
		apiVersion, kind, _ := strings.Cut(kind, " ")
		list, err := s.Resource(s.object(apiVersion, kind, "")).List(context.Background(), metav1.ListOptions{})
		if err != nil {
			s.t.Fatal(err)
		}
		for _, o := range list.Items {
			lines = append(lines, fmt.Sprint(kind, " ", o.GetName(), " ", o.GetUID(),
				o.GetGeneration(), o.GetLabels(), len(o.GetOwnerReferences()), o.GetDeletionTimestamp()))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *site) patch(obj *unstructured.Unstructured, patch string) {
	s.t.Helper()
	if _, err := s.Resource(obj).Patch(s.t.Context(), obj.GetName(), types.JSONPatchType, []byte(patch), metav1.PatchOptions{}); err != nil {
		s.t.Fatal(err)
	}
}

// remove returns once the object is gone.
func (s *site) remove(obj *unstructured.Unstructured) {
	s.t.Helper()
	err := s.Resource(obj).Delete(s.t.Context(), obj.GetName(), metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) access(args ...string) []string {
	return append([]string{"--kubeconfig", s.kubeconfig, "--context", "envtest", "--namespace", s.namespace}, args...)
}

func (s *site) run(steps string, args ...string) *process {
	s.t.Helper()
	return start(s.t, s.binary, scenario(steps), append([]string{"run", "-", "--target", "cluster"}, s.access(args...)...)...)
}

func (s *site) clean(args ...string) *process {
	s.t.Helper()
	return start(s.t, s.binary, "", append([]string{"clean"}, s.access(args...)...)...)
}

func scenario(steps string) string {
	return "apiVersion: raysim/v1\nkind: Scenario\nsteps:" + strings.ReplaceAll(steps, "SOON", labtest.Patience.String())
}

// brief is a request timeout for the tests that have to wait one out.
var brief = (20 * time.Second).String()

const (
	rayCluster = `
- apply: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: demo}, spec: {
    headGroupSpec: {rayStartParams: {},
      template: {spec: {containers: [{name: head, image: ray, env: [{name: TOKEN, value: hunter2-hunter2}]}]}}},
    workerGroupSpecs: [{groupName: w, replicas: 1, maxReplicas: 9, rayStartParams: {},
      template: {spec: {containers: [{name: worker, image: ray}]}}}]}}
- expect: {that: "clusters['demo'].readyWorkers == 1", within: SOON}`

	// opening selects the bystanders in every way that a scenario can.
	opening = `
- apply: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {app: web}},
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: none}]}}}}
- expect: {that: pods.running == 1, within: SOON}
- delete: {kind: Pod, selector: app=web}
- delete: {kind: RayCluster, selector: app=web}` + rayCluster + `
- expect: {that: pods.running == 3, within: SOON}
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: midway}}`

	// gate holds a run until the test scales its cluster.
	gate = `
- expect: {that: "clusters['demo'].readyWorkers == 2", within: SOON}`

	// doomed fails, unless the trial breaks first.
	doomed = `
- expect: {that: pods.running == 99, within: 2s}`
)

func (s *site) awaitMidway() {
	s.t.Helper()
	s.Await(s.t, s.object("v1", "ConfigMap", "midway"), "metadata.name", "midway")
}

func (s *site) openGate() {
	s.t.Helper()
	s.patch(s.demo(), `[{"op": "replace", "path": "/spec/workerGroupSpecs/0/replicas", "value": 2}]`)
}

// fromMidway begins a fault with the first request after the opening.
func fromMidway(inject fault) fault {
	var begun atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) bool {
		if begun.Load() {
			return inject(w, r)
		}
		begun.CompareAndSwap(false, isWrite(r) && strings.HasSuffix(r.URL.Path, "/configmaps"))
		return false
	}
}

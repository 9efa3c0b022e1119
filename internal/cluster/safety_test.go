//go:build lab

package cluster_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
)

// preflight puts each fault after steps that are fine, none of which may have been played.
func preflight(s *site) {
	const head = `headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: head, image: ray}]}}}`
	stray := s.create(`{apiVersion: v1, kind: Pod, metadata: {name: stray, namespace: NS, labels: {ray.io/cluster: lost}},
  spec: {schedulerName: none, containers: [{name: main, image: none}]}}`)
	for _, c := range []struct {
		step string
		code int
		says string
	}{
		{`complete: {kind: Job, name: a}`, 2, "cannot be played here"},
		{`drain: {node: gpu-0}`, 2, "cannot be played here"},
		{`patch: {kind: Node, name: gpu-0, set: {spec.unschedulable: true}}`, 2, "cannot be played here"},
		{`delete: {kind: Pod, selector: app=web, namespace: kube-system}`, 2, "the run stays in"},
		{`apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}}`, 2, "ConfigMap theirs exists already"},
		{`apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: kube-system}}`, 2, "is not in --namespace"},
		{`apply: {apiVersion: v1, kind: Namespace, metadata: {name: a}}`, 2, "cannot be applied on a real cluster"},
		{`apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: 1}`, 2, "--allow-cluster-scoped"},
		{`apply: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: lost}, spec: {` + head + `}}`, 2, "Pod stray has the label"},
		{`apply: {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: a},
    spec: {entrypoint: x, clusterSelector: {ray.io/cluster: theirs}}}`, 2, "does not create"},
		{`apply: {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {token: hunter2-hunter2-}},
    spec: {containers: [{name: a, image: a}]}}`, 2, `would refuse Pod a`},
		{`apply: {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: a}}`, 3, "which comes with scheduler-plugins"},
	} {
		if run := s.run(opening+"\n- "+c.step).ends(c.code, c.says); strings.Contains(run.output(), "hunter2") {
			s.t.Errorf("the value of a variable is in:\n%s", run.output())
		}
	}
	if writes := s.writes.Load(); writes > 0 {
		s.t.Errorf("%d requests could have changed something", writes)
	}
	if err := s.Resource(stray).Delete(s.t.Context(), "stray", metav1.DeleteOptions{}); err != nil {
		s.t.Fatal(err)
	}
}

func steps(s *site) {
	state := filepath.Join(s.t.TempDir(), "state.json")
	run := s.run(opening+`
- apply: {apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {token: swordfish}}
- patch: {kind: RayCluster, name: demo, set: {spec.workerGroupSpecs.w.replicas: 3, metadata.labels: {only: this}}}
- expect: clusters['demo'].desiredWorkers == 3
- expect: {that: "clusters['demo'].readyWorkers == 3", within: SOON}`+rayCluster+`
- expect: clusters['demo'].peakWorkers == 3
- fail: {head: demo}
- arrivals: {name: copy, count: 2, apply: {apiVersion: batch/v1, kind: Job, metadata: {name: a},
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}
- expect: {that: "jobs['copy-1'].status == 'Running'", within: SOON}
- delete: {kind: Job, name: copy-1}
- delete: {kind: Pod, name: theirs}`, "--state", state, "--trials", "2", "--timeline")
	run.ends(1, "not found among this run's objects", "no Deployment named kuberay-operator is ready", "node gpu-0 has 8 of 8 GPUs free")
	if causes := run.result().Causes; len(causes) != 1 || causes[0].Count != 2 {
		s.t.Errorf("want two trials with one cause:\n%s", run.output())
	}
	objects, _ := os.ReadFile(state)
	if !strings.Contains(string(objects), "demo-head") || regexp.MustCompile(`hunter2|swordfish|theirs`).MatchString(string(objects)) {
		s.t.Errorf("want the run's objects only, and no secret, in:\n%s", objects)
	}
}

func (s *site) applyExample(name string) {
	s.t.Helper()
	content, err := os.ReadFile("../../docs/examples/" + name)
	if err != nil {
		s.t.Fatal(err)
	}
	for manifest := range strings.SplitSeq(strings.ReplaceAll(string(content), "ray-tests", s.namespace), "\n---\n") {
		obj, options := labtest.Parse(s.t, manifest), metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict}
		if !strings.HasPrefix(obj.GetKind(), "Cluster") {
			obj.SetNamespace(s.namespace)
		}
		if obj.GetKind() == "Job" {
			// The API server only warns of a Job, and refuses its pods.
			pod, _, _ := unstructured.NestedMap(obj.Object, "spec", "template")
			pod["apiVersion"], pod["kind"], pod["metadata"] = "v1", "Pod", map[string]any{"name": obj.GetName(), "namespace": s.namespace}
			options.DryRun = []string{metav1.DryRunAll}
			s.send(&unstructured.Unstructured{Object: pod}, options)
		}
		s.send(obj, options)
	}
}

func (s *site) send(obj *unstructured.Unstructured, options metav1.CreateOptions) {
	s.t.Helper()
	_, err := s.Resource(obj).Create(s.t.Context(), obj, options)
	if err != nil {
		s.t.Fatal(err)
	}
}

// asExample makes raysim act as the service account of rbac.yaml, which is yet to be applied.
func (s *site) asExample() {
	s.t.Helper()
	user, _, err := s.AddUser("system:serviceaccount:" + s.namespace + ":raysim")
	if err != nil {
		s.t.Fatal(err)
	}
	s.as(user)
}

// restricted plays the first scenario with the smallest role, in a namespace that enforces the strictest Pod Security level.
func restricted(s *site) {
	namespace := labtest.Parse(s.t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+s.namespace+"}}")
	s.patch(namespace, `[{"op": "add", "path": "/metadata/labels/pod-security.kubernetes.io~1enforce", "value": "restricted"}]`)
	lax := labtest.Parse(s.t, "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}")
	lax.SetNamespace(s.namespace)
	labtest.Eventually(s.t, func() error {
		_, err := s.Resource(lax).Create(s.t.Context(), lax, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err == nil || !strings.Contains(err.Error(), "violates PodSecurity") {
			return fmt.Errorf("the level is not enforced: %w", err)
		}
		return nil
	})
	for _, example := range []string{"rbac.yaml", "job.yaml", "indexed-job.yaml"} {
		s.applyExample(example)
	}
	s.asExample()
	start(s.t, s.binary, "", append([]string{"run", "scenarios/first-run.yaml", "--target", "cluster"}, s.access()...)...).ends(0)
}

// smallestRole may not list nodes, which matters only to a scenario that asks about them.
func smallestRole(s *site) {
	const aboutNodes = `
- expect: nodes['gpu-0'].free['nvidia.com/gpu'] == 5`
	s.asExample()
	s.run(rayCluster).ends(3, "rayclusters.ray.io: create in namespace "+s.namespace, "pods: watch")
	s.clean().ends(3, "forbidden")

	s.applyExample("rbac.yaml")
	s.Await(s.t, s.create(`{apiVersion: v1, kind: Pod, metadata: {name: elsewhere, namespace: default},
  spec: {containers: [{name: main, image: none, resources: {limits: {nvidia.com/gpu: 3}}}]}}`), "status.phase", "Running")
	s.run(rayCluster+aboutNodes).ends(3, "nodes: list in the whole cluster")
	var token atomic.Value
	s.atDashboard((&dashboard{token: func() string {
		secret, err := s.Resource(s.object("v1", "Secret", "demo")).Get(s.t.Context(), "demo", metav1.GetOptions{})
		if err != nil {
			return err.Error()
		}
		encoded, _, _ := unstructured.NestedString(secret.Object, "data", "auth_token")
		decoded, _ := base64.StdEncoding.DecodeString(encoded)
		token.Store(string(decoded))
		return string(decoded)
	}}).ServeHTTP)
	guarded := strings.Replace(someTasks, "spec: {", "spec: {rayVersion: 2.52.1, authOptions: {mode: token},", 1)
	run := s.run(guarded+`
- patch: {kind: RayCluster, name: demo, set: {spec.workerGroupSpecs.w.replicas: 2}}
- delete: {kind: Pod, selector: ray.io/cluster=demo}`+gate, "--keep").ends(0, "you may not list", "nodes")
	if strings.Contains(run.output(), token.Load().(string)) {
		s.t.Errorf("the token is in:\n%s", run.output())
	}
	s.clean().ends(0, `"demo"`)

	s.applyExample("rbac-read.yaml")
	if run := s.run(rayCluster+aboutNodes).ends(0, "node gpu-0 has 5 of 8 GPUs free"); strings.Contains(run.output(), "you may not list") {
		s.t.Errorf("the role lacks something:\n%s", run.output())
	}
}

// queues also shows that clean-up gets past Kueue's finalizers, or the second trial would find its names taken.
func queues(s *site) {
	const job = `
- apply: {apiVersion: batch/v1, kind: Job, metadata: {name: %s, labels: {kueue.x-k8s.io/queue-name: team}},
    spec: {template: {spec: {priorityClassName: ours, restartPolicy: Never,
      containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}}}}`
	s.run(`
- apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: ours}, value: 1}
- apply: {apiVersion: v1, kind: Pod, metadata: {name: early}, spec: {priorityClassName: ours, containers: [{name: a, image: a}]}}
- apply: {apiVersion: kueue.x-k8s.io/v1beta1, kind: ResourceFlavor, metadata: {name: any}}
- apply: {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: all}, spec: {namespaceSelector: {},
    resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}]}}
- apply: {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: all}}`+
		fmt.Sprintf(job, "first")+fmt.Sprintf(job, "second")+`
- expect: {that: "queues['all'].admitted == 1 && queues['all'].pending == 1", within: SOON}
- patch: {kind: ClusterQueue, name: all, set: {spec.resourceGroups.0.flavors.any.resources.cpu.nominalQuota: 2}}
- expect: {that: "jobs['first'].admitted && jobs['second'].status == 'Running'", within: SOON}`,
		"--allow-cluster-scoped", "--trials", "2").ends(0)
}

func keep(s *site) {
	const named = "\n- apply: {apiVersion: %s, metadata: {name: %s}%s}"
	first := s.run(fmt.Sprintf(named, "v1, kind: ConfigMap", "first", ""), "--keep", "--trials", "2").ends(0, "raysim clean")
	s.run(fmt.Sprintf(named, "scheduling.k8s.io/v1, kind: PriorityClass", "kept", ", value: 1"), "--keep", "--allow-cluster-scoped").ends(0)
	s.clean("--namespace", "default", "--all").ends(0, `"objects": []`)
	s.clean().ends(2, "2 runs")
	id := regexp.MustCompile(`--run (\w+)`).FindStringSubmatch(first.output())[1]
	if cleaned := s.clean("--run", id).ends(0, `"first"`); strings.Contains(cleaned.output(), "kept") {
		s.t.Errorf("another run's object is in:\n%s", cleaned.output())
	}
	s.clean("--all").ends(0, `"kept"`)
}

// dashboard is Ray's job API, for pods that run no Ray. Tasks finish at once, and anything else runs for ever.
type dashboard struct {
	mu          sync.Mutex
	entrypoints map[string]string
	stopped     int
	// token, if set, returns the one that is asked for.
	token func() string
}

func (d *dashboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.token != nil && r.Header.Get("Authorization") != "Bearer "+d.token() {
		http.Error(w, "Unauthorized", http.StatusUnauthorized)
		return
	}
	id, verb, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/api/jobs/"), "/")
	status, counts := "RUNNING", "waiting=0 running=1 finished=0 lost=0"
	if strings.Contains(d.entrypoints[id], `"verb":"tasks"`) {
		status, counts = "SUCCEEDED", "waiting=0 running=0 finished=3 lost=0"
	}
	switch {
	case id == "":
		var job map[string]string
		if err := json.NewDecoder(r.Body).Decode(&job); err != nil || r.Method != http.MethodPost {
			http.Error(w, "not a submission", http.StatusBadRequest)
			return
		}
		if d.entrypoints == nil {
			d.entrypoints = map[string]string{}
		}
		d.entrypoints[job["submission_id"]] = job["entrypoint"]
	case verb == "stop":
		d.stopped++
	}
	fmt.Fprintf(w, `{"status": %q, "error_type": null, "logs": "Ray's own line\nraysim: %s\n"}`, status, counts)
}

func rayWork(s *site) {
	ray := &dashboard{}
	s.atDashboard(ray.ServeHTTP)
	s.run(someTasks+`
- actors: {name: stopped, cluster: demo, duration: 1h}
- stop: stopped
- await: {name: stopped, within: 1s}
- placementGroup: {name: held, cluster: demo, bundles: [{CPU: 1}], duration: 1h}
- tasks: {name: later, cluster: demo, count: 3, duration: 1s}
- await: {name: later, within: SOON}
- wait: 5s
- fail: {head: demo}
- await: {name: held, within: SOON}
- tasks: {cluster: theirs, duration: 1s}`).ends(1, "RayCluster theirs", "not found among this run's objects")
	if submitted := fmt.Sprint(ray.entrypoints); ray.stopped != 1 || !strings.Contains(submitted, `"bundles":[{"CPU":1}]`) {
		s.t.Errorf("got %d stops, want 1, and a placement group among %d jobs", ray.stopped, len(ray.entrypoints))
	}
}

package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	headGroup   = "headGroupSpec: {template: {spec: {containers: [{name: head, image: ray}]}}}"
	statefulSet = "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}"
	someTasks   = ", {tasks: {cluster: a, duration: 1s}}"
)

func rayObject(kind, name, more string) string {
	cluster := map[string]string{
		"RayCluster": "%s", "RayJob": "entrypoint: x, rayClusterSpec: {%s}", "RayService": "rayClusterConfig: {%s}",
	}[kind]
	return fmt.Sprintf("{apiVersion: ray.io/v1, kind: %s, metadata: {name: %q}, spec: {"+cluster+", %s}}", kind, name, headGroup, more)
}

func applying(kind, name, more string) string { return "{apply: " + rayObject(kind, name, more) + "}" }

func stranger(kind, metadata string) string {
	apiVersion := "v1"
	for candidate, kinds := range served {
		if strings.Contains(" "+kinds+" ", " "+kind+" ") {
			apiVersion = candidate
		}
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {%s}}", apiVersion, kind, metadata)
}

func TestThePreflightRefusesToReachAStranger(t *testing.T) {
	const (
		token   = "rayVersion: 2.52.1, authOptions: {mode: token}"
		front   = "serveService: {metadata: {name: front}}"
		storage = "gcsFaultToleranceOptions: {redisAddress: redis, externalStorageNamespace: prod}"
		guest   = "{apply: {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: j}, " +
			"spec: {entrypoint: x, clusterSelector: {ray.io/cluster: a}}}}"
		quota = "{apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}}}"
	)
	long := strings.Repeat("n", 45)
	arrivals := func(options, kind, more string) string {
		return "{arrivals: {name: copy, " + options + ", apply: " + rayObject(kind, "a", more) + "}}"
	}
	for _, c := range []struct{ name, theirs, steps, says string }{
		{"head Service", stranger("Service", "name: a-head-svc"), applying("RayJob", "a", ""), "would overwrite Service a-head-svc"},
		{"serveService", stranger("Service", "name: front"), applying("RayService", "a", front), "would overwrite Service front"},
		{"shortened", stranger("Service", "name: "+long[4:]+"-head-svc"), applying("RayJob", long, ""), "would overwrite Service nnn"},
		{"Endpoints", stranger("Endpoints", "name: a-head-svc"), applying("RayCluster", "a", ""), "would overwrite Endpoints a-head-svc"},
		{"submitter", stranger("Job", "name: a"), applying("RayJob", "a", ""), "would take over Job a"},
		{"token", stranger("Secret", "name: a"), applying("RayCluster", "a", token), "Secret a, which exists already"},
		{"autoscaler", stranger("RoleBinding", "name: a"), applying("RayCluster", "a", "enableInTreeAutoscaling: true"), "RoleBinding a"},
		{"volume", stranger("PersistentVolumeClaim", "name: data-db-3"), "{apply: " + statefulSet + "}", "PersistentVolumeClaim data-db-3"},
		{"labelled cluster",
			stranger("RayCluster", "name: b, labels: {ray.io/originated-from-cr-name: a, ray.io/originated-from-crd: RayService}"),
			applying("RayService", "a", ""), "a controller would delete it"},
		{"Service yet to come", rayObject("RayService", "a", ""), applying("RayJob", "a", ""), "share the Service a-head-svc with RayService a"},
		{"Redis", rayObject("RayCluster", "b", storage), applying("RayCluster", "a", storage), "share the Redis storage namespace prod"},
		{"our pod in their cluster", rayObject("RayCluster", "b", ""), "{apply: " + pod("name: a, labels: {ray.io/cluster: b}") + "}",
			"for a part of RayCluster b"},
		{"their cluster", rayObject("RayCluster", "a", ""), arrivals("count: 1", "RayCluster", "") + "," + guest, "does not create"},
		{"nobody's cluster", configMap("name: a"), guest, "does not create"},
		{"quota", pod("name: theirs"), quota, "would apply to Pod theirs"},

		{"patch", stranger("Service", "name: front"),
			applying("RayService", "a", "") + ", {patch: {kind: RayService, name: a, set: {spec.serveService.metadata.name: front}}}",
			"Service front"},
		{"patch of a copy", stranger("Service", "name: front"),
			arrivals("count: 3", "RayService", "") + ", {patch: {kind: RayService, name: copy-2, set: {spec.serveService.metadata.name: front}}}",
			"Service front"},
		{"second apply", stranger("Service", "name: front"),
			applying("RayService", "a", "") + "," + applying("RayService", "a", front), "Service front"},
		{"constant", stranger("Service", "name: ab-head-svc"),
			`{let: {n: "'a' + 'b'"}},` + applying("RayJob", "${n}", ""), "Service ab-head-svc"},
		{"beside a variable", stranger("Service", "name: front"),
			"{let: {n: pods.running}}," + applying("RayService", "a${n}", front), "Service front"},
		{"endless arrivals", stranger("Service", "name: copy-4711-head-svc"), arrivals("every: 1m", "RayJob", ""), "for RayJob copy-4711"},
		{"a copy's Secret", stranger("Secret", "name: copy-2"), arrivals("count: 3", "RayCluster", token), "Secret copy-2"},
		{"a copy's name", rayObject("RayJob", "copy-2", ""), arrivals("count: 3", "RayJob", ""), "RayJob copy-2 exists already"},

		{"past the last copy", stranger("Service", "name: copy-3-head-svc"), arrivals("count: 3", "RayJob", ""), ""},
		{"a stand-in's name", stranger("Service", "name: ax-head-svc"), "{let: {n: pods.running}}," + applying("RayJob", "a${n}", ""), ""},
		{"no token", stranger("Secret", "name: a"), applying("RayCluster", "a", ""), ""},
		{"other names", stranger("Service", "name: b-head-svc") + "\n---\n" + pod("name: b"), applying("RayCluster", "a", "") + "," + guest, ""},
		{"other namespace", stranger("Service", "name: a-head-svc, namespace: other"), applying("RayJob", "a", ""), ""},
		{"quota alone", strings.TrimSuffix(pod("name: done"), "}") + ", status: {phase: Succeeded}}", quota, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			api := newStandIn(t, c.theirs)
			_, err := api.preflight(c.steps)
			if c.says != "" {
				wantBadInput(t, err, c.says)
			} else if err != nil {
				t.Error(err)
			}
			if writes := api.written(); writes != "" {
				t.Errorf("it sent %s", writes)
			}
		})
	}
}

func TestAStepChecksAgainWhatThePreflightCouldNotKnow(t *testing.T) {
	const custom = `serveService: {metadata: {name: "front${n}"}}`
	api := newStandIn(t, stranger("Service", "name: front7"))
	w := api.open("{let: {n: pods.running}}", applying("RayService", "a", ""), applying("RayService", "a", custom),
		`{patch: {kind: RayService, name: a, set: {spec.serveService.metadata.name: "front${n}"}}}`,
		applying("RayService", "b", custom), applying("RayJob", "late", ""))
	api.put(stranger("Service", "name: late-head-svc"))
	err := api.play(w, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	for step := 2; step < len(w.scenario.Steps); step++ {
		wantBadInput(t, api.play(w, step, map[string]spec.Value{"n": {Text: "7"}}), "would overwrite Service")
	}
	if writes := api.written(); writes != "POST a" {
		t.Errorf("it sent %s", writes)
	}
}

func TestThePreflightNamesWhatTheClusterWithholds(t *testing.T) {
	const named = "rayVersion: 2.52.1, authOptions: {mode: token, secretName: b}"
	for _, c := range []struct{ forbidden, steps, says string }{
		{"list services", applying("RayJob", "a", ""), "services: list in namespace team"},
		{"list rayservices", applying("RayJob", "a", ""), "rayservices.ray.io: list"},
		{"list roles", applying("RayCluster", "a", "enableInTreeAutoscaling: true"), "roles.rbac.authorization.k8s.io: list"},
		{"get secrets", applying("RayCluster", "a", "authOptions: {mode: token}"), "secrets: get"},
		{"get secrets", applying("RayCluster", "a", named) + someTasks, "secrets: get"},
		{"create pods", applying("RayCluster", "a", "") + someTasks, "pods/portforward: create"},
		{"", applying("RayCluster", "a", "authOptions: {mode: token, enableK8sTokenAuth: true}") + someTasks, "remove enableK8sTokenAuth"},
		{"", "{apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: a}}}",
			"the cluster serves:\n  ClusterQueue in kueue.x-k8s.io/v1beta1, not in kueue.x-k8s.io/v1beta2"},
	} {
		api := newStandIn(t)
		api.forbidden = c.forbidden
		_, err := api.preflight(c.steps)
		if err == nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "CRDs") {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}

// rayService and servingCluster are the run's, as KubeRay 1.2 writes them: with no conditions.
func rayService(status string) string {
	return "{apiVersion: ray.io/v1, kind: RayService, metadata: {name: web, labels: {raysim/run: r1}}, " +
		"spec: {rayClusterConfig: {" + headGroup + "}}, status: {" + status + "}}"
}

const servingCluster = `{apiVersion: ray.io/v1, kind: RayCluster, spec: {` + headGroup + `}, status: {state: ready},
  metadata: {name: web-a, ownerReferences: [{apiVersion: ray.io/v1, kind: RayService, name: web, uid: RayService-web}]}}
---
{apiVersion: v1, kind: Pod, spec: {nodeName: a, containers: [{name: head, image: ray}]},
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]},
  metadata: {name: head, labels: {ray.io/cluster: web-a, ray.io/node-type: head, ray.io/group: headgroup, ray.io/serve: "true"},
    ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: web-a, uid: RayCluster-web-a}]}}`

func TestReadinessWithoutConditions(t *testing.T) {
	headDown := strings.Replace(servingCluster, `"True"`, `"False"`, 1)
	for _, c := range []struct {
		status, cluster string
		ready           bool
	}{
		{"serviceStatus: Running", servingCluster, true},
		{"serviceStatus: Restarting, numServeEndpoints: 1, pendingServiceStatus: {rayClusterName: web-b}", servingCluster, true},
		{"serviceStatus: WaitForServeDeploymentReady", servingCluster, false},
		{"serviceStatus: Running, numServeEndpoints: 1", headDown, false},
		{"serviceStatus: Running, conditions: [{type: Ready, status: 'False', reason: ZeroServeEndpoints}]", servingCluster, false},
	} {
		w := newStandIn(t, rayService(c.status+", activeServiceStatus: {rayClusterName: web-a}"), c.cluster).open()
		service := view.Get[*view.RayService](w.state, view.Key{Namespace: "team", Name: "web"})
		if head := service.Current().Status.HeadReady; service.Serving() != c.ready || head != (c.cluster != headDown) {
			t.Errorf("%s: the service's readiness is %t, and the head's %t", c.status, service.Serving(), head)
		}
	}
}

func TestAServicesNameStandsForItsActiveCluster(t *testing.T) {
	upgraded := rayService("serviceStatus: Running, activeServiceStatus: {rayClusterName: web-b}")
	next, _, _ := strings.Cut(strings.ReplaceAll(servingCluster, "web-a", "web-b"), "\n---\n")
	cluster, err := newStandIn(t, upgraded, servingCluster, next).open().findCluster("web")
	if err != nil {
		t.Fatal(err)
	}
	if cluster.Name != "web-b" {
		t.Errorf("got %s", cluster.Name)
	}
}

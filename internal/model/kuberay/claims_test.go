package kuberay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/rules"
)

func places(t *testing.T, obj metav1.Object, text string, kubeRay feature.Version) (found []string) {
	t.Helper()
	err := yaml.UnmarshalStrict([]byte(text), obj)
	if err != nil {
		t.Fatal(err)
	}
	for _, claim := range all.Claims(obj, feature.Versions{feature.KubeRay: kubeRay}) {
		found = append(found, claim.String())
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestClaims(t *testing.T) {
	const (
		always  = "Pod ray.io/cluster=a; Service ray.io/cluster=a,ray.io/node-type=head; PodGroup ray-a-pg; "
		cluster = always + "Service a-head-svc; Endpoints a-head-svc; "
		service = "Service a-head-svc; Endpoints a-head-svc; " +
			"RayCluster ray.io/originated-from-cr-name=a,ray.io/originated-from-crd=RayService; " +
			"Service ray.io/originated-from-cr-name=a,ray.io/originated-from-crd=RayService; "
	)
	for _, c := range []struct {
		obj              metav1.Object
		meta, spec, want string
	}{
		{&rayv1.RayCluster{}, "name: a", "", cluster},
		{&rayv1.RayCluster{}, "generateName: a", "enableInTreeAutoscaling: true", ""},
		{&rayv1.RayCluster{}, "name: a", "headGroupSpec: {headService: {metadata: {name: b}}}", always + "Service b; Endpoints b"},
		{&rayv1.RayCluster{}, "name: a, annotations: {ray.io/enable-serve-service: 'true'}", "",
			cluster + "Service a-serve-svc; Endpoints a-serve-svc"},
		{&rayv1.RayCluster{}, "name: a", "workerGroupSpecs: [{numOfHosts: 2}]",
			cluster + "Service a-headless; Endpoints a-headless; Service ray.io/headless-worker-svc=a"},
		{&rayv1.RayCluster{}, "name: a", "enableInTreeAutoscaling: true", cluster + "ServiceAccount a; Role a; RoleBinding a"},
		{&rayv1.RayCluster{}, "name: a", "enableInTreeAutoscaling: true, headGroupSpec: {template: {spec: {serviceAccountName: b}}}",
			cluster + "Role a; RoleBinding a"},
		{&rayv1.RayCluster{}, "name: a", "authOptions: {mode: token}", cluster + "Secret a"},
		{&rayv1.RayCluster{}, "name: a", "authOptions: {mode: token, secretName: b}", cluster},
		{&rayv1.RayCluster{}, "name: a", "headGroupSpec: {enableIngress: true}",
			cluster + "Ingress a-head-ingress; Route a-head-route; Route ray.io/cluster=a"},
		{&rayv1.RayCluster{}, "name: a", "networkPolicy: {}, workerGroupSpecs: [{groupName: w}]",
			cluster + "NetworkPolicy a-head; NetworkPolicy a-workers-w"},
		{&rayv1.RayCluster{}, "name: a, labels: {ray.io/gang-scheduling-enabled: 'true'}", "",
			cluster + "PodGroup a; PodGroup a-cluster; Workload a"},
		{&rayv1.RayCluster{}, "name: a", "gcsFaultToleranceOptions: {externalStorageNamespace: b}",
			cluster + "Job a-redis-cleanup; Job ray.io/cluster=a,ray.io/node-type=redis-cleanup; Redis storage namespace b"},
		{&rayv1.RayCluster{}, "name: a", "gcsFaultToleranceOptions: {backend: rocksdb}", cluster + "PersistentVolumeClaim a-gcs-pvc"},
		{&rayv1.RayCluster{}, "name: a", "tlsOptions: {enabled: true}",
			cluster + "Issuer ray-selfsigned-issuer-a; Issuer ray-ca-issuer-a; Certificate ray-ca-certificate-a; " +
				"Certificate ray-head-cert-a; Certificate ray-worker-cert-a; Secret ray-head-secret-a; Secret ray-worker-secret-a"},

		{&rayv1.RayJob{}, "name: a", "rayClusterSpec: {}", "Job a; Service a-head-svc; Endpoints a-head-svc; PodGroup ray-a-pg"},
		{&rayv1.RayJob{}, "name: a", "submissionMode: HTTPMode, clusterSelector: {ray.io/cluster: b}", "RayCluster b"},
		{&rayv1.RayJob{}, "generateName: a", "rayClusterSpec: {headGroupSpec: {headService: {metadata: {name: b}}}}", "Service b; Endpoints b"},
		{&rayv1.RayCronJob{}, "name: a", "jobTemplate: {spec: {clusterSelector: {ray.io/cluster: b}}}", "RayCluster b"},
		{&rayv1.RayService{}, "name: a", "serveService: {metadata: {name: b}}", service + "Service b; Endpoints b"},
		{&rayv1.RayService{}, "name: a", "upgradeStrategy: {type: NewClusterWithIncrementalUpgrade}",
			service + "Service a-serve-svc; Endpoints a-serve-svc; Gateway a-gateway; HTTPRoute a-httproute"},

		{&corev1.Service{}, "name: a", "", "Endpoints a"},
		{&corev1.Pod{}, "name: a, labels: {kueue.x-k8s.io/pod-group-name: g}", "volumes: [{name: v, ephemeral: {}}]",
			"Workload g; Pod kueue.x-k8s.io/pod-group-name=g; PersistentVolumeClaim a-v"},
		{&batchv1.Job{}, "name: a, labels: {kueue.x-k8s.io/prebuilt-workload-name: b}", "", "Workload b"},
		{&appsv1.StatefulSet{}, "name: a", "volumeClaimTemplates: [{metadata: {name: v}}]", "Pod a-N; PersistentVolumeClaim v-a-N"},
		{&autoscalingv1.HorizontalPodAutoscaler{}, "name: a", "scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: b}", "Deployment b"},
		{&policyv1.PodDisruptionBudget{}, "name: a", "selector: {matchLabels: {app: b}}", "Pod app=b"},
	} {
		text := "{metadata: {" + c.meta + "}, spec: {" + c.spec + "}}"
		want := slices.DeleteFunc(strings.Split(c.want, "; "), func(place string) bool { return place == "" })
		slices.Sort(want)
		if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(places(t, c.obj, text, feature.Version{1, 8}), "\n")); diff != "" {
			t.Errorf("%T %s:\n%s", c.obj, text, diff)
		}
	}
}

func TestClaimsAreShortenedAsTheOperatorDoes(t *testing.T) {
	for length := 36; length <= operator.MaxRayClusterNameLength; length++ {
		name := strings.Repeat("a-1", 20)[:length-1] + "z"
		text := "{metadata: {name: " + name + ", namespace: team}, spec: {authOptions: {mode: token}, headGroupSpec: {enableIngress: true}}}"
		old, recent := places(t, &rayv1.RayCluster{}, text, feature.Version{1, 3}), places(t, &rayv1.RayCluster{}, text, feature.Version{1, 4})
		for _, want := range []string{
			"Service " + name + "-head-svc",
			"Secret " + operator.CheckName(name),
			"Ingress " + operator.CheckName(operator.GenerateIngressName(name)),
			"Route " + operator.CheckRouteName(t.Context(), operator.GenerateRouteName(name), "team"),
		} {
			if !slices.Contains(recent, want) {
				t.Errorf("%s is not among %q", want, recent)
			}
		}
		if want := "Service " + operator.CheckName(name+"-head-svc"); !slices.Contains(old, want) {
			t.Errorf("before 1.4, %s is not among %q", want, old)
		}
	}
}

func TestANumberedClaimMatchesOnlyOrdinals(t *testing.T) {
	for name, want := range map[string]bool{"web-0": true, "web-12": true, "web-": false, "web-1-0": false, "my-web-0": false} {
		if got := (rules.ObjectClaim{Name: "web-", Numbered: true}).Matches(&metav1.ObjectMeta{Name: name}); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

package spec_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

// unlisted returns the fields without a row, of a type and of all that is modelled below it.
func unlisted(kinds *convert.Catalog, t reflect.Type, seen map[reflect.Type]bool) (missing []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || reflect.PointerTo(t).Implements(spec.Unmarshaler) || seen[t] {
		return nil
	}
	seen[t] = true
	for name, field := range spec.FieldsOf(t) {
		switch kinds.Row(t, name).Treatment {
		case convert.Unlisted:
			missing = append(missing, t.String()+"."+name)
		case convert.Modelled:
			missing = append(missing, unlisted(kinds, field.Type, seen)...)
		}
	}
	return missing
}

func TestEveryFieldOfAReadKindHasARow(t *testing.T) {
	seen := map[reflect.Type]bool{}
	for _, mapping := range all.Kinds.Mappings {
		for _, field := range unlisted(all.Kinds, reflect.TypeOf(mapping.New()), seen) {
			t.Errorf("%s has no row: add one to its model's fields.go", field)
		}
	}
}

func TestAFieldWithoutARowIsFound(t *testing.T) {
	kinds := convert.NewCatalog(convert.Part{Fields: convert.Tables{
		reflect.TypeFor[corev1.Lifecycle]():        {Modelled: "preStop", Inert: "postStart stopSignal"},
		reflect.TypeFor[corev1.LifecycleHandler](): {Inert: "exec httpGet tcpSocket"},
	}})
	got := unlisted(kinds, reflect.TypeFor[corev1.Lifecycle](), map[reflect.Type]bool{})
	if want := []string{"v1.LifecycleHandler.sleep"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryRowIsOfOneField(t *testing.T) {
	for _, component := range all.Components {
		for of, table := range component.API.Fields {
			names := strings.Fields(table.Modelled + " " + table.Inert + " " + table.Observed)
			names = slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(table.NotModelled))))
			if len(slices.Compact(slices.Clone(names))) != len(names) {
				t.Errorf("a field of %s has two rows: %v", of, names)
			}
			for _, name := range slices.AppendSeq(names, maps.Keys(table.Since)) {
				if _, exists := spec.FieldsOf(of)[name]; !exists {
					t.Errorf("%s has no field %s", of, name)
				}
			}
		}
	}
}

func TestWhatIsSaidOfAField(t *testing.T) {
	const hooked = "containers: [{name: c, image: i, lifecycle: {postStart: {httpGet: {port: 80}}}}]"
	pod := func(metadata, spec, status string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: p, %s}, spec: {%s}, status: {%s}}", metadata, spec, status)
	}
	plain := func(more string) string { return pod("", "containers: [{name: c, image: i, "+more+"}]", "") }
	cluster := func(image, more string) string {
		return "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: c}, spec: {headGroupSpec: {template: {spec: " +
			"{containers: [{name: ray, image: '" + image + "'}]}}}, " + more + "}}"
	}
	node := func(name, version string) string {
		return "{apiVersion: v1, kind: Node, metadata: {name: " + name + "}, status: {nodeInfo: {kubeletVersion: " + version + "}}}\n---\n"
	}
	const postStart = "not-modelled: spec.containers[0].lifecycle.postStart is not modelled: the hook takes no time, and never fails"
	for name, c := range map[string]struct {
		manifest   string
		kubernetes feature.Version
		want       []string
	}{
		"only the topmost is named": {manifest: pod("", hooked, ""), want: []string{postStart}},
		"inert fields":              {manifest: plain("workingDir: /, securityContext: {runAsUser: 1}, envFrom: [{secretRef: {name: s}}]")},
		"ray stop":                  {manifest: plain("lifecycle: {preStop: {exec: {command: [sh, -c, ray stop]}}}")},
		"values that are not":       {manifest: cluster("ray:2.52.1", "idleSuspend: false, tlsOptions: null, autoscalerOptions: {args: []}")},
		"an empty struct that is": {manifest: cluster("ray:2.52.1", "networkPolicy: {}"), want: []string{
			"not-modelled: spec.networkPolicy is not modelled: no traffic is blocked",
		}},
		"a pod that runs": {manifest: pod("uid: u", hooked, "phase: Running")},
		"a pod of a Job":  {manifest: pod("ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j}]", hooked, "phase: Pending")},
		"a pod of a stranger": {
			manifest: pod("ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: s}]", hooked, ""), want: []string{postStart},
		},
		"a field that the version lacks": {
			manifest: pod("", "resources: {limits: {cpu: 9}}, containers: [{name: c, image: i}]", ""), kubernetes: feature.Version{1, 33},
			want: []string{"newer-field: spec.resources has no effect: Kubernetes 1.33 lacks it"},
		},
		"one that a cluster has stored": {
			manifest: pod("uid: u", "resources: {limits: {cpu: 9}}, containers: [{name: c, image: i}]", ""), kubernetes: feature.Version{1, 33},
		},
		"an old Ray by its image": {manifest: cluster("ray:2.9.0", "rayVersion: 2.52.1"), want: []string{
			"not-modelled: Ray version 2.9.0 is not modelled: the rules of 2.46 apply",
		}},
		"a new Ray by its field": {manifest: cluster("mine:7", "rayVersion: 3.1.0"), want: []string{
			"not-modelled: Ray version 3.1.0 is not modelled: the rules of 2.56 apply",
		}},
		"old nodes": {manifest: node("a", "v1.30.2") + node("b", "v1.25.4-eks-1") + node("c", "v1.25.4"), want: []string{
			"not-modelled: Kubernetes 1.25.4 is not modelled: the rules of 1.34 apply",
		}},
		"an inert kind": {manifest: "{apiVersion: v1, kind: Secret, metadata: {name: s}}", want: []string{
			"skipped-kind: this kind is not modelled and is skipped",
		}},
		"a kind that nobody listed": {manifest: "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: s}}", want: []string{
			"not-modelled: this kind is not modelled and is skipped, with whatever it would make or change",
		}},
	} {
		env := spec.DefaultEnvironment(all.Kinds)
		if c.kubernetes.Known() {
			env.Kubernetes.Version = c.kubernetes
		}
		manifests, err := spec.ReadManifests(input.Source{FS: fstest.MapFS{"m.yaml": {Data: []byte(c.manifest)}}}, &env, []string{"m.yaml"})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got []string
		for _, m := range manifests {
			for _, f := range m.Findings {
				got = append(got, f.Rule+": "+f.Message)
			}
		}
		if difference := cmp.Diff(c.want, got); difference != "" {
			t.Errorf("%s:\n%s", name, difference)
		}
	}
}

func TestARealClusterIsCheckedForTheFieldsThatTheStatedVersionLacks(t *testing.T) {
	env := spec.DefaultEnvironment(all.Kinds)
	env.KubeRay.Version = feature.Version{1, 5}
	const text = "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: c}, spec: {authOptions: {secretName: theirs}}}"
	m, err := spec.ParseManifest(text, env.Settings())
	if err != nil {
		t.Fatal(err)
	}
	simulated, sent := m.API.(*rayv1.RayCluster).Spec.AuthOptions, m.AsSent().API.(*rayv1.RayCluster).Spec.AuthOptions
	if simulated.SecretName != nil || sent.SecretName == nil {
		t.Errorf("the simulator reads %+v, and a real cluster gets %+v", simulated, sent)
	}
}

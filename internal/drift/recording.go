package main

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/raysim/raysim/internal/cluster/lab"
)

// recording is a RayCluster that a controller keeps, and what became of each write to it.
type recording struct {
	Name string
	// KubeRay is the version of the RayCluster's schema, if that is not the lab's own.
	KubeRay string `yaml:",omitempty"`
	// Kind is Application or Kustomization, and Spec is what it has beside its source and its destination.
	Kind, Spec string
	// Group is what the first commit says of the worker group's size.
	Group       string
	Annotations string `yaml:",omitempty"`
	Steps       []step
}

// step is one of Set, Delete and Commit. The next follows as soon as the controller has acted.
type step struct {
	// Set patches the worker group, as Ray's autoscaler does.
	Set    map[string]int `yaml:",flow,omitempty"`
	Delete bool           `yaml:",omitempty"`
	Commit string         `yaml:",omitempty"`
	Watch  time.Duration

	// After is how long the controller took, and 0 if it did nothing.
	After time.Duration `yaml:",omitempty"`
	// Then is the worker group's size at the end, and nil without a cluster.
	Then *size `yaml:",flow,omitempty"`
}

type size struct {
	Replicas    int32
	MaxReplicas int32 `yaml:"maxReplicas"`
}

// pause passes between the first sync and the first step.
const pause = 3 * time.Second

const (
	clusterName = "demo"
	application = "Application"
)

func (r *recording) kubeRay() lab.Program {
	return lab.Program{Name: lab.KubeRay.Name, Version: cmp.Or(r.KubeRay, lab.KubeRay.Version)}
}

func (r *recording) cluster(namespace, group string) string {
	const pod = `{spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}`
	return fmt.Sprintf(`{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: %s, namespace: %s, annotations: {%s}}, spec: {`+
		`headGroupSpec: {template: %[4]s}, workerGroupSpecs: [{groupName: a, template: %[4]s, %s}]}}`,
		clusterName, namespace, r.Annotations, pod, group)
}

func (r *recording) syncer(namespace, repository string) string {
	if r.Kind == application {
		return fmt.Sprintf(`{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s, namespace: argocd}, spec: {`+
			`project: default, source: {repoURL: "file://%s", path: .}, destination: {name: in-cluster, namespace: %[1]s}, %[3]s}}`,
			namespace, repository, r.Spec)
	}
	return fmt.Sprintf(`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: all, namespace: %s}, spec: {`+
		`prune: true, sourceRef: {kind: GitRepository, name: all}, %s}}`, namespace, r.Spec)
}

func readRecordings(path string) (recordings []*recording, err error) {
	text, err := os.ReadFile(path)
	err = cmp.Or(err, yaml.Unmarshal(text, &recordings))
	return recordings, err
}

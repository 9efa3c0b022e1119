package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// player plays one recording, in a namespace and a repository of that name.
type player struct {
	*bench
	*recording
	namespace string
}

func (b *bench) play(ctx context.Context, r *recording, namespace string) error {
	p := player{b, r, namespace}
	err := p.begin(ctx)
	for i := range r.Steps {
		if err == nil {
			err = p.take(ctx, &r.Steps[i])
		}
	}
	return err
}

func (p player) begin(ctx context.Context) error {
	const source = `{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: all, namespace: %s},
  spec: {interval: 1m, url: %q}}`
	err := cmp.Or(p.EnsureNamespace(ctx, p.namespace), os.Mkdir(p.folder(), 0o700), p.git(ctx, "init"),
		p.Create(ctx, fmt.Sprintf(source, p.namespace, p.artifacts.URL)), p.commit(ctx, p.Group),
		p.Create(ctx, p.syncer(p.namespace, p.folder())))
	if err != nil {
		return err
	}
	first, _, err := p.watch(ctx, nil, 2*time.Minute)
	if first == nil {
		return cmp.Or(err, errors.New("the cluster was never made"))
	}
	time.Sleep(pause)
	return nil
}

func (p player) take(ctx context.Context, s *step) error {
	cluster := p.object("ray.io/v1", "RayCluster", p.namespace, clusterName)
	var err error
	switch {
	case s.Delete:
		err, cluster = p.client.Delete(ctx, cluster), nil
	case s.Commit != "":
		err = cmp.Or(p.client.Get(ctx, client.ObjectKeyFromObject(cluster), cluster), p.commit(ctx, s.Commit), p.announce(ctx))
	default:
		var operations []string
		for field, value := range s.Set {
			operations = append(operations, fmt.Sprintf(`{"op": "replace", "path": "/spec/workerGroupSpecs/0/%s", "value": %d}`, field, value))
		}
		err = p.client.Patch(ctx, cluster, client.RawPatch(types.JSONPatchType, []byte("["+strings.Join(operations, ",")+"]")))
	}
	if err != nil {
		return err
	}
	written, err := sizeOf(cluster)
	if err == nil {
		s.Then, s.After, err = p.watch(ctx, written, s.Watch)
	}
	return err
}

// watch ends as soon as the size is another.
func (p player) watch(ctx context.Context, before *size, longest time.Duration) (now *size, after time.Duration, err error) {
	const period = 100 * time.Millisecond
	began := time.Now()
	err = wait.PollUntilContextCancel(ctx, period, false, func(ctx context.Context) (bool, error) {
		cluster := p.object("ray.io/v1", "RayCluster", p.namespace, clusterName)
		err := p.client.Get(ctx, client.ObjectKeyFromObject(cluster), cluster)
		now = nil
		if err == nil {
			now, err = sizeOf(cluster)
		}
		if !ptr.Equal(now, before) {
			after = time.Since(began).Round(period)
		}
		return after > 0 || time.Since(began) > longest, client.IgnoreNotFound(err)
	})
	return now, after, err
}

func sizeOf(obj *unstructured.Unstructured) (*size, error) {
	if obj == nil {
		return nil, nil
	}
	var cluster rayv1.RayCluster
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &cluster)
	if err != nil {
		return nil, err
	}
	group := cluster.Spec.WorkerGroupSpecs[0]
	return &size{*group.Replicas, *group.MaxReplicas}, nil
}

func (p player) folder() string { return filepath.Join(p.repositories(), p.namespace) }

func (p player) git(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "user.name=raysim", "-c", "user.email=raysim@localhost"}, args...)...)
	cmd.Dir, cmd.Env = p.folder(), []string{"GIT_CONFIG_NOSYSTEM=1"}
	said, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("git %s: %w: %s", args[0], err, said)
	}
	return nil
}

// commit also publishes the commit as Flux's source controller would.
func (p player) commit(ctx context.Context, group string) error {
	const manifest, archive = "cluster.yaml", "all.tar.gz"
	err := cmp.Or(os.WriteFile(filepath.Join(p.folder(), manifest), []byte("---\n"+p.cluster(p.namespace, group)), 0o600),
		p.git(ctx, "add", manifest), p.git(ctx, "commit", "-m", group), p.git(ctx, "archive", "-o", archive, "HEAD"))
	if err != nil {
		return err
	}
	content, err := os.ReadFile(filepath.Join(p.folder(), archive))
	if err != nil {
		return err
	}
	status := fmt.Appendf(nil, `{"status": {"artifact": {"url": "%s/%s/%s", "path": %[3]q,
  "digest": "sha256:%x", "revision": "sha256:%[4]x", "lastUpdateTime": %q}}}`,
		p.artifacts.URL, p.namespace, archive, sha256.Sum256(content), time.Now().Format(time.RFC3339))
	source := p.object("source.toolkit.fluxcd.io/v1", "GitRepository", p.namespace, "all")
	return p.client.Status().Patch(ctx, source, client.RawPatch(types.MergePatchType, status))
}

// announce tells Argo CD of a commit, as a repository's webhook does.
func (p player) announce(ctx context.Context) error {
	if p.Kind != application {
		return nil
	}
	const refresh = `{"metadata": {"annotations": {"argocd.argoproj.io/refresh": "normal"}}}`
	app := p.object("argoproj.io/v1alpha1", application, "argocd", p.namespace)
	return p.client.Patch(ctx, app, client.RawPatch(types.MergePatchType, []byte(refresh)))
}

func (player) object(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetAPIVersion(apiVersion)
	obj.SetKind(kind)
	obj.SetNamespace(namespace)
	obj.SetName(name)
	return obj
}

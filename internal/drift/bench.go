package main

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/raysim/raysim/internal/cluster/lab"
)

// bench is a lab with both controllers.
type bench struct {
	*lab.Lab
	client client.Client
	// artifacts stands in for Flux's source controller, which cannot clone a local folder.
	artifacts *httptest.Server
}

const argoSettings = `{apiVersion: v1, kind: Namespace, metadata: {name: argocd}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}},
  stringData: {server.secretkey: unused}}
---
{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: default, namespace: argocd},
  spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}}`

func startBench(ctx context.Context, kubeRay lab.Program) (*bench, error) {
	started, err := lab.Start(ctx, lab.Options{Kinds: []string{"RayCluster"}, APIs: []lab.Program{kubeRay, lab.ArgoCD, lab.Flux}})
	if err != nil {
		return nil, err
	}
	b := &bench{Lab: started}
	b.artifacts = httptest.NewServer(http.FileServer(http.Dir(b.repositories())))
	b.client, err = client.New(b.Config, client.Options{})
	if err == nil {
		err = cmp.Or(os.Mkdir(b.repositories(), 0o700), b.Create(ctx, argoSettings))
	}
	if err == nil {
		err = b.SpawnInTurn(ctx, b.commands()...)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *bench) Close() {
	b.artifacts.Close()
	b.Lab.Close()
}

func (b *bench) repositories() string { return filepath.Join(b.Dir(), "repositories") }

// commands keep the default ports, since the network is their own.
func (b *bench) commands() []lab.Command {
	argo := func(name, ready string, args ...string) lab.Command {
		return lab.Command{
			Name: name, Path: lab.ArgoCD.Path("bin", "argocd"), Args: append(args, "--redis=127.0.0.1:6379"), Ready: []string{ready},
			Env: []string{
				"ARGOCD_BINARY_NAME=" + name, "KUBECONFIG=" + b.Kubeconfig, "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false",
				"ARGOCD_ASK_PASS_SOCK=" + filepath.Join(b.Dir(), "ask-pass"),
			},
		}
	}
	return []lab.Command{
		{Name: "redis", Path: lab.ArgoCD.Path("bin", "redis-server"), Args: []string{"--bind", "127.0.0.1"}, Ready: []string{"Ready to accept"}},
		argo("argocd-repo-server", "is listening on"),
		argo("argocd-application-controller", "Starting secretInformer", "--repo-server=127.0.0.1:8081", "--namespace=argocd"),
		{
			Name: "kustomize-controller", Path: lab.Flux.Path("bin", "kustomize-controller"),
			Env: []string{"KUBECONFIG=" + b.Kubeconfig}, Ready: []string{"Starting workers"},
		},
	}
}

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/view"
)

var (
	workloads = schema.GroupVersionResource{Group: "kueue.x-k8s.io", Version: "v1beta2", Resource: "workloads"}
	batchJobs = schema.GroupVersionResource{Group: "batch", Version: "v1", Resource: "jobs"}
	rayJobs   = schema.GroupVersionResource{Group: "ray.io", Version: "v1", Resource: "rayjobs"}
)

// What a run leaves in its folder. The time of its end is written last.
const (
	prometheusFolder = "prometheus"
	objectsFile      = "objects.json"
	untilFile        = "until"
)

// cluster is a lab with Kueue and KubeRay.
type cluster struct {
	*lab.Lab
	client dynamic.Interface
}

func start(ctx context.Context, runtime func(*lab.Lab) (lab.Runtime, error), gates ...string) (*cluster, error) {
	started, err := lab.Start(ctx, lab.Options{
		KubeRay: &lab.KubeRayOptions{Program: lab.KubeRay}, Kueue: &lab.KueueOptions{Program: lab.Kueue, Gates: gates},
		Kinds: []string{"RayJob", "RayService"}, Metrics: true, Runtime: runtime,
	})
	if err != nil {
		return nil, err
	}
	return &cluster{Lab: started, client: dynamic.NewForConfigOrDie(started.Config)}, nil
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		err := step()
		if err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// monitor returns once Prometheus has scraped each target.
func (c *cluster) monitor(ctx context.Context, folder string, options lab.MonitorOptions) error {
	options.Data, options.Interval = filepath.Join(folder, prometheusFolder), scrapeEach
	url, err := c.Monitor(ctx, options)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Prometheus is at %s, and the lab's kubeconfig is %s\n", url, c.Kubeconfig)
	const discovery = 5 * time.Second
	return sleep(ctx, discovery+scrapeEach)
}

func (c *cluster) submit(ctx context.Context, jobs []job) error {
	began, latest := time.Now(), time.Duration(0)
	for _, j := range jobs {
		err := cmp.Or(sleep(ctx, time.Until(began.Add(j.at))), c.Create(ctx, j.manifest()))
		if err != nil {
			return err
		}
		latest = max(latest, time.Since(began)-j.at)
	}
	fmt.Fprintf(os.Stderr, "%d jobs are submitted, none more than %s late\n", len(jobs), latest.Round(time.Millisecond))
	return nil
}

// awaitWorkloads returns once so many have finished, and Prometheus has seen that.
func (c *cluster) awaitWorkloads(ctx context.Context, count int) error {
	err := wait.PollUntilContextCancel(ctx, 10*time.Second, false, func(ctx context.Context) (bool, error) {
		list, err := c.client.Resource(workloads).List(ctx, metav1.ListOptions{})
		if err != nil {
			return false, err
		}
		finished := 0
		for _, workload := range list.Items {
			conditions, _, _ := unstructured.NestedSlice(workload.Object, "status", "conditions")
			for _, condition := range conditions {
				if condition.(map[string]any)["type"] == "Finished" {
					finished++
				}
			}
		}
		return finished >= count, c.Err()
	})
	return cmp.Or(err, sleep(ctx, 2*scrapeEach))
}

// keep writes what `kubectl get jobs,rayjobs,workloads -A -o json` would print, but for the annotation that told the lab how long
// to run each job. No user's objects have that.
func (c *cluster) keep(ctx context.Context, folder string) error {
	all := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	for _, resource := range []schema.GroupVersionResource{batchJobs, rayJobs, workloads} {
		list, err := c.client.Resource(resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, item := range list.Items {
			item.SetManagedFields(nil)
			unstructured.RemoveNestedField(item.Object, "metadata", "annotations", view.RuntimeAnnotation)
			all.Items = append(all.Items, item)
		}
	}
	objects, err := json.Marshal(all)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, objectsFile), objects, 0o600)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, untilFile), []byte(time.Now().UTC().Format(time.RFC3339)), 0o600)
}

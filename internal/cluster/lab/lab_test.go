//go:build lab

package lab_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	podSpec     = `{restartPolicy: Never, containers: [{name: main, image: none, resources: {requests: {cpu: 1}}}]}`
	clusterSpec = `{headGroupSpec: {rayStartParams: {},
  template: {spec: {containers: [{name: head, image: ray, resources: {requests: {cpu: 1}}}]}}}}`
	queue = `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 64, memory: 64Gi, pods: 110}}}
---
{apiVersion: kueue.x-k8s.io/v1beta1, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: all}, spec: {namespaceSelector: {},
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}]}}
---
{apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: team, namespace: default}, spec: {clusterQueue: all}}`
)

// commands runs the pods that have a command as real processes.
type commands struct{ lab *lab.Lab }

func (commands) Claims(pod *corev1.Pod) bool   { return pod.Labels["real"] == "yes" }
func (commands) Resolve(string) (string, bool) { return "", false }

func (c commands) Run(ctx context.Context, pod *corev1.Pod, report func(lab.PodState)) error {
	command := pod.Spec.Containers[0].Command
	process, err := c.lab.Spawn(lab.Command{Name: pod.Name, Path: command[0], Args: command[1:]})
	if err != nil {
		return err
	}
	report(lab.PodState{IP: "127.0.0.1", Ready: true})
	select {
	case <-process.Exited():
	case <-ctx.Done():
		process.Stop(time.Second)
	}
	return process.Err()
}

func TestLabRunsEveryComponent(t *testing.T) {
	// Kueue refuses to start on a setting that it cannot read.
	settings := spec.DefaultEnvironment(all.Kinds).Kueue
	settings.FairSharing = &config.FairSharing{}
	settings.WaitForPodsReady = &config.WaitForPodsReady{
		Timeout: time.Hour, RequeuingStrategy: config.RequeuingStrategy{Timestamp: "Creation"},
	}
	options := lab.Options{
		KubeRay: &lab.KubeRayOptions{Program: lab.KubeRay}, Kueue: &lab.KueueOptions{Program: lab.Kueue, Settings: settings},
		Coscheduling: &lab.CoschedulingOptions{},
		Kinds:        []string{"RayJob"}, Unthrottled: true,
		Runtime: func(l *lab.Lab) (lab.Runtime, error) { return commands{l}, nil },
	}
	c := labtest.Start(t, options)
	c.Create(t, queue)

	t.Run("listens on loopback only", func(t *testing.T) { checkListeners(t, c.Dir()) })
	t.Run("a queued Job runs until it is completed", func(t *testing.T) {
		const job = `{apiVersion: batch/v1, kind: Job, metadata: {name: %s, namespace: default, labels: {kueue.x-k8s.io/queue-name: team},
  annotations: {%s}}, spec: {template: {spec: ` + podSpec + `}}}`
		first := c.Create(t, fmt.Sprintf(job, "first", ""))
		c.Await(t, first, "status.ready", "1")
		second := c.Create(t, fmt.Sprintf(job, "second", "raysim/runtime: 1s"))
		c.Await(t, second, "spec.suspend", "true")
		c.Complete(first.GetUID(), view.Succeeds)
		c.Await(t, first, "status.succeeded", "1")
		c.Await(t, second, "status.succeeded", "1")
	})
	t.Run("a RayJob ends in every mode", func(t *testing.T) {
		var checks []func()
		for _, mode := range []string{"K8sJobMode", "HTTPMode", "SidecarMode"} {
			job := c.Create(t, fmt.Sprintf(`{apiVersion: ray.io/v1, kind: RayJob,
  metadata: {name: %s, namespace: default, annotations: {raysim/runtime: 1s}},
  spec: {submissionMode: %s, entrypoint: x, rayClusterSpec: %s}}`, strings.ToLower(mode), mode, clusterSpec))
			checks = append(checks, func() { c.Await(t, job, "status.jobDeploymentStatus", "Complete") })
		}
		for _, check := range checks {
			check()
		}
	})
	t.Run("a RayService gets ready", func(t *testing.T) {
		service := c.Create(t, `{apiVersion: ray.io/v1, kind: RayService, metadata: {name: web, namespace: default},
  spec: {serveConfigV2: "applications: [{name: app, import_path: 'a:b'}]", rayClusterConfig: `+clusterSpec+`}}`)
		c.Await(t, service, "status.serviceStatus", "Running")
	})
	t.Run("the second scheduler binds after a reset", func(t *testing.T) {
		if err := c.Reset(t.Context(), options); err != nil {
			t.Fatal(err)
		}
		pod := c.Create(t, `{apiVersion: v1, kind: Pod, metadata: {name: alone, namespace: default},
  spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: main, image: none}]}}`)
		c.Await(t, pod, "status.phase", "Running")
	})
	t.Run("a pod is backed by a process", func(t *testing.T) {
		const pod = `{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: default, labels: {real: "yes"}},
  spec: {restartPolicy: Never, containers: [{name: main, image: none, command: [/bin/sh, -c, %q]}]}}`
		c.Await(t, c.Create(t, fmt.Sprintf(pod, "fails", "exit 3")), "status.phase", "Failed")
		sleeper := c.Create(t, fmt.Sprintf(pod, "sleeps", "exec sleep 4321"))
		c.Await(t, sleeper, "status.phase", "Running")
		if err := c.Resource(sleeper).Delete(t.Context(), "sleeps", metav1.DeleteOptions{}); err != nil {
			t.Fatal(err)
		}
		labtest.Eventually(t, func() error {
			if left := fmt.Sprint(labtest.Processes(t, c.Dir())); strings.Contains(left, "sleep 4321") {
				return fmt.Errorf("the pod's process is still among %s", left)
			}
			return nil
		})
	})
	if err := c.Err(); err != nil {
		t.Error(err)
	}
}

func checkListeners(t *testing.T, dir string) {
	owners := map[string]string{}
	for process, args := range labtest.Processes(t, dir) {
		files, _ := filepath.Glob(process + "/fd/*")
		for _, file := range files {
			target, _ := os.Readlink(file)
			owners[target] = args
		}
	}
	listeners := 0
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		content, _ := os.ReadFile(table)
		for line := range strings.Lines(string(content)) {
			fields := strings.Fields(line)
			address, state, owner := fields[1], fields[3], owners["socket:["+fields[9]+"]"]
			if state != "0A" || owner == "" {
				continue
			}
			listeners++
			if !strings.HasPrefix(address, "0100007F:") {
				t.Errorf("%s listens on %s", owner, address)
			}
			if strings.Contains(owner, "--data-dir") {
				checkOnlyHealth(t, address)
			}
		}
	}
	if listeners != 3 {
		t.Errorf("found %d listeners, want etcd's, the API server's and Kueue's", listeners)
	}
}

// checkOnlyHealth takes etcd's address as /proc has it. Any user of the machine can reach that port.
func checkOnlyHealth(t *testing.T, address string) {
	port, _ := strconv.ParseUint(address[strings.IndexByte(address, ':')+1:], 16, 16)
	for path, want := range map[string]int{"/health": http.StatusOK, "/version": http.StatusNotFound, "/v3/kv/range": http.StatusNotFound} {
		reply, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d%s", port, path))
		if err != nil {
			t.Fatal(err)
		}
		_ = reply.Body.Close()
		if reply.StatusCode != want {
			t.Errorf("etcd answers %s with %s", path, reply.Status)
		}
	}
}

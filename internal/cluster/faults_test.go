//go:build lab

package cluster_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// TestLabAsACluster takes a lab for a user's cluster. Each case ends with newSite's check on the bystanders.
func TestLabAsACluster(t *testing.T) {
	binary := build(t)
	c := labtest.Start(t, lab.Options{
		KubeRay:     &lab.KubeRayOptions{Program: lab.KubeRay},
		Kueue:       &lab.KueueOptions{Program: lab.Kueue, Settings: spec.DefaultEnvironment(all.Kinds).Kueue},
		Unthrottled: true,
	})
	c.Create(t, `{apiVersion: v1, kind: Node, metadata: {name: gpu-0},
  status: {allocatable: {cpu: 64, memory: 64Gi, nvidia.com/gpu: 8, pods: 500}}}`)
	for _, test := range []struct {
		name string
		run  func(*site)
	}{
		{"preflight", preflight},
		{"steps", steps},
		{"smallest role", smallestRole},
		{"queues", queues},
		{"keep", keep},
		{"explain", explainNamespace},
		{"collisions", collisions},
		{"restricted", restricted},
		{"ray work", rayWork},
		{"interrupt", interrupt},
		{"kill", kill},
		{"expired watch", expiredWatch},
		{"some 429s", someThrottling},
		{"only 429s", onlyThrottling},
		{"stuck finalizer", stuckFinalizer},
		{"refused connection", refusedConnection},
		{"stalled connection", stalledConnection},
		{"dashboard refuses", dashboardRefuses},
		{"dashboard stalls", dashboardStalls},
		// Last, since the controllers take a while to find their way back.
		{"API server restart", restart},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newSite(t, c, binary)) })
	}
}

func interrupt(s *site) {
	run := s.run(opening + gate)
	s.awaitMidway()
	_ = run.cmd.Process.Signal(os.Interrupt)
	if result := run.ends(3).result(); !result.Interrupted || result.Trials.Failed > 0 {
		s.t.Errorf("want an interrupted run with no failure:\n%s", run.output())
	}
}

func kill(s *site) {
	run := s.run(opening + gate)
	s.awaitMidway()
	_ = run.cmd.Process.Kill()
	run.ends(-1)
	s.run(rayCluster).ends(2, "raysim clean")
	s.clean("--dry-run").ends(0, `"demo"`, `"web"`, `"midway"`)
	s.Await(s.t, s.demo(), "metadata.deletionTimestamp", "<nil>")
	s.clean().ends(0, `"demo"`)
	s.clean().ends(0, `"objects": []`)
}

func restart(s *site) {
	s.kubeconfig = s.Kubeconfig // A front would turn a refused connection into a 502.
	run := s.run(opening+gate, "--clean-timeout", (3 * labtest.Patience).String())
	s.awaitMidway()
	s.StopAPIServer()
	labtest.Eventually(s.t, func() error {
		if !strings.Contains(run.output(), "still cleaning up") {
			return errors.New("raysim has not noticed:\n" + run.output())
		}
		return nil
	})
	if err := s.StartAPIServer(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	run.breaks("lost the connection")
	s.clean("--dry-run").ends(0, `"objects": []`)
	s.stale = true
}

// expiredWatch lets the change that the run waits for happen where no watch will ever tell of it.
func expiredWatch(s *site) {
	run := s.run(opening + gate)
	s.awaitMidway()
	var expired sync.Map
	var relisted atomic.Bool
	missed := make(chan struct{})
	s.inject(func(w http.ResponseWriter, r *http.Request) bool {
		if !isWatch(r) {
			relisted.CompareAndSwap(false, strings.HasSuffix(r.URL.Path, "/pods"))
			return false
		}
		if _, again := expired.LoadOrStore(r.URL.Path, true); again {
			return false
		}
		<-missed
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"type": "ERROR",
  "object": {"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Expired", "code": 410}}`)
		return true
	})
	func() {
		defer close(missed)
		s.cutWatches()
		s.openGate()
	}()
	run.ends(0)
	if !relisted.Load() {
		s.t.Error("the pods were not listed again")
	}
}

func tooManyRequests(w http.ResponseWriter, seconds string) bool {
	w.Header().Set("Retry-After", seconds)
	http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
	return true
}

func someThrottling(s *site) {
	var waited sync.Map
	s.inject(func(w http.ResponseWriter, r *http.Request) bool {
		key := r.Method + r.URL.String()
		if _, again := waited.LoadAndDelete(key); again {
			return false
		}
		waited.Store(key, true)
		if isWrite(r) {
			return tooManyRequests(w, "1")
		}
		return tooManyRequests(w, "0")
	})
	s.run(opening).ends(0)
}

func onlyThrottling(s *site) {
	s.inject(fromMidway(func(w http.ResponseWriter, _ *http.Request) bool { return tooManyRequests(w, "0") }))
	s.run(opening+doomed, "--clean-timeout", "1s").breaks("too many requests", "raysim clean")
	s.fault.Store(nil)
	s.clean().ends(0)
}

func stuckFinalizer(s *site) {
	const held = `
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/never]}}`
	run := s.run(held, "--clean-timeout", "2s").ends(3, "ConfigMap held, held by the finalizer example.com/never", "raysim clean")
	if verdict := run.result().Verdict.Status; verdict != metrics.Holds {
		s.t.Errorf("the verdict is %s, though the trial passed", verdict)
	}
	s.clean("--clean-timeout", "1s").ends(3, "example.com/never")
	s.patch(s.object("v1", "ConfigMap", "held"), `[{"op": "test", "path": "/metadata/finalizers/0", "value": "example.com/never"},
  {"op": "remove", "path": "/metadata/finalizers/0"}]`)
	s.clean().ends(0)
}

func refusedConnection(s *site) {
	run := s.run(opening+gate, "--clean-timeout", "1s")
	s.awaitMidway()
	s.Listener.Close()
	s.CloseClientConnections()
	run.breaks("lost the connection", "raysim clean")
	s.run(opening).ends(3, "cannot reach the cluster")
	s.as(s.Cluster.Config)
	s.clean().ends(0)
}

// stalledConnection holds every new request, so that the deadline passes while the cluster only looks quiet.
func stalledConnection(s *site) {
	var over atomic.Bool
	s.inject(fromMidway(func(_ http.ResponseWriter, r *http.Request) bool {
		if over.Load() || r.URL.Query().Has("labelSelector") {
			over.Store(true)
			return false
		}
		<-r.Context().Done()
		return true
	}))
	s.run(opening+doomed, "--request-timeout", brief).breaks("lost the connection")
}

const someTasks = rayCluster + `
- tasks: {name: burst, cluster: demo, count: 3, duration: 1s}
- await: {name: burst, within: SOON}`

// atDashboard stands in for the kubelet, and for port 8265 of every pod.
func (s *site) atDashboard(handle http.HandlerFunc) {
	ray := httptest.NewServer(handle)
	s.t.Cleanup(ray.Close)
	s.forwardTo(func(_, port string) (net.Conn, error) {
		if port != "8265" {
			return nil, errors.New("connection refused")
		}
		return net.Dial("tcp", ray.Listener.Addr().String())
	})
}

func (s *site) forwardTo(dial func(pod, port string) (net.Conn, error)) {
	kubelet := &labtest.Forwarder{Dial: dial}
	s.inject(func(w http.ResponseWriter, r *http.Request) bool {
		forwarded := strings.HasSuffix(r.URL.Path, "/portforward")
		if forwarded {
			kubelet.ServeHTTP(w, r)
		}
		return forwarded
	})
}

func dashboardRefuses(s *site) {
	s.forwardTo(func(string, string) (net.Conn, error) { return nil, errors.New("connection refused") })
	s.run(someTasks, "--request-timeout", brief).breaks("the dashboard of RayCluster demo has not answered", "connection refused")
}

func dashboardStalls(s *site) {
	s.atDashboard(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has gone.
		<-r.Context().Done()
	})
	s.run(someTasks, "--request-timeout", brief).breaks("the dashboard of RayCluster demo has not answered")
}

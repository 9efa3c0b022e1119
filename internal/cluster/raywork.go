package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// rayWork is one step's work, played by a driver that runs as a Ray job.
type rayWork struct {
	id, cluster string
	plan        plan
	// shown belongs to the player's goroutine.
	shown view.Work
	// done is closed when the driver needs no more attention.
	done chan struct{}

	mu sync.Mutex
	// head and stopped are the world's word to the driver's goroutine; counts and err are the reply.
	head    head
	stopped bool
	counts  counts
	err     error
}

// head is the pod that a driver runs in. Its uid is empty while the cluster has none.
type head struct {
	uid         types.UID
	ready       bool
	clusterGone bool
	dashboard   dashboard
}

// findCluster returns the RayCluster of a name, or the oldest that an object of that name owns.
func (w *world) findCluster(name string) (*view.RayCluster, error) {
	named := func(obj view.Object) bool {
		return obj != nil && (obj.Metadata().Name == name || obj.Metadata().Key.String() == name)
	}
	for cluster := range view.All[*view.RayCluster](w.state) {
		if named(cluster) || named(cluster.Owner) {
			return cluster, nil
		}
	}
	return nil, &trial.Refusal{Object: "RayCluster " + name, Message: "not found among this run's objects, nor a RayJob or RayService of that name that has its cluster yet"}
}

func headOf(cluster *view.RayCluster) *view.Pod {
	for pod := range cluster.Pods() {
		if pod.Ray.Head && pod.Active() {
			return pod
		}
	}
	return nil
}

func (w *world) loseHead(ctx context.Context, name string) error {
	cluster, err := w.findCluster(name)
	if err != nil {
		return err
	}
	pod := headOf(cluster)
	if pod == nil {
		return &trial.Refusal{Object: view.Describe(cluster), Message: "it has no head pod"}
	}
	// The shortest grace that still lets the kubelet confirm that the processes are gone.
	return w.remove(ctx, []*object{w.mine(pod)}, metav1.DeleteOptions{GracePeriodSeconds: new(int64(1))})
}

func (w *world) submit(step spec.RayWork) error {
	submission := step.Submitted()
	cluster, err := w.findCluster(submission.Cluster)
	if err != nil {
		return err
	}
	p, noun := newPlan(step, w.stream.For(submission.Name).Nth(len(w.work)))
	return w.launch(p, view.Work{Name: submission.Name, Noun: noun, Cluster: cluster.Key})
}

func (w *world) launch(p plan, shown view.Work) error {
	if w.dashboards == nil {
		var err error
		if w.dashboards, err = w.dashboardClient(); err != nil {
			return err
		}
	}
	shown.Waiting = p.Count
	work := &rayWork{id: fmt.Sprintf("raysim-%s-%d", w.run, len(w.work)), cluster: shown.Cluster.Name, plan: p, shown: shown, counts: counts{waiting: p.Count}, done: make(chan struct{})}
	// One request replaces another, so they must reach Ray in order.
	previous := w.lastRequest(shown.Cluster)
	w.work = append(w.work, work)
	w.showWork()
	w.background.Go(func() {
		defer close(work.done)
		if previous != nil && shown.Noun == view.RayResourceRequest {
			<-previous.done
		}
		work.attend(w.life, w.conn.timeout, w.mirror.signal)
	})
	return nil
}

func (w *world) lastRequest(cluster view.Key) *rayWork {
	for _, work := range slices.Backward(w.work) {
		if work.shown.Noun == view.RayResourceRequest && work.shown.Cluster == cluster {
			return work
		}
	}
	return nil
}

func (w *world) stopWork(name string) error {
	for _, work := range w.work {
		switch {
		case work.shown.Name != name:
		case work.shown.Noun != view.RayResourceRequest:
			work.stop()
			w.showWork()
		case work == w.lastRequest(work.shown.Cluster):
			return w.launch(plan{Verb: work.plan.Verb, Count: 1}, view.Work{Noun: view.RayResourceRequest, Cluster: work.shown.Cluster})
		}
	}
	return nil
}

// dashboardClient is apart from the others: a dashboard that is slow to answer is no outage of the cluster.
func (t *Target) dashboardClient() (*http.Client, error) {
	if t.lab != nil {
		return &http.Client{Transport: &http.Transport{}}, nil
	}
	return rest.HTTPClientFor(t.conn.config)
}

// dashboardURL goes through the API server, which works from inside the cluster and from outside.
func (t *Target) dashboardURL(cluster *view.RayCluster, pod *object) string {
	port := cmp.Or(cluster.Spec.Head.StartParams["dashboard-port"], "8265")
	if t.lab == nil {
		return t.conn.typed.CoreV1().RESTClient().Get().Namespace(pod.GetNamespace()).Resource("pods").Name(pod.GetName() + ":" + port).SubResource("proxy").URL().String()
	}
	ip, _, _ := unstructured.NestedString(pod.Object, "status", "podIP")
	if address, ok := t.lab.Resolve(net.JoinHostPort(ip, port)); ok {
		return "http://" + address
	}
	return ""
}

// showWork puts the work into the view, and tells each driver's goroutine about its head.
func (w *world) showWork() {
	w.state.Work = nil
	for cluster := range view.All[*view.RayCluster](w.state) {
		cluster.Ray.Waiting, cluster.Ray.Demands = 0, nil
	}
	for _, work := range w.work {
		w.state.Work = append(w.state.Work, &work.shown)
		cluster := view.Get[*view.RayCluster](w.state, work.shown.Cluster)
		next := head{clusterGone: cluster == nil}
		if cluster != nil {
			work.addDemand(cluster)
			if pod := headOf(cluster); pod != nil {
				live := w.mine(pod)
				next = head{uid: live.GetUID(), ready: pod.Status.Ready, dashboard: dashboard{w.dashboards, w.dashboardURL(cluster, live)}}
			}
		}
		work.mu.Lock()
		work.head = next
		work.mu.Unlock()
	}
}

func (r *rayWork) addDemand(cluster *view.RayCluster) {
	if r.shown.Waiting == 0 || r.shown.Noun == view.RayResourceRequest {
		return
	}
	demand := &view.RayDemand{Noun: r.shown.Noun, Strategy: r.plan.Strategy, Waiting: r.shown.Waiting}
	for _, bundle := range r.plan.Bundles {
		demand.Bundles = append(demand.Bundles, view.RayBundles{Resources: bundle, Count: 1})
	}
	if len(demand.Bundles) == 0 {
		each := view.RayResources{view.RayCPU: 1}
		maps.Copy(each, r.plan.Resources)
		demand.Bundles = []view.RayBundles{{Resources: each, Count: 1}}
	}
	cluster.Ray.Waiting += demand.Waiting
	cluster.Ray.Demands = append(cluster.Ray.Demands, demand)
}

// collect shows what the driver has reported.
func (r *rayWork) collect() (changed bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.shown
	if !r.stopped {
		r.shown.Waiting, r.shown.Running, r.shown.Finished, r.shown.Lost = r.counts.waiting, r.counts.running, r.counts.finished, r.counts.lost
	}
	return r.shown != before, r.err
}

func (r *rayWork) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	r.shown.Stopped, r.shown.Waiting, r.shown.Running = r.shown.Stopped+r.shown.Waiting+r.shown.Running, 0, 0
}

// attend submits the driver once the head is ready, and follows it to its end.
func (r *rayWork) attend(ctx context.Context, patience time.Duration, signal func()) {
	defer signal()
	var host types.UID
	for answered := time.Now(); ctx.Err() == nil; signal() {
		r.mu.Lock()
		now, stopped := r.head, r.stopped
		r.mu.Unlock()
		if now.clusterGone || host != "" && host != now.uid {
			r.report(nil, true, nil)
			return
		}
		var over bool
		var err error
		if now.ready {
			request, cancel := context.WithTimeout(ctx, patience)
			over, err = r.step(request, now, &host, stopped)
			cancel()
		}
		switch {
		case over:
			return
		case err == nil:
			answered = time.Now()
		case time.Since(answered) > patience && ctx.Err() == nil:
			r.report(nil, false, fmt.Errorf("the dashboard of RayCluster %s has not answered for %v, though its head is ready: %w", r.cluster, patience, err))
			return
		}
		select {
		case <-ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
	}
}

// step makes the one call that is due. Host is the head that the driver was submitted to.
func (r *rayWork) step(ctx context.Context, now head, host *types.UID, stopped bool) (over bool, err error) {
	switch {
	case stopped:
		// A submission whose reply was lost may have got through.
		err := now.dashboard.stop(ctx, r.id)
		return err == nil || errors.Is(err, errNoSuchJob), err
	case *host == "":
		if err = now.dashboard.submit(ctx, r.id, r.plan); err == nil {
			*host = now.uid
		}
		return false, err
	}
	state, err := now.dashboard.state(ctx, r.id)
	switch {
	case errors.Is(err, errNoSuchJob):
		r.report(nil, true, nil)
		return true, nil
	case err != nil:
		return false, err
	case state.ErrorType == "JOB_ENTRYPOINT_COMMAND_ERROR":
		r.report(state.counts, false, fmt.Errorf("the driver of a %s step failed: %s", r.plan.Verb, lastLine(state.Message)))
		return true, nil
	}
	over = state.Status != "PENDING" && state.Status != "RUNNING"
	r.report(state.counts, over, nil)
	return over, nil
}

// report passes news to the world. Once the driver is over, whatever has not finished is lost.
func (r *rayWork) report(latest *counts, over bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err = err; latest != nil {
		r.counts = *latest
	}
	if over {
		r.counts = counts{finished: r.counts.finished, lost: r.plan.Count - r.counts.finished}
	}
}

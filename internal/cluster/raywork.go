package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func (w *world) findCluster(name string) (*view.RayCluster, error) {
	if cluster := w.state.NamedCluster(name); cluster != nil {
		return cluster, nil
	}
	return nil, &view.Refusal{
		Object:  "RayCluster " + name,
		Message: "not found among this run's objects, nor a RayJob or RayService of that name that has its cluster yet",
	}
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
		return &view.Refusal{Object: view.Describe(cluster), Message: "it has no head pod"}
	}
	// The shortest grace that still lets the kubelet confirm that the processes are gone.
	return w.remove(ctx, []*object{w.mine(pod)}, diagnose.FailedByStep, metav1.DeleteOptions{GracePeriodSeconds: new(int64(1))})
}

func (w *world) submit(step spec.RayWork, draws random.Stream) error {
	submission := step.Submitted()
	cluster, err := w.findCluster(submission.Cluster)
	if err != nil {
		return err
	}
	p, noun := newPlan(step, draws)
	w.launch(p, view.Work{
		Name: submission.Name, Noun: noun, Cluster: cluster.Key,
		Submitted: w.state.Now, Progress: view.NewProgress(), GPUs: p.Resources[view.RayGPU] * float64(p.Workers),
	})
	return nil
}

func (w *world) launch(p plan, shown view.Work) {
	shown.Waiting = p.Count
	work := &rayWork{
		id: fmt.Sprintf("raysim-%s-%d", w.run, len(w.work)), cluster: shown.Cluster.Name, plan: p, shown: shown,
		counts: counts{waiting: p.Count}, done: make(chan struct{}),
	}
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
}

func (w *world) lastRequest(cluster view.Key) *rayWork {
	for _, work := range slices.Backward(w.work) {
		if work.shown.Noun == view.RayResourceRequest && work.shown.Cluster == cluster {
			return work
		}
	}
	return nil
}

func (w *world) stopWork(name string) {
	for _, work := range w.work {
		switch {
		case work.shown.Name != name:
		case work.shown.Noun != view.RayResourceRequest:
			work.stop()
			w.showWork()
		case work == w.lastRequest(work.shown.Cluster):
			w.launch(plan{Verb: work.plan.Verb, Count: 1}, view.Work{Noun: view.RayResourceRequest, Cluster: work.shown.Cluster})
			return
		}
	}
}

// dashboardOf reaches a head by port-forward. That goes by the kubelet, where a firewall or a NetworkPolicy may keep
// the API server from the pod itself.
func (w *world) dashboardOf(cluster *view.RayCluster, pod *corev1.Pod) *dashboard {
	if known := w.dashboards[pod.UID]; known != nil {
		return known
	}
	port, transport := cmp.Or(cluster.Spec.Head.StartParams["dashboard-port"], "8265"), &http.Transport{}
	d := &dashboard{client: &http.Client{Transport: transport}, readToken: w.tokenReader(pod), secrets: w.secrets}
	if w.lab != nil {
		address, _ := w.lab.Resolve(net.JoinHostPort(pod.Status.PodIP, port))
		d.url = "http://" + address
	} else {
		tunnel := w.conn.tunnelTo(w.options.Namespace, pod.Name, port)
		d.url, transport.DialContext = tunnel.url(), tunnel.dial
		context.AfterFunc(w.life, tunnel.close)
	}
	context.AfterFunc(w.life, transport.CloseIdleConnections)
	w.dashboards[pod.UID] = d
	return d
}

func (w *world) headAt(cluster *view.RayCluster, shown *view.Pod) head {
	pod := w.projection.shown[shown].stored.API.(*corev1.Pod)
	h := head{life: life{uid: pod.UID}}
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == pod.Spec.Containers[0].Name {
			h.restarts = status.RestartCount
		}
	}
	if shown.Status.Ready {
		h.dashboard = w.dashboardOf(cluster, pod)
	}
	return h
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
				next = w.headAt(cluster, pod)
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
		demand.Bundles = append(demand.Bundles, view.RayBundles{Resources: bundle.Selecting(r.plan.Selector), Count: 1})
	}
	if r.plan.Workers > 0 {
		demand.Bundles = []view.RayBundles{{Resources: r.plan.Resources.Selecting(r.plan.Selector), Count: r.plan.Workers}}
	}
	if len(demand.Bundles) == 0 {
		each := view.RayResources{view.RayCPU: 1}
		maps.Copy(each, r.plan.Resources)
		demand.Bundles = []view.RayBundles{{Resources: each.Selecting(r.plan.Selector), Count: 1}}
	}
	cluster.Ray.Waiting += demand.Waiting
	cluster.Ray.Demands = append(cluster.Ray.Demands, demand)
}

// Package serve is Ray Serve in every RayCluster: its controller, which keeps replicas and proxies running and scales
// them, and the loads that reach them. The path of each request is in package flow.
//
// It follows Ray 2.52.1 and 2.54.0. It leaves out constructors that raise, health checks, the compact scheduling
// strategy, custom policies and routers, and the time that a lightweight update or the push of a replica list takes.
package serve

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

const component = "the Serve controller"

// Model is Serve in one trial.
type Model struct {
	api   *kube.API
	ray   *ray.Model
	plane *flow.Plane

	controllers map[*view.RayCluster]*controller
	// proxies outlive their controller, for as long as Ray runs in their pod.
	proxies  map[*view.Pod]*proxy
	machines map[*view.Node]*cpu.Machine
	groups   map[*view.Pod]*cpu.Group

	// endpoints caches the pods that serve, by cluster.
	endpoints map[*view.RayCluster][]*view.Pod
	loads     map[string]*flow.Generator

	statusWatchers []func(*view.RayCluster)
}

// Start lets Serve run on Ray.
func Start(api *kube.API, onRay *ray.Model) *Model {
	m := &Model{
		api: api, ray: onRay, plane: flow.New(&api.Engine, api.Env.Serve.Costs),
		controllers: map[*view.RayCluster]*controller{}, proxies: map[*view.Pod]*proxy{}, loads: map[string]*flow.Generator{},
		machines: map[*view.Node]*cpu.Machine{}, groups: map[*view.Pod]*cpu.Group{}, endpoints: map[*view.RayCluster][]*view.Pod{},
	}
	onRay.AddProbe(m.passesProbe)
	onRay.WatchNodes(m.rayNodeChanged)
	kube.Watch(api, m.podChanged)
	kube.Watch(api, m.nodeChanged)
	kube.Watch(api, m.clusterChanged)
	return m
}

// Apply is a PUT of a config, which Serve has not rejected, to a cluster that is up. A capacity of nil is none.
func (m *Model) Apply(cluster *view.RayCluster, config *serveconfig.Config, capacity *float64) {
	c := m.controllers[cluster]
	if c == nil {
		c = newController(m, cluster, config)
		m.controllers[cluster] = c
	}
	c.apply(config, capacity)
}

// WatchStatus calls handle when a cluster's dashboard, its applications or the health of its proxies have changed.
func (m *Model) WatchStatus(handle func(*view.RayCluster)) {
	m.statusWatchers = append(m.statusWatchers, handle)
}

// Healthy reports whether a pod has a proxy that passes /-/healthz.
func (m *Model) Healthy(pod *view.Pod) bool {
	p := m.proxies[pod]
	return p != nil && p.healthy
}

// passesProbe is the part of a probe that asks the pod's proxy, as KubeRay's does on a RayService's workers.
func (m *Model) passesProbe(pod *view.Pod, probe *corev1.Probe) bool {
	return !view.AsksServe(probe) || m.Healthy(pod)
}

func (m *Model) statusChanged(cluster *view.RayCluster) {
	m.api.ViewChanged()
	for _, handle := range m.statusWatchers {
		handle(cluster)
	}
}

func (m *Model) rayNodeChanged(pod *view.Pod, joined bool) {
	if p := m.proxies[pod]; p != nil && !joined {
		p.stop()
	}
	cluster, _ := pod.Owner.(*view.RayCluster)
	if pod.Ray.Head {
		m.statusChanged(cluster)
	}
	c := m.controllers[cluster]
	switch {
	case c == nil || !pod.Ray.Head:
	case joined:
		c.recover()
	case cluster.Spec.FaultTolerant(cluster.Annotations):
		c.halt()
	default:
		m.forget(cluster)
	}
}

// forget is the loss of a controller's state. Its replicas and proxies serve on until their nodes notice.
func (m *Model) forget(cluster *view.RayCluster) {
	m.controllers[cluster].halt()
	delete(m.controllers, cluster)
	cluster.Serve = nil
	m.statusChanged(cluster)
}

func (m *Model) clusterChanged(cluster *view.RayCluster, change kube.Change) {
	if !change.Has(kube.Removed) {
		return
	}
	delete(m.endpoints, cluster)
	if m.controllers[cluster] != nil {
		m.forget(cluster)
	}
}

func (m *Model) podChanged(pod *view.Pod, _ kube.Change) {
	cluster, ok := pod.Owner.(*view.RayCluster)
	if !ok {
		return
	}
	delete(m.endpoints, cluster)
	if group := m.groups[pod]; group != nil && (pod.Gone || pod.Ended()) {
		group.Close()
		delete(m.groups, pod)
	}
}

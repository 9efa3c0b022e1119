package serve

import (
	"net/http"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// front is the Service or gateway through which a load reaches a RayService's proxies.
type front struct {
	*Model
	service *view.RayService
	stream  random.Stream
}

// StartLoad begins a load step.
func (m *Model) StartLoad(step *spec.Load) error {
	if step.Service == "" {
		return input.Errorf("load %s has only a url, which the simulator cannot reach", step.Name).
			WithMend("name a service, or use --target cluster")
	}
	state := &m.api.State
	service := view.Named[*view.RayService](state, step.Service)
	if service == nil {
		return &view.Refusal{Object: "RayService " + step.Service, Message: "not found"}
	}
	if state.Loads == nil {
		state.Loads = map[string]*view.Load{}
	}
	m.assumeCosts()
	for node := range view.All[*view.Node](state) {
		if m.machines[node] != nil {
			m.assumeSpeed(node)
		}
	}
	figures, stream := &view.Load{Service: service, Simulated: true}, m.api.Stream("load", step.Name)
	state.Loads[step.Name] = figures
	m.api.Event(service, "LoadStarted", "%s", step.Name)
	m.loads[step.Name] = m.plane.NewGenerator(step, m.generatorHost(service, step.Client), &front{m, service, stream.For("front")}, figures,
		m.api.ViewChanged, stream)
	m.api.ViewChanged()
	return nil
}

// loaded reports whether any load is under way.
func (m *Model) loaded() bool {
	for _, load := range m.api.State.Loads {
		if !load.Done {
			return true
		}
	}
	return false
}

// StopLoad ends the named load now, if there is one.
func (m *Model) StopLoad(name string) {
	if generator := m.loads[name]; generator != nil {
		generator.Stop()
	}
}

// generatorHost is a container on the node of the service's head or, while it has none, on a machine of its own.
func (m *Model) generatorHost(service *view.RayService, client spec.Client) flow.Host {
	var node *view.Node
	if cluster := service.Current(); cluster != nil && cluster.Head() != nil {
		node = cluster.Head().Status.Node
	}
	request, limit := 1.0, 0.0
	if client.CPULimit != nil {
		limit = client.CPULimit.AsApproximateFloat64()
		request = limit
	}
	return flow.Host{CPU: m.machine(node).NewGroup(request, limit, 0)}
}

// PerRequest implements flow.Front.
func (f *front) PerRequest() bool { return f.service.Spec.Incremental() }

// Connect implements flow.Front.
func (f *front) Connect() (*flow.Proxy, view.ReplyStatus) {
	service := f.service
	backend, failure := service.Status.Selected, view.NoConnection
	if route := &service.Route; f.PerRequest() && route.Active != "" {
		backend, failure = route.Active, http.StatusServiceUnavailable
		if f.stream.IntN(100) < route.PendingWeight {
			backend = route.Pending
		}
	}
	cluster := service.Cluster(backend)
	if cluster == nil || service.Gone {
		return nil, failure
	}
	pods := f.endpointsOf(cluster)
	if len(pods) == 0 {
		return nil, failure
	}
	if p := f.proxies[pods[f.stream.IntN(len(pods))]]; p != nil && p.flow != nil {
		return p.flow, 0
	}
	return nil, failure
}

func (m *Model) endpointsOf(cluster *view.RayCluster) []*view.Pod {
	pods, known := m.endpoints[cluster]
	if !known {
		// Instant timing makes every pod Ready, where a probe that took no time would fail.
		pods = slices.DeleteFunc(cluster.Endpoints(),
			func(pod *view.Pod) bool { return m.api.Timing.Instant && pod.ProbesServe() && !m.Healthy(pod) })
		m.endpoints[cluster] = pods
	}
	return pods
}

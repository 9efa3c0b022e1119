package serve

import (
	"net/http"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim/internal/serve/flow"
)

// load is one step's generator, and the Service or gateway through which it reaches a RayService's proxies.
type load struct {
	*Model
	name      string
	figures   *view.Load
	generator *flow.Generator
	stream    random.Stream
}

// StartLoad begins a load step.
func (m *Model) StartLoad(step *spec.Load) error {
	service, err := m.findService(step.Service)
	if err != nil {
		return err
	}
	m.StopLoad(step.Name)
	l := &load{Model: m, name: step.Name, figures: &view.Load{Service: service}, stream: m.api.Stream("load", step.Name).Nth(len(m.loads))}
	if m.api.State.Loads == nil {
		m.api.State.Loads = map[string]*view.Load{}
	}
	m.api.State.Loads[step.Name], m.loads = l.figures, append(m.loads, l)
	m.api.Event(service, "LoadStarted", "%s", step.Name)
	l.generator = m.plane.NewGenerator(step, m.generatorHost(service, step.Client), l, l.figures, m.api.ViewChanged, l.stream.For("generator"))
	m.api.ViewChanged()
	return nil
}

// StopLoad ends the named load now, and reports whether there is one of that name.
func (m *Model) StopLoad(name string) bool {
	found := false
	for _, l := range m.loads {
		if l.name == name {
			l.generator.Stop()
			found = true
		}
	}
	return found
}

// Measure lists the figures of the last load of each name.
func (m *Model) Measure() []metrics.Measurement {
	var measurements []metrics.Measurement
	for _, l := range m.loads {
		if m.api.State.Loads[l.name] == l.figures {
			measurements = append(measurements, traffic.Measure(l.name, l.figures.Total)...)
		}
	}
	return measurements
}

func (m *Model) findService(name string) (*view.RayService, error) {
	if name == "" {
		return nil, input.Errorf("the simulator cannot send load to a url").WithMend("name a service, or use --target cluster")
	}
	namespace, bare, _ := strings.Cut(name, "/")
	var found *view.RayService
	for service := range view.All[*view.RayService](&m.api.State) {
		switch {
		case service.Name != name && service.Key != view.Key{Namespace: namespace, Name: bare}:
		case found != nil:
			return nil, &trial.Refusal{Object: "RayService " + name, Message: "several namespaces have one of that name; write it as " + found.Namespace + "/" + name}
		default:
			found = service
		}
	}
	if found == nil {
		return nil, &trial.Refusal{Object: "RayService " + name, Message: "not found"}
	}
	return found, nil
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
func (l *load) PerRequest() bool { return l.figures.Service.Spec.Incremental() }

// Connect implements flow.Front.
func (l *load) Connect() (*flow.Proxy, view.ReplyStatus) {
	service := l.figures.Service
	backend, failure := service.Status.Selected, view.NoConnection
	if route := &service.Route; l.PerRequest() && route.Active != "" {
		backend, failure = route.Active, http.StatusServiceUnavailable
		if l.stream.IntN(100) < route.PendingWeight {
			backend = route.Pending
		}
	}
	cluster := service.Cluster(backend)
	if cluster == nil || service.Gone {
		return nil, failure
	}
	pods := l.endpointsOf(cluster)
	if len(pods) == 0 {
		return nil, failure
	}
	if p := l.proxies[pods[l.stream.IntN(len(pods))]]; p != nil && p.flow != nil {
		return p.flow, 0
	}
	return nil, failure
}

func (m *Model) endpointsOf(cluster *view.RayCluster) []*view.Pod {
	pods, known := m.endpoints[cluster]
	if !known {
		// Instant timing makes every pod Ready, where a probe that took no time would fail.
		pods = slices.DeleteFunc(cluster.Endpoints(), func(pod *view.Pod) bool { return m.api.Timing.Instant && m.failsProbe(pod) })
		m.endpoints[cluster] = pods
	}
	return pods
}

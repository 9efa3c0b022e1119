package cluster

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"

	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// forwards reports whether a load reaches its service through a port-forward.
func (t *Target) forwards(load *spec.Load) bool {
	return load.URL == "" && t.lab == nil && t.options.Context != InCluster
}

func (w *world) startLoad(ctx context.Context, load *spec.Load) error {
	var route httpload.Route
	service := view.Named[*view.RayService](w.state, load.Service)
	if service != nil {
		route.Service = service.Key
	}
	var err error
	switch {
	case load.URL != "":
	case service == nil:
		err = &view.Refusal{Object: "RayService " + load.Service, Message: "not found among this run's objects"}
	case w.forwards(load):
		err = w.forwardTo(ctx, service, &route)
	case service.Spec.Incremental() && w.lab != nil:
		route.URL, err = w.lab.Gateway(w.life, view.Key{Namespace: service.Namespace, Name: service.Name + "-httproute"})
	case service.Spec.Incremental():
		err = input.Errorf("%s upgrades incrementally, so its requests pass a gateway", view.Describe(service)).
			WithMend("give the load the gateway's url")
	default:
		route.URL, err = w.serviceURL(service)
	}
	if err != nil {
		return err
	}
	if service != nil && load.HasTokens() {
		route.Model, route.Prefix = modelOf(load, service.Spec.Serve)
	}
	return w.loads.Start(load, route)
}

// modelOf finds the application of ray.serve.llm that a load is for. Of several models, the load has to name one itself.
func modelOf(load *spec.Load, config *serveconfig.Config) (model, prefix string) {
	named := func(d serveconfig.Deployment) bool {
		return load.Model == "" || d.LLM.Model == load.Model || d.LLM.InFile
	}
	serving := slices.DeleteFunc(slices.Clone(config.Applications), func(app serveconfig.Application) bool {
		return !slices.ContainsFunc(app.Models(), named)
	})
	best := serveconfig.Route(serving, load.Path)
	if best == nil {
		return "", ""
	}
	if models := best.Models(); len(models) == 1 && !models[0].LLM.InFile {
		model = models[0].LLM.Model
	}
	// A url may lead through a gateway with paths of its own.
	if load.URL == "" || load.Path != "" {
		prefix = strings.TrimSuffix(best.RoutePrefix, "/")
	}
	return model, prefix
}

// servePort is where a pod's proxy listens.
func servePort(service *view.RayService) int32 {
	head := &service.Spec.API.RayClusterSpec.HeadGroupSpec.Template.Spec.Containers[0]
	return operator.FindContainerPort(head, operator.ServingPortName, operator.DefaultServingPort)
}

// serviceURL names the Service that KubeRay keeps pointed at the active cluster.
func (t *Target) serviceURL(service *view.RayService) (string, error) {
	name, port := operator.GenerateServeServiceName(service.Name), servePort(service)
	if custom := service.Spec.API.ServeService; custom != nil {
		name = cmp.Or(custom.Name, name)
		for _, p := range custom.Spec.Ports {
			if p.Name == operator.ServingPortName {
				port = p.Port
			}
		}
	}
	address := net.JoinHostPort(name+"."+t.namespace(service.Namespace)+".svc", strconv.Itoa(int(port)))
	if t.lab == nil {
		return "http://" + address, nil
	}
	relay, ok := t.lab.Resolve(address)
	if !ok {
		return "", fmt.Errorf("no Ray runs behind %s", view.Describe(service))
	}
	return "http://" + relay, nil
}

func (w *world) forwardTo(ctx context.Context, service *view.RayService, route *httpload.Route) error {
	var endpoints []*view.Pod
	if cluster := service.Current(); cluster != nil {
		endpoints = cluster.Endpoints()
	}
	if len(endpoints) == 0 {
		return &view.Refusal{Object: view.Describe(service), Message: "none of its pods serves yet, so there is none to forward a port to"}
	}
	pod := endpoints[0]
	w.notice("warning: the load on %s goes through a port-forward to the pod %s, and so measures that way too; for an upgrade or "+
		"a high rate, give the load a url, or run raysim in the cluster (docs/examples/job.yaml)", view.Describe(service), pod.Name)
	tunnel := w.conn.tunnelTo(w.options.Namespace, pod.Name, strconv.Itoa(int(servePort(service))))
	_, err := tunnel.open(ctx)
	if err != nil {
		return err
	}
	lost := make(chan error, 1)
	w.pins = append(w.pins, pin{service.Key, pod.Key, lost})
	route.URL, route.Dial, route.Lost, route.Close = tunnel.url(), tunnel.dial, lost, tunnel.close
	return nil
}

// pin is the pod that a load is forwarded to.
type pin struct {
	service, pod view.Key
	lost         chan<- error
}

// checkPins ends a load whose pod no longer stands for its service. It would miss an upgrade, or count errors that no client sees.
func (w *world) checkPins() {
	w.pins = slices.DeleteFunc(w.pins, func(p pin) bool {
		service, pod := view.Get[*view.RayService](w.state, p.service), view.Get[*view.Pod](w.state, p.pod)
		if service != nil && pod != nil && pod.Active() && pod.Owner == view.Object(service.Current()) {
			return false
		}
		p.lost <- fmt.Errorf("its port-forward leads to the pod %s, which no longer serves for RayService %s; "+
			"give the load a url, or run raysim in the cluster", p.pod.Name, p.service.Name)
		return true
	})
}

package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"

	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// forwards reports whether a load reaches its service through a port-forward.
func (t *Target) forwards(load *spec.Load) bool {
	return load.URL == "" && t.lab == nil && t.options.Context != InCluster
}

func (w *world) startLoad(ctx context.Context, load *spec.Load) error {
	var route httpload.Route
	service := w.findService(load.Service)
	if service != nil {
		route.Service = service.Key
	}
	var err error
	switch {
	case load.URL != "":
	case service == nil:
		err = &trial.Refusal{Object: "RayService " + load.Service, Message: "not found among this run's objects"}
	case w.forwards(load):
		err = w.forwardTo(ctx, service, &route)
	case service.Spec.Incremental():
		err = input.Errorf("%s upgrades incrementally, so its requests pass a gateway", view.Describe(service)).WithMend("give the load the gateway's url")
	default:
		route.URL, err = w.serviceURL(service)
	}
	if err != nil {
		return err
	}
	return w.loads.Start(load, route)
}

func (w *world) findService(name string) *view.RayService {
	for service := range view.All[*view.RayService](w.state) {
		if service.Name == name || service.Namespace+"/"+service.Name == name {
			return service
		}
	}
	return nil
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
		return &trial.Refusal{Object: view.Describe(service), Message: "none of its pods serves yet, so there is none to forward a port to"}
	}
	pod := endpoints[0].Name
	w.notice("warning: the load on %s goes through a port-forward. That pins the pod %s and passes the API server, so it cannot "+
		"measure an upgrade or a high rate; give the load a url, or run raysim in the cluster (docs/examples/job.yaml)", view.Describe(service), pod)
	ctx, cancel := w.conn.request(ctx)
	defer cancel()
	request := w.conn.typed.CoreV1().RESTClient().Post().Namespace(w.options.Namespace).Resource("pods").Name(pod).SubResource("portforward")
	return forward(ctx, w.conn.config, request, servePort(service), route)
}

// forward fills in a route through a port on loopback. The context covers only the start.
func forward(ctx context.Context, config *rest.Config, request *rest.Request, port int32, route *httpload.Route) error {
	transport, upgrader, err := spdy.RoundTripperFor(config)
	if err != nil {
		return err
	}
	dialer := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, request.URL())
	stop, ready, lost := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddressesForStreaming(dialer, []string{"127.0.0.1"}, []string{fmt.Sprint("0:", port)}, stop, ready, io.Discard, io.Discard)
	if err != nil {
		return err
	}
	go func() {
		if err := forwarder.ForwardPorts(); err != nil {
			lost <- fmt.Errorf("the port-forward broke: %w", err)
		}
	}()
	select {
	case <-ready:
	case err = <-lost:
	case <-ctx.Done():
		err = fmt.Errorf("the port-forward did not open: %w", ctx.Err())
	}
	ports, unready := forwarder.GetPorts()
	if err != nil || unready != nil {
		close(stop)
		return cmp.Or(err, unready)
	}
	route.URL, route.Lost, route.Close = fmt.Sprint("http://127.0.0.1:", ports[0].Local), lost, func() { close(stop) }
	return nil
}

package realray

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

var errNoEndpoint = errors.New("nothing is behind the address")

// Resolve implements lab.Runtime.
func (b *backend) Resolve(hostPort string) (string, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if address, ok := b.relays[hostPort]; ok {
		return address, true
	}
	dial := b.dialer(hostPort)
	if dial == nil {
		return "", false
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", false
	}
	context.AfterFunc(b.life, func() { _ = listener.Close() })
	go relay(listener, dial)
	b.relays[hostPort] = listener.Addr().String()
	return b.relays[hostPort], true
}

// dialer is nil for an address with no real Ray behind it.
func (b *backend) dialer(hostPort string) func() (net.Conn, error) {
	if pod, err := netip.ParseAddrPort(hostPort); err == nil {
		if !podRange.Contains(pod.Addr()) {
			return nil
		}
		return func() (net.Conn, error) { return b.dialPod(pod) }
	}
	host, port, _ := net.SplitHostPort(hostPort)
	name, domain, _ := strings.Cut(host, ".")
	namespace, _, _ := strings.Cut(domain, ".")
	service, err := b.services.Services(namespace).Get(name)
	if err == nil && !b.claimed[view.Key{Namespace: namespace, Name: service.Spec.Selector[view.RayClusterLabel]}] || namespace == "" {
		return nil
	}
	return func() (net.Conn, error) { return b.dialService(namespace, name, port) }
}

func (b *backend) dialPod(pod netip.AddrPort) (net.Conn, error) {
	b.mu.Lock()
	n := b.pods[pod.Addr()]
	b.mu.Unlock()
	if n == nil {
		return nil, errNoEndpoint
	}
	return n.dial(pod)
}

// dialService picks one of the ready endpoints for each connection, as kube-proxy does.
func (b *backend) dialService(namespace, name, port string) (net.Conn, error) {
	service, err := b.services.Services(namespace).Get(name)
	if err != nil {
		return nil, err
	}
	all, err := b.endpoints.EndpointSlices(namespace).List(labels.SelectorFromSet(labels.Set{discoveryv1.LabelServiceName: name}))
	i := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return strconv.Itoa(int(p.Port)) == port })
	if err != nil || i < 0 {
		return nil, errNoEndpoint
	}
	var ready []netip.AddrPort
	for _, slice := range all {
		ready = append(ready, readyEndpoints(slice, service.Spec.Ports[i].Name)...)
	}
	if len(ready) == 0 {
		return nil, errNoEndpoint
	}
	return b.dialPod(ready[rand.N(len(ready))])
}

func readyEndpoints(slice *discoveryv1.EndpointSlice, portName string) (ready []netip.AddrPort) {
	for _, port := range slice.Ports {
		for _, endpoint := range slice.Endpoints {
			ip, err := netip.ParseAddr(endpoint.Addresses[0])
			if err == nil && ptr.Deref(port.Name, "") == portName && ptr.Deref(endpoint.Conditions.Ready, true) {
				ready = append(ready, netip.AddrPortFrom(ip, uint16(ptr.Deref(port.Port, 0))))
			}
		}
	}
	return ready
}

// relay joins each connection that it accepts to a new one, until the listener is closed.
func relay(listener net.Listener, dial func() (net.Conn, error)) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer near.Close()
			if far, err := dial(); err == nil {
				go pour(far, near)
				pour(near, far)
			}
		}()
	}
}

func pour(to, from net.Conn) {
	_, _ = io.Copy(to, from) // However it ends, the other side learns of it by the close.
	_ = to.Close()
}

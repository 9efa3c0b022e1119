package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/raysim/raysim/internal/httpload"
)

// tunnel is a port-forward to one port of a pod. Unlike client-go's, it outlives the failure of a connection that it
// carries, opens again when it is dropped, and listens on no port that other users of the machine could reach.
type tunnel struct {
	conn                 *connection
	namespace, pod, port string

	mu      sync.Mutex
	current *link
	closed  bool
}

func (c *connection) tunnelTo(namespace, pod, port string) *tunnel {
	return &tunnel{conn: c, namespace: namespace, pod: pod, port: port}
}

// url is the port's address within the pod, for a client that dials through the tunnel.
func (t *tunnel) url() string { return "http://" + net.JoinHostPort("localhost", t.port) }

// open returns a link that takes connections, and makes a new one if it has to.
func (t *tunnel) open(ctx context.Context) (*link, error) {
	ctx, cancel := t.conn.request(ctx)
	defer cancel()
	var opened *link
	done := make(chan error, 1)
	// The dialers take no context.
	go func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		var err error
		if t.closed {
			err = net.ErrClosed
		} else if t.current == nil || !t.current.usable() {
			t.current, err = t.upgrade()
		}
		opened = t.current
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("cannot forward a port to the pod %s: %w", t.pod, err)
		}
		return opened, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("the port-forward to the pod %s did not open: %w", t.pod, ctx.Err())
	}
}

// upgrade tries WebSocket first, as kubectl does: some proxies pass nothing else, and older servers only SPDY.
func (t *tunnel) upgrade() (*link, error) {
	address := t.conn.typed.CoreV1().RESTClient().Post().Namespace(t.namespace).Resource("pods").Name(t.pod).SubResource("portforward").URL()
	webSocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, t.conn.config)
	if err != nil {
		return nil, err
	}
	transport, upgrader, err := spdy.RoundTripperFor(t.conn.config)
	if err != nil {
		return nil, err
	}
	plain := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, address)
	dialer := portforward.NewFallbackDialerForStreaming(webSocket, plain, func(error) bool { return true })
	streams, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		return nil, err
	}
	return newLink(streams), nil
}

// close takes no more connections. It does not wait for an opening that is under way.
func (t *tunnel) close() {
	go func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.closed = true
		if t.current != nil {
			t.current.retire()
		}
	}()
}

// dial suits http.Transport.
func (t *tunnel) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	ctx, cancel := t.conn.request(ctx)
	defer cancel()
	const mostDrops = 3
	for drops := 0; drops < mostDrops; {
		l, err := t.open(ctx)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", httpload.ErrRoute, err)
		}
		conn, err := l.carry(t.port)
		switch {
		case err == nil:
			return conn, nil
		case !errors.Is(err, errRetired):
			l.retire()
			return nil, fmt.Errorf("%w: %w", httpload.ErrRoute, err)
		case !isClosed(l.retired):
			drops++
		}
	}
	return nil, errDropped
}

package labtest

import (
	"io"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"

	"golang.org/x/net/websocket"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

// Forwarder answers requests for pods/NAME/portforward as an API server and a kubelet do, over WebSocket or SPDY.
type Forwarder struct {
	// Dial connects to a pod's port.
	Dial func(pod, port string) (net.Conn, error)

	mu   sync.Mutex
	open []httpstream.Connection
}

func (f *Forwarder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	accept := f.acceptor(path.Base(path.Dir(r.URL.Path)))
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		websocket.Server{Handler: func(socket *websocket.Conn) {
			socket.PayloadType = websocket.BinaryFrame
			streams, err := spdy.NewServerConnection(socket, accept)
			if err == nil {
				f.hold(streams)
			}
		}}.ServeHTTP(w, r)
		return
	}
	_, err := httpstream.Handshake(r, w, []string{portforward.PortForwardProtocolV1Name})
	if err == nil {
		f.hold(spdy.NewResponseUpgrader().UpgradeResponse(w, r, accept))
	}
}

func (f *Forwarder) hold(streams httpstream.Connection) {
	f.mu.Lock()
	f.open = append(f.open, streams)
	f.mu.Unlock()
	<-streams.CloseChan()
}

// Opened counts the port-forwards so far.
func (f *Forwarder) Opened() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.open)
}

// acceptor pairs each stream of data with the stream of errors that came before it.
func (f *Forwarder) acceptor(pod string) httpstream.NewStreamHandler {
	var waiting sync.Map
	return func(stream httpstream.Stream, replied <-chan struct{}) error {
		first, paired := waiting.LoadOrStore(stream.Headers().Get(corev1.PortForwardRequestIDHeader), stream)
		if paired {
			go func() {
				<-replied
				f.carry(pod, stream, first.(httpstream.Stream))
			}()
		}
		return nil
	}
}

// carry leaves unread what comes after a failure, as container runtimes do.
func (f *Forwarder) carry(pod string, data, complaints httpstream.Stream) {
	defer complaints.Close()
	defer data.Close()
	conn, err := f.Dial(pod, data.Headers().Get(corev1.PortHeader))
	if err == nil {
		go func() {
			_, _ = io.Copy(conn, data)
			_ = conn.Close()
		}()
		_, err = io.Copy(data, conn)
	}
	if err != nil {
		_, _ = io.WriteString(complaints, "error forwarding port: "+err.Error())
	}
}

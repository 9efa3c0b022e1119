package cluster

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/raysim/raysim/internal/httpload"
)

// link is one connection to a kubelet, which carries any number of a tunnel's.
//
// Bytes that a container runtime leaves unread, after a connection has failed, block the streams that come after them.
// So a link on which that may have happened is retired: it takes no more connections, and closes after its last.
type link struct {
	httpstream.Connection
	retired chan struct{}

	mu                sync.Mutex
	requests, carried int
}

var (
	errRetired = errors.New("the link takes no more connections")
	errDropped = fmt.Errorf("%w: the connection to the kubelet was lost", httpload.ErrRoute)
)

func newLink(streams httpstream.Connection) *link {
	return &link{Connection: streams, retired: make(chan struct{})}
}

func isClosed[T any](signal <-chan T) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func (l *link) usable() bool { return !isClosed(l.retired) && !isClosed(l.CloseChan()) }

func (l *link) retire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !isClosed(l.retired) {
		close(l.retired)
	}
	if l.carried == 0 {
		go l.Close()
	}
}

// hold returns the number of a new connection.
func (l *link) hold() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.requests++
	l.carried++
	return l.requests
}

func (l *link) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.carried--
	if l.carried == 0 && !l.usable() {
		go l.Close()
	}
}

// create gives up on a link that may never answer.
func (l *link) create(kind, port string, request int) (httpstream.Stream, error) {
	headers := http.Header{}
	headers.Set(corev1.StreamType, kind)
	headers.Set(corev1.PortHeader, port)
	headers.Set(corev1.PortForwardRequestIDHeader, strconv.Itoa(request))
	var stream httpstream.Stream
	done := make(chan error, 1)
	go func() {
		var err error
		stream, err = l.CreateStream(headers)
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || l.usable() {
			return stream, err
		}
	case <-l.retired:
	case <-l.CloseChan():
	}
	return nil, errRetired
}

// carry starts one connection. The kubelet wants a pair of streams for it: one for its own errors, and one for the bytes.
func (l *link) carry(port string) (net.Conn, error) {
	request := l.hold()
	complaints, err := l.create(corev1.StreamTypeError, port, request)
	if err != nil {
		l.release()
		return nil, err
	}
	_ = complaints.Close() // Only for writing.
	complaint := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(complaints)
		complaint <- text
	}()
	data, err := l.create(corev1.StreamTypeData, port, request)
	if err != nil {
		l.release()
		return nil, err
	}
	near, far := net.Pipe()
	conn := &carried{Conn: near}
	go func() {
		defer l.release()
		_, err := io.Copy(data, far)
		if err != nil && !errors.Is(err, io.ErrClosedPipe) {
			conn.why.CompareAndSwap(nil, &errDropped)
		}
		_, _ = data.Reset(), complaints.Reset()
		l.RemoveStreams(data, complaints)
	}()
	go func() {
		defer far.Close()
		_, _ = io.Copy(answers{far, conn}, data)
		// A runtime may keep the stream of errors open until it has seen this side close.
		_ = data.Close()
		text := <-complaint
		if len(text) > 0 {
			conn.why.Store(new(errors.New(lastLine(string(text)))))
		} else if isClosed(l.CloseChan()) {
			conn.why.Store(&errDropped)
		}
		if !conn.closed.Load() && (len(text) > 0 || conn.unanswered.Load()) {
			l.retire()
		}
	}()
	return conn, nil
}

// carried is a connection on a link, which says why it ended.
type carried struct {
	net.Conn
	why atomic.Pointer[error]
	// unanswered means that the last bytes went to the pod, and closed that this side has ended it.
	unanswered, closed atomic.Bool
}

func (c *carried) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	return n, c.explain(err)
}

func (c *carried) Write(p []byte) (int, error) {
	c.unanswered.Store(true)
	n, err := c.Conn.Write(p)
	return n, c.explain(err)
}

func (c *carried) Close() error {
	c.closed.Store(true)
	return c.Conn.Close()
}

func (c *carried) explain(err error) error {
	if why := c.why.Load(); err != nil && why != nil {
		return *why
	}
	return err
}

// answers passes on what the pod sends.
type answers struct {
	to io.Writer
	of *carried
}

func (a answers) Write(p []byte) (int, error) {
	a.of.unanswered.Store(false)
	return a.to.Write(p)
}

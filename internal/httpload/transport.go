package httpload

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/raysim/raysim/internal/spec"
)

// transport ends its requests with the load, and tells the generator's own faults from the target's.
type transport struct {
	http.Transport
	life    context.Context //nolint:containedctx // vegeta makes its requests without one.
	fail    context.CancelCauseFunc
	timeout time.Duration
	// refusal is why the last connection could not be made.
	refusal atomic.Pointer[string]
}

func newTransport(life context.Context, fail context.CancelCauseFunc, load *spec.Load, host string) *transport {
	check := func(_, resolved string, _ syscall.RawConn) error { return checkDialed(host, resolved) }
	dialer := &net.Dialer{Timeout: load.Timeout, Control: check}
	return &transport{life: life, fail: fail, timeout: load.Timeout, Transport: http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: load.Timeout, MaxIdleConnsPerHost: mostInFlight,
		DisableKeepAlives: load.Client.NewConnections, DisableCompression: true,
	}}
}

// exhaustion are the errors by which this machine says that it has no more sockets or ports.
var exhaustion = []error{syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.EADDRNOTAVAIL}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	request.Header.Del(sequenceHeader)
	ctx, cancel := context.WithTimeout(t.life, t.timeout)
	response, err := t.Transport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		cancel()
		t.checkRoute(err)
		t.note(err)
		return nil, err
	}
	response.Body = timedBody{response.Body, cancel, t}
	return response, nil
}

// timedBody keeps the timeout running until the reply has been read.
type timedBody struct {
	io.ReadCloser
	cancel context.CancelFunc
	of     *transport
}

func (b timedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.of.checkRoute(err)
	return n, err
}

func (b timedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

func (t *transport) checkRoute(err error) {
	if errors.Is(err, ErrRoute) {
		t.fail(err)
	}
}

// note keeps only errors that come before anything is sent, since a later one may quote a header.
func (t *transport) note(err error) {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if op, ok := errors.AsType[*net.OpError](err); !untrusted && (!ok || op.Op != "dial") {
		return
	}
	t.refusal.Store(new(err.Error()))
	if slices.ContainsFunc(exhaustion, func(errno error) bool { return errors.Is(err, errno) }) {
		t.fail(fmt.Errorf("the load generator ran out of sockets: %w", err))
	}
}

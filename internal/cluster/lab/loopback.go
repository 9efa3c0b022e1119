package lab

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"time"
)

// FreeAddresses returns some on loopback, all different, for programs that cannot be handed a listener.
func FreeAddresses(count int) (addresses []netip.AddrPort, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses = append(addresses, netip.MustParseAddrPort(listener.Addr().String()))
	}
	return addresses, nil
}

var silent = log.New(io.Discard, "", 0)

// listen serves on loopback until the context ends, and returns the URL.
func (l *Lab) listen(ctx context.Context, handler http.Handler) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: handler}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	l.background.Go(func() { _ = server.Serve(listener) })
	return "http://" + listener.Addr().String(), nil
}

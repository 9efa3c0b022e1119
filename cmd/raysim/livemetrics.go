package main

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

// serveMetrics serves the trials that a run with these options has counted, until stop is called.
func serveMetrics(cmd *cobra.Command, address string, plan *trial.Plan, opts *trial.Options) (stop func(), err error) {
	if address == "" {
		return func() {}, nil
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
	if err != nil {
		return nil, input.Errorf("--metrics-addr: %v", err).WithMend("give a free HOST:PORT, such as 127.0.0.1:9090")
	}
	var (
		mu    sync.Mutex
		tally metrics.Tally
	)
	run, observe := plan.Describe(*opts), opts.Observe
	opts.Observe = func(t metrics.Trial) {
		observe(t)
		mu.Lock()
		defer mu.Unlock()
		tally.Add(t)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", reports.MetricsHandler(func() *metrics.Result {
		mu.Lock()
		defer mu.Unlock()
		result := tally.Result(run)
		secret.HideIn(filesOf(cmd).secrets, result)
		return result
	}))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // It ends only by Close, and a run does not depend on its metrics.
	fmt.Fprintf(cmd.ErrOrStderr(), "metrics are at http://%s/metrics\n", listener.Addr())
	return func() { _ = server.Close() }, nil
}

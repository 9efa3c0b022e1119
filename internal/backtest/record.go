package main

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/raysim/raysim/internal/backtest/recording"
	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/past/prometheus"
)

// record asks a Prometheus on a run's data what raysim would.
func record(ctx context.Context, folder, file string) error {
	kept := &recording.Recording{}
	until, err := os.ReadFile(filepath.Join(folder, untilFile))
	err = cmp.Or(err, kept.Until.UnmarshalText(until))
	if err != nil {
		return err
	}
	kept.Objects, err = os.ReadFile(filepath.Join(folder, objectsFile))
	if err != nil {
		return err
	}
	url, stop, err := reopen(ctx, filepath.Join(folder, prometheusFolder))
	if err != nil {
		return err
	}
	defer stop()
	proxy := httptest.NewServer(kept.Listen(url))
	defer proxy.Close()
	_, err = prometheus.Read(ctx, prometheus.Server{URL: proxy.URL, Since: recording.Since, Until: kept.Until})
	if err != nil {
		return err
	}
	return kept.Write(file)
}

// reopen starts a Prometheus that scrapes nothing.
func reopen(ctx context.Context, data string) (url string, stop func(), err error) {
	free, err := lab.FreeAddresses(1)
	if err != nil {
		return "", nil, err
	}
	server := exec.Command("prometheus", "--config.file="+os.DevNull, "--storage.tsdb.path="+data, "--web.listen-address="+free[0].String())
	err = server.Start()
	if err != nil {
		return "", nil, err
	}
	url, stop = "http://"+free[0].String(), func() { _, _ = server.Process.Kill(), server.Wait() }
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		return get(ctx, url+"/-/ready", http.StatusOK) == nil, nil
	})
	if err != nil {
		stop()
	}
	return url, stop, err
}

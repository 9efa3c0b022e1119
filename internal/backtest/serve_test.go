package main

import (
	"flag"
	"fmt"
	"math"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/raysim/raysim/internal/backtest/recording"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/past/prometheus"
)

var recordings = flag.String("recordings", "testdata", "the folder of the backtest's recordings")

func TestBacktestOfServe(t *testing.T) {
	run, err := recording.Read(filepath.Join(*recordings, "serve.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(run)
	defer server.Close()
	record, err := prometheus.Read(t.Context(), prometheus.Server{URL: server.URL, Since: recording.Since, Until: run.Until})
	if err != nil {
		t.Fatal(err)
	}

	var told []string
	tell := func(format string, args ...any) { told = append(told, fmt.Sprintf(format, args...)) }
	for _, pool := range record.Pools {
		tell("%d to %d of %s %v", pool.Min, pool.Max, pool.Name, pool.Taints)
	}
	for _, queue := range record.Queues {
		tell("%s of %s has %d CPUs", queue.Name, queue.Cohort, queue.Nominal.CPU/1000)
	}
	for _, j := range record.Jobs {
		sets := ""
		for _, set := range j.PodSets {
			sets += fmt.Sprintf(" %dx%dm+%d", set.Count, set.Requests.CPU, set.Requests.GPUs())
		}
		ran := j.Runtime
		if ran == 0 {
			ran = j.Ended.Sub(j.Started)
		}
		tell("job in %q of%s for %s", j.Queue, sets, ran.Round(5*time.Second))
	}
	for _, load := range record.Loads {
		tell("%s got %g and failed %g, of %g and %g tokens",
			load.Application, load.Sent, load.Failed, load.InputTokens.Mean, load.OutputTokens.Mean)
	}
	for _, handler := range record.Handlers {
		tell("%s/%s has %d replicas and %d benchmarks", handler.Application, handler.Deployment, handler.Replicas, len(handler.Benchmarks))
	}
	slices.Sort(told)
	if diff := cmp.Diff([]string{
		"1 to 1 of gpu-4 [nvidia.com/gpu:NoSchedule]",
		"2 to 3 of cpu-16 []",
		"blue-quota of lab has 8 CPUs",
		"chat got 1440 and failed 0, of 700 and 101 tokens",
		"chat/Engine has 1 replicas and 1 benchmarks",
		`job in "" of 1x0m+2 for 25s`,
		`job in "blue-quota" of 1x1000m+0 3x1000m+0 1x500m+0 for 50s`,
		`job in "red-quota" of 1x2000m+0 for 35s`,
		`job in "red-quota" of 2x1000m+0 for 20s`,
		"red-quota of lab has 4 CPUs",
		"shop got 4500 and failed 225, of 0 and 0 tokens",
		"shop/Model has 2 replicas and 0 benchmarks",
	}, told); diff != "" {
		t.Fatal(diff)
	}

	// The second minute from either end of the load lies wholly within one rate.
	shop, engine := record.Loads[1], record.Handlers[0].Benchmarks[0]
	rateAt := func(at time.Duration) float64 {
		after := slices.IndexFunc(append(slices.Clip(shop.Levels), past.Level{At: shop.Duration}),
			func(l past.Level) bool { return l.At > at })
		return shop.Levels[after-1].Value
	}
	for _, figure := range []struct {
		name              string
		got, real, within float64
	}{
		{"the first rate", rateAt(90 * time.Second), float64(serveRates[0]), 0.05},
		{"the second rate", rateAt(shop.Duration - 90*time.Second), float64(serveRates[1]), 0.05},
		{"the handler's time", record.Handlers[1].Time.Mean, handlerTime.Seconds(), 0.1},
		{"the engine's concurrency", engine.Concurrency, chatRate * 3, 0.1},
		{"its time for a token", engine.TPOT.Seconds(), 0.025, 0.1},
		{"its time to the first token, which only a bucket tells", engine.TTFT.Seconds(), 0.5, 0.35},
	} {
		off := figure.got/figure.real - 1
		t.Logf("%s: %.4g for a real %.4g, %+.1f%%", figure.name, figure.got, figure.real, 100*off)
		if !(math.Abs(off) <= figure.within) {
			t.Errorf("%s is off by more than %.0f%%", figure.name, 100*figure.within)
		}
	}
}

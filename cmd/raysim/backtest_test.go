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

	"github.com/raysim/raysim/internal/backtest/recording"
	"github.com/raysim/raysim/metrics"
)

var recordings = flag.String("recordings", "../../internal/backtest/testdata", "the folder of the backtest's recordings")

// The jobs ran on the lab, under real Kueue. The waits that their objects tell are the truth for both sources.
func TestBacktest(t *testing.T) {
	run, err := recording.Read(filepath.Join(*recordings, "queue.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	prometheus := httptest.NewServer(run)
	defer prometheus.Close()
	t.Chdir(t.TempDir())
	save(t, "dump.json", string(run.Objects))

	replay := func(name, from string) (p50, p95 metrics.Recorded) {
		_, account := mustExit(t, 0, "", fmt.Sprintf("init --out %s.yaml --from %s", name, from))
		mustHold(t, account, ": 200 jobs")
		result, _ := mustExit(t, 0, "", "run -o json "+name+".yaml")
		recorded := decoded[metrics.Result](t, result).Recorded
		named := func(name string) metrics.Recorded {
			return recorded[slices.IndexFunc(recorded, func(r metrics.Recorded) bool { return r.Name == name })]
		}
		return named(metrics.WaitP50), named(metrics.WaitP95)
	}
	p50, p95 := replay("objects", "dump.json")
	span := fmt.Sprintf(" --since %s --until %s", recording.Since, run.Until.Format(time.RFC3339))
	scrapedP50, scrapedP95 := replay("scraped", prometheus.URL+span)
	for _, figure := range []struct {
		name              string
		got, real, within float64
	}{
		{"p50 from the objects", *p50.Simulated, p50.Real, 0.1},
		{"p95 from the objects", *p95.Simulated, p95.Real, 0.2},
		{"p50 from Prometheus", *scrapedP50.Simulated, p50.Real, 0.1},
		{"p95 from Prometheus", *scrapedP95.Simulated, p95.Real, 0.2},
		{"p50 as Prometheus recorded it", scrapedP50.Real, p50.Real, 0.05},
		{"p95 as Prometheus recorded it", scrapedP95.Real, p95.Real, 0.05},
	} {
		off := figure.got/figure.real - 1
		t.Logf("%s: %.0f s for a real %.0f s, %+.1f%%", figure.name, figure.got, figure.real, 100*off)
		if !(math.Abs(off) <= figure.within) {
			t.Errorf("%s is off by more than %.0f%%", figure.name, 100*figure.within)
		}
	}
}

package main

import (
	"cmp"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
)

// row is one line of the table.
type row struct {
	work, aim string
	measure   func(*meter) (own, other, result string)
}

// meter runs a row's jobs, and keeps the first error.
type meter struct{ err error }

func (m *meter) time(j job) timing {
	t, err := j.best()
	m.err = cmp.Or(m.err, err)
	return t
}

const noLab = "the lab: not installed"

func hasLab() bool { return lab.Kubernetes.Check() == nil }

var rows = []row{
	{"One trial of `gang-scale-down.yaml`", "20,000×", func(m *meter) (string, string, string) {
		own := m.time(job{Scenario: "gang-scale-down", Trials: 3000}).perTrial
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "gang-scale-down", Lab: true, Cores: 2})
		return short(own), "the lab, from cold to the same deadlock: " + short(real.Startup+real.Wall), ratio(real.Startup+real.Wall, own)
	}},
	{"5,000 pods of a ReplicaSet onto 500 nodes", "200×", func(m *meter) (string, string, string) {
		own := m.time(job{Scenario: "replicas", Size: 5000, Trials: 5}).perTrial
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "replicas", Size: 5000, Lab: true, Cores: 2}).Wall
		return short(own), "the lab, unthrottled: " + short(real), ratio(real, own)
	}},
	{"15,000 Jobs in 30 queues with preemption, each", "500×", func(m *meter) (string, string, string) {
		const jobs, realJobs = 15_000, 600
		own := m.time(job{Scenario: "queues", Size: jobs}).Wall / jobs
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "queues", Size: realJobs, Lab: true, Cores: 2}).Wall / realJobs
		return short(own), fmt.Sprintf("the lab, unthrottled, on %d: %s", realJobs, short(real)), ratio(real, own)
	}},
	{"Serve requests a second, one core", "4,000×", func(m *meter) (string, string, string) {
		const seconds = 5000
		t := m.time(job{Scenario: "serve", Size: seconds})
		rate := t.RPS * seconds / t.Wall.Seconds()
		if !hasLab() || realray.Check() != nil {
			return digits(rate), "real Ray: not installed", ""
		}
		real := m.time(job{Scenario: "serve", Size: 30, Lab: true, RealRay: true, Cores: 2}).RPS
		return digits(rate), "real Serve in the lab: " + digits(real), ratio(rate, real)
	}},
	{"An event, with 100,000 pending", "2×, no allocation", func(m *meter) (string, string, string) {
		out, err := exec.Command("go", "test", "-run=^$", "-bench=EventLoop", "-count=3", "-cpu=1",
			"github.com/raysim/raysim/internal/engine").Output()
		m.err = err
		own, allocations := quickest(out, "engine")
		other, _ := quickest(out, "heap")
		return short(own) + ", " + allocations + " allocations", "`container/heap`: " + short(other), ratio(other, own)
	}},
	{"1,000 trials of `scale-down.yaml` on 2 cores", "1.8×", func(m *meter) (string, string, string) {
		one, two := m.time(job{Scenario: "scale-down", Trials: 1000}).Wall, m.time(job{Scenario: "scale-down", Trials: 1000, Cores: 2}).Wall
		return short(two), "1 core: " + short(one), ratio(one, two)
	}},
	{"One trial of `capacity.yaml`", "about 1 s", func(m *meter) (string, string, string) {
		return short(m.time(job{Scenario: "capacity", Trials: 2}).perTrial), "", ""
	}},
	tenfold("Ten times the pods and nodes", job{Scenario: "pods", Size: 5000}, job{Scenario: "pods", Size: 50_000}),
	tenfold("The same, in one ReplicaSet", job{Scenario: "replicas", Size: 5000}, job{Scenario: "replicas", Size: 50_000}),
	tenfold("Ten times the Jobs", job{Scenario: "queues", Size: 15_000}, job{Scenario: "queues", Size: 150_000}),
	tenfold("Ten times the requests", job{Scenario: "serve", Size: 2000}, job{Scenario: "serve", Size: 20_000}),
	tenfold("Ten times the trials", job{Scenario: "gang-scale-down", Trials: 5000}, job{Scenario: "gang-scale-down", Trials: 50_000}),
	{"5,000 nodes, 150,000 pods, 2,000 of them Ray workers", "under 1 GiB", func(m *meter) (string, string, string) {
		t := m.time(job{Scenario: "fleet", Size: 150_000})
		return short(t.Wall), "", mebibytes(t)
	}},
	{"An idle month", "at most 2×", func(m *meter) (string, string, string) {
		const month = 30 * 24 * 3600
		long, brief := m.time(job{Scenario: "idle", Size: month, Trials: 300}).perTrial, m.time(job{Scenario: "idle", Size: 60, Trials: 300}).perTrial
		return short(long), "an idle minute: " + short(brief), ratio(long, brief)
	}},
}

func tenfold(work string, usual, large job) row {
	return row{work, "at most 12×", func(m *meter) (string, string, string) {
		// The usual size runs ten times over, since a short run is likelier than a long one to meet no noise and no collection.
		repeats := time.Duration(1)
		if usual.Trials == 0 {
			usual.Trials, repeats = 10, 10
		}
		small, big := m.time(usual), m.time(large)
		small.Wall /= repeats
		return short(big.Wall) + ", " + mebibytes(big), "the usual size: " + short(small.Wall) + ", " + mebibytes(small), ratio(big.Wall, small.Wall)
	}}
}

// quickest reads the best of a benchmark's runs.
func quickest(out []byte, name string) (best time.Duration, allocations string) {
	best = math.MaxInt64
	for _, line := range regexp.MustCompile(`/`+name+`\s+\d+\s+([\d.]+) ns/op.*\s(\d+) allocs/op`).FindAllSubmatch(out, -1) {
		nanoseconds, _ := strconv.ParseFloat(string(line[1]), 64)
		best, allocations = min(best, time.Duration(nanoseconds)), string(line[2])
	}
	return best, allocations
}

func ratio[T time.Duration | float64](a, b T) string { return digits(float64(a)/float64(b)) + "×" }

func mebibytes(t timing) string { return digits(t.PeakMiB) + " MiB" }

// digits keeps three, which is more than repeats from run to run.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
	text := strconv.FormatFloat(rounded, 'f', -1, 64)
	for i := len(text) - 3; rounded >= 1000 && i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func short(d time.Duration) string {
	unit, name := time.Nanosecond, " ns"
	for _, larger := range []string{" µs", " ms", " s"} {
		if d >= 1000*unit {
			unit, name = 1000*unit, larger
		}
	}
	return digits(float64(d)/float64(unit)) + name
}

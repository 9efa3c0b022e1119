package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
)

const noLab = "the lab: not installed"

func hasLab() bool { return lab.Kubernetes.Check() == nil }

// perTrial is the CPU time of one of a job's trials.
func (m *meter) perTrial(j job) time.Duration { return m.time(j).CPU / time.Duration(j.Trials) }

var speedRows = []row{
	{"40,000 queued Jobs on 500 nodes", func(m *meter) (string, string, string) {
		files, err := render("race", 40_000)
		m.note(err)
		if err != nil {
			return "", "", ""
		}
		dir := m.folder(files)
		in := func(name string) string { return filepath.Join(dir, name) }
		own := m.command(0, m.raysim(), "run", in("race.yaml"))
		if lab.Armada.Check() != nil {
			return cost(own), "Armada: not installed", ""
		}
		peer := m.command(0, lab.Armada.Path("bin", "simulator"), "--clusters", in("race.clusters.yaml"),
			"--workloads", in("race.workloads.yaml"), "--config", in("race.config.yaml"),
			"--enableFastForward", "--outputDir", in("out"), "--overwriteOutputDir")
		return cost(own), "Armada's simulator " + lab.Armada.Version + ": " + cost(peer), ratio(peer.CPU, own.CPU)
	}},
	{"One trial of `gang-scale-down.yaml`", func(m *meter) (string, string, string) {
		own := m.perTrial(job{Scenario: "gang-scale-down", Trials: 3000})
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "gang-scale-down", Lab: true, Cores: 2})
		return short(own), "the lab, from cold to the same deadlock: " + short(real.Startup+real.Wall), ratio(real.Startup+real.Wall, own)
	}},
	{"5,000 pods of a ReplicaSet onto 500 nodes", func(m *meter) (string, string, string) {
		own := m.perTrial(job{Scenario: "replicas", Size: 5000, Trials: 20})
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "replicas", Size: 5000, Lab: true, Cores: 2}).Scheduler
		if real == 0 {
			return short(own), "kube-scheduler's own time: not known on this system", ""
		}
		return short(own), "kube-scheduler's own CPU time in the lab: " + short(real), ratio(real, own)
	}},
	{"15,000 Jobs in 30 queues with preemption, each", func(m *meter) (string, string, string) {
		const jobs, realJobs = 15_000, 600
		own := m.time(job{Scenario: "queues", Size: jobs}).CPU / jobs
		if !hasLab() {
			return short(own), noLab, ""
		}
		real := m.time(job{Scenario: "queues", Size: realJobs, Lab: true, Cores: 2}).Wall / realJobs
		return short(own), fmt.Sprintf("the lab, unthrottled, on %d: %s", realJobs, short(real)), ratio(real, own)
	}},
	{"Serve requests a second, one core", func(m *meter) (string, string, string) {
		const seconds = 5000
		t := m.time(job{Scenario: "serve", Size: seconds})
		rate := t.RPS * seconds / t.CPU.Seconds()
		if !hasLab() || realray.Check() != nil {
			return digits(rate), "real Ray: not installed", ""
		}
		real := m.time(job{Scenario: "serve", Size: 30, Lab: true, RealRay: true, Cores: 2}).RPS
		return digits(rate), "real Serve in the lab: " + digits(real), ratio(rate, real)
	}},
	{"An event, with 100,000 pending", func(m *meter) (string, string, string) {
		out, err := exec.Command("go", "test", "-run=^$", "-bench=EventLoop", "-count=3", "-cpu=1",
			"github.com/raysim/raysim/internal/engine").Output()
		m.note(err)
		own, allocations := bestOf(out, "engine")
		other, _ := bestOf(out, "heap")
		return short(own) + ", " + allocations + " allocations", "`container/heap`: " + short(other), ratio(other, own)
	}},
	{"10,000 trials of `scale-down.yaml` on 2 cores, in wall time", func(m *meter) (string, string, string) {
		one, two := m.time(job{Scenario: "scale-down", Trials: 10_000}).Wall, m.time(job{Scenario: "scale-down", Trials: 10_000, Cores: 2}).Wall
		return short(two), "1 core: " + short(one), ratio(one, two)
	}},
	{"One trial of `capacity.yaml`", func(m *meter) (string, string, string) {
		return short(m.perTrial(job{Scenario: "capacity", Trials: 2})), "", ""
	}},
	{"5,000 nodes, 150,000 pods, 2,000 of them Ray workers", func(m *meter) (string, string, string) {
		return cost(m.time(job{Scenario: "fleet", Size: 150_000})), "", ""
	}},
	{"A year of 1,000,000 Jobs on 5,000 nodes, none deleted", func(m *meter) (string, string, string) {
		const jobs = 1_000_000
		year, tenth := m.time(job{Scenario: "year", Size: jobs}), m.time(job{Scenario: "year", Size: jobs / 10})
		each := (year.PeakMiB - tenth.PeakMiB) * (1 << 20) / (jobs - jobs/10)
		return cost(year), "a tenth of the year: " + cost(tenth), digits(each) + " bytes for each further Job"
	}},
	dumpRow,
	{"An idle month", func(m *meter) (string, string, string) {
		const month = 30 * 24 * 3600
		long, brief := m.perTrial(job{Scenario: "idle", Size: month, Trials: 300}), m.perTrial(job{Scenario: "idle", Size: 60, Trials: 300})
		return short(long), "an idle minute: " + short(brief), ratio(long, brief)
	}},
}

// bestOf reads the quickest of a benchmark's runs.
func bestOf(out []byte, name string) (best time.Duration, allocations string) {
	best = math.MaxInt64
	for _, line := range regexp.MustCompile(`/`+name+`\s+\d+\s+([\d.]+) ns/op.*\s(\d+) allocs/op`).FindAllSubmatch(out, -1) {
		nanoseconds, _ := strconv.ParseFloat(string(line[1]), 64)
		best, allocations = min(best, time.Duration(nanoseconds)), string(line[2])
	}
	return best, allocations
}

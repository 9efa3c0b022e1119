//go:build e2e

// Package e2e runs the raysim binary against real Ray behind the lab. `make e2e` installs what that needs.
package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/metrics"
)

var raysim string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "raysim-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	raysim = filepath.Join(dir, "raysim")
	if output, err := exec.Command("go", "build", "-o", raysim, "../cmd/raysim").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

// onRealRay returns a command whose processes can all be told by the folder in their TMPDIR.
func onRealRay(t *testing.T, args ...string) (cmd *exec.Cmd, dir string) {
	// It is short, since the paths of Unix sockets go under it.
	dir, err := os.MkdirTemp("", "e2e")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	cmd = exec.CommandContext(t.Context(), raysim, slices.Concat([]string{"run", "--target=lab", "--lab-ray", "--max-load-lag=1s", "-o=json"}, args)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+dir), t.Output()
	return cmd, dir
}

func awaitNothingLeft(t *testing.T, dir string) {
	t.Helper()
	labtest.Eventually(t, func() error {
		if left := labtest.Processes(t, dir); len(left) > 0 {
			return fmt.Errorf("processes outlive the run: %v", left)
		}
		return nil
	})
}

// run plays a scenario on real Ray and in the simulator. Both must give the verdict, and agree.
func run(t *testing.T, want metrics.Status, args ...string) *metrics.Result {
	t.Helper()
	cmd, dir := onRealRay(t, args...)
	output, exit := cmd.Output()
	awaitNothingLeft(t, dir)
	var result metrics.Result
	if err := json.Unmarshal(output, &result); err != nil || result.Verdict.Status != want {
		t.Fatalf("want the verdict %q, got %v: %s", want, exit, output)
	}
	simulated := filepath.Join(dir, "sim.json")
	_ = exec.Command(raysim, slices.Concat([]string{"run", "--trials=20", "-o=json=" + simulated}, args)...).Run() // diff judges it.
	diff := exec.Command(raysim, "diff", simulated, "-")
	diff.Stdin, diff.Stdout, diff.Stderr = strings.NewReader(string(output)), t.Output(), t.Output()
	if err := diff.Run(); err != nil {
		t.Errorf("the simulator differs: %v", err)
	}
	return &result
}

func TestTheAutoscalerScalesUpAndDown(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		t.Run(version, func(t *testing.T) { run(t, metrics.Holds, "testdata/autoscale.yaml", "--set=autoscaler="+version) })
	}
}

func TestTasksFillHalfOfAWorkerFirst(t *testing.T) {
	run(t, metrics.Holds, "testdata/placement.yaml", "--set=tasks=2", "--set=kept=1")
	run(t, metrics.Holds, "testdata/placement.yaml", "--set=tasks=3", "--set=kept=2")
}

func TestATrainingRunDiesWithOneWorker(t *testing.T) {
	run(t, metrics.Holds, "testdata/train.yaml", "--set=maxFailures=1")
	run(t, metrics.Fails, "testdata/train.yaml", "--set=maxFailures=0")
}

func TestALabelSelectorPicksTheGroup(t *testing.T) {
	for _, name := range []string{"labels", "train-labels"} {
		t.Run(name, func(t *testing.T) { run(t, metrics.Holds, "testdata/"+name+".yaml") })
	}
}

func TestAThresholdIsMet(t *testing.T) { run(t, metrics.Holds, "testdata/rps.yaml") }

func TestAThresholdIsMissed(t *testing.T) {
	result := run(t, metrics.Fails, "testdata/rps.yaml", "--set=maxOngoing=1")
	if load := result.Loads["main"]; load.RPS == 0 || load.ErrorShare > 0 || !strings.Contains(result.Causes[0].Cause, "RPS") {
		t.Errorf("it failed for another reason than its rate: %+v, %s", load, result.Causes[0].Cause)
	}
}

func TestServeUnderStrain(t *testing.T) {
	for _, name := range []string{"batches", "abandoned"} {
		t.Run(name, func(t *testing.T) { run(t, metrics.Holds, "testdata/"+name+".yaml") })
	}
}

func TestAnUpgradeLosesNoRequest(t *testing.T) { run(t, metrics.Holds, "testdata/upgrade.yaml") }

func TestRayIsOnLoopbackAndDiesWithRaysim(t *testing.T) {
	cmd, dir := onRealRay(t, "testdata/rps.yaml")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var replica string
	labtest.Eventually(t, func() error {
		replica = findReplica(t, dir)
		if replica == "" {
			return errors.New("no replica runs")
		}
		return nil
	})
	if routes, err := os.ReadFile(replica + "/net/route"); err != nil || strings.Count(string(routes), "\n") > 1 {
		t.Errorf("Ray has a route beyond loopback (%v):\n%s", err, routes)
	}
	if err := cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait() // It was killed.
	awaitNothingLeft(t, dir)
	labtest.Eventually(t, func() error {
		if command, _ := os.ReadFile(replica + "/cmdline"); len(command) > 0 {
			return fmt.Errorf("%s outlives the run", command)
		}
		return nil
	})
}

// findReplica returns /proc/PID of a replica of the run in dir. Ray overwrites its environment, but its /run tells.
func findReplica(t *testing.T, dir string) string {
	for process := range labtest.Processes(t, "ray::ServeReplica") {
		if mounts, _ := os.ReadFile(process + "/mountinfo"); strings.Contains(string(mounts), filepath.Base(dir)) {
			return process
		}
	}
	return ""
}

//go:build lab

package cluster_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/metrics"
)

func TestLabAgreesWithTheSimulator(t *testing.T) {
	binary := build(t)
	for _, c := range []struct {
		args string
		code int
	}{
		{"../../scenarios/gang-scale-down.yaml", 1},
		{"../../scenarios/kueue-preemption.yaml", 0},
		{"../../scenarios/kueue-preemption.yaml --set policy=Never", 1},
		{"testdata/objects.yaml", 0},
		{"testdata/restart.yaml", 0},
	} {
		t.Run(path.Base(c.args), func(t *testing.T) {
			play := func(target string) (verdict string) {
				args := strings.Fields("run " + c.args + " --trials 1 --target " + target)
				result := start(t, binary, "", args...).ends(c.code).result()
				verdict = string(result.Verdict.Status)
				for _, cause := range result.Causes {
					verdict += fmt.Sprintf("\n%s at %s\n%s", cause.Key, cause.Step, cause.Cause)
				}
				return regexp.MustCompile(`lost at [\w.]+`).ReplaceAllString(verdict, "lost at a time")
			}
			if simulated, real := play("sim"), play("lab"); simulated != real {
				t.Errorf("the simulator says:\n%s\nand the lab:\n%s", simulated, real)
			}
		})
	}
}

func TestLabPlaysNodeFaultsAndGivesQueueFigures(t *testing.T) {
	binary := build(t)
	figures := func(target string) map[metrics.Metric]float64 {
		found := map[metrics.Metric]float64{}
		for _, f := range start(t, binary, "", "run", "testdata/faults.yaml", "--trials", "1", "--target", target).ends(0).result().Figures {
			if f.Scope == metrics.ScopeQueue {
				found[f.Metric] = f.Mean
			}
		}
		return found
	}
	simulated, real := figures("sim"), figures("lab")
	if len(simulated) == 0 || len(real) != len(simulated) {
		t.Fatalf("the simulator gives %v, and the lab %v", simulated, real)
	}
	for metric, want := range simulated {
		if got := real[metric]; metric.Unit == "" && got != want || want > 0 && got <= 0 {
			t.Errorf("%v: the simulator gives %v, and the lab %v", metric, want, got)
		}
	}
}

func TestLabPlaysNodesAndJobsTwice(t *testing.T) {
	start(t, build(t), scenario(`
- apply: {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1, pods: 9}}}
- apply: {apiVersion: batch/v1, kind: Job, metadata: {name: train, namespace: team},
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, resources: {requests: {cpu: 2}}}]}}}}
- expect: {that: pods.pending == 1, within: SOON}
- apply: {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 3, pods: 9}}}
- expect: {that: "jobs['train'].status == 'Running' && nodes['a'].free['cpu'] == 1", within: SOON}
- complete: {kind: Job, name: train}
- expect: {that: "jobs['train'].status == 'Complete'", within: SOON}`), "run", "-", "--target", "lab", "--trials", "2").ends(0)
}

func TestLabEndsWithRaysim(t *testing.T) {
	binary := build(t)
	for signal, code := range map[os.Signal]int{os.Interrupt: 3, os.Kill: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			run := start(t, binary, scenario("\n- wait: 1h"), "run", "-", "--target", "lab")
			var dir string
			labtest.Eventually(t, func() error {
				dir = regexp.MustCompile(`\S+raysim-lab-\d+`).FindString(run.output())
				if dir == "" {
					return errors.New("the lab is not up:\n" + run.output())
				}
				return nil
			})
			if running := fmt.Sprint(labtest.Processes(t, dir)); !strings.Contains(running, "etcd") || !strings.Contains(running, "kube-scheduler") {
				t.Fatalf("the lab's processes are not among %s", running)
			}
			for _, command := range labtest.Processes(t, dir) {
				if regexp.MustCompile(`--listen-(client|peer)-urls=http`).MatchString(command) {
					t.Errorf("any user of the machine can reach %s", command)
				}
			}
			_ = run.cmd.Process.Signal(signal)
			run.ends(code)
			labtest.Eventually(t, func() error {
				_, err := os.Stat(dir)
				if left := labtest.Processes(t, dir); len(left) > 0 || !errors.Is(err, fs.ErrNotExist) {
					return fmt.Errorf("%s or these processes are still there: %v", dir, left)
				}
				return nil
			})
		})
	}
}

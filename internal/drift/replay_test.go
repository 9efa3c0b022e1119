package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
	"github.com/raysim/raysim/sim"
)

// slack covers the real controllers' own work, Argo CD's times in whole seconds, and Flux's jitter.
const slack = 2500 * time.Millisecond

func (s *size) String() string {
	if s == nil {
		return "!('demo' in clusters)"
	}
	const group = "object('RayCluster', 'demo').spec.workerGroupSpecs[0]"
	return fmt.Sprintf("'demo' in clusters && %s.replicas == %d && %[1]s.maxReplicas == %[3]d", group, s.Replicas, s.MaxReplicas)
}

// scenario expects what was recorded.
func (r *recording) scenario() string {
	const namespace = "default"
	steps := []string{"apply: " + r.syncer(namespace, "/repository"), "apply: " + r.cluster(namespace, r.Group), fmt.Sprint("wait: ", pause)}
	expect := func(that, how string, d time.Duration) {
		steps = append(steps, fmt.Sprintf("expect: {that: %q, %s: %s}", that, how, d))
	}
	for _, s := range r.Steps {
		switch {
		case s.Delete:
			steps = append(steps, "delete: {kind: RayCluster, name: demo}")
		case s.Commit != "":
			steps = append(steps, "apply: "+r.cluster(namespace, s.Commit))
		default:
			var set string
			for field, value := range s.Set {
				set += fmt.Sprintf("spec.workerGroupSpecs.a.%s: %d, ", field, value)
			}
			steps = append(steps, "patch: {kind: RayCluster, name: demo, set: {"+set+"}}")
		}
		if s.After == 0 {
			expect(s.Then.String(), "for", s.Watch)
			continue
		}
		early := max(0, s.After-slack)
		if early > 0 {
			expect("!("+s.Then.String()+")", "for", early)
		}
		expect(s.Then.String(), "within", s.After+slack-early)
	}
	const head = "apiVersion: raysim/v1\nkind: Scenario\ntrials: 8\n" +
		"environment: {kuberay: {version: %s}, nodePools: [{name: a, resources: {cpu: 8}}]}\n"
	return fmt.Sprintf(head, r.kubeRay().Version) + "steps:\n- " + strings.Join(steps, "\n- ")
}

func replay(t *testing.T, r *recording) (holds bool, report string) {
	t.Helper()
	const name = "recorded.yaml"
	result, err := sim.Run(t.Context(), name, sim.Options{FS: fstest.MapFS{name: {Data: []byte(r.scenario())}}})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	err = reports.Write(&text, reports.FormatText, result)
	if err != nil {
		t.Fatal(err)
	}
	return result.Verdict.Status == metrics.Holds, text.String()
}

func TestTheSimulatorDoesWhatTheControllersDid(t *testing.T) {
	recordings, err := readRecordings("testdata/recordings.yaml")
	if err != nil || len(recordings) == 0 {
		t.Fatal("no recordings:", err)
	}
	for _, r := range recordings {
		t.Run(r.Name, func(t *testing.T) {
			holds, report := replay(t, r)
			if !holds {
				t.Error(report)
			}
			last := &r.Steps[len(r.Steps)-1]
			last.After += 3 * slack
			holds, _ = replay(t, r)
			if holds {
				t.Errorf("it holds as well if the last step takes %s", last.After)
			}
		})
	}
}

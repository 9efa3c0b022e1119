package sim_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// readBack dumps a world, and reads the dump as a real cluster's.
func readBack(t *testing.T, world trial.World, env *spec.Environment) *view.State {
	var dump bytes.Buffer
	err := world.Export(&dump)
	if err != nil {
		t.Fatal(err)
	}
	manifests, err := spec.ReadManifests(input.Source{FS: fstest.MapFS{"dump.json": {Data: dump.Bytes()}}}, env, []string{"dump.json"})
	if err != nil {
		t.Fatal(err)
	}
	var stored []convert.Stored
	for _, m := range manifests {
		stored = append(stored, convert.Stored{Mapping: m.Mapping, API: m.API, Compiled: m.Object})
	}
	objects, err := all.Kinds.Restore(stored, manifests.Evidence(), convert.Timestamp(0).Time)
	if err != nil {
		t.Fatal(err)
	}
	state := &view.State{Now: world.View().Now}
	for _, obj := range objects {
		state.Add(obj)
	}
	return state
}

// firstLink is how the decision that an object waits on is told.
func firstLink(state *view.State, env *spec.Environment, obj view.Object) string {
	chain := diagnose.Case{State: state, Env: env, Explainers: all.Explainers}.Decision(obj.Metadata().Waiting, obj)
	return chain.Codes[0].Rule()
}

// lessInADump has the links that rest on more than the controller's message holds, each with what a dump gives in its place.
var lessInADump = map[string]string{
	"not-retried":       "waits-for-quota:cpu",
	"gang-forgotten":    "gang-no-room:cpu",
	"volcano-share:cpu": "gang-unplaceable",
	// Volcano says why it does not enqueue a gang only in an Event.
	"volcano-queue-full:cpu": "volcano-not-enqueued",
	"volcano-overused:cpu":   "volcano-not-enqueued",
	"volcano-too-large:cpu":  "volcano-not-enqueued",
	// YuniKorn's messages name no resource, and a provisioner's have no set form.
	"no-room:nvidia.com/gpu":             "unschedulable",
	"yunikorn-queue-full:nvidia.com/gpu": "yunikorn-queue-full",
	"provisioning-nodes":                 "provisioner-says",
	"provisioning-no-room":               "provisioner-says",
	// Kueue's lasting refusals are told from the objects at fault, so the message alone is only quoted.
	"job-starting": "unread",
}

// Whatever a model says in a controller's words, Observe reads back as the same reason.
func TestADumpOfAStoryGivesTheSameReasons(t *testing.T) {
	compared := map[string]bool{}
	for s := range stories(t) {
		plan, target := s.open(t)
		env := &plan.Environment
		compare := func(world trial.World, _ *metrics.Trial) error {
			if view.Count[*view.Pod](world.View()) == 0 && view.Count[*view.Node](world.View()) == 0 {
				return nil
			}
			dumped := readBack(t, world, env)
			for seen := range dumped.Objects() {
				made := world.View().Find(seen.Kind(), seen.Metadata().Key)
				if seen.Metadata().Waiting == nil || made.Metadata().Waiting == nil {
					continue
				}
				want, got := firstLink(world.View(), env, made), firstLink(dumped, env, seen)
				compared[want] = true
				if got != want && got != lessInADump[want] {
					t.Errorf("%s: %s waits for %s, and in a dump for %s: %s", s.name, view.Describe(made), want, got, seen.Metadata().Waiting.Message())
				}
			}
			return nil
		}
		_, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, Trials: 1, AtEnd: compare})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(compared) < 25 {
		t.Errorf("only these were compared: %v", compared)
	}
}

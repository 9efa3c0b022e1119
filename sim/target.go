package sim

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// target is the simulator, set up for one scenario.
type target struct {
	scenario *spec.Scenario
	// stored are the snapshot's objects that come from a cluster, and written those that an author added to it.
	stored   []convert.Stored
	written  spec.Manifests
	evidence *convert.Evidence
	// restored are the objects that NewTarget made to check them, until a trial takes them.
	restored atomic.Pointer[[]view.Object]
	// dumped is when the snapshot was taken, as near as its objects tell.
	dumped time.Time
	// defaultDelays has what to say of each delay that the scenario leaves open, should a trial draw it.
	defaultDelays map[*random.Delay]metrics.Assumption
}

// NewTarget is for raysim's own commands, and takes types that only they can make. Others call Run.
func NewTarget(scenario *spec.Scenario) (trial.Target, error) {
	for _, provisioning := range all.Provisioning {
		if err := provisioning.Check(scenario); err != nil && !scenario.Environment.Partial {
			return nil, err
		}
	}
	err := foreseePods(scenario, spec.MaxPods)
	if err != nil {
		return nil, err
	}
	t := &target{scenario: scenario, defaultDelays: defaultDelays(&scenario.Environment.Timing)}
	t.evidence = scenario.Environment.Snapshot.Evidence()
	t.dumped = scenario.Environment.DumpedAt
	if t.evidence.Latest.After(t.dumped) {
		t.dumped = t.evidence.Latest
	}
	for _, m := range scenario.Environment.Snapshot {
		switch {
		case m.Object == nil:
		case m.Stored():
			t.stored = append(t.stored, convert.Stored{Mapping: m.Mapping, API: m.API, Compiled: m.Object})
			if latest := m.LatestTime(); latest.After(t.dumped) {
				t.dumped = latest
			}
		default:
			t.written = append(t.written, m)
		}
	}
	objects, err := t.restore()
	t.restored.Store(&objects)
	return t, err
}

func (t *target) restore() ([]view.Object, error) {
	if spare := t.restored.Swap(nil); spare != nil {
		return *spare, nil
	}
	return all.Kinds.Restore(t.stored, t.evidence, t.dumped)
}

// Open implements trial.Target.
func (t *target) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	w := newWorld(&t.scenario.Environment, seed, record)
	w.defaultDelays = t.defaultDelays
	objects, err := t.restore()
	if err != nil {
		return nil, err
	}
	for _, obj := range objects {
		if m := obj.Metadata(); w.api.State.Find(obj.Kind(), m.Key) != nil {
			return nil, m.Source.Errorf("%s %s is in the snapshot and in a node pool", obj.Kind(), m.Name).WithMend("rename the pool")
		}
		w.api.Restore(obj)
	}
	for pod := range view.All[*view.Pod](&w.api.State) {
		if w.api.Env.KeepWorkers {
			w.ray.KeepBusy(pod, "work that the dump does not show", 0)
		}
	}
	for _, m := range t.written {
		err := w.Start(ctx, &spec.ApplyObject{Manifest: m}, random.Stream{})
		if err != nil {
			return nil, m.Errorf("the snapshot cannot be applied: %v", err)
		}
	}
	return w, nil
}

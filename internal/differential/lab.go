package main

import (
	"context"
	"os"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	// calm is how long the facts must stand to count as settled, and twice that after the last step. It is more than KubeRay's polls.
	calm = 4 * time.Second
	// patience is how long they must stand where the simulator has others.
	patience = 25 * time.Second
	// giveUp is how long after the simulator the lab may go on changing.
	giveUp = 2 * time.Minute
)

// bench is one lab, which plays scenario after scenario.
type bench struct{ target *cluster.Target }

func (b *bench) load(ctx context.Context, scenario *spec.Scenario) (err error) {
	if b.target != nil {
		return b.target.Load(scenario)
	}
	access := cluster.Access{RequestTimeout: time.Minute, CleanTimeout: time.Minute}
	b.target, err = cluster.NewLab(ctx, scenario, cluster.Options{Access: access, EveryAPI: true, Notices: os.Stderr})
	return err
}

func (b *bench) close() {
	if b.target != nil {
		_ = b.target.Close() // A lab leaves nothing behind to report.
		b.target = nil
	}
}

// play goes as far as the first disagreement.
func (b *bench) play(ctx context.Context, generated check.Scenario) (*entry, error) {
	s, f, err := forecastSettling(ctx, generated)
	if err == nil {
		err = b.load(ctx, f.plan.Scenario)
	}
	if err != nil {
		return nil, err
	}
	e := &entry{Restless: len(generated.Steps) - len(s.Steps), Races: f.races(), Codes: sets.List(f.codes)}
	err = play(ctx, f.plan, b.target, 1, func(w *world, step int) error {
		lines, err := awaitRest(ctx, w, f, calmAfter(s, step))
		if err == nil && !f.has(lines) {
			e.Gap, err = f.gapTo(lines), errEnough
			for _, refusal := range w.refusals {
				e.Gap.Said = append(e.Gap.Said, refusal.Message)
			}
		}
		f.accept(lines)
		return err
	})
	if err != nil {
		b.close()
	}
	e.recording = newRecording(s, f.seen)
	return e, err
}

// calmAfter is how long the facts must stand after a step.
func calmAfter(s check.Scenario, step int) time.Duration {
	still := calm
	if step == len(s.Steps) {
		still *= 2
	}
	for _, part := range all.Parts() {
		if step > 0 && slices.Contains(s.Parts, part.Name) {
			still = max(still, part.Calm)
		}
	}
	return still
}

// awaitRest waits at least as long as the simulator took, so that facts which are only on their way are not taken for settled.
func awaitRest(ctx context.Context, w *world, f *forecast, still time.Duration) (lines check.Lines, err error) {
	began := w.View().Now
	for changed := began; err == nil; {
		err = w.Advance(ctx, w.View().Now+time.Second/2, false)
		now := w.View().Now
		if next := w.lines(); !slices.Equal(next, lines) {
			lines, changed = next, now
		}
		if err != nil || now-changed < still && now-began < f.slowest()+giveUp {
			continue
		}
		found := f.has(lines)
		if !found && now-began > f.slowest()+calm {
			found, err = f.find(ctx, lines)
		}
		overdue := now - began - max(f.slowest(), w.lasts)
		if found && overdue > time.Second || min(overdue, now-changed) > patience && !hasOrphans(w.View()) || overdue > giveUp {
			break
		}
	}
	return lines, err
}

// hasOrphans reports whether a pod's node is gone. The collector takes up to a minute to delete it, in which nothing changes.
func hasOrphans(state *view.State) bool {
	for pod := range view.All[*view.Pod](state) {
		if pod.Bound() && view.Get[*view.Node](state, view.Key{Name: pod.Status.NodeName}) == nil {
			return true
		}
	}
	return false
}

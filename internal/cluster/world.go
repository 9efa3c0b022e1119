package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// world is one trial. Informers and Ray jobs only leave news for it; all else happens in the player's calls.
type world struct {
	*Target
	mirror     *mirror
	inventory  *inventory
	projection *projection
	state      *view.State
	// confirmed is when the cluster last showed that the view is up to date.
	confirmed time.Time

	// written are the kinds that clean-up must look through.
	written []resource
	// applied is what was last applied to each object, for the three-way merge.
	applied map[types.UID]*object
	work    []*rayWork
	loads   *httpload.Set
	pins    []pin
	// dashboards are by head pod.
	dashboards map[types.UID]*dashboard

	// life lasts until the trial's end; the informers go on until clean-up is done.
	life         context.Context
	end          context.CancelFunc
	background   sync.WaitGroup
	stopWatching func()
}

// watch returns a world that is in step with the cluster, at time 0.
func (t *Target) watch(ctx context.Context, seed uint64, record trial.Recorder) (*world, error) {
	t.conn.outage.Store(nil)
	w := &world{
		Target: t, inventory: newInventory(t, record),
		applied: map[types.UID]*object{}, dashboards: map[types.UID]*dashboard{},
	}
	w.project()
	watching, cancel := context.WithCancel(context.WithoutCancel(ctx))
	w.life, w.end = context.WithCancel(watching)
	w.mirror = startMirror(watching, t.feeds())
	w.loads = httpload.NewSet(httpload.Options{Limits: t.options.Loads, Seed: seed, Wake: w.mirror.signal, Notice: t.notice})
	w.stopWatching = func() { cancel(); w.mirror.running.Wait() }
	if err := w.confirm(ctx); err != nil {
		w.stopWatching()
		return nil, err
	}
	w.begin()
	return w, nil
}

func (w *world) project() {
	w.projection = newProjection(w.inventory)
	w.state = w.projection.state
}

// begin sets the clock to 0.
func (w *world) begin() {
	w.inventory.origin = time.Now()
	w.project()
	_ = w.projection.refresh() // The same objects gave no error a moment ago.
}

// Start implements trial.World. When it returns, the view shows the action's own write.
func (w *world) Start(ctx context.Context, action spec.Action, draws random.Stream) error {
	err := w.start(ctx, action, draws)
	if lost := w.await(ctx, w.mirror.stale); lost != nil {
		return lost
	}
	return w.secrets.hide(err)
}

func (w *world) start(ctx context.Context, action spec.Action, draws random.Stream) error {
	switch action := action.(type) {
	case *spec.ApplyObject:
		return w.apply(ctx, action)
	case *spec.Patch:
		return w.patch(ctx, action)
	case *spec.Delete:
		return w.delete(ctx, action, draws)
	case *spec.Complete:
		return w.complete(ctx, action)
	case *spec.Fail:
		if action.Head == "" {
			return w.silence(action, draws)
		}
		return w.loseHead(ctx, action.Head)
	case *spec.Drain:
		return w.drain(ctx, action, draws)
	case *spec.Restart:
		return w.lab.RestartKubeRay(ctx, action.For)
	case *spec.EndContainer:
		return w.endContainer(ctx, action)
	case spec.RayWork:
		return w.submit(action, draws)
	case *spec.Load:
		return w.startLoad(ctx, action)
	case *spec.Stop:
		w.loads.Stop(action.Name)
		w.stopWork(action.Name)
		return nil
	}
	return input.Errorf("a real target cannot play a %s step", action.Verb())
}

// Advance implements trial.World. A deadline counts as reached only once the view is known to be up to date.
func (w *world) Advance(ctx context.Context, until time.Duration, watching bool) error {
	const recently, atLeastEvery = 100 * time.Millisecond, 5 * time.Second
	for {
		began := time.Now()
		changed, err := w.absorb()
		left := until - w.state.Now
		switch since := time.Since(w.confirmed); {
		case err != nil:
			return err
		case left <= 0 && since < recently:
			return w.await(ctx, w.mirror.stale)
		case left <= 0:
			return w.confirm(ctx)
		case changed && watching:
			return nil
		case since > atLeastEvery:
			if err := w.confirm(ctx); err != nil || watching {
				return err
			}
			continue
		}
		// Changes pile up meanwhile, so a busy cluster costs at most half a core.
		time.Sleep(time.Since(began))
		if err := w.awaitNews(ctx, min(left, time.Second)); err != nil {
			return err
		}
	}
}

func (w *world) awaitNews(ctx context.Context, longest time.Duration) error {
	select {
	case <-w.mirror.wake:
	case <-time.After(longest):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// absorb brings the view up to what has been heard, and reports whatever breaks the trial.
func (w *world) absorb() (changed bool, err error) {
	w.inventory.catchUp(w.mirror)
	changed = len(w.inventory.stale) > 0
	for _, work := range w.work {
		moved, failure := work.collect(w.state.Now)
		changed, err = changed || moved, cmp.Or(err, failure)
	}
	if changed {
		failure := w.projection.refresh()
		if failure != nil {
			return false, failure
		}
		w.showWork()
		w.checkPins()
	}
	ticked, fault := w.loads.Collect(w.state)
	changed, err = changed || ticked, cmp.Or(err, fault)
	w.state.Now = time.Since(w.inventory.origin)
	if w.lab != nil {
		err = cmp.Or(w.lab.Err(), err)
	}
	return changed, w.secrets.hide(cmp.Or(w.conn.lost(), err))
}

// confirm makes sure that the cluster answers, and that every watch is open.
func (w *world) confirm(ctx context.Context) error {
	began := time.Now()
	if err := w.conn.probe(ctx); err != nil {
		return err
	}
	if err := w.await(ctx, w.mirror.stale); err != nil {
		return err
	}
	// After a hold-up, the events that it kept back are still on their way.
	if held := time.Since(began); held > 250*time.Millisecond {
		time.Sleep(min(held/2, 2*time.Second))
	}
	w.confirmed = time.Now()
	_, err := w.absorb()
	return err
}

// await absorbs news until pending returns nil, for as long as a request may take.
func (w *world) await(ctx context.Context, pending func() error) error {
	for deadline := time.Now().Add(w.conn.timeout); ; {
		if _, err := w.absorb(); err != nil {
			return err
		}
		why := pending()
		if why == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("out of step with the cluster for %v: %w", w.conn.timeout, why)
		}
		if err := w.awaitNews(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
}

// View implements trial.World.
func (w *world) View() *view.State { return w.state }

// Measure implements trial.World. What is idle on a user's cluster depends on pods that are not the run's, so it is left out.
func (w *world) Measure() []metrics.Measurement {
	return slices.DeleteFunc(w.projection.books.Measure(), func(m metrics.Measurement) bool {
		return w.lab == nil && (m.Name == metrics.GPUHoursIdle || m.Name == metrics.GPUHoursStranded)
	})
}

// Export implements trial.World. Of other people's objects it writes none.
func (w *world) Export(to io.Writer) error {
	objects := w.inventory.own()
	// Some controllers, such as Karpenter, give their reasons only in Events.
	for _, obj := range objects {
		for _, event := range w.inventory.events[obj.GetUID()] {
			objects = append(objects, event)
		}
	}
	return convert.WriteList(to, objects)
}

// Close implements trial.World. A clean-up that fails leaves the verdict alone: the Target reports it.
func (w *world) Close() error {
	w.loads.Close()
	w.end()
	w.background.Wait()
	if w.lab != nil {
		w.lab.EndFaults()
	}
	w.inventory.record = nil
	w.release(w)
	return nil
}

// clean deletes what the trial created, and waits until it is gone.
func (w *world) clean(ctx context.Context) error {
	deadline := time.Now().Add(w.options.CleanTimeout)
	s := &sweeper{conn: w.conn, namespace: w.options.Namespace, run: w.run, resources: w.written, impatient: w.lab != nil}
	if err := s.sweep(ctx, w.options.CleanTimeout); err != nil {
		return err
	}
	// What a step deleted may have left descendants that are still stopping. They carry no label, and need no help.
	for w.inventory.catchUp(w.mirror); len(w.inventory.own()) > 0 && w.mirror.stale() == nil && time.Now().Before(deadline); {
		if err := w.awaitNews(ctx, time.Second); err != nil {
			return err
		}
		w.inventory.catchUp(w.mirror)
		for _, e := range w.inventory.entries {
			if s.impatient && e.object.GetDeletionTimestamp() != nil && len(e.object.GetFinalizers()) > 0 {
				_ = s.dropFinalizers(ctx, w.resourceOf(e.object), e.object) // The next round tries again.
			}
		}
	}
	for _, e := range w.inventory.inOrder() {
		if w.lab == nil && w.applied[e.object.GetUID()] != nil && !w.inventory.owns(e.object) {
			w.notice("warning: %s %s stays, since somebody has removed its label %s", e.object.GetKind(), e.object.GetName(), runLabel)
		}
	}
	return nil
}

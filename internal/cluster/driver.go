package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/view"
)

// rayWork is one step's work, played by a driver that runs as a Ray job.
type rayWork struct {
	id, cluster string
	plan        plan
	// shown belongs to the player's goroutine.
	shown view.Work
	// done is closed when the driver needs no more attention.
	done chan struct{}
	// host is the head that the driver was submitted to, and failures how often Ray has said that it failed.
	// They belong to the driver's goroutine.
	host     life
	failures int

	mu sync.Mutex
	// head and stopped are the world's word to the driver's goroutine; counts and err are the reply.
	head    head
	stopped bool
	counts  counts
	err     error
}

// head is the pod that a driver runs in.
type head struct {
	life
	clusterGone bool
	// dashboard is nil while the pod is not ready.
	dashboard *dashboard
}

// life is one run of a head's Ray container. It is zero while the cluster has no head.
type life struct {
	uid      types.UID
	restarts int32
}

// collect shows what the driver has reported.
func (r *rayWork) collect(now time.Duration) (changed bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.shown
	if !r.stopped {
		r.shown.Waiting, r.shown.Running, r.shown.Finished, r.shown.Lost = r.counts.waiting, r.counts.running, r.counts.finished, r.counts.lost
		r.shown.Retries = max(r.counts.starts-1, 0)
		r.shown.Progress.Restarts, r.shown.Progress.Lost = r.shown.Retries, time.Duration(r.counts.lostSeconds*float64(time.Second))
		if r.counts.starts > 0 {
			r.shown.Progress.FirstRan = min(r.shown.Progress.FirstRan, now)
		}
	}
	return r.shown != before, r.err
}

func (r *rayWork) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	r.shown.Stopped, r.shown.Waiting, r.shown.Running = r.shown.Stopped+r.shown.Waiting+r.shown.Running, 0, 0
}

// attend submits the driver once the head is ready, and follows it to its end.
func (r *rayWork) attend(ctx context.Context, patience time.Duration, signal func()) {
	defer signal()
	for answered := time.Now(); ctx.Err() == nil; signal() {
		r.mu.Lock()
		now, stopped := r.head, r.stopped
		r.mu.Unlock()
		if now.clusterGone || r.host.uid != "" && r.host != now.life {
			r.report(nil, true, nil)
			return
		}
		var over bool
		var err error
		if now.dashboard != nil {
			request, cancel := context.WithTimeout(ctx, patience)
			over, err = r.step(request, now, stopped)
			cancel()
		}
		switch {
		case over:
			return
		case err == nil:
			answered = time.Now()
		case errors.Is(err, errToken):
			r.report(nil, false, fmt.Errorf("the dashboard of RayCluster %s: %w", r.cluster, err))
			return
		case time.Since(answered) > patience && ctx.Err() == nil:
			const silent = "the dashboard of RayCluster %s has not answered for %v, though its head is ready: %w"
			r.report(nil, false, fmt.Errorf(silent, r.cluster, patience, err))
			return
		}
		select {
		case <-ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
	}
}

// step makes the one call that is due.
func (r *rayWork) step(ctx context.Context, now head, stopped bool) (over bool, err error) {
	switch {
	case stopped:
		// A submission whose reply was lost may have got through.
		err := now.dashboard.stop(ctx, r.id)
		return err == nil || errors.Is(err, errNoSuchJob), err
	case r.host.uid == "":
		err := now.dashboard.submit(ctx, r.id, r.plan)
		if err == nil {
			r.host = now.life
		}
		return false, err
	}
	state, err := now.dashboard.state(ctx, r.id)
	switch {
	case errors.Is(err, errNoSuchJob):
		r.report(nil, true, nil)
		return true, nil
	case err != nil:
		return false, err
	case state.Status == "FAILED", state.Status == "STOPPED":
		// A head that is going takes its drivers along, and that is lost work. Its pod shows it within a few polls.
		const polls = 4
		r.failures++
		if r.failures >= polls {
			why := cmp.Or(lastLine(state.Message), "Ray says "+state.Status)
			r.report(state.counts, false, fmt.Errorf("the driver of a %s step failed: %s", r.plan.Verb, why))
		}
		return r.failures >= polls, nil
	}
	over = state.Status == "SUCCEEDED"
	r.report(state.counts, over, nil)
	return over, nil
}

// report passes news to the world. Once the driver is over, whatever has not finished is lost.
func (r *rayWork) report(latest *counts, over bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = err
	if latest != nil {
		r.counts = *latest
	}
	if over {
		r.counts.waiting, r.counts.running, r.counts.lost = 0, 0, r.plan.Count-r.counts.finished
	}
}

// Package history samples the view of one trial into the spans and series that reports draw.
// What it keeps is bounded, however long and large the trial is.
package history

import (
	"time"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// History is that of one trial. The zero History is ready to use.
type History struct {
	// Gap is the least time between samples, for a target on which each costs a request.
	Gap time.Duration
	// Bounds are the expectations'. The figure of each gets a series.
	Bounds []expect.Bound

	owners owners
	faults faults
	spans  spans
	series seriesSet
	due    time.Duration
	// waiting means that the next sample is due at the next change.
	waiting bool
}

// Due is the earliest time at which another sample is worth its cost.
func (h *History) Due() time.Duration { return h.due }

// Event takes note of one as it happens. The state is nil while the world is being opened.
func (h *History) Event(event metrics.Event, s *view.State) {
	h.owners.note(event.Object, s)
	if event.Reason == reclaimed {
		h.Fault(metrics.FaultMark{At: event.At, Fault: "reclaim", Struck: event.Object})
	}
}

// Fault records one that has struck.
func (h *History) Fault(fault metrics.FaultMark) { h.faults.add(fault) }

// Sample records the state as it is now.
func (h *History) Sample(s *view.State) {
	h.owners.sample(s)
	spansChanged, seriesChanged := h.spans.sample(s), h.series.sample(s, h.Bounds)
	// An idle cluster is not sampled. What ends the wait may not show, so a gap always follows it.
	h.waiting = !h.waiting && !spansChanged && !seriesChanged
	if h.waiting {
		h.due = s.Now
		return
	}
	// A sample reads every object, so the gap grows with their number. It is a share of the time so far,
	// as a pixel of the picture is, which makes the number of samples logarithmic in the trial's length.
	const objectsPerDoubling, widestGap = 2_000_000, 0.05
	objects := view.Count[*view.Pod](s) + view.Count[*view.Node](s) + view.CountEvery[view.Ticket](s) + view.CountEvery[view.Batch](s)
	share := min(float64(objects+500)/objectsPerDoubling, widestGap)
	h.due = s.Now + max(h.Gap, time.Duration(share*float64(max(s.Now, time.Second))))
}

// Fill ends the history with the final state, and puts it into a detail.
// The limits are Bounds as they turned out, since some are known only once the trial has got to them.
func (h *History) Fill(detail *metrics.Detail, s *view.State, limits []expect.Bound) {
	h.Sample(s)
	h.spans.fill(detail, s.Now.Seconds())
	detail.Series, detail.Faults, detail.DroppedFaults = h.series.result(limits), h.faults.kept, h.faults.dropped
	for i, event := range detail.Events {
		detail.Events[i].Owner = h.owners.of[event.Object]
	}
}

package history

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// longestWaits has the job that was seen to wait longest in each queue. It stands for its queue, which has hardly any events itself.
type longestWaits map[view.Object]waiter

type waiter struct {
	job  string
	wait time.Duration
}

// offer takes a nil queue too.
func (l *longestWaits) offer(queue view.Queue, job view.Object, wait time.Duration) {
	if queue == nil || wait <= (*l)[queue].wait {
		return
	}
	if *l == nil {
		*l = longestWaits{}
	}
	(*l)[queue] = waiter{view.Describe(job), wait}
}

// About names the objects of a failure's chain, and for a queue among them the job that waited longest.
func (h *History) About(objects []view.Object) (names []string) {
	for _, obj := range objects {
		if name := view.Describe(obj); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if longest, waited := h.series.longest[obj]; waited && !slices.Contains(names, longest.job) {
			names = append(names, longest.job)
		}
	}
	return names
}

// Spare returns, of some events that are to be dropped, the first of those of the jobs that have waited longest.
func (h *History) Spare(events []metrics.Event) (spared []metrics.Event) {
	const mostSpared = 500
	jobs := map[string]bool{}
	for _, longest := range h.series.longest {
		jobs[longest.job] = true
	}
	for _, event := range events {
		if len(spared) < mostSpared && (jobs[event.Object] || jobs[h.owners.of[event.Object]]) {
			spared = append(spared, event)
		}
	}
	return spared
}

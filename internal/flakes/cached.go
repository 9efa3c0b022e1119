package flakes

import (
	"slices"

	"github.com/raysim/raysim/metrics"
)

// replayed reports whether go test took any package of the job from its cache.
func (j *job) replayed() bool {
	return slices.ContainsFunc(j.attempts, func(a *attempt) bool { return a.cached })
}

// dropReplays takes out what go test only replayed. It caches no failure, so replays could only lower a rate.
// A job that ran nothing else is skipped.
func (h *History) dropReplays() {
	var files []string
	for _, j := range h.jobs {
		if !j.replayed() {
			continue
		}
		files = append(files, j.file)
		j.attempts = slices.DeleteFunc(j.attempts, func(a *attempt) bool { return a.cached })
		if len(j.attempts) == 0 {
			j.attempts = []*attempt{{outcome: metrics.Skipped, scaffold: true}}
		}
	}
	if len(files) > 0 {
		h.warnf("left out the passes that go test replayed from its cache, in %d of the files (the first is %s); run it with -count=1",
			len(files), files[0])
	}
}

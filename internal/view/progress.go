package view

import "time"

// The annotations that say what the program of a Job, a RayJob or a bare Pod does.
const (
	RuntimeAnnotation    = "raysim/runtime"
	OutcomeAnnotation    = "raysim/outcome"
	CheckpointAnnotation = "raysim/checkpoint-every"
)

// Outcome is how a program ends.
type Outcome string

// The outcomes. Only a RayJob can be stopped.
const (
	Succeeds Outcome = "succeeded"
	Fails    Outcome = "failed"
	Stops    Outcome = "stopped"
)

// Progress is what Jobs and RayJobs record alike about their wait and their runs.
type Progress struct {
	// FirstRan is when the job's work first began; Finished is when it ended for good.
	FirstRan, Finished time.Duration
	// Preemptions counts those by its queue, and Restarts the times that its work began again for any reason.
	Preemptions, Restarts int
	// Lost is the run time that was thrown away.
	Lost time.Duration

	// interrupted lasts until the work begins again. Of pods that are lost meanwhile, only the greatest loss counts.
	interrupted bool
	lastLoss    time.Duration
}

// NewProgress is the progress of a job that was just created.
func NewProgress() Progress { return Progress{FirstRan: Never, Finished: Never} }

// Begin notes that the job's work runs.
func (p *Progress) Begin(now time.Duration) {
	p.FirstRan = min(p.FirstRan, now)
	if p.interrupted {
		p.Restarts++
		p.interrupted, p.lastLoss = false, 0
	}
}

// Interrupt ends a stretch of work, and returns how much of it checkpoints have kept. A period of 0 is no checkpoints.
func (p *Progress) Interrupt(ran, period time.Duration) (kept time.Duration) {
	kept = ran.Truncate(period)
	if period == 0 {
		kept = 0
	}
	loss := max(p.lastLoss, ran-kept)
	p.Lost += loss - p.lastLoss
	p.interrupted, p.lastLoss = true, loss
	return kept
}

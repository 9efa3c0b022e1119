package ray

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// training is a run of Ray Train. Its workers are one placement group, which is lost whole with any of its nodes.
type training struct {
	// left is the work that no checkpoint has kept, and began when the workers last had their places.
	left, began     time.Duration
	checkpointEvery time.Duration
}

func (c *cluster) train(j *job, step *spec.Train) {
	each := c.selecting(step.Each(), step.LabelSelector)
	j.class, j.retries = c.groupClass(step.Strategy, slices.Repeat([]view.RayResources{each}, step.Workers)), step.MaxFailures
	j.training = &training{left: step.Duration.Draw(&j.stream), checkpointEvery: step.CheckpointEvery}
	j.work.Noun, j.work.GPUs = view.RayTraining, step.Each()[view.RayGPU]*float64(step.Workers)
}

func (t *training) begin(u *unit, now time.Duration) {
	t.began = now
	u.job.work.Progress.Begin(now)
	u.timer.Reset(t.left)
}

// interrupt goes back to the last checkpoint. None was taken after a worker fell silent, as the others wait for it.
func (t *training) interrupt(u *unit, now time.Duration) {
	worked := now
	for _, h := range u.holds {
		if h.node.silent {
			worked = min(worked, max(h.node.silentSince, t.began))
		}
	}
	progress := &u.job.work.Progress
	t.left -= min(t.left, progress.Interrupt(worked-t.began, t.checkpointEvery))
	progress.Lost += now - worked
}

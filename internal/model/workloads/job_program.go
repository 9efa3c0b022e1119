package workloads

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/raysim/raysim/internal/view"
)

// followProgram is no part of the controller. It keeps the books of the user's program: when it runs, and what an end throws away.
func (c *Jobs) followProgram(job *view.Job, run *jobRun, pod *view.Pod) {
	ran := view.NoteOf[running](pod) != nil
	runs := pod.Active() && pod.Status.Phase == view.PodRunning && pod.Container(pod.Spec.Containers[0].Name).State == view.ContainerRunning
	switch {
	case runs == ran:
	case runs:
		view.SetNote(pod, &running{})
		job.Status.Begin(c.api.Now())
	default:
		view.SetNote[running](pod, nil)
		c.interrupt(job, run, pod)
	}
}

func (c *Jobs) interrupt(job *view.Job, run *jobRun, pod *view.Pod) {
	if last := pod.Container(pod.Spec.Containers[0].Name).Last; pod.Status.Phase == view.PodSucceeded || pod.Active() && last.ExitCode == 0 {
		return
	}
	kept := job.Status.Interrupt(c.api.Now()-pod.Status.RunningAt, job.Spec.CheckpointEvery)
	if pod.Runtime == view.Never || job.Spec.CheckpointEvery == 0 {
		return
	}
	pod.Runtime = max(0, pod.Runtime-kept)
	if !pod.Active() {
		run.remaining = append(run.remaining, pod.Runtime)
	}
}

// newPod takes up where a lost one's last checkpoint was.
func (run *jobRun) newPod(job *view.Job, template view.Template) *view.Pod {
	pod := view.NewPod(template, job)
	pod.Runtime, pod.Fails = job.Spec.Runtime, job.Spec.Outcome == view.Fails
	if len(run.remaining) > 0 {
		pod.Runtime, run.remaining = run.remaining[0], run.remaining[1:]
	}
	return pod
}

// Complete ends a Job's program now. One that succeeds ends the Job, and one that fails is tried again as backoffLimit says.
func (c *Jobs) Complete(job *view.Job, outcome view.Outcome, fail func(*view.Pod)) {
	fails := cmp.Or(outcome, job.Spec.Outcome) == view.Fails
	for _, pod := range activePods(job) {
		switch {
		case fails && pod.Status.Phase == view.PodRunning:
			fail(pod)
		case !fails && pod.Bound():
			c.api.Succeed(pod)
		}
	}
	if run := runOf(job); run != nil && run.verdict == nil && !fails {
		c.finish(job, view.JobComplete, batchv1.JobReasonCompletionsReached, "Reached expected number of succeeded pods")
	}
}

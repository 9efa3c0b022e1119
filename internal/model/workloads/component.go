package workloads

import (
	batchv1 "k8s.io/api/batch/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Component describes the controller manager's workloads.
func Component() *model.Component {
	return &model.Component{
		Name: "Kubernetes", Parts: parts, Features: features, Codes: codes, Fact: fact, Faults: offerFaults, Keeps: keeps,
		API:       convert.Part{Kinds: workloadKinds(), Fields: fields, Finalizers: []string{batchv1.JobTrackingFinalizer}},
		Explainer: diagnose.Explainer{Stuck: explain},
	}
}

func keeps(obj view.Object, _ *spec.Environment, _ int) float64 {
	switch obj := obj.(type) {
	case *view.Deployment:
		if !obj.Spec.Paused {
			return clientQPS
		}
	case *view.Job:
		if s := &obj.Spec; !s.Suspend && !s.Foreign && s.Runtime == view.Never && s.ActiveDeadline == view.Never {
			return clientQPS
		}
	}
	return 0
}

func explain(q *diagnose.Inquiry, obj view.Object) {
	switch obj := obj.(type) {
	case *view.Job:
		explainJob(q, obj)
	case *view.ReplicaSet:
		_ = q.Tell(obj.Waiting, obj) || q.Pods(obj, "a pod")
	case *view.Deployment:
		for set := range view.Owned[*view.ReplicaSet](obj) {
			stuck := q.Follow(set)
			if stuck {
				return
			}
		}
	}
}

func explainJob(q *diagnose.Inquiry, job *view.Job) {
	switch status := job.Status; {
	case status.Outcome == view.JobFailed:
		q.Add(diagnose.JobFailed.With(status.Reason), "the Job failed (%s)", status.Reason)
		q.Offer(fix.On(job, fix.LongerDeadline, moreTries))
		q.Tell(job.End, job)
		q.Quote = status.Message
	case status.Outcome != "":
	case job.Spec.Suspend:
		q.Suspended(job)
	case job.Waiting != nil:
		q.Tell(job.Waiting, job)
	case job.Owner != nil && job.Owner.Kind() == "RayJob":
		q.Pods(job, "the submitter")
	default:
		q.Pods(job, "a pod")
	}
}

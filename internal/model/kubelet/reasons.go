package kubelet

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeNoRoom    = codes.New("kubelet-refused", diagnose.Preceded, "A kubelet had no room for a pod that was bound to its node.")
	codeDeadline  = codes.New("pod-deadline", diagnose.Preceded, "A pod ran past its activeDeadlineSeconds.")
	codeDisrupted = codes.New("disrupted", diagnose.Preceded, "A cluster says why it took a pod away.")
	codeExited    = codes.New("container-exited", diagnose.Preceded, "A pod ended with its container.")
	codeRestarted = codes.New("container-restarted", diagnose.Passes, "A container has been restarted once, and is not ready yet.")
	codeTrouble   = codes.New("container-trouble", diagnose.Blocks, "A container cannot start, or keeps failing.")
)

// outOf is the resource for lack of which the kubelet refuses a pod.
type outOf corev1.ResourceName

func (r outOf) PodReason() string { return "OutOf" + string(r) }
func (r outOf) String() string    { return r.PodReason() }

func (r outOf) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeNoRoom.With(string(r)), "the kubelet refused that pod, as its node had too little %s left", string(r))
}

type deadlineExceeded struct{}

func (deadlineExceeded) PodReason() string { return "DeadlineExceeded" }
func (r deadlineExceeded) String() string  { return r.PodReason() }

func (deadlineExceeded) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeDeadline, "that pod ran past its activeDeadlineSeconds")
}

// disrupted is a pod's DisruptionTarget condition.
type disrupted struct{ reason, message string }

func (r disrupted) PodReason() string { return r.reason }
func (r disrupted) String() string    { return r.message }

func (r disrupted) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeDisrupted.With(r.reason), "it was taken away (%s)", strings.TrimSuffix(r.reason+": "+r.message, ": "))
}

// containerTrouble is a container that has ended, or cannot start.
type containerTrouble struct{ view.ContainerStatus }

// PodReason is for a pod that ends with it.
func (r containerTrouble) PodReason() string {
	if r.Last == nil {
		return r.Reason
	}
	return r.Last.Reason
}

func (r containerTrouble) String() string {
	var facts []string
	if r.State == view.ContainerWaiting {
		facts = append(facts, "is in "+r.Reason)
	}
	if r.Last != nil {
		facts = append(facts, fmt.Sprintf("ended with %s (exit code %d)", cmp.Or(r.Last.Reason, "no reason"), r.Last.ExitCode))
	}
	if r.Restarts > 0 {
		facts = append(facts, "has been restarted "+diagnose.Agree(r.Restarts, "once", "at least "+diagnose.Counted(r.Restarts, "time")))
	}
	return "container " + r.Name + " " + diagnose.ListOf(facts)
}

func (r containerTrouble) Tell(q *diagnose.Inquiry, subject view.Object) {
	pod, _ := subject.(*view.Pod)
	if pod == nil || !pod.Active() {
		q.Add(codeExited, "its %s", r)
		return
	}
	now := containerTrouble{pod.Container(r.Name)}
	q.Quote = now.Message
	if now.State == view.ContainerRunning && now.Restarts == 1 {
		q.Add(codeRestarted, "%s is starting again: its %s", q.Who, now)
	} else {
		q.Add(codeTrouble, "%s does not run: its %s", q.Who, now)
	}
}

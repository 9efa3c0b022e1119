package kubelet

import (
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

type containerTrouble struct{ name, state string }

func (r containerTrouble) String() string { return "container " + r.name + " is in " + r.state }

func (r containerTrouble) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeTrouble, "%s does not run: %s", q.Who, r)
}

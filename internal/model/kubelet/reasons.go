package kubelet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeNoRoom      = codes.New("kubelet-refused", diagnose.Preceded, "A kubelet had no room for a pod that was bound to its node.")
	codeDeadline    = codes.New("pod-deadline", diagnose.Preceded, "A pod ran past its activeDeadlineSeconds.")
	codeDisrupted   = codes.New("disrupted", diagnose.Preceded, "A cluster says why it took a pod away.")
	codeExited      = codes.New("container-exited", diagnose.Preceded, "A pod ended with its container.")
	codeRestarted   = codes.New("container-restarted", diagnose.Passes, "A container has been restarted once, and is not ready yet.")
	codeImage       = codes.New("image-unpullable", diagnose.Blocks, "A container's image cannot be pulled.")
	codeConfig      = codes.New("container-config", diagnose.Blocks, "A container cannot be made, as when a Secret or a key that it names is missing.")
	codeSetUp       = codes.New("pod-setup-fails", diagnose.Blocks, "The kubelet cannot give a pod its volumes or its network.")
	codeNotReady    = codes.New("probe-fails", diagnose.Blocks, "A pod has long run, and fails its readiness probe.")
	codeProbeKilled = codes.New("probe-killed", diagnose.Preceded, "A liveness or startup probe had a container killed.")
	codeTrouble     = codes.New("container-trouble", diagnose.Blocks, "A container cannot start, or keeps failing.")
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
	q.Mend(fix.LongerDeadline)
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

const imagePullBackOff = "ImagePullBackOff"

func (r containerTrouble) ofImage() bool {
	return r.State == view.ContainerWaiting &&
		slices.Contains([]string{imagePullBackOff, "ErrImagePull", "ErrImageNeverPull", "InvalidImageName"}, r.Reason)
}

func (r containerTrouble) Tell(q *diagnose.Inquiry, subject view.Object) {
	pod, _ := subject.(*view.Pod)
	if pod == nil || !pod.Active() {
		q.Add(codeExited, "its %s", r)
		r.advise(q, pod)
		return
	}
	now := containerTrouble{pod.Container(r.Name)}
	q.Quote = now.Message
	switch {
	case now.ofImage():
		q.Add(codeImage, "%s cannot get the image %s of its container %s (%s)", q.Who, imageOf(pod, r.Name), r.Name, now.Reason)
		q.Advice = "check the image's name and tag, and that the node or imagePullSecrets may pull it"
	case now.Reason == "CreateContainerConfigError":
		q.Add(codeConfig, "%s cannot make its container %s: %s", q.Who, r.Name, now.Message)
		q.Quote, q.Advice = "", "create what the message names in namespace "+pod.Namespace+", or correct the container"
	case now.State == view.ContainerRunning && now.Restarts == 1:
		q.Add(codeRestarted, "%s is starting again: its %s", q.Who, now)
		now.advise(q, pod)
	default:
		q.Add(codeTrouble, "%s does not run: its %s", q.Who, now)
		now.advise(q, pod)
	}
}

// advise says what to do about how the container last ended. The pod is nil if it is gone.
func (r containerTrouble) advise(q *diagnose.Inquiry, pod *view.Pod) {
	switch {
	case r.Last == nil || !q.Observed:
	case r.Last.Reason == view.OOMKilled:
		q.Advice = "raise the memory limit of container " + r.Name + ", or run less in it"
	case pod != nil:
		args := []string{"kubectl", "logs", "--namespace", pod.Namespace, pod.Name, "--container", r.Name}
		if r.State != view.ContainerTerminated {
			args = append(args, "--previous")
		}
		q.Advice = "read why it exits: " + shellescape.QuoteCommand(args)
	}
}

// probeFailed is the probe that had a container killed. Its settings are nil where only a cluster's Event tells of it.
type probeFailed struct {
	kind  string
	probe *corev1.Probe
}

func (r probeFailed) String() string { return "it failed its " + r.kind + " probe" }

func (r probeFailed) Tell(q *diagnose.Inquiry, _ view.Object) {
	words := "the kubelet killed it, as " + r.String()
	if r.probe != nil {
		words += fmt.Sprintf(" %s in a row, %s apart", diagnose.Counted(rules.ProbeFailures(r.probe), "time"), diagnose.Duration(rules.ProbePeriod(r.probe)))
	}
	q.Add(codeProbeKilled, "%s", words)
	q.Mend(fix.Patience(r.kind))
	q.Advice = "raise failureThreshold or initialDelaySeconds of its " + r.kind + "Probe, or probe something that it answers"
}

// setUpFails is a cluster's Event about a pod whose containers have not been made.
type setUpFails struct {
	event *corev1.Event
	// brief means that it has not gone on for long enough to tell.
	brief bool
}

func (r setUpFails) String() string { return r.event.Message }

func (r setUpFails) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSetUp.With(r.event.Reason), "%s stays in ContainerCreating (%s): %s", q.Who, r.event.Reason, r)
	q.Advice = "look at the pod's node, with its network and storage plugins"
	if missing := observeMissing(r.event.Message); missing != "" {
		q.Advice = fmt.Sprintf("create the %s in namespace %s, or correct the volume", missing, r.event.InvolvedObject.Namespace)
	}
	if r.brief {
		q.Doubt = "that began less than a minute before the dump, and may pass"
	}
}

// probeFails is a cluster's pod that has run for long, and is not ready.
type probeFails struct {
	since time.Duration
	// message is the last probe's, if an Event has it.
	message string
}

func (r probeFails) String() string { return r.message }

func (r probeFails) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeNotReady, "%s runs, but has not been ready for %s", q.Who, diagnose.Duration(-r.since))
	q.Quote, q.Advice = r.message, "read its log, and run its readiness probe by hand"
}

package kuberay

import (
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/view"
)

// sidecarRestarts reports whether the operator's gates let the kubelet restart a submitter that runs beside the head.
func sidecarRestarts(gates []string) bool { return slices.Contains(gates, "SidecarSubmitterRestart") }

// lastLogPoll is the least time from a job's failure until its client's pod shows it: Ray reads the log for one more round of 2 s,
// and the kubelet looks each second.
const lastLogPoll = 3 * time.Second

// script is what a submitter's command does.
type script uint8

const (
	// follows submits a job that Ray lacks, follows its log, and exits well however the job ended.
	follows script = iota
	// waits is `ray job submit`, or KubeRay's own small submitter, which exits with 1 if the job fails.
	waits
	// leaves is `ray job submit --no-wait` with nothing after it.
	leaves
	// breaks fails before it has submitted anything.
	breaks
)

// scriptOf reads a submitter's template. A command of the user's own is taken to submit the job under the RayJob's id.
func scriptOf(template view.Template) script {
	main := &template.Spec.Containers[0]
	switch command := commandOf(main); {
	case convert.OutcomeOf(template.Annotations) == view.Fails:
		return breaks
	case len(main.Command) == 0 || strings.Contains(command, "job logs"):
		return follows
	case strings.Contains(command, "--no-wait"):
		return leaves
	}
	return waits
}

func commandOf(c *corev1.Container) string {
	return strings.Join(slices.Concat(c.Command, c.Args), " ")
}

// submitter is the process that hands a RayJob's entrypoint to Ray, in a pod of its own or beside the head.
type submitter struct {
	*jobController
	job *view.RayJob
	pod *view.Pod
	script
	// container is nil unless it runs.
	container *kubelet.Container
	// attached means that it has reached the dashboard, and so would miss it.
	attached bool
}

// submitterIn implements kubelet.Program.
func (c *jobController) submitterIn(pod *view.Pod, container string) kubelet.Process {
	if pod.Owner == nil {
		return nil
	}
	job, ofJob := pod.Owner.Metadata().Owner.(*view.RayJob)
	switch {
	case !ofJob:
	case pod.Owner.Kind() == "Job" && container == pod.Spec.Containers[0].Name:
		return &submitter{jobController: c, job: job, pod: pod, script: scriptOf(job.Spec.Submitter)}
	case pod.Ray.Head && container == view.SubmitterName && sidecarRestarts(c.api.Env.KubeRay.FeatureGates):
		return &submitter{jobController: c, job: job, pod: pod, script: follows}
	case pod.Ray.Head && container == view.SubmitterName:
		return &submitter{jobController: c, job: job, pod: pod, script: waits}
	}
	return nil
}

// Start implements kubelet.Process.
func (s *submitter) Start(container *kubelet.Container) {
	phase := s.job.Status.Phase
	if s.pod.Owner.Metadata().Deleting || phase != view.JobInitializing && phase != view.JobRunning {
		return
	}
	a := s.attemptOf(s.job)
	s.container, s.attached, a.submitter = container, false, s
	s.pollAt(a, 0)
	if s.script == breaks {
		s.exitAfter(s.api.Timing.JobSubmit.Draw(&a.stream), 1, nil)
		return
	}
	s.connect(a)
}

// Passes implements kubelet.Process.
func (*submitter) Passes(*corev1.Probe) bool { return true }

// Kill implements kubelet.Process. The job runs on without it.
func (s *submitter) Kill() {
	s.container = nil
	if s.lingering[s.job] == s {
		delete(s.lingering, s.job)
	}
	if a := s.attempts[s.job]; a != nil && a.submitter == s {
		a.submitter = nil
		s.pollAt(a, 0)
	}
}

// connect is the end of its wait for the dashboard, if that is up.
func (s *submitter) connect(a *attempt) {
	if cluster := s.job.Status.Cluster; s.script == breaks || s.attached || cluster == nil || !cluster.Ray.Up {
		return
	}
	s.attached = true
	if a.ended != view.Never {
		s.exitAfter(s.api.Timing.JobSubmit.Draw(&a.stream), s.codeFor(a), a.why)
	}
	s.submit(a)
}

func (s *submitter) codeFor(a *attempt) int {
	if s.script == waits && a.status == rayv1.JobStatusFailed {
		return 1
	}
	return 0
}

// jobArrived, jobEnded and dashboardLost may be called on nil.
func (s *submitter) jobArrived() {
	if s != nil && s.attached && s.script == leaves {
		s.exitAfter(0, 0, nil)
	}
}

func (s *submitter) jobEnded(a *attempt) {
	if s != nil && s.attached {
		s.exitAfter(time.Duration(s.codeFor(a))*lastLogPoll, s.codeFor(a), a.why)
	}
}

func (s *submitter) dashboardLost() {
	if s != nil && s.attached {
		// The kubelet has to write that, while the operator may already be deleting the pod.
		draws := s.api.Stream("submitter", s.pod.Name)
		s.exitAfter(s.api.Timing.APICall.Draw(&draws), 1, s.api.Decide(lostDashboard{}))
		s.attached = false
	}
}

func (s *submitter) exitAfter(delay time.Duration, code int, why *view.Decision) {
	container, began := s.container, s.container.Began
	if code == 0 {
		why = nil
	}
	s.api.After(delay, jobControllerName, func() {
		if s.container == nil || container.Began != began {
			return
		}
		s.Kill()
		container.Exit(code, why)
	})
}

func submitterBackoffLimit(job *view.RayJob) int {
	const byDefault = 2
	return int(ptr.Deref(ptr.Deref(job.Spec.API.SubmitterConfig, rayv1.SubmitterConfig{}).BackoffLimit, byDefault))
}

// addSidecar makes a head submit its own job.
func addSidecar(head *corev1.PodSpec, restarts bool) {
	sidecar := view.SubmitterContainer(head.Containers[0].Image)
	if restarts {
		sidecar.RestartPolicy = new(corev1.ContainerRestartPolicyOnFailure)
	}
	head.Containers, head.RestartPolicy = append(head.Containers, sidecar), corev1.RestartPolicyNever
}

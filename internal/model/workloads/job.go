package workloads

import (
	"cmp"
	"errors"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// podEventBatch is how long the controller gathers pod events before it acts on them.
const podEventBatch = time.Second

var replacementBackoff = kube.Backoff{First: 10 * time.Second, Most: 10 * time.Minute}

// Jobs is the Job controller.
type Jobs struct {
	api    *kube.API
	client *kube.Client
	queue  *kube.Queue[*view.Job]
}

// jobRun is what the controller remembers of a Job that has not ended.
type jobRun struct {
	// started is when the Job was last resumed, and view.Never while it is suspended.
	started        time.Duration
	failuresInARow int
	lastFailure    time.Duration
	lost           kube.Losses
	// lastEnd is that of the last pod that failed.
	lastEnd *view.Decision
	// condemned means that a failure matched a FailJob rule.
	condemned bool
	// verdict is set once the Job's end is decided, while its pods still stop.
	verdict *verdict
	// remaining has the run time that checkpoints leave to each pod that replaces one.
	remaining []time.Duration
	// pods has those that had not ended when it was last asked, and the later ones. A Job may have had any number before.
	pods []*view.Pod
}

func (run *jobRun) unended() []*view.Pod {
	run.pods = slices.DeleteFunc(run.pods, func(pod *view.Pod) bool { return pod.Gone || pod.Ended() })
	return run.pods
}

func (run *jobRun) active() (active []*view.Pod) {
	for _, pod := range run.unended() {
		if pod.Active() {
			active = append(active, pod)
		}
	}
	return active
}

// runOf is nil for a Job that has ended.
func runOf(job *view.Job) *jobRun { return view.NoteOf[jobRun](job) }

// These notes mark a pod whose end was counted or that the controller deleted itself, and one whose program runs.
type (
	settled struct{}
	running struct{}
)

func startJobs(api *kube.API) *Jobs {
	const name = "the Job controller"
	c := &Jobs{api: api, client: kube.NewClient(api, name, clientQPS, clientBurst)}
	c.queue = kube.NewQueue(api, name, c.reconcile)
	c.queue.Backoff = kube.Backoff{First: time.Second, Most: time.Minute}
	kube.Admit(api, reviewJobUpdate)
	kube.Watch(api, func(job *view.Job, change kube.Change) {
		if change.Has(kube.Added) && job.Status.Outcome == "" {
			view.SetNote(job, &jobRun{started: view.Never, pods: slices.Collect(view.Owned[*view.Pod](job))})
		}
		if change.Has(kube.Added | kube.SpecChanged | kube.Removed) {
			c.queue.Add(job)
		}
	})
	kube.Watch(api, c.podChanged)
	return c
}

func reviewJobUpdate(r kube.Request[*view.Job]) error {
	if r.Old == nil {
		return nil
	}
	next, old := &r.Object.Spec, r.Old.Spec
	if !r.Touches("spec.suspend") {
		next.Suspend = old.Suspend
	}
	if !r.Touches("spec.parallelism") {
		next.Parallelism = old.Parallelism
	}
	// Where the pods go may change, since that is how a queue admits a Job.
	unplaced := func(t view.Template) corev1.PodSpec {
		spec := *t.Spec.PodSpec
		spec.NodeSelector, spec.Affinity, spec.Tolerations, spec.SchedulingGates = nil, nil, nil, nil
		return spec
	}
	if !equality.Semantic.DeepEqual(unplaced(next.Template), unplaced(old.Template)) {
		return errors.New("spec.template: Invalid value: field is immutable")
	}
	if !old.Suspend {
		next.Template = old.Template
	}
	return nil
}

func (c *Jobs) podChanged(pod *view.Pod, change kube.Change) {
	job, ok := pod.Owner.(*view.Job)
	if !ok {
		return
	}
	run := runOf(job)
	if run == nil || job.Gone {
		return
	}
	if change.Has(kube.Added) {
		run.pods = append(run.pods, pod)
	}
	c.followProgram(job, run, pod)
	over := change.Has(kube.Ended) || change.Has(kube.Removed) && !pod.Ended() || change.Has(kube.Terminating) && !job.Spec.WaitsForEnd
	if over && view.NoteOf[settled](pod) == nil {
		view.SetNote(pod, &settled{})
		c.count(job, run, pod)
	}
	c.queue.AddAfter(job, podEventBatch)
}

func (c *Jobs) reconcile(job *view.Job) kube.Result {
	run, now := runOf(job), c.api.Now()
	switch {
	case job.Deleting, job.Spec.Foreign:
		view.SetNote[jobRun](job, nil)
		return kube.Result{}
	case run == nil:
		return c.expire(job)
	case run.verdict != nil:
		c.conclude(job, run)
		return kube.Result{}
	case job.Spec.Suspend:
		run.started = view.Never
	case run.started == view.Never:
		run.started = now
	}
	active, spec, status := run.active(), &job.Spec, &job.Status
	switch restarts, lastExit := restartsSpent(job, active); {
	case run.condemned:
		job.End = c.api.DecideBecause(gaveUp{status.Failed}, run.lastEnd)
		c.finish(job, view.JobFailed, batchv1.JobReasonPodFailurePolicy, "A pod's failure matches a FailJob rule")
	case status.Failed > spec.BackoffLimit || restarts > 0:
		job.End = c.api.DecideBecause(gaveUp{status.Failed + restarts}, cmp.Or(lastExit, run.lastEnd))
		c.finish(job, view.JobFailed, batchv1.JobReasonBackoffLimitExceeded, "Job has reached the specified backoff limit")
	case c.hasDeadline(job) && now-run.started >= spec.ActiveDeadline:
		c.finish(job, view.JobFailed, batchv1.JobReasonDeadlineExceeded, "Job was active longer than specified deadline")
	case len(active) == 0 && (spec.Completions < 0 && status.Succeeded > 0 || spec.Completions >= 0 && status.Succeeded >= spec.Completions):
		c.finish(job, view.JobComplete, batchv1.JobReasonCompletionsReached, "Reached expected number of succeeded pods")
	default:
		return c.manage(job, run, active)
	}
	return kube.Result{}
}

func wantedPods(job *view.Job, active int) int {
	switch spec := &job.Spec; {
	case spec.Suspend:
		return 0
	case spec.Completions >= 0:
		return max(0, min(spec.Parallelism, spec.Completions-job.Status.Succeeded))
	case job.Status.Succeeded > 0:
		return active
	default:
		return spec.Parallelism
	}
}

func (c *Jobs) manage(job *view.Job, run *jobRun, active []*view.Pod) kube.Result {
	now := c.api.Now()
	missing := wantedPods(job, len(active)) - len(active)
	if missing <= 0 {
		run.lost = nil
	}
	if missing < 0 {
		age := func(since time.Duration) int64 { return int64(now - since) }
		slices.SortStableFunc(active, func(a, b *view.Pod) int { return cmp.Or(leastAdvanced(a, b), newestFirst(a, b, age)) })
		c.dismiss(active[:-missing], surplus)
	}
	for _, pod := range run.unended() {
		if job.Spec.WaitsForEnd && pod.Deleting {
			missing--
		}
	}
	recheck := view.Never
	if c.hasDeadline(job) {
		recheck = run.started + job.Spec.ActiveDeadline
	}
	allowed := run.lastFailure + replacementBackoff.Nth(run.failuresInARow)
	tooSoon := missing > 0 && run.failuresInARow > 0 && allowed > now
	if tooSoon {
		recheck = min(recheck, allowed)
	}
	if recheck != view.Never {
		c.queue.AddAfter(job, recheck-now)
	}
	if tooSoon {
		c.api.Wait(job, "BackOff", c.api.DecideBecause(backingOff{run.failuresInARow, allowed}, run.lastEnd))
		c.publish(job, run, false)
		return kube.Result{}
	}
	if missing <= 0 {
		c.api.Proceed(job)
		c.publish(job, run, false)
		return kube.Result{}
	}
	template := job.Spec.Template
	template.Labels = labels.Merge(template.Labels, labels.Set{batchv1.JobNameLabel: job.Name, "job-name": job.Name})
	newPod := func() *view.Pod { return run.newPod(job, template) }
	return createPods(c.api, c.client, job, missing, &run.lost, newPod, func() { c.publish(job, run, false) })
}

// dismiss deletes pods without counting them as failures.
func (c *Jobs) dismiss(pods []*view.Pod, why diagnose.Deleted) {
	for _, pod := range pods {
		view.SetNote(pod, &settled{})
		c.api.Delete(pod, c.api.Decide(why))
	}
}

func (c *Jobs) publish(job *view.Job, run *jobRun, changed bool) {
	active, ready := 0, 0
	for _, pod := range run.unended() {
		if pod.Active() {
			active++
			if pod.Status.Ready {
				ready++
			}
		}
	}
	if status := &job.Status; !job.Gone && (changed || status.Active != active || status.Ready != ready) {
		status.Active, status.Ready = active, ready
		c.api.Changed(job, kube.StatusChanged)
	}
}

func (c *Jobs) hasDeadline(job *view.Job) bool {
	return !job.Spec.Suspend && job.Spec.ActiveDeadline != view.Never && !c.api.Env.NoDeadlines
}

package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const (
	// standInIP is reserved for documentation. Nothing dials it: KubeRay's calls go to the stand-in dashboard.
	standInIP          = "192.0.2.1"
	submitterContainer = "ray-job-submitter"
)

var ownerResources = map[string]schema.GroupVersionResource{
	"Job":        {Group: "batch", Version: "v1", Resource: "jobs"},
	"RayJob":     {Group: "ray.io", Version: "v1", Resource: "rayjobs"},
	"RayCluster": {Group: "ray.io", Version: "v1", Resource: "rayclusters"},
}

// standIn plays the processes of pods that have none: it only keeps time.
type standIn struct {
	lab      *Lab
	owners   map[string]cache.Store
	proxyURL string

	mu sync.Mutex
	// completions are closed by Complete, which sets the outcomes.
	completions map[types.UID]chan struct{}
	outcomes    map[types.UID]view.Outcome
	// saved is how much of each job's work its checkpoints have kept.
	saved       map[types.UID]time.Duration
	entrypoints map[attempt]*entrypoint
	// applications are the Serve applications that each dashboard was given.
	applications map[string][]string
}

// attempt is one run of a RayJob, which starts again after a preemption.
type attempt struct {
	job                types.UID
	cluster, startTime string
}

// entrypoint is one run of a program, which resumed after so much work.
type entrypoint struct {
	started time.Time
	resumed time.Duration
	ended   <-chan struct{}
}

func (l *Lab) startStandIn(ctx context.Context) (*standIn, error) {
	s := &standIn{lab: l, owners: map[string]cache.Store{}}
	s.reset()
	for kind, resource := range ownerResources {
		if kind == "Job" || l.options.KubeRay != nil {
			informer := dynamicinformer.NewFilteredDynamicInformer(l.dynamic, resource, metav1.NamespaceAll, 0, nil, nil).Informer()
			s.owners[kind] = informer.GetStore()
			l.background.Go(func() { informer.RunWithContext(ctx) })
		}
	}
	return s, s.serve(ctx)
}

func (s *standIn) reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.completions, s.entrypoints, s.applications = map[types.UID]chan struct{}{}, map[attempt]*entrypoint{}, map[string][]string{}
	s.outcomes, s.saved = map[types.UID]view.Outcome{}, map[types.UID]time.Duration{}
}

// Complete makes a Job or RayJob end: now if it runs, and otherwise as soon as it does.
func (l *Lab) Complete(job types.UID, outcome view.Outcome) {
	l.standIn.mu.Lock()
	defer l.standIn.mu.Unlock()
	l.standIn.outcomes[job] = outcome
	if completion := l.standIn.completion(job); !closed(completion) {
		close(completion)
	}
}

func (s *standIn) completion(uid types.UID) chan struct{} {
	if s.completions[uid] == nil {
		s.completions[uid] = make(chan struct{})
	}
	return s.completions[uid]
}

// Run makes the pod ready, and ends it when its job's time is up.
func (s *standIn) Run(ctx context.Context, pod *corev1.Pod, report func(PodState)) error {
	report(PodState{IP: standInIP, Ready: true})
	parent := s.owner(ctx, pod)
	var grandparent *unstructured.Unstructured
	if parent != nil {
		grandparent = s.owner(ctx, parent)
	}
	switch {
	case parent == nil:
		return s.play(ctx, pod)
	case grandparent != nil && parent.GetKind() == "Job" && convert.OutcomeOf(pod.Annotations) == view.Fails:
		return errProgramFailed
	case grandparent != nil && parent.GetKind() == "Job":
		return await(ctx, s.submit(ctx, grandparent).ended)
	case parent.GetKind() == "Job":
		return s.play(ctx, parent)
	case grandparent != nil && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == submitterContainer }):
		if await(ctx, s.submitOnceReady(ctx, grandparent)) == nil {
			report(PodState{IP: standInIP, Exited: []string{submitterContainer}})
		}
	}
	<-ctx.Done()
	if grandparent != nil && pod.Labels[view.RayNodeTypeLabel] == "head" {
		s.loseEntrypoint(grandparent)
	}
	return ctx.Err()
}

var errProgramFailed = errors.New("the program failed")

// play is the program of a Job's pod, or of a bare one.
func (s *standIn) play(ctx context.Context, obj metav1.Object) error {
	run := s.begin(ctx, obj)
	err := await(ctx, run.ended)
	if err != nil {
		s.checkpoint(obj, run)
	} else if s.outcomeOf(obj) == view.Fails {
		return errProgramFailed
	}
	return err
}

func (s *standIn) outcomeOf(obj metav1.Object) view.Outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.outcomes[obj.GetUID()], convert.OutcomeOf(obj.GetAnnotations()))
}

func (s *standIn) loseEntrypoint(job *unstructured.Unstructured) {
	s.mu.Lock()
	run := s.entrypoints[attemptOf(job)]
	s.mu.Unlock()
	if run != nil && !closed(run.ended) {
		s.checkpoint(job, run)
	}
}

func (s *standIn) checkpoint(obj metav1.Object, run *entrypoint) {
	every, err := rules.ParseDuration(obj.GetAnnotations()[view.CheckpointAnnotation])
	if err != nil || every == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saved[obj.GetUID()] = max(s.saved[obj.GetUID()], run.resumed+time.Since(run.started).Truncate(every))
}

// submitOnceReady is the submitter as a sidecar, which waits for the workers.
func (s *standIn) submitOnceReady(ctx context.Context, job *unstructured.Unstructured) <-chan struct{} {
	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(context.Context) (bool, error) {
		live := s.find("RayJob", job.GetNamespace(), job.GetName())
		return live != nil && status(live, "jobDeploymentStatus") == "Running", nil
	})
	if err != nil {
		return nil
	}
	return s.submit(ctx, job).ended
}

// owner waits for the cache to hold obj's controller. It returns nil if that is of no kind that matters here.
func (s *standIn) owner(ctx context.Context, obj metav1.Object) (owner *unstructured.Unstructured) {
	ref := metav1.GetControllerOf(obj)
	if ref == nil || s.owners[ref.Kind] == nil {
		return nil
	}
	err := wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true, func(context.Context) (bool, error) {
		owner = s.find(ref.Kind, obj.GetNamespace(), ref.Name)
		// A RayJob names its cluster before it makes anything, so one that does not is out of date.
		return owner != nil && owner.GetUID() == ref.UID && (ref.Kind != "RayJob" || status(owner, "rayClusterName") != ""), nil
	})
	if err != nil {
		return nil
	}
	return owner
}

func (s *standIn) find(kind, namespace, name string) *unstructured.Unstructured {
	cached, _, _ := s.owners[kind].GetByKey(namespace + "/" + name)
	obj, _ := cached.(*unstructured.Unstructured)
	return obj
}

func status(obj *unstructured.Unstructured, field string) string {
	value, _, _ := unstructured.NestedString(obj.Object, "status", field)
	return value
}

func attemptOf(job *unstructured.Unstructured) attempt {
	return attempt{job.GetUID(), status(job, "rayClusterName"), status(job, "startTime")}
}

// submit starts a RayJob's entrypoint, unless this attempt has one. It outlives its submitter, as in Ray.
func (s *standIn) submit(ctx context.Context, job *unstructured.Unstructured) *entrypoint {
	next := s.begin(context.WithoutCancel(ctx), job)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entrypoints[attemptOf(job)] == nil {
		s.entrypoints[attemptOf(job)] = next
	}
	return s.entrypoints[attemptOf(job)]
}

// begin starts a run that ends once obj's runtime is up, or a step completes it.
func (s *standIn) begin(ctx context.Context, obj metav1.Object) *entrypoint {
	s.mu.Lock()
	completed := s.completion(obj.GetUID())
	run := &entrypoint{started: time.Now(), resumed: s.saved[obj.GetUID()], ended: completed}
	s.mu.Unlock()
	runtime, err := rules.ParseDuration(obj.GetAnnotations()[view.RuntimeAnnotation])
	if err != nil {
		return run
	}
	ended := make(chan struct{})
	run.ended = ended
	go func() {
		select {
		case <-completed:
		case <-time.After(runtime - run.resumed):
		case <-ctx.Done():
			return
		}
		close(ended)
	}()
	return run
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

package lab

import (
	"context"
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
	// completions are closed by Complete.
	completions map[types.UID]chan struct{}
	entrypoints map[attempt]*entrypoint
	// applications are the Serve applications that each dashboard was given.
	applications map[string][]string
}

// attempt is one run of a RayJob, which starts from zero after a preemption.
type attempt struct {
	job                types.UID
	cluster, startTime string
}

type entrypoint struct {
	started time.Time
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
}

// Complete makes a Job or RayJob end well: now if it runs, and otherwise as soon as it does.
func (l *Lab) Complete(job types.UID) {
	l.standIn.mu.Lock()
	defer l.standIn.mu.Unlock()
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
		return await(ctx, s.countDown(ctx, pod))
	case grandparent != nil && parent.GetKind() == "Job":
		return await(ctx, s.submit(ctx, grandparent).ended)
	case parent.GetKind() == "Job":
		return await(ctx, s.countDown(ctx, parent))
	case grandparent != nil && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == submitterContainer }):
		if await(ctx, s.submitOnceReady(ctx, grandparent)) == nil {
			report(PodState{IP: standInIP, Exited: []string{submitterContainer}})
		}
	}
	return await(ctx, nil)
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
	next := &entrypoint{started: time.Now(), ended: s.countDown(context.WithoutCancel(ctx), job)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entrypoints[attemptOf(job)] == nil {
		s.entrypoints[attemptOf(job)] = next
	}
	return s.entrypoints[attemptOf(job)]
}

// countDown returns a channel that is closed once obj's runtime is up, or a step completes it.
func (s *standIn) countDown(ctx context.Context, obj metav1.Object) <-chan struct{} {
	s.mu.Lock()
	completed := s.completion(obj.GetUID())
	s.mu.Unlock()
	runtime, err := rules.ParseDuration(obj.GetAnnotations()[view.RuntimeAnnotation])
	if err != nil {
		return completed
	}
	ended := make(chan struct{})
	go func() {
		select {
		case <-completed:
		case <-time.After(runtime):
		case <-ctx.Done():
			return
		}
		close(ended)
	}()
	return ended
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

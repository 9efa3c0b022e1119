package lab

import (
	"context"
	"errors"
	"fmt"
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
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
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

	mu        sync.Mutex
	addresses int
	programs  map[types.UID]*program
	// heads are by cluster.
	heads map[view.Key]*head
}

func (l *Lab) startStandIn(ctx context.Context) (*standIn, error) {
	s := &standIn{lab: l, owners: map[string]cache.Store{}}
	s.reset()
	for kind, resource := range ownerResources {
		if kind == "Job" || l.options.KubeRay != nil || l.options.EveryAPI {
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
	s.programs, s.heads = map[types.UID]*program{}, map[view.Key]*head{}
}

// nextIP is from a range that is reserved for tests. Nothing dials it: KubeRay's calls go to the stand-in dashboard.
func (s *standIn) nextIP() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addresses++
	return fmt.Sprintf("198.19.%d.%d", s.addresses/256%256, s.addresses%256)
}

var (
	errProgramFailed = errors.New("the program failed")
	errLostDashboard = errors.New("the connection to the dashboard was lost")
)

// Run makes the pod ready, and ends it when its job's time is up.
func (s *standIn) Run(ctx context.Context, pod *corev1.Pod, report func(PodState)) error {
	ip := s.nextIP()
	if IsHead(pod) {
		s.startHead(pod, ip)
		defer s.stopHead(pod)
	}
	report(PodState{IP: ip, Ready: true})
	parent := s.owner(ctx, pod)
	var grandparent *unstructured.Unstructured
	if parent != nil {
		grandparent = s.owner(ctx, parent)
	}
	sidecar := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == view.SubmitterName })
	switch {
	case parent == nil:
		return s.play(ctx, pod, pod)
	case parent.GetKind() == "Job" && grandparent == nil:
		return s.play(ctx, pod, parent)
	case parent.GetKind() == "Job" && grandparent.GetKind() == "RayCluster":
		return nil // It has cleaned Redis up.
	case parent.GetKind() == "Job" && convert.OutcomeOf(pod.Annotations) == view.Fails:
		return errProgramFailed
	case parent.GetKind() == "Job":
		// KubeRay's command follows the log, and exits well however the job ended.
		_, err := s.follow(ctx, grandparent, &pod.Spec.Containers[0], s.clusterAt(variable(&pod.Spec.Containers[0], "RAY_DASHBOARD_ADDRESS")))
		return err
	case grandparent != nil && sidecar >= 0:
		err := s.playSidecar(ctx, grandparent, &pod.Spec.Containers[sidecar], ClusterOf(pod))
		if ctx.Err() == nil {
			report(PodState{IP: ip, Ready: true, Exited: map[string]error{view.SubmitterName: err}})
		}
	}
	<-ctx.Done()
	return ctx.Err()
}

func variable(container *corev1.Container, name string) string {
	for _, v := range container.Env {
		if v.Name == name {
			return v.Value
		}
	}
	return ""
}

// follow is a submitter. It waits for the dashboard, submits the job unless Ray has it, and stays until its end.
func (s *standIn) follow(ctx context.Context, job metav1.Object, submitter *corev1.Container, cluster view.Key) (*run, error) {
	var h *head
	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(context.Context) (bool, error) {
		h = s.answering(cluster)
		return h != nil, nil
	})
	if err != nil {
		return nil, err
	}
	r := s.submit(h, variable(submitter, "RAY_JOB_SUBMISSION_ID"), job)
	for {
		select {
		case <-r.ended:
			return r, nil
		case <-h.life.Done():
			return nil, errLostDashboard
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
		}
		if o := s.lab.nodes.silence(h.pod.Spec.NodeName); o != nil && time.Since(o.began) > silenceUntilLost {
			return nil, errLostDashboard
		}
	}
}

func (s *standIn) playSidecar(ctx context.Context, job metav1.Object, submitter *corev1.Container, cluster view.Key) error {
	r, err := s.follow(ctx, job, submitter, cluster)
	if err != nil || r.outcome != view.Fails {
		return err
	}
	select {
	case <-time.After(lastLogPoll):
	case <-ctx.Done():
	}
	return errProgramFailed
}

// play is the program of a Job's pod, or of a bare one. One that fails is started again if the pod's policy says so.
func (s *standIn) play(ctx context.Context, pod *corev1.Pod, obj metav1.Object) error {
	for restarts := 0; ; restarts++ {
		s.mu.Lock()
		r := s.begin(ctx, obj)
		s.mu.Unlock()
		err := await(ctx, r.ended)
		switch {
		case err != nil || r.outcome != view.Fails:
			return err
		case pod.Spec.RestartPolicy == corev1.RestartPolicyNever:
			return errProgramFailed
		}
		s.lab.EndContainer(ctx, pod.UID, pod.Spec.Containers[0].Name, view.Exited(1))
		if restarts == 0 {
			continue
		}
		select {
		case <-time.After(kube.CrashLoopBackOff.Nth(restarts)):
		case <-ctx.Done():
		}
	}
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

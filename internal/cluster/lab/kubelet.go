package lab

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

	"github.com/raysim/raysim/internal/view"
)

// kubelet serves every node of the lab. It refuses no pod, where a real one rejects those that do not fit.
type kubelet struct {
	lab  *Lab
	pods cache.Store

	mu      sync.Mutex
	workers map[types.UID]*podWorker
	pulls   map[string]time.Duration
}

// podWorker's functions end the pod's processes for a deletion or for a fault, and the worker itself.
type podWorker struct {
	pod               *corev1.Pod
	terminate, forget context.CancelFunc
	crash             context.CancelCauseFunc
	// ready is what the kubelet last said, and says again after an outage.
	ready atomic.Bool
}

func (l *Lab) startNodeSide(ctx context.Context) (err error) {
	l.nodes = l.startNodes(ctx)
	l.standIn, err = l.startStandIn(ctx)
	if err != nil {
		return err
	}
	if l.options.hasGateways() {
		l.startGateway(ctx)
	}
	if l.options.provisions() {
		l.startProvisioner(ctx)
	}
	if l.options.Runtime != nil {
		l.runtime, err = l.options.Runtime(l)
		if err != nil {
			return err
		}
	}
	if closer, ok := l.runtime.(io.Closer); ok {
		context.AfterFunc(ctx, func() { _ = closer.Close() })
	}
	k := &kubelet{lab: l, workers: map[types.UID]*podWorker{}, pulls: l.options.Pulls}
	l.kubelet = k
	bound := func(options *metav1.ListOptions) { options.FieldSelector = "spec.nodeName!=" }
	var informer cache.Controller
	k.pods, informer = cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewFilteredListWatchFromClient(l.client.CoreV1().RESTClient(), "pods", metav1.NamespaceAll, bound),
		ObjectType:    &corev1.Pod{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    func(pod any) { k.observe(ctx, nil, pod) },
			UpdateFunc: func(old, pod any) { k.observe(ctx, old, pod) },
			DeleteFunc: func(old any) { k.observe(ctx, old, nil) },
		},
	})
	l.background.Go(func() { informer.RunWithContext(ctx) })
	return nil
}

func (k *kubelet) observe(ctx context.Context, before, after any) {
	if missed, ok := before.(cache.DeletedFinalStateUnknown); ok {
		before = missed.Obj
	}
	old, _ := before.(*corev1.Pod)
	pod, _ := after.(*corev1.Pod)
	k.mu.Lock()
	defer k.mu.Unlock()
	if old != nil && (pod == nil || pod.UID != old.UID) {
		k.workers[old.UID].forget()
		delete(k.workers, old.UID)
	}
	if pod == nil {
		return
	}
	if k.workers[pod.UID] == nil {
		exists, forget := context.WithCancel(ctx)
		wanted, terminate := context.WithCancel(exists)
		running, crash := context.WithCancelCause(wanted)
		worker := &podWorker{pod: pod, terminate: terminate, forget: forget, crash: crash}
		k.workers[pod.UID] = worker
		k.lab.background.Go(func() { k.work(exists, wanted, running, worker) })
	}
	if worker := k.workers[pod.UID]; pod.DeletionTimestamp != nil {
		k.lab.background.Go(func() {
			k.lab.nodes.await(ctx, pod.Spec.NodeName)
			worker.terminate()
		})
	}
}

// work takes one pod through its life. The contexts last while it exists, until its deletion is asked for, and until
// its last container is ended.
func (k *kubelet) work(exists, wanted, running context.Context, worker *podWorker) {
	pod, run := worker.pod, k.lab.standIn.Run
	if runtime := k.lab.runtime; runtime != nil && runtime.Claims(pod) {
		run = runtime.Run
	}
	k.lab.nodes.await(exists, pod.Spec.NodeName)
	err := k.pull(wanted, pod)
	started := metav1.Now()
	k.lab.nameReservedGPU(wanted, pod)
	if err == nil {
		err = run(running, pod, func(state PodState) {
			worker.ready.Store(state.Ready && len(state.Exited) == 0)
			k.setStatus(exists, pod, func(live *corev1.Pod) { setRunning(live, state, started) })
		})
	}
	if wanted.Err() != nil {
		err = errors.New("the pod was deleted")
	} else if running.Err() != nil {
		err = context.Cause(running)
	}
	worker.ready.Store(false)
	k.setStatus(exists, pod, func(live *corev1.Pod) { setEnded(live, err, started) })
	<-wanted.Done()
	insist(exists, func() error {
		now := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}
		return k.lab.client.CoreV1().Pods(pod.Namespace).Delete(exists, pod.Name, now)
	})
}

func (k *kubelet) setStatus(ctx context.Context, pod *corev1.Pod, change func(*corev1.Pod)) {
	k.lab.nodes.await(ctx, pod.Spec.NodeName)
	insist(ctx, func() error {
		cached, _, _ := k.pods.Get(pod)
		live, ok := cached.(*corev1.Pod)
		if !ok || live.UID != pod.UID {
			return nil
		}
		live = live.DeepCopy()
		change(live)
		_, err := k.lab.client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, live, metav1.UpdateOptions{})
		return err
	})
}

// restate undoes what the node lifecycle controller wrote of a node's pods while it was silent.
func (k *kubelet) restate(ctx context.Context, node string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, worker := range k.workers {
		if worker.pod.Spec.NodeName == node && worker.ready.Load() {
			k.lab.background.Go(func() {
				k.setStatus(ctx, worker.pod, func(live *corev1.Pod) { setReady(&live.Status, worker.ready.Load()) })
			})
		}
	}
}

// pull waits for a pod's images. No node keeps one.
func (k *kubelet) pull(ctx context.Context, pod *corev1.Pod) error {
	k.mu.Lock()
	pulls := k.pulls
	k.mu.Unlock()
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		takes := pulls[container.Image]
		if takes == view.Never {
			k.setStatus(ctx, pod, func(live *corev1.Pod) { setUnpullable(live, container.Image) })
		}
		select {
		case <-time.After(takes):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (k *kubelet) setPulls(pulls map[string]time.Duration) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.pulls = pulls
}

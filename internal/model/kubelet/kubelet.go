// Package kubelet starts and stops the pods that are bound to nodes.
//
// It follows Kubernetes 1.34. A container ends or fails a probe only if a step or another model says so. It leaves out a node's
// memory pressure and its evictions, volumes, and the removal of unused images.
package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

const component = "the kubelet"

// Kubelet stands for the kubelets of all nodes.
type Kubelet struct {
	api      *kube.API
	programs []Program
	// homeless are the pods whose nodeName names no node yet, by that name.
	homeless map[string][]*view.Pod
}

// worker drives one pod. Its timer stands for the end of the current stage.
type worker struct {
	kubelet *Kubelet
	pod     *view.Pod
	// containers are those with a process.
	containers []*Container
	timer      engine.Timer
	stream     random.Stream
	// held means that the stage's time is over, but a failed probe or a silent node keeps the pod from going on.
	held bool
	// refusal is why the kubelet will not run the pod.
	refusal outOf
	// stageBegan is what probes and polls count from.
	stageBegan time.Duration
}

// Start runs a kubelet on every node.
func Start(api *kube.API) *Kubelet {
	k := &Kubelet{api: api, homeless: map[string][]*view.Pod{}}
	kube.Watch(api, k.podChanged)
	kube.Watch(api, k.nodeChanged)
	return k
}

func (k *Kubelet) podChanged(pod *view.Pod, change kube.Change) {
	if change == kube.StatusChanged || !pod.Bound() {
		return
	}
	if pod.Gone && pod.Status.Node == nil {
		k.forgetHomeless(pod)
	}
	switch w := view.NoteOf[worker](pod); {
	case change.Has(kube.Added|kube.Bound) && !pod.Ended():
		k.accept(pod)
	case w == nil:
	case change.Has(kube.Ended | kube.Removed):
		w.timer.Stop()
		view.SetNote[worker](pod, nil)
		for _, c := range w.containers {
			c.stopTimer()
			c.process.Kill()
		}
	case change.Has(kube.Terminating) && pod.Status.Node != nil:
		k.stop(w)
	case change.Has(kube.SpecChanged):
		k.retryPull(w)
	}
}

func (k *Kubelet) forgetHomeless(pod *view.Pod) {
	name := pod.Status.NodeName
	k.homeless[name] = slices.DeleteFunc(k.homeless[name], func(other *view.Pod) bool { return other == pod })
	if len(k.homeless[name]) == 0 {
		delete(k.homeless, name)
	}
}

func (k *Kubelet) newWorker(pod *view.Pod) *worker {
	w := &worker{kubelet: k, pod: pod, stream: k.api.Stream("kubelet", pod.Name), stageBegan: k.api.Now()}
	w.timer = k.api.MakeTimer(component, func() { k.advance(w) })
	w.findProcesses()
	view.SetNote(pod, w)
	if pod.Status.Phase == view.PodRunning && pod.Waiting == nil {
		w.startContainers(true)
	}
	return w
}

func (k *Kubelet) accept(pod *view.Pod) {
	w := view.NoteOf[worker](pod)
	if w == nil {
		w = k.newWorker(pod)
	}
	switch {
	case pod.Status.Node == nil:
		k.homeless[pod.Status.NodeName] = append(k.homeless[pod.Status.NodeName], pod)
	case pod.Deleting:
		k.stop(w)
	case pod.Waiting != nil:
		// A dump's broken container stays broken.
	case pod.Status.Phase == view.PodRunning:
		cacheOf(pod.Status.Node).add(pod.Spec)
		w.timer.Reset(0)
	default:
		w.refusal, pod.Status.Stage = lacks(pod), view.CreatingSandbox
		w.timer.Reset(k.api.Timing.PodSandbox.Draw(&w.stream))
		if w.refusal != "" {
			w.timer.Reset(0)
		}
	}
}

// lacks is the kubelet's own check for room. It catches pods that name their node, and two schedulers that chose the same room.
func lacks(pod *view.Pod) outOf {
	node := pod.Status.Node
	short := func(name corev1.ResourceName) bool {
		free := node.Free(name)
		for i := 0; free < 0 && i < len(node.Status.Pods); i++ {
			other := node.Status.Pods[i]
			if w := view.NoteOf[worker](other); w != nil && w.refusal != "" {
				free += other.Spec.Requests.Get(name)
				if name == corev1.ResourcePods {
					free++
				}
			}
		}
		return free < 0
	}
	if short(corev1.ResourcePods) {
		return outOf(corev1.ResourcePods)
	}
	for name := range pod.Spec.Requests.All() {
		if short(name) {
			return outOf(name)
		}
	}
	return ""
}

func (k *Kubelet) nodeChanged(node *view.Node, change kube.Change) {
	switch {
	case change.Has(kube.Removed):
		view.SetNote[imageCache](node, nil)
	case change.Has(kube.Added):
		waiting := k.homeless[node.Name]
		delete(k.homeless, node.Name)
		for _, pod := range waiting {
			if !pod.Gone {
				k.api.State.Place(pod, node)
				k.api.Changed(pod, kube.Bound)
			}
		}
	case !node.Status.Silent:
		for _, pod := range node.Status.Pods {
			if w := view.NoteOf[worker](pod); w != nil && (w.held || pod.Status.Stage == view.Started && !pod.Status.Ready && !pod.Deleting) {
				w.held = false
				w.timer.Reset(0)
			}
		}
	}
}

// stop lets the containers exit. A preStop sleep comes first, and the grace period caps it all.
func (k *Kubelet) stop(w *worker) {
	var delay time.Duration
	if !k.api.Timing.Instant {
		for _, c := range w.pod.Spec.Containers {
			if c.Lifecycle != nil && c.Lifecycle.PreStop != nil && c.Lifecycle.PreStop.Sleep != nil {
				delay = max(delay, time.Duration(min(c.Lifecycle.PreStop.Sleep.Seconds, 1e6))*time.Second)
			}
		}
	}
	for i := 0; k.api.Emitting() && w.pod.Status.Phase == view.PodRunning && i < len(w.pod.Spec.Containers); i++ {
		k.api.Emit(w.pod, "Killing", "Stopping container %s", w.pod.Spec.Containers[i].Name)
	}
	w.held = false
	w.timer.Reset(min(delay+k.api.Timing.PodStop.Draw(&w.stream), kube.GracePeriod(w.pod)))
}

package kubelet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// imageCache is what one node has pulled, or is pulling. It pulls one image at a time.
type imageCache struct {
	images    []pulled
	busyUntil time.Duration
}

type pulled struct {
	image   string
	readyAt time.Duration
}

func cacheOf(node *view.Node) *imageCache {
	cache := view.NoteOf[imageCache](node)
	if cache == nil {
		cache = &imageCache{}
		view.SetNote(node, cache)
	}
	return cache
}

func (c *imageCache) find(image string) (i int, found bool) {
	return slices.BinarySearchFunc(c.images, image, func(p pulled, image string) int { return strings.Compare(p.image, image) })
}

func (c *imageCache) readyAt(image string) (at time.Duration, known bool) {
	i, known := c.find(image)
	if known {
		at = c.images[i].readyAt
	}
	return at, known
}

func (c *imageCache) set(image string, readyAt time.Duration) {
	i, known := c.find(image)
	if !known {
		c.images = slices.Insert(c.images, i, pulled{image: image})
	}
	c.images[i].readyAt = readyAt
}

// add takes a running pod's images to be there.
func (c *imageCache) add(spec *view.PodSpec) {
	for container := range rules.Containers(spec.PodSpec) {
		c.set(container.Image, 0)
	}
}

// pull queues the pod's missing images, and returns how long it takes until all are there.
func (k *Kubelet) pull(w *worker) time.Duration {
	if k.api.Timing.ImagePull.IsZero() && len(k.api.Env.Images) == 0 {
		return 0
	}
	node, now := w.pod.Status.Node, k.api.Now()
	cache, done := cacheOf(node), now
	for container := range rules.Containers(w.pod.Spec.PodSpec) {
		at, known := cache.readyAt(container.Image)
		stated, unusual := k.api.Env.Images[container.Image]
		if !known && !stated.Pull.Never {
			if container.ImagePullPolicy != corev1.PullNever && !reports(node, container.Image) {
				stream := k.api.Stream("image", node.Name).For(container.Image)
				draw := k.api.Timing.ImagePull.Draw
				if unusual {
					draw = stated.Pull.Time.Draw
				}
				cache.busyUntil = max(cache.busyUntil, now) + draw(&stream)
				at = cache.busyUntil
				k.api.Event(w.pod, "Pulling", "%s", container.Image)
				k.api.Emit(w.pod, "Pulling", "Pulling image %q", container.Image)
			}
			cache.set(container.Image, at)
		}
		done = max(done, at)
	}
	return done - now
}

// unpullable is the first container whose image the node neither has nor can get, or nil.
func (k *Kubelet) unpullable(pod *view.Pod) *corev1.Container {
	if len(k.api.Env.Images) == 0 {
		return nil
	}
	for container := range rules.Containers(pod.Spec.PodSpec) {
		_, cached := cacheOf(pod.Status.Node).readyAt(container.Image)
		if k.api.Env.Images[container.Image].Pull.Never && !cached && !reports(pod.Status.Node, container.Image) {
			return container
		}
	}
	return nil
}

// backOffPull leaves the pod waiting. The tries that follow are not played, as they would all fail.
func (k *Kubelet) backOffPull(pod *view.Pod, container *corev1.Container) {
	status := view.ContainerStatus{Name: container.Name, Reason: imagePullBackOff, Message: fmt.Sprintf("Back-off pulling image %q", container.Image)}
	pod.SetContainer(status)
	k.api.Warn(pod, "Failed", "Failed to pull image %q", container.Image)
	k.api.Emit(pod, "BackOff", "%s", status.Message)
	k.api.Wait(pod, imagePullBackOff, k.api.Decide(containerTrouble{status}))
	k.api.Changed(pod, kube.StatusChanged)
}

// retryPull begins again for a pod that waits for an image which it no longer names.
func (k *Kubelet) retryPull(w *worker) {
	trouble, _ := view.ReasonOf[containerTrouble](w.pod.Waiting)
	if !trouble.ofImage() || !w.pod.Active() || strings.Contains(trouble.Message, strconv.Quote(imageOf(w.pod, trouble.Name))) {
		return
	}
	k.api.Proceed(w.pod)
	w.pod.Status.Containers, w.pod.Status.Stage = nil, view.CreatingSandbox
	w.timer.Reset(0)
}

func imageOf(pod *view.Pod, name string) string {
	for container := range rules.Containers(pod.Spec.PodSpec) {
		if container.Name == name {
			return container.Image
		}
	}
	return ""
}

// reports looks among the node's own list, where names carry a registry that pods often leave out.
func reports(node *view.Node, image string) bool {
	return slices.ContainsFunc(node.Spec.Images, func(held corev1.ContainerImage) bool {
		return slices.ContainsFunc(held.Names, func(name string) bool { return name == image || strings.HasSuffix(name, "/"+image) })
	})
}

package kubelet

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// imageCache is what one node has pulled, or is pulling. It pulls one image at a time.
type imageCache struct {
	readyAt   map[string]time.Duration
	busyUntil time.Duration
}

func (k *Kubelet) cacheOf(node *view.Node) *imageCache {
	cache := k.images[node]
	if cache == nil {
		cache = &imageCache{readyAt: map[string]time.Duration{}}
		k.images[node] = cache
	}
	return cache
}

// add takes a running pod's images to be there.
func (c *imageCache) add(spec *view.PodSpec) {
	for container := range rules.Containers(spec.PodSpec) {
		c.readyAt[container.Image] = 0
	}
}

// pull queues the pod's missing images, and returns how long it takes until all are there.
func (k *Kubelet) pull(w *worker) time.Duration {
	if k.api.Timing.ImagePull.IsZero() {
		return 0
	}
	node, now := w.pod.Status.Node, k.api.Now()
	cache, done := k.cacheOf(node), now
	for container := range rules.Containers(w.pod.Spec.PodSpec) {
		at, known := cache.readyAt[container.Image]
		if !known {
			if container.ImagePullPolicy != corev1.PullNever && !reports(node, container.Image) {
				stream := k.api.Stream("image", node.Name).For(container.Image)
				cache.busyUntil = max(cache.busyUntil, now) + k.api.Timing.ImagePull.Draw(&stream)
				at = cache.busyUntil
				k.api.Event(w.pod, "Pulling", "%s", container.Image)
			}
			cache.readyAt[container.Image] = at
		}
		done = max(done, at)
	}
	return done - now
}

// reports looks among the node's own list, where names carry a registry that pods often leave out.
func reports(node *view.Node, image string) bool {
	return slices.ContainsFunc(node.Spec.Images, func(held corev1.ContainerImage) bool {
		return slices.ContainsFunc(held.Names, func(name string) bool { return name == image || strings.HasSuffix(name, "/"+image) })
	})
}

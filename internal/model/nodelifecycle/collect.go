package nodelifecycle

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

const (
	podCollector  = "the pod garbage collector"
	collectPeriod = 20 * time.Second
	// quarantine is how long a node must be missing, in case it is only the collector's cache that lacks it.
	quarantine = 40 * time.Second
)

// podCollection removes the pods that no kubelet will ever confirm as stopped.
type podCollection struct{ api *kube.API }

func startPodCollection(api *kube.API) {
	c := &podCollection{api: api}
	kube.Watch(api, c.nodeChanged)
	kube.Watch(api, c.podChanged)
}

func (c *podCollection) nodeChanged(node *view.Node, change kube.Change) {
	switch {
	case change.Has(kube.Removed):
		c.collectOrphans(slices.Concat(node.Status.Pods, node.EndedPods()))
	case outOfService(node):
		c.collectTerminating(node)
	}
}

func (c *podCollection) podChanged(pod *view.Pod, change kube.Change) {
	switch node := pod.Status.Node; {
	case !pod.Bound():
	case change.Has(kube.Added) && node == nil:
		c.collectOrphans([]*view.Pod{pod})
	case node == nil || node.Gone:
	case change.Has(kube.Terminating) && outOfService(node):
		c.collectTerminating(node)
	}
}

func outOfService(node *view.Node) bool {
	return !node.Status.Ready && slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
}

func (c *podCollection) afterNextPass(delay time.Duration, act func()) {
	now := c.api.Now()
	c.api.After(engine.NextTick(now, c.api.Phase(podCollector, collectPeriod), collectPeriod)-now+delay, podCollector, act)
}

func (c *podCollection) collectOrphans(pods []*view.Pod) {
	if len(pods) == 0 {
		return
	}
	c.afterNextPass(quarantine, func() {
		for _, pod := range pods {
			if node := pod.Status.Node; !pod.Gone && (node == nil || node.Gone) {
				c.remove(pod)
			}
		}
	})
}

func (c *podCollection) collectTerminating(node *view.Node) {
	c.afterNextPass(0, func() {
		for _, pod := range slices.Clone(node.Status.Pods) {
			if pod.Deleting && outOfService(node) {
				c.remove(pod)
			}
		}
	})
}

func (c *podCollection) remove(pod *view.Pod) {
	why := c.api.Decide(collected(pod.Status.NodeName))
	c.api.Fail(pod, why)
	c.api.Remove(pod, why)
}

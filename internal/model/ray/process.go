package ray

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/view"
)

// The containers that KubeRay adds: one in which a worker waits for its head, and one beside a head that autoscales.
const (
	GCSWaitContainer    = "wait-gcs-ready"
	AutoscalerContainer = "autoscaler"
)

const (
	// gcsPoll is the sleep in that container's loop.
	gcsPoll = 5 * time.Second
	// timeToCrash is how long `ray start` takes to find that it cannot use its parameters.
	timeToCrash = 2 * time.Second
	// crashesShown is how long a crash loop is played in full. After that each round takes as long as all before it, so that
	// a trial which waits in vain still comes to its end at once.
	crashesShown = 30 * time.Minute
)

// processOf implements kubelet.Program.
func (m *Model) processOf(pod *view.Pod, container string) kubelet.Process {
	owner, ok := pod.Owner.(*view.RayCluster)
	switch {
	case !ok:
		return nil
	case container == pod.Spec.Containers[0].Name:
		return m.nodeOf(pod, owner)
	case container == GCSWaitContainer:
		wait := &m.nodeOf(pod, owner).gcsWait
		wait.cluster = m.clusterOf(owner)
		return wait
	case container == AutoscalerContainer && pod.Ray.Head:
		n := m.nodeOf(pod, owner)
		n.sidecar.head = n
		return &n.sidecar
	}
	return nil
}

// AddProbe makes the probes of Ray's containers ask passes too. Call Reprobe when its answer changes.
func (m *Model) AddProbe(passes func(*view.Pod, *corev1.Probe) bool) {
	m.probes = append(m.probes, passes)
}

// Reprobe says that a pod may answer its probe otherwise.
func (m *Model) Reprobe(pod *view.Pod) {
	if n := m.nodes[pod]; n != nil && n.container != nil {
		n.container.Reprobe()
	}
}

// Start runs `ray start`. In a pod that came from a dump, that was long ago.
func (n *node) Start(container *kubelet.Container) {
	api := n.cluster.api
	n.container, n.state = container, starting
	n.healthy = container.Restored && n.pod.Status.Ready
	n.crashing = !n.healthy && n.doomed()
	container.Doomed = n.crashing
	switch {
	case n.healthy:
		n.crash = nil
		n.timer.Reset(0)
	case n.crashing:
		n.cluster.crashingSince = min(n.cluster.crashingSince, api.Now())
		n.timer.Reset(max(timeToCrash, api.Now()-n.cluster.crashingSince-crashesShown))
	case n.pod.Ray.Head:
		n.timer.Reset(api.Timing.RayHeadStart.Draw(&n.stream))
	default:
		n.timer.Reset(api.Timing.RayWorkerStart.Draw(&n.stream))
	}
}

// startFailure is why `ray start` exits in this pod, or nil.
func (n *node) startFailure() diagnose.Reason {
	if n.crash != nil {
		return startFailed{n.crash}
	}
	if head := n.cluster.head; head != nil && n.build.refuses(head.build) {
		return versionMismatch{n.pod.Spec.Containers[0].Image, head.pod.Spec.Containers[0].Image}
	}
	return nil
}

// outgrowsLimit reports whether Ray alone is too much for the container. Instant timing stands for pods in which no Ray runs.
func (n *node) outgrowsLimit() bool {
	return !n.cluster.api.Timing.Instant && n.memory.limit > 0 && n.memory.own > n.memory.limit
}

func (n *node) doomed() bool { return n.outgrowsLimit() || n.startFailure() != nil }

// Passes implements kubelet.Process: any probe is taken to ask whether Ray is up. Under instant timing, a pod waits for nothing
// that will come.
func (n *node) Passes(probe *corev1.Probe) bool {
	if n.cluster.api.Timing.Instant {
		return n.healthy || n.startFailure() == nil
	}
	return n.healthy && !slices.ContainsFunc(n.cluster.model.probes, func(passes func(*view.Pod, *corev1.Probe) bool) bool {
		return !passes(n.pod, probe)
	})
}

// Kill implements kubelet.Process.
func (n *node) Kill() {
	n.leave("its container has stopped")
	if n.death != nil {
		n.death.Stop()
	}
}

// exit is the end of the Ray container alone. A silent machine gets to that when it is back.
func (n *node) exit(why diagnose.Reason) {
	n.state = stopped
	if !n.silent {
		n.container.Exit(1, n.cluster.api.Decide(why))
	}
}

// hurryCrashes ends the long rounds of a crash loop, since a pod that is made now may differ.
func (c *cluster) hurryCrashes() {
	if c.crashingSince == view.Never {
		return
	}
	c.crashingSince = view.Never
	for pod := range c.object.Pods() {
		if n := c.model.nodes[pod]; n != nil && n.crashing && n.timer.IsSet() {
			n.timer.NoLaterThan(c.api.Now() + timeToCrash)
		}
	}
}

// gcsWait is the process of the GCSWaitContainer. It sleeps through the polls that would find no GCS.
type gcsWait struct {
	cluster *cluster
	// container is nil unless it runs.
	container *kubelet.Container
}

func (w *gcsWait) Start(container *kubelet.Container) {
	w.container = container
	w.poll()
}

func (*gcsWait) Passes(*corev1.Probe) bool { return true }
func (w *gcsWait) Kill()                   { w.container = nil }

func (w *gcsWait) poll() {
	if w.container != nil && (w.cluster.object.Ray.Up || w.cluster.api.Timing.Instant) {
		w.container.Exit(0, nil)
		w.container = nil
	}
}

func (w *gcsWait) gcsUp() {
	if w.container != nil {
		api := w.cluster.api
		api.After(engine.NextTick(api.Now(), w.container.Began, gcsPoll)-api.Now(), component, w.poll)
	}
}

// autoscalerProcess is that of the AutoscalerContainer. While it is down, the cluster keeps its size.
type autoscalerProcess struct {
	head *node
	down bool
}

func (p *autoscalerProcess) Start(container *kubelet.Container) {
	// Only the monitor of v1 installs a handler.
	container.IgnoresSIGTERM = p.head.autoscaler != nil && p.head.autoscaler.Version == 2
	p.down = false
	p.head.cluster.startAutoscaler()
}

func (*autoscalerProcess) Passes(*corev1.Probe) bool { return true }

func (p *autoscalerProcess) Kill() {
	p.down = true
	if c := p.head.cluster; c.head == p.head {
		c.stopAutoscaler()
	}
}

package ray

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

type nodeState uint8

const (
	// unstarted means that the pod's containers do not run yet.
	unstarted nodeState = iota
	starting
	// awaitingGCS is a worker that is ready to join a head that is not up.
	awaitingGCS
	joined
	// orphaned is a worker that still runs its actors, but has lost the GCS.
	orphaned
	// stopped lasts until the kubelet starts the container again, if it does.
	stopped
)

// silenceUntilDead is 5 health checks in a row, each 3 s after the last and timing out after 10 s.
const silenceUntilDead = 5 * (3 + 10) * time.Second

// node is Ray in one pod.
type node struct {
	view.Raylet
	ledger
	cluster *cluster
	pod     *view.Pod
	// container is nil until Ray first starts.
	container *kubelet.Container
	gcsWait   gcsWait
	stream    random.Stream
	id        uint64
	state     nodeState
	// life counts the times that Ray has left the cluster in this pod.
	life  int
	holds []*hold
	// timer ends the state starting or orphaned; death runs while the machine is silent.
	timer, death *engine.Timer
	silent       bool
	silentSince  time.Duration
	labels       map[string]string
	// healthy is the answer to the probes.
	healthy bool
	// remembered means that the next GCS will know this orphan.
	remembered bool

	// crash is why `ray start` exits in this pod, if it does.
	crash error
	// crashing means that this start was known to fail when it began.
	crashing bool
	build    build
	memory   memoryUse
	// keepers are those that keep it busy without holding resources.
	keepers  []string
	joinedAt time.Duration

	// requested means that the autoscaler needs the node for request_resources or for work that waits.
	requested bool
	// What the autoscaler notes. The head's type is the first.
	typeIndex int
	instance  instance
	entry     entry
	// autoscaler is set for a head whose pod has the sidecar.
	autoscaler *settings
	sidecar    autoscalerProcess
}

func newNode(c *cluster, pod *view.Pod) *node {
	n := &node{cluster: c, pod: pod, stream: c.api.Stream(component, pod.Key.String())}
	n.id = n.stream.Uint64()
	n.timer = c.api.NewTimer(component, n.timeUp)
	group := c.startupOf(c.object.Spec.Group(pod.Ray.Group))
	n.Resources, n.crash, n.build, n.memory.memoryLimits = group.resources, group.crash, group.build, group.memory
	n.labels = group.labels
	// The pod's own spec counts, since a LimitRange may have given it a limit, and a dump's may be older than its group.
	main := &pod.Spec.Containers[0]
	if limit, set := main.Resources.Limits[corev1.ResourceMemory]; set {
		n.memory.limit = limit.Value()
	} else if pod.Spec.Resources != nil {
		n.memory.limit = pod.Spec.Resources.Limits.Memory().Value()
	}
	if pod.Ray.Hash == "" && n.build != (build{}) {
		n.build = buildOf(main.Image)
	}
	pod.Ray.Raylet = &n.Raylet
	if spec := &c.object.Spec; pod.Ray.Head && spec.Autoscaling {
		n.autoscaler = new(newSettings(spec, c.api.Versions))
	}
	return n
}

func (n *node) timeUp() {
	switch {
	case n.state == orphaned:
		n.leave("the GCS is gone")
		n.exit(lostGCS)
	case n.silent:
	case !n.healthy && n.outgrowsLimit():
		n.cluster.assumeMemory()
		n.killAtLimit()
	case !n.healthy && n.startFailure() != nil:
		n.exit(n.startFailure())
	case n.pod.Ray.Head || n.cluster.object.Ray.Up:
		n.join()
	default:
		n.state = awaitingGCS
	}
}

func (n *node) join() {
	c := n.cluster
	n.detectResources()
	for _, name := range c.object.Ray.Accelerators {
		n.detectAccelerator(name)
	}
	n.ledger = newLedger(c.withLabels(c.vector(n.Resources), n.labels))
	n.state, n.pod.Ray.Joined, n.IdleSince, n.joinedAt = joined, true, c.api.Now(), c.api.Now()
	if c.api.Recording() {
		c.api.Event(n.pod, "RayJoined", "with %v", n.Resources)
	}
	n.healthy, n.crashing = true, false
	n.container.Reprobe()
	n.announce(true)
	if n.pod.Ray.Head {
		c.headJoined(n)
	} else {
		c.setUsable(n, true)
	}
}

// detectResources fills in what Ray was not told, from the pod's limits or else from the machine.
func (n *node) detectResources() {
	_, knowsCPU := n.Resources[view.RayCPU]
	_, knowsMemory := n.Resources[view.RayMemory]
	if knowsCPU && knowsMemory {
		return
	}
	detect := func(name corev1.ResourceName) float64 {
		if limit, set := n.pod.Spec.Containers[0].Resources.Limits[name]; set {
			return float64(view.ValueOf(name, limit))
		}
		if machine := n.pod.Status.Node; machine != nil {
			return float64(machine.Spec.Allocatable.Get(name))
		}
		return 0
	}
	const shareOutsideObjectStore = 0.7
	detected := view.RayResources{
		view.RayCPU:    float64(int64(detect(corev1.ResourceCPU) / 1000)),
		view.RayMemory: float64(int64(detect(corev1.ResourceMemory) * shareOutsideObjectStore)),
	}
	maps.Copy(detected, n.Resources)
	n.Resources = detected
}

func (n *node) announce(joined bool) {
	for _, handle := range n.cluster.model.watchers {
		n.cluster.model.later(func() { handle(n.pod, joined) })
	}
}

// leave takes the node out of its cluster, with whatever runs on it.
func (n *node) leave(why string) {
	c, was := n.cluster, n.state
	n.state = stopped
	n.timer.Stop()
	if was != joined && was != orphaned {
		return
	}
	n.pod.Ray.Joined = false
	c.api.Event(n.pod, "RayLeft", "%s", why)
	c.setUsable(n, false)
	if c.head == n {
		c.headLeft()
	}
	c.loseUnits(n)
	n.life++
	n.Uses, n.requested, n.keepers = 0, false, nil
	n.memory = memoryUse{memoryLimits: n.memory.memoryLimits, monitor: n.memory.monitor}
	n.announce(false)
}

func (n *node) gcsUp() {
	switch {
	case n.state == unstarted:
		n.gcsWait.gcsUp()
	case n.state == awaitingGCS && !n.silent:
		n.timeUp()
	case n.state == orphaned && n.remembered:
		n.timer.Stop()
		n.state = joined
		n.cluster.setUsable(n, !n.silent)
	}
}

func (n *node) gcsDown(remembered bool) {
	if n.state != joined {
		return
	}
	c := n.cluster
	n.state, n.remembered = orphaned, remembered
	c.setUsable(n, false)
	group := c.object.Spec.Group(n.pod.Ray.Group)
	if group == nil {
		group = &c.object.Spec.Head
	}
	n.timer.Reset(reconnectTimeout(c.object, group))
}

// setSilent follows the pod's machine. Nothing on a silent one makes progress, and the GCS learns of it only by its health checks.
func (n *node) setSilent(silent bool) {
	if n.silent == silent {
		return
	}
	n.silent, n.silentSince = silent, n.cluster.api.Now()
	if n.death == nil {
		n.death = n.cluster.api.NewTimer(component, n.silenceOver)
	}
	if silent {
		n.cluster.setUsable(n, false)
		n.death.Reset(silenceUntilDead)
	} else {
		n.death.Reset(0)
	}
}

// silenceOver runs when the machine is back, or when the GCS gives up on it.
func (n *node) silenceOver() {
	switch {
	case n.silent:
		if n.pod.Ray.Joined {
			n.leave("it missed its health checks")
		}
	case n.state == joined:
		n.cluster.setUsable(n, true)
		n.cluster.finishOverdue(n)
	case n.state == stopped && n.container != nil:
		n.exit(markedDead)
	case n.state == awaitingGCS, n.state == starting && !n.timer.IsSet():
		n.timeUp()
	}
}

func (n *node) addUses(delta int) {
	n.Uses += delta
	if n.Uses == 0 {
		n.IdleSince = n.cluster.api.Now()
	}
	n.note()
	n.cluster.changed()
}

// note follows any change to the node. The autoscaler's next loop takes it in again, and all its room may be new.
func (n *node) note() {
	for _, k := range n.cluster.waiting {
		if k.short.count > 0 {
			k.short.count -= n.room(k.short.shape)
		}
	}
	if scaler := n.cluster.scaler; scaler != nil && scaler.roster != nil {
		scaler.roster.note(n)
	}
}

package nodelifecycle

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

const (
	lifecycleController = "the node lifecycle controller"
	leasePeriod         = 10 * time.Second
	monitorPeriod       = 5 * time.Second
	taintingPeriod      = 100 * time.Millisecond
)

// lifecycle notices that a node has gone silent, and taints it. It hands out NoExecute slowly,
// and not at all where so many nodes are down that the fault may be the network's.
type lifecycle struct {
	api     *kube.API
	outages []*outage
	monitor *engine.Timer
	phase   time.Duration
	// lastTainted is when each zone last had a node tainted NoExecute.
	lastTainted map[string]time.Duration
}

type outage struct {
	node *view.Node
	// noticeAt is when the node's lease is overdue, and until when its kubelet is back.
	noticeAt, until time.Duration
	end             *engine.Timer
	evicting        bool
	// early means that it got to its NoExecute taint before the controller had counted how many nodes are down.
	early bool
}

func startLifecycle(api *kube.API) *lifecycle {
	l := &lifecycle{api: api, phase: api.Phase(lifecycleController, monitorPeriod), lastTainted: map[string]time.Duration{}}
	l.monitor = api.NewTimer(lifecycleController, l.review)
	kube.Watch(api, func(*view.Node, kube.Change) {
		if len(l.outages) > 0 {
			l.lookAfter(api.Now())
		}
	})
	return l
}

func (l *lifecycle) lookAfter(at time.Duration) {
	l.monitor.NoLaterThan(engine.NextTick(at, l.phase, monitorPeriod))
}

func (l *lifecycle) silence(node *view.Node, length time.Duration) {
	now, o := l.api.Now(), l.outageOf(node)
	until := view.Never
	if length != view.Never {
		until = now + length
	}
	if !node.Status.Silent {
		grace := 40 * time.Second
		if l.api.Versions.On(longerGracePeriod) {
			grace = 50 * time.Second
		}
		renewed := engine.NextTick(now, l.api.Phase(node.Name, leasePeriod), leasePeriod) - leasePeriod
		o.noticeAt, node.Status.Silent = renewed+grace, true
		l.api.Event(node, "Silent", "the kubelet stopped answering")
		l.api.Changed(node, kube.StatusChanged)
	}
	if o.until = max(o.until, until); o.until == view.Never {
		o.end.Stop()
	} else {
		o.end.ResetAt(o.until)
	}
}

func (l *lifecycle) outageOf(node *view.Node) *outage {
	if i := slices.IndexFunc(l.outages, func(o *outage) bool { return o.node == node }); i >= 0 {
		return l.outages[i]
	}
	o := &outage{node: node}
	o.end = l.api.NewTimer(lifecycleController, func() { l.recover(o) })
	l.outages = append(l.outages, o)
	return o
}

// recover is the kubelet's return. The taints go at the controller's next look.
func (l *lifecycle) recover(o *outage) {
	if o.node.Gone {
		return
	}
	o.node.Status.Silent, o.node.Status.Ready = false, true
	l.api.Event(o.node, "NodeReady", "the kubelet is back")
	l.api.Changed(o.node, kube.StatusChanged)
}

func (l *lifecycle) review() {
	for _, o := range l.outages {
		switch status := o.node.Status; {
		case o.node.Gone || !status.Silent || !status.Ready:
		case o.noticeAt < l.api.Now():
			l.notice(o)
		default:
			l.lookAfter(o.noticeAt)
		}
	}
	zones := l.zones()
	for _, o := range l.outages {
		if !o.node.Gone {
			l.decideEviction(o, zones)
			l.taint(o)
		}
	}
	l.outages = slices.DeleteFunc(l.outages, func(o *outage) bool { return o.node.Gone || !o.node.Status.Silent })
}

func (l *lifecycle) notice(o *outage) {
	o.node.Status.Ready = false
	l.api.Event(o.node, "NodeNotReady", "the kubelet stopped posting node status")
	draws := l.api.Stream(lifecycleController, o.node.Name).Nth(int(o.noticeAt))
	untilTainting := random.Between(0, taintingPeriod).Draw(&draws)
	for _, pod := range o.node.Status.Pods {
		if pod.Status.Ready {
			untilTainting -= l.api.Timing.APICall.Draw(&draws)
		}
		l.api.SetReady(pod, false)
	}
	o.early = untilTainting < 0
	for _, other := range l.outages {
		other.early = other.early && other == o
	}
	l.api.Changed(o.node, kube.StatusChanged)
}

type zoneHealth struct{ nodes, down int }

// everyZone is the key of the whole cluster. No label has such a value.
const everyZone = "*"

func (l *lifecycle) zones() map[string]zoneHealth {
	zones := map[string]zoneHealth{}
	for node := range view.All[*view.Node](&l.api.State) {
		for _, zone := range [...]string{node.Labels[corev1.LabelTopologyZone], everyZone} {
			health := zones[zone]
			if health.nodes++; !node.Status.Ready {
				health.down++
			}
			zones[zone] = health
		}
	}
	return zones
}

// evictionGap is the least time between two nodes of a zone getting NoExecute.
func (z zoneHealth) evictionGap() time.Duration {
	const smallZone = 50
	switch {
	case z.down == z.nodes || z.down <= 2 || 100*z.down < 55*z.nodes:
		return 10 * time.Second
	case z.nodes > smallZone:
		return 100 * time.Second
	}
	return view.Never
}

func (l *lifecycle) decideEviction(o *outage, zones map[string]zoneHealth) {
	if all := zones[everyZone]; o.node.Status.Ready || all.down == all.nodes && !o.early {
		o.evicting = false
		return
	}
	zone := o.node.Labels[corev1.LabelTopologyZone]
	gap := zones[zone].evictionGap()
	if o.evicting || gap == view.Never {
		return
	}
	if last, ever := l.lastTainted[zone]; ever && l.api.Now() < last+gap {
		l.monitor.NoLaterThan(last + gap)
		return
	}
	o.evicting, l.lastTainted[zone] = true, l.api.Now()
}

func (l *lifecycle) taint(o *outage) {
	node := o.node
	taints := slices.DeleteFunc(slices.Clone(node.Spec.Taints), func(t corev1.Taint) bool {
		return t.Key == corev1.TaintNodeUnreachable || t.Key == corev1.TaintNodeNotReady
	})
	if !node.Status.Ready {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoSchedule})
	}
	if o.evicting {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute})
	}
	if !slices.Equal(taints, node.Spec.Taints) {
		node.Spec.Taints = taints
		l.api.Changed(node, kube.SpecChanged)
	}
}

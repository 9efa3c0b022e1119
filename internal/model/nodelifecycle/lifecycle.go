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
	// early got to its NoExecute taint before the controller had counted how many nodes are down.
	early   *outage
	zones   zones
	monitor *engine.Timer
	phase   time.Duration
}

type outage struct {
	node *view.Node
	// noticeAt is when the node's lease is overdue, and until when its kubelet is back.
	noticeAt, until time.Duration
	end             *engine.Timer
	evicting        bool
}

func startLifecycle(api *kube.API) *lifecycle {
	l := &lifecycle{api: api, phase: api.Phase(lifecycleController, monitorPeriod)}
	l.monitor = api.NewTimer(lifecycleController, l.review)
	kube.Follow(api, func(node *view.Node, _ kube.Change) {
		l.zones.count(node)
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
	o.until = max(o.until, until)
	if o.until == view.Never {
		o.end.Stop()
	} else {
		o.end.ResetAt(o.until)
	}
}

func (l *lifecycle) outageOf(node *view.Node) *outage {
	if o := view.NoteOf[outage](node); o != nil {
		return o
	}
	o := &outage{node: node}
	o.end = l.api.NewTimer(lifecycleController, func() { l.recover(o) })
	l.outages = append(l.outages, o)
	view.SetNote(node, o)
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
		switch status := &o.node.Status; {
		case o.node.Gone || !status.Silent || !status.Ready:
		case o.noticeAt < l.api.Now():
			l.notice(o)
		default:
			l.lookAfter(o.noticeAt)
		}
	}
	for _, o := range l.outages {
		if !o.node.Gone {
			l.decideEviction(o)
			l.taint(o)
		}
	}
	l.outages = slices.DeleteFunc(l.outages, func(o *outage) bool {
		over := o.node.Gone || !o.node.Status.Silent
		if over {
			view.SetNote[outage](o.node, nil)
		}
		return over
	})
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
	l.early = nil
	if untilTainting < 0 {
		l.early = o
	}
	l.api.Changed(o.node, kube.StatusChanged)
}

func (l *lifecycle) decideEviction(o *outage) {
	if all := l.zones.all; o.node.Status.Ready || all.down == all.nodes && o != l.early {
		o.evicting = false
		return
	}
	z := view.NoteOf[standing](o.node).zone
	gap := z.evictionGap()
	if o.evicting || gap == view.Never {
		return
	}
	if z.lastTainted != view.Never && l.api.Now() < z.lastTainted+gap {
		l.monitor.NoLaterThan(z.lastTainted + gap)
		return
	}
	o.evicting, z.lastTainted = true, l.api.Now()
}

func (l *lifecycle) taint(o *outage) {
	node := o.node
	taints := slices.DeleteFunc(append(make([]corev1.Taint, 0, 4), node.Spec.Taints...), func(t corev1.Taint) bool {
		return t.Key == corev1.TaintNodeUnreachable || t.Key == corev1.TaintNodeNotReady
	})
	if !node.Status.Ready {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoSchedule})
	}
	if o.evicting {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute})
	}
	if !slices.Equal(taints, node.Spec.Taints) {
		node.Spec.Taints = append([]corev1.Taint{}, taints...)
		l.api.Changed(node, kube.SpecChanged)
	}
}

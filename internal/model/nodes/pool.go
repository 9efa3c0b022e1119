package nodes

import (
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const cloud = "the cloud"

// pool is a cloud's group of machines. It keeps its size, so it replaces the spot nodes that it loses.
type pool struct {
	view.Pool
	written *spec.NodePool
	api     *kube.API
	stock   stock

	made int
	// coming holds the machines that were asked for and have not joined, oldest first.
	coming   []*machine
	machines map[*view.Node]*machine
	// onComing, if set, hears of each change to coming.
	onComing func(m *machine, coming bool)

	hours view.Meter
	peak  int
}

type machine struct {
	node   *view.Node
	stream random.Stream
	// timer is set for what comes next: stock, the end of the boot, or the reclaim.
	timer    *engine.Timer
	launched bool
	askedAt  time.Duration
}

func newPool(api *kube.API, written *spec.NodePool) *pool {
	p := &pool{written: written, api: api, machines: map[*view.Node]*machine{}}
	p.Pool = view.Pool{Name: written.Name, Autoscale: written.Autoscale, Min: written.Min, Max: written.Max}
	p.Template = p.newNode("new")
	p.stock = newStock(written.StockOut, api.Stream("stock", p.Name))
	api.State.Pools = append(api.State.Pools, &p.Pool)
	return p
}

func (p *pool) newNode(suffix string) *view.Node {
	name, resources := p.Name+"-"+suffix, p.written.Resources
	node := &view.Node{
		Meta:   view.Meta{Key: view.Key{Name: name}, Labels: map[string]string{corev1.LabelHostname: name}},
		Spec:   view.NodeSpec{Allocatable: resources, MaxPods: 110, Taints: p.written.Taints},
		Status: view.NodeStatus{Ready: true, Pool: p.Name},
	}
	maps.Copy(node.Labels, p.written.Labels)
	isSlots := func(a view.Amount) bool { return a.Name == corev1.ResourcePods }
	if i := slices.IndexFunc(resources.Others, isSlots); i >= 0 {
		node.Spec.MaxPods = int(resources.Others[i].Value)
		node.Spec.Allocatable.Others = slices.DeleteFunc(slices.Clone(resources.Others), isSlots)
	}
	return node
}

func (p *pool) start() {
	kube.Watch(p.api, p.nodeChanged)
	for range p.written.Count {
		m := p.newMachine()
		p.bill(+1)
		p.api.Restore(m.node)
		p.joined(m)
	}
}

func (p *pool) newMachine() *machine {
	m := &machine{askedAt: p.api.Now()}
	for ; m.node == nil || view.Get[*view.Node](&p.api.State, m.node.Key) != nil; p.made++ {
		m.node = p.newNode(strconv.Itoa(p.made))
	}
	m.stream = p.api.Stream("node", m.node.Name)
	m.node.Status.Speed = p.written.Speed.Draw(&m.stream)
	m.timer = p.api.NewTimer(cloud, func() { p.advance(m) })
	return m
}

func (p *pool) bill(machines float64) {
	p.hours.AddRate(p.api.Now(), machines)
	p.api.State.Cost.AddRate(p.api.Now(), machines*p.written.PricePerHour)
}

// grow asks the cloud for one more machine.
func (p *pool) grow() {
	m := p.newMachine()
	p.Unfilled++
	p.setComing(m, true)
	p.advance(m)
}

func (p *pool) setComing(m *machine, coming bool) {
	if coming {
		p.coming = append(p.coming, m)
	} else {
		p.coming = slices.DeleteFunc(p.coming, func(other *machine) bool { return other == m })
	}
	if p.onComing != nil {
		p.onComing(m, coming)
	}
}

func (p *pool) advance(m *machine) {
	switch {
	case !m.launched:
		p.launch(m)
	case p.machines[m.node] == nil:
		p.register(m)
	default:
		p.reclaim(m)
	}
	p.api.ViewChanged()
}

// launch starts a machine, and the bill for it, once there is stock.
func (p *pool) launch(m *machine) {
	if back := p.stock.backAt(p.api.Now()); back > p.api.Now() {
		if p.api.Event(m.node, "OutOfStock", "the cloud has no node for pool %s", p.Name); back != view.Never {
			m.timer.ResetAt(back)
		}
		return
	}
	m.launched = true
	p.Unfilled--
	p.Starting++
	p.bill(+1)
	m.timer.Reset(p.api.Timing.NodeStart.Draw(&m.stream))
}

func (p *pool) register(m *machine) {
	p.Starting--
	p.setComing(m, false)
	if err := p.api.Create(m.node); err != nil {
		// A step took the name meanwhile.
		p.bill(-1)
		p.grow()
		return
	}
	p.joined(m)
}

func (p *pool) joined(m *machine) {
	m.launched, p.machines[m.node] = true, m
	p.Nodes++
	p.peak = max(p.peak, p.Nodes)
	if lifetime := p.written.Lifetime; !lifetime.IsZero() {
		m.timer.Reset(lifetime.Draw(&m.stream))
	}
}

// cancel gives up on a machine that has not joined.
func (p *pool) cancel(m *machine) {
	m.timer.Stop()
	if m.launched {
		p.Starting--
		p.bill(-1)
	} else {
		p.Unfilled--
	}
	p.setComing(m, false)
}

// reclaim shuts a spot node down: its kubelet fails the pods, and the Node is deleted.
func (p *pool) reclaim(m *machine) {
	p.Reclaims++
	p.api.Event(m.node, "Reclaimed", "the cloud took the spot node back")
	for _, pod := range slices.Clone(m.node.Status.Pods) {
		p.api.End(pod, view.PodFailed, view.ReasonReclaimed)
	}
	size := p.Size()
	if p.api.Remove(m.node); p.Size() < size {
		p.grow()
	}
}

func (p *pool) nodeChanged(node *view.Node, change kube.Change) {
	m := p.machines[node]
	if m == nil || !change.Has(kube.Removed) {
		return
	}
	m.timer.Stop()
	delete(p.machines, node)
	p.Nodes--
	p.bill(-1)
	if p.Autoscale && p.Size() < p.Min {
		p.grow()
	}
}

// stock draws a pool's stock-outs as they are asked about, so that they need no timer.
type stock struct {
	written *spec.StockOut
	stream  random.Stream
	// from and until bound the current stock-out, or the next.
	from, until time.Duration
}

func newStock(written *spec.StockOut, stream random.Stream) stock {
	s := stock{written: written, stream: stream, from: view.Never, until: view.Never}
	switch {
	case written == nil:
	case written.After.IsZero():
		s.begin(written.Every.Draw(&s.stream))
	default:
		s.begin(written.After.Draw(&s.stream))
	}
	return s
}

func (s *stock) begin(at time.Duration) {
	if s.from, s.until = at, view.Never; !s.written.For.IsZero() {
		s.until = at + max(s.written.For.Draw(&s.stream), time.Second)
	}
}

// backAt is the first time from now on at which there is stock. Now must not go back.
func (s *stock) backAt(now time.Duration) time.Duration {
	for s.until <= now && !s.written.Every.IsZero() {
		s.begin(s.until + s.written.Every.Draw(&s.stream))
	}
	if now < s.from {
		return now
	}
	return max(now, s.until)
}

package cloud

import (
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const component = "the cloud"

// Pool is a cloud's group of machines. It keeps its size, so it replaces the spot nodes that it loses.
type Pool struct {
	view.Pool
	written *spec.NodePool
	api     *kube.API
	stock   stock

	made int
	// Coming holds the machines that were asked for and have not joined, oldest first.
	Coming   []*Machine
	machines map[*view.Node]*Machine
	// OnComing, if set, hears of each change to Coming.
	OnComing func(m *Machine, coming bool)

	hours view.Meter
	peak  int
}

// Machine is a node, from when it is asked for.
type Machine struct {
	Node   *view.Node
	stream random.Stream
	// timer is set for what comes next: stock, the end of the boot, or the reclaim.
	timer            *engine.Timer
	launched, coming bool
	AskedAt          time.Duration
}

// Coming reports whether the machine was asked for, and has neither joined nor been given up on.
func (m *Machine) Coming() bool { return m.coming }

func newPool(api *kube.API, written *spec.NodePool) *Pool {
	p := &Pool{written: written, api: api, machines: map[*view.Node]*Machine{}}
	p.Pool = view.Pool{Name: written.Name, Autoscale: written.Autoscale, Min: written.Min, Max: written.Max}
	p.Template = p.NewNode("new")
	p.stock = newStock(written.StockOut, api.Stream("stock", p.Name))
	api.State.Pools = append(api.State.Pools, &p.Pool)
	return p
}

// Has reports whether a node is one of the pool's that have joined.
func (p *Pool) Has(node *view.Node) bool { return p.machines[node] != nil }

// NewNode is what a node of the pool would be. It is in no State.
func (p *Pool) NewNode(suffix string) *view.Node {
	name := p.Name + "-" + suffix
	node := &view.Node{
		Meta:   view.Meta{Key: view.Key{Name: name}, Labels: map[string]string{corev1.LabelHostname: name}},
		Spec:   view.NewNodeSpec(p.written.Resources, p.written.Taints),
		Status: view.NodeStatus{Ready: true, Pool: p.Name},
	}
	maps.Copy(node.Labels, p.written.Labels)
	return node
}

func (p *Pool) start() {
	kube.Watch(p.api, p.nodeChanged)
	for range p.written.Count {
		m := p.newMachine()
		p.bill(+1)
		p.api.Restore(m.Node)
		p.joined(m)
	}
}

func (p *Pool) newMachine() *Machine {
	m := &Machine{AskedAt: p.api.Now()}
	for ; m.Node == nil || view.Get[*view.Node](&p.api.State, m.Node.Key) != nil; p.made++ {
		m.Node = p.NewNode(strconv.Itoa(p.made))
	}
	m.stream = p.api.Stream("node", m.Node.Name)
	m.Node.Status.Speed = p.written.Speed.Draw(&m.stream)
	m.timer = p.api.NewTimer(component, func() { p.advance(m) })
	return m
}

func (p *Pool) bill(machines float64) {
	p.hours.AddRate(p.api.Now(), machines)
	p.api.State.Cost.AddRate(p.api.Now(), machines*p.written.PricePerHour)
}

// Grow asks the cloud for one more machine.
func (p *Pool) Grow() {
	m := p.newMachine()
	p.Unfilled++
	p.setComing(m, true)
	p.advance(m)
}

func (p *Pool) setComing(m *Machine, coming bool) {
	m.coming = coming
	if coming {
		p.Coming = append(p.Coming, m)
	} else if i := slices.Index(p.Coming, m); i >= 0 {
		p.Coming = slices.Delete(p.Coming, i, i+1)
	}
	if p.OnComing != nil {
		p.OnComing(m, coming)
	}
}

func (p *Pool) advance(m *Machine) {
	switch {
	case !m.launched:
		p.launch(m)
	case p.machines[m.Node] == nil:
		p.register(m)
	default:
		shutDown(p.api, m.Node)
	}
	p.api.ViewChanged()
}

// launch starts a machine, and the bill for it, once there is stock.
func (p *Pool) launch(m *Machine) {
	if back := p.stock.backAt(p.api.Now()); back > p.api.Now() {
		p.api.Event(m.Node, "OutOfStock", "the cloud has no node for pool %s", p.Name)
		if back != view.Never {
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

func (p *Pool) register(m *Machine) {
	p.Starting--
	p.setComing(m, false)
	err := p.api.Create(m.Node)
	if err != nil {
		// A step took the name meanwhile.
		p.bill(-1)
		p.Grow()
		return
	}
	p.joined(m)
}

func (p *Pool) joined(m *Machine) {
	m.launched, p.machines[m.Node] = true, m
	p.Nodes++
	p.peak = max(p.peak, p.Nodes)
	if lifetime := p.written.Lifetime; !lifetime.IsZero() {
		m.timer.Reset(lifetime.Draw(&m.stream))
	}
}

// Cancel gives up on a machine that has not joined.
func (p *Pool) Cancel(m *Machine) {
	m.timer.Stop()
	if m.launched {
		p.Starting--
		p.bill(-1)
	} else {
		p.Unfilled--
	}
	p.setComing(m, false)
}

func (p *Pool) nodeChanged(node *view.Node, change kube.Change) {
	m := p.machines[node]
	if m == nil || !change.Has(kube.Removed) {
		return
	}
	m.timer.Stop()
	delete(p.machines, node)
	p.Nodes--
	p.bill(-1)
	_, taken := view.ReasonOf[reclaimed](node.End)
	if taken {
		p.Reclaims++
	}
	if taken || p.Autoscale && p.Size() < p.Min {
		p.Grow()
	}
}

// Suits reports whether a new node of a pool could take the pod, other pods apart.
func Suits(pool *view.Pool, spec *view.PodSpec) bool {
	_, lacking := rules.Lacking(spec, pool.Template)
	return !lacking && rules.Eligible(spec, pool.Template)
}

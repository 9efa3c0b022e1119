// Package provisioning serves ProvisioningRequests from a scenario's pools: room for all of a request's pods, or for none.
//
// It stands for Cluster Autoscaler's two classes and for GKE's queued provisioning, by their documents. It looks at resources,
// selectors and taints, and takes the first pool that suits. It leaves out expired bookings and revoked capacity.
package provisioning

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const name, scanPeriod = "the provisioner", 10 * time.Second

type provisioner struct {
	api *kube.API
	// pools are those that may grow.
	pools []*cloud.Pool
	timer *engine.Timer
	// orders are in the order of their requests, and byRoot has them until the pods that they are for have nodes.
	orders []*order
	byRoot map[view.Object][]*order
	// booked is what their bins take of each node.
	booked map[*view.Node]booking
	// survey is nil until a scan needs it.
	survey *survey
}

// order is a request, with the room that is booked for it once that has been found.
type order struct {
	*Request
	booked []*bin
	// closed means that it is dropped with the next scan.
	closed bool
}

type booking struct {
	taken view.Resources
	bins  int
}

// Start runs the provisioner.
func Start(api *kube.API, pools []*cloud.Pool) {
	p := &provisioner{api: api, pools: slices.DeleteFunc(slices.Clone(pools), func(pool *cloud.Pool) bool { return !pool.Autoscale })}
	p.timer = api.NewTimer(name, p.scan)
	kube.Watch(api, func(request *Request, change kube.Change) {
		known := !slices.ContainsFunc(request.Spec.PodSets, func(set PodSet) bool { return set.Spec == nil })
		if change.Has(kube.Added) && known {
			p.open(&order{Request: request})
		}
		if change.Has(kube.Added | kube.Removed) {
			p.wake()
		}
	})
	kube.Watch(api, func(*view.Node, kube.Change) { p.wake() })
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if len(p.byRoot) == 0 || !change.Has(kube.Bound|kube.Ended|kube.Removed) || !pod.Bound() {
			return
		}
		for _, o := range slices.Clone(p.byRoot[view.Root(pod)]) {
			if o.Status.Provisioned {
				p.close(o)
			}
		}
		p.wake()
	})
}

func (p *provisioner) open(o *order) {
	if p.byRoot == nil {
		p.byRoot, p.booked = map[view.Object][]*order{}, map[*view.Node]booking{}
	}
	root := view.Root(o.Request)
	p.orders, p.byRoot[root] = append(p.orders, o), append(p.byRoot[root], o)
}

func (p *provisioner) close(o *order) {
	root := view.Root(o.Request)
	p.setBooked(o, nil)
	o.closed, p.byRoot[root] = true, slices.DeleteFunc(p.byRoot[root], func(other *order) bool { return other == o })
	if len(p.byRoot[root]) == 0 {
		delete(p.byRoot, root)
	}
	if len(p.byRoot) == 0 {
		p.orders = nil
	}
}

func (p *provisioner) setBooked(o *order, bins []*bin) {
	count := func(bins []*bin, sign int) {
		for _, b := range bins {
			all := p.booked[b.node]
			all.taken.AddTimes(b.taken, int64(sign))
			all.bins += sign
			p.booked[b.node] = all
			if all.bins == 0 {
				delete(p.booked, b.node)
			}
		}
	}
	count(o.booked, -1)
	count(bins, +1)
	if len(o.booked) > 0 {
		p.survey = nil
	}
	o.booked = bins
}

func (p *provisioner) wake() {
	if len(p.byRoot) > 0 {
		p.timer.NoLaterThan(engine.NextTick(p.api.Now(), p.api.Phase(name, scanPeriod), scanPeriod))
	}
}

func (p *provisioner) scan() {
	for _, o := range p.orders {
		if o.Gone {
			p.cancel(o)
		}
		if !o.closed && (o.Gone || o.Status.Failed) {
			p.close(o)
		}
	}
	p.orders = slices.DeleteFunc(p.orders, func(o *order) bool { return o.closed })
	for _, o := range slices.Clone(p.orders) {
		if !o.Status.Provisioned {
			p.serve(o)
		}
	}
	p.survey = nil
}

func (b *bin) coming() bool { return b.pool != nil && b.machine.Coming() }

// lost reports whether the node has gone, or was given up on before it came.
func (b *bin) lost() bool { return b.node.Gone || b.pool != nil && !b.coming() && !b.pool.Has(b.node) }

func (p *provisioner) cancel(o *order) {
	for _, b := range o.booked {
		if b.coming() {
			b.pool.Cancel(b.machine)
		}
	}
	p.setBooked(o, nil)
}

func (p *provisioner) serve(o *order) {
	p.api.Assume(metrics.Assumption{
		Name: assumedProvisioner, Value: "stand-in",
		Message: "ProvisioningRequests are served from the scenario's pools, by rules that no real provisioner was recorded for.",
	})
	if o.Spec.Class == Queued && len(o.Spec.PodSets) > 1 {
		p.refuse(o, tooManyPodSets(len(o.Spec.PodSets)), true)
		return
	}
	if slices.ContainsFunc(o.booked, (*bin).lost) {
		p.cancel(o)
	}
	if o.booked == nil {
		short := p.book(o)
		if short != nil {
			p.refuse(o, *short, o.Spec.Class == Queued && !p.fitsAlone(o))
			return
		}
	}
	if coming := len(slices.DeleteFunc(slices.Clone(o.booked), func(b *bin) bool { return !b.coming() })); coming > 0 {
		p.refuse(o, awaitsNodes(coming), false)
		// Nothing says when Cluster Autoscaler gives a machine up.
		p.timer.NoLaterThan(p.api.Now() + p.api.Env.ClusterAutoscaler.MaxNodeProvisionTime + scanPeriod)
		return
	}
	o.Status.Provisioned = true
	p.api.Proceed(o.Request)
	p.api.Event(o.Request, "Provisioned", "")
	p.api.Changed(o.Request, kube.StatusChanged)
}

func (p *provisioner) refuse(o *order, why diagnose.Reason, forGood bool) {
	p.api.Wait(o.Request, "NotProvisioned", p.api.Decide(why))
	o.Status.Failed = forGood
	p.api.Changed(o.Request, kube.StatusChanged)
}

// book finds room for every pod, and asks for the machines that this takes. Otherwise it changes nothing.
func (p *provisioner) book(o *order) *noRoom {
	if p.survey == nil {
		p.survey = newSurvey(&p.api.State, p.takenOf)
	}
	bins, short := p.pack(o, p.survey, func(pool *cloud.Pool) int { return pool.Max - pool.Size() })
	if short != nil {
		return short
	}
	for _, b := range bins {
		if b.pool != nil {
			b.pool.Grow()
			b.machine = b.pool.Coming[len(b.pool.Coming)-1]
			b.node = b.machine.Node
		}
	}
	p.setBooked(o, bins)
	return nil
}

// fitsAlone reports whether the request would fit if nothing else ran.
func (p *provisioner) fitsAlone(o *order) bool {
	empty := newSurvey(&p.api.State, func(*view.Node) view.Resources { return view.Resources{} })
	_, short := p.pack(o, empty, func(pool *cloud.Pool) int { return pool.Max - pool.Nodes })
	return short == nil
}

func (p *provisioner) takenOf(node *view.Node) view.Resources {
	all, isBooked := p.booked[node]
	if !isBooked {
		return node.Status.Requested
	}
	taken := node.Status.Requested.Clone()
	taken.AddTimes(all.taken, 1)
	return taken
}

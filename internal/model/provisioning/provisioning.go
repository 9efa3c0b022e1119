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
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const name, scanPeriod = "the provisioner", 10 * time.Second

type provisioner struct {
	api *kube.API
	// pools are those that may grow.
	pools []*cloud.Pool
	timer *engine.Timer
	// orders are in the order of their requests, until the pods that they are for have nodes.
	orders []*order
}

// order is a request, with the room that is booked for it once that has been found.
type order struct {
	*Request
	booked []*bin
}

// bin is a node, which may be yet to come, and what pods will take of it.
type bin struct {
	node  *view.Node
	taken view.Resources
	// pool is set for a node that is added for the request, and machine once that has been asked for.
	pool    *cloud.Pool
	machine *cloud.Machine
}

// Start runs the provisioner.
func Start(api *kube.API, pools []*cloud.Pool) {
	p := &provisioner{api: api, pools: slices.DeleteFunc(slices.Clone(pools), func(pool *cloud.Pool) bool { return !pool.Autoscale })}
	p.timer = api.NewTimer(name, p.scan)
	kube.Watch(api, func(request *Request, change kube.Change) {
		known := !slices.ContainsFunc(request.Spec.PodSets, func(set PodSet) bool { return set.Spec == nil })
		if change.Has(kube.Added) && known {
			p.orders = append(p.orders, &order{Request: request})
		}
		if change.Has(kube.Added | kube.Removed) {
			p.wake()
		}
	})
	kube.Watch(api, func(*view.Node, kube.Change) { p.wake() })
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if len(p.orders) > 0 && change.Has(kube.Bound|kube.Ended|kube.Removed) && pod.Bound() {
			p.orders = slices.DeleteFunc(p.orders, func(o *order) bool { return o.Status.Provisioned && view.Root(o.Request) == view.Root(pod) })
			p.wake()
		}
	})
}

func (p *provisioner) wake() {
	if len(p.orders) > 0 {
		p.timer.NoLaterThan(engine.NextTick(p.api.Now(), p.api.Phase(name, scanPeriod), scanPeriod))
	}
}

func (p *provisioner) scan() {
	for _, o := range p.orders {
		if o.Gone {
			o.cancel()
		}
	}
	p.orders = slices.DeleteFunc(p.orders, func(o *order) bool { return o.Gone || o.Status.Failed })
	for _, o := range slices.Clone(p.orders) {
		if !o.Status.Provisioned {
			p.serve(o)
		}
	}
}

func (b *bin) coming() bool { return b.pool != nil && slices.Contains(b.pool.Coming, b.machine) }

// lost reports whether the node has gone, or was given up on before it came.
func (b *bin) lost() bool { return b.node.Gone || b.pool != nil && !b.coming() && !b.pool.Has(b.node) }

func (o *order) cancel() {
	for _, b := range o.booked {
		if b.coming() {
			b.pool.Cancel(b.machine)
		}
	}
	o.booked = nil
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
		o.cancel()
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
	room := func(pool *cloud.Pool) int { return pool.Max - pool.Size() }
	bins, short := p.pack(o, p.takenOf, room)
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
	o.booked = bins
	return nil
}

// fitsAlone reports whether the request would fit if nothing else ran.
func (p *provisioner) fitsAlone(o *order) bool {
	_, short := p.pack(o, func(*view.Node) view.Resources { return view.Resources{} }, func(pool *cloud.Pool) int { return pool.Max - pool.Nodes })
	return short == nil
}

func (p *provisioner) takenOf(node *view.Node) (taken view.Resources) {
	for _, pod := range node.Status.Pods {
		taken.AddTimes(pod.Spec.Requests, 1)
	}
	for _, o := range p.orders {
		for _, b := range o.booked {
			if b.node == node {
				taken.AddTimes(b.taken, 1)
			}
		}
	}
	return taken
}

// pack is first fit, over the nodes and then over new ones. It returns the bins that it has used.
func (p *provisioner) pack(o *order, takenOf func(*view.Node) view.Resources, roomIn func(*cloud.Pool) int) ([]*bin, *noRoom) {
	var bins []*bin
	others, added := map[*bin]view.Resources{}, map[*cloud.Pool]int{}
	for node := range view.All[*view.Node](&p.api.State) {
		if node.Status.Ready && !node.Spec.Unschedulable {
			b := &bin{node: node}
			bins, others[b] = append(bins, b), takenOf(node)
		}
	}
	grows := o.Spec.Class != CheckCapacity && len(p.pools) > 0
	for _, set := range o.Spec.PodSets {
		for placed, next := 0, 0; placed < set.Count; {
			if next == len(bins) {
				i := slices.IndexFunc(p.pools, func(pool *cloud.Pool) bool { return added[pool] < roomIn(pool) && cloud.Suits(&pool.Pool, set.Spec) })
				if i < 0 || !grows {
					return nil, &noRoom{set, placed, grows}
				}
				added[p.pools[i]]++
				bins = append(bins, &bin{node: p.pools[i].Template, pool: p.pools[i]})
			}
			if b := bins[next]; b.takes(set.Spec, others[b]) {
				b.taken.AddTimes(set.Spec.Requests, 1)
				placed++
			} else {
				next++
			}
		}
	}
	return slices.DeleteFunc(bins, func(b *bin) bool { return b.pool == nil && b.taken.Equal(view.Resources{}) }), nil
}

func (b *bin) takes(pod *view.PodSpec, others view.Resources) bool {
	for name, amount := range pod.Requests.All() {
		if amount+b.taken.Get(name)+others.Get(name) > b.node.Spec.Allocatable.Get(name) {
			return false
		}
	}
	return rules.Eligible(pod, b.node)
}

package cluster

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/accounting"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// projection keeps a view in step with an inventory. It reads again only the objects that changed, their owners, and those that name
// one which came or went. An object of the view stays the same object for as long as it has the same owner.
type projection struct {
	*inventory
	state *view.State
	books *accounting.Books
	// shown leads back from the objects of the view.
	shown map[view.Object]*entry
	// askers are the entries whose last reading looked for an object.
	askers map[viewName]sets.Set[*entry]
	// foreign is the room that other people's pods take, by node.
	foreign map[string]*room
	// touched are the entries that this refresh has read.
	touched []*entry
}

type viewName struct {
	kind view.Kind
	key  view.Key
}

// showing is an entry's part in the view.
type showing struct {
	shown view.Object
	asked []viewName
	// During a refresh: before is a copy of shown as it was, or nil, and change is what the books have yet to hear.
	before view.Object
	change kube.Change
	// tallied is what it adds to its queues, and takes what a foreign pod does to its node.
	tallied tallied
	takes   *room
}

func newProjection(inv *inventory) *projection {
	p := &projection{
		inventory: inv, state: &view.State{},
		shown: map[view.Object]*entry{}, askers: map[viewName]sets.Set[*entry]{}, foreign: map[string]*room{},
	}
	p.state.API = kubectl{p}
	p.books = accounting.Open(p.state, inv.target.scenario.Environment.NodePools, func() time.Duration { return p.state.Now })
	for _, e := range inv.entries {
		e.showing = showing{}
		inv.stale.Insert(e)
	}
	return p
}

// refresh brings the view up to date.
func (p *projection) refresh() error {
	p.state.Now = p.at(time.Now())
	for len(p.stale) > 0 {
		batch := p.stale.UnsortedList()
		slices.SortFunc(batch, p.ownersFirst)
		for _, e := range batch {
			p.stale.Delete(e)
			err := p.project(e)
			if err != nil {
				return err
			}
		}
	}
	touched := slices.DeleteFunc(p.touched, func(e *entry) bool { return e.shown == nil })
	p.touched = nil
	slices.SortFunc(touched, p.ownersFirst)
	touched = slices.Compact(touched)
	for _, e := range slices.Backward(touched) {
		p.tally(e)
	}
	for _, e := range touched {
		p.follow(e)
	}
	for _, e := range touched {
		p.books.Changed(e.shown, e.change)
		e.before, e.change = nil, 0
	}
	return nil
}

// ownersFirst begins with what is gone, whose name another may have taken, and then what has no namespace.
func (p *projection) ownersFirst(a, b *entry) int {
	depth := func(e *entry) (depth int) {
		if e.gone {
			return -1
		}
		for ; e != nil && e.object.GetNamespace() != "" && depth < generations; depth++ {
			e = p.entries[ptr.Deref(metav1.GetControllerOf(e.object), metav1.OwnerReference{}).UID]
		}
		return depth
	}
	return cmp.Or(depth(a)-depth(b), a.order-b.order)
}

func (p *projection) project(e *entry) error {
	p.forgetQuestions(e)
	p.vacate(e)
	kind := e.object.GetKind()
	foreign := !e.gone && slices.Contains(counted, kind) && !p.owns(e.object)
	if e.gone || foreign {
		p.remove(e)
	}
	if e.gone || foreign && kind != "Pod" {
		return nil
	}
	stored, err := p.compile(e)
	switch {
	case err != nil:
		return err
	case foreign:
		p.occupy(e, stored.API.(*corev1.Pod))
	default:
		p.show(e, all.Kinds.RestoreOne(stored, asker{p, e}, p.evidenceOf(e), p.origin))
	}
	return nil
}

func (p *projection) show(e *entry, next view.Object) {
	p.locate(e, next)
	if e.change == 0 {
		p.touched = append(p.touched, e)
		if e.shown != nil {
			e.before = view.Copy(e.shown)
		}
	}
	if e.shown != nil && e.shown.Metadata().Owner != next.Metadata().Owner {
		p.remove(e)
	}
	p.keepSums(e.shown, next)
	if e.shown == nil {
		e.shown, e.change, p.shown[next] = next, kube.Added, e
		p.state.Add(next)
		p.cameOrWent(next, +1)
	} else {
		e.change |= changeOf(e.shown, next)
		p.state.Update(e.shown, next)
	}
	p.staleOwner(e.shown)
}

func changeOf(was, next view.Object) kube.Change {
	change := kube.StatusChanged
	if pod, isPod := next.(*view.Pod); isPod && pod.Status.Node != was.(*view.Pod).Status.Node {
		change |= kube.Bound
	}
	if pod, isPod := next.(*view.Pod); isPod && pod.Ended() {
		change |= kube.Ended
	}
	return change
}

func (p *projection) remove(e *entry) {
	obj := e.shown
	if obj == nil {
		return
	}
	p.state.Remove(obj)
	p.tally(e)
	if !e.change.Has(kube.Added) {
		p.books.Changed(obj, kube.Removed)
	}
	e.shown, e.change = nil, 0
	delete(p.shown, obj)
	p.cameOrWent(obj, -1)
	p.staleOwner(obj)
}

// staleOwner has an owner's sums made again.
func (p *projection) staleOwner(obj view.Object) {
	if owner := p.shown[obj.Metadata().Owner]; owner != nil && owner.change == 0 {
		p.stale.Insert(owner)
	}
}

func (p *projection) cameOrWent(obj view.Object, sign float64) {
	maps.Copy(p.stale, p.askers[viewName{obj.Kind(), obj.Metadata().Key}])
	switch obj := obj.(type) {
	case view.Queue:
		for ticket := range view.Every[view.Ticket](p.state) {
			p.stale.Insert(p.shown[ticket])
		}
	case *view.Node:
		for _, pool := range p.target.scenario.Environment.NodePools {
			if pool.Name == obj.Status.Pool {
				p.state.Cost.AddRate(p.state.Now, sign*pool.PricePerHour)
			}
		}
	}
}

// asker implements convert.Others for the reading of one entry.
type asker struct {
	*projection
	entry *entry
}

// Find keeps an owner that has gone, as the simulator does until the garbage collector has been.
func (a asker) Find(kind view.Kind, key view.Key) view.Object {
	name, e := viewName{kind, key}, a.entry
	addTo(a.askers, name, e)
	e.asked = append(e.asked, name)
	if e.shown != nil {
		owner := e.shown.Metadata().Owner
		if owner != nil && owner.Metadata().Gone && name == (viewName{owner.Kind(), owner.Metadata().Key}) && a.ownerGone(e) {
			return owner
		}
	}
	return a.state.Find(kind, key)
}

func (p *projection) ownerGone(e *entry) bool {
	return slices.ContainsFunc(e.object.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return p.gone[ref.UID] })
}

func (a asker) ByUID(uid types.UID) view.Object {
	if e := a.entries[uid]; e != nil {
		return e.shown
	}
	return nil
}

func (p *projection) forgetQuestions(e *entry) {
	for _, name := range e.asked {
		p.askers[name].Delete(e)
		if len(p.askers[name]) == 0 {
			delete(p.askers, name)
		}
	}
	e.asked = e.asked[:0]
}

// locate says where an object came from.
func (p *projection) locate(e *entry, obj view.Object) {
	meta, uid := obj.Metadata(), e.object.GetUID()
	meta.Source = p.sources[uid]
	if meta.Source.File == "" && meta.Owner != nil {
		meta.Source = meta.Owner.Metadata().Source
	}
	if p.ours[uid] {
		meta.Created, meta.Origin = p.at(e.seen), e.origin
	}
	// Controllers name what they make after hashes and random letters, which must not set two trials' causes apart.
	meta.Generated = meta.Generated || generatedName(obj)
	if node, ok := obj.(*view.Node); ok && p.target.lab != nil {
		node.Status.Pool = node.Annotations[poolAnnotation]
	}
}

func generatedName(obj view.Object) bool {
	kind, owner := obj.Kind(), obj.Metadata().Owner
	return owner != nil && (kind == "RayCluster" || kind == "Workload" || owner.Metadata().Generated)
}

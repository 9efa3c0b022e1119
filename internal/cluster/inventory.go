package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// counted are the kinds that are in the view only if they are the run's. The others set the scene, whoever made them.
var counted = []string{
	"Pod", "Job", "ReplicaSet", "Deployment", "RayCluster", "RayJob", "RayService", "PodGroup", "Workload", "Service", "Application", "Kustomization",
}

// inventory holds every watched object, and turns those that matter into a view.
type inventory struct {
	target *Target
	record trial.Recorder
	origin time.Time

	entries map[types.UID]*entry
	names   map[objectName]types.UID
	// shown leads back from the objects of the last view.
	shown map[view.Object]*entry
	// ours keeps the objects that are gone too, since their descendants may not be yet.
	ours, gone map[types.UID]bool
	arrivals   int
	dirty      bool

	sources map[types.UID]input.Position
	pools   map[types.UID]string
	cost    view.Meter
	// losses are the ends of the pods that have not been replaced yet.
	losses map[podSet][]*view.Decision
	events map[types.UID]*corev1.Event
	// preempted keeps what each ticket has counted, as a queue's sum outlasts them.
	preempted map[types.UID]preemptions
}

type objectName struct{ kind, namespace, name string }

func nameOf(obj *object) objectName {
	return objectName{obj.GetKind(), obj.GetNamespace(), obj.GetName()}
}

type entry struct {
	object *object
	// order is that of arrival; seen and changed are on raysim's clock, since the server's has only seconds.
	order         int
	seen, changed time.Time
	// stored is object as convert reads it, and empty until that is needed.
	stored convert.Stored
	// shown is the object in the last view.
	shown view.Object
	// For a pod: taken is set by the step that deletes it, lost means that its end is among the losses, and origin is its Meta's.
	taken  view.Loss
	lost   bool
	origin *view.Decision
	// For a job: since when each part of its work has run.
	working map[string]time.Duration
}

func newInventory(t *Target, record trial.Recorder) *inventory {
	return &inventory{
		target: t, record: record, origin: time.Now(),
		entries: map[types.UID]*entry{}, names: map[objectName]types.UID{}, ours: map[types.UID]bool{}, gone: map[types.UID]bool{},
		sources: map[types.UID]input.Position{}, pools: map[types.UID]string{}, losses: map[podSet][]*view.Decision{},
		events: map[types.UID]*corev1.Event{}, preempted: map[types.UID]preemptions{},
	}
}

// catchUp takes in the news without making a view.
func (inv *inventory) catchUp(m *mirror) {
	for _, c := range m.take() {
		if c.object.GetKind() == "Event" {
			inv.noteEvent(c.object)
			continue
		}
		uid := c.object.GetUID()
		e, known := inv.entries[uid]
		if !known {
			inv.arrivals++
			e = &entry{order: inv.arrivals, seen: c.at}
			inv.entries[uid], inv.names[nameOf(c.object)] = e, uid
		}
		e.object, e.changed, e.stored, inv.dirty = c.object, c.at, convert.Stored{}, true
		inv.followLosses(e, c, !known)
		if !c.gone {
			continue
		}
		if inv.owns(c.object) {
			inv.gone[uid] = true
			inv.event(e, e.shown, "Deleted", "")
		}
		delete(inv.entries, uid)
		delete(inv.names, nameOf(c.object))
	}
}

// generations bounds a chain of owners, which may be a circle.
const generations = 10

// owns reports whether an object has the run's label, or descends from one that has. It is asked afresh each time,
// since somebody may take an object over by removing the label or the owner.
func (inv *inventory) owns(obj *object) bool {
	// The lab has no other users, and a kind that is not watched would break the chain of owners.
	owned := inv.target.lab != nil && obj.GetKind() == "Pod" || inv.descends(obj, generations)
	if owned {
		inv.ours[obj.GetUID()] = true
	} else {
		delete(inv.ours, obj.GetUID())
	}
	return owned
}

func (inv *inventory) descends(obj metav1.Object, within int) bool {
	if run, labelled := obj.GetLabels()[RunLabel]; labelled && run == inv.target.run {
		return true
	}
	return slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		if owner := inv.entries[ref.UID]; owner != nil {
			return within > 0 && inv.descends(owner.object, within-1)
		}
		return inv.ours[ref.UID]
	})
}

func (inv *inventory) has(kind, namespace, name string) bool {
	_, found := inv.names[objectName{kind, namespace, name}]
	return found
}

// hasSeen reports whether a watch has shown this version of an object, or a later one.
func (inv *inventory) hasSeen(obj *object) bool {
	e := inv.entries[obj.GetUID()]
	if e == nil {
		return inv.gone[obj.GetUID()]
	}
	order, err := resourceversion.CompareResourceVersion(e.object.GetResourceVersion(), obj.GetResourceVersion())
	return err != nil || order >= 0
}

func (inv *inventory) inOrder() []*entry {
	return slices.SortedFunc(maps.Values(inv.entries), func(a, b *entry) int { return cmp.Compare(a.order, b.order) })
}

func (inv *inventory) own() (objects []convert.APIObject) {
	for _, e := range inv.inOrder() {
		if inv.owns(e.object) {
			objects = append(objects, e.object)
		}
	}
	return objects
}

// compile keeps its result until the object changes.
func (inv *inventory) compile(e *entry) (convert.Stored, error) {
	if e.stored.API != nil {
		return e.stored, nil
	}
	t, mapping := inv.target, all.Kinds.Find(e.object.GetAPIVersion(), e.object.GetKind())
	api := mapping.New()
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(e.object.Object, api); err != nil {
		return e.stored, fmt.Errorf("cannot read %s %s: %w", e.object.GetKind(), e.object.GetName(), err)
	}
	switch {
	case t.lab != nil:
	case mapping.Kind == "Namespace":
		api.SetName(t.alias)
	case api.GetNamespace() == t.options.Namespace:
		api.SetNamespace(t.alias)
	}
	compiled, _ := mapping.Compile(api, t.scenario.Environment.Settings(), func(string) bool { return false })
	e.stored = convert.Stored{Mapping: mapping, API: api, Compiled: compiled}
	return e.stored, nil
}

// view builds the state afresh.
func (inv *inventory) view() (*view.State, error) {
	inv.dirty = false
	var stored []convert.Stored
	var foreignPods []*corev1.Pod
	named := map[objectName]*entry{}
	for _, e := range inv.inOrder() {
		kind := e.object.GetKind()
		foreign := slices.Contains(counted, kind) && !inv.owns(e.object)
		if foreign && kind != "Pod" {
			continue
		}
		s, err := inv.compile(e)
		switch {
		case err != nil:
			return nil, err
		case foreign:
			foreignPods = append(foreignPods, s.API.(*corev1.Pod))
		default:
			key := s.Compiled.Metadata().Key
			stored, named[objectName{string(s.Mapping.Kind), key.Namespace, key.Name}] = append(stored, s), e
		}
	}
	evidence := inv.evidence()
	objects, err := all.Kinds.Restore(stored, evidence, inv.origin)
	if err != nil {
		return nil, err
	}
	state := &view.State{Cost: inv.cost, API: kubectl{inv, evidence}}
	inv.shown = make(map[view.Object]*entry, len(objects))
	for _, obj := range objects {
		e := named[objectName{string(obj.Kind()), obj.Metadata().Namespace, obj.Metadata().Name}]
		inv.shown[obj] = e
		inv.locate(e, obj)
		state.Add(obj)
		obj.Metadata().UID = uint64(e.order) // The same from one view to the next.
	}
	tally(state, foreignPods)
	for _, obj := range objects {
		inv.follow(inv.shown[obj], obj)
	}
	inv.countPreemptions(state)
	return state, nil
}

// locate says where an object came from.
func (inv *inventory) locate(e *entry, obj view.Object) {
	meta, uid := obj.Metadata(), e.object.GetUID()
	if meta.Source = inv.sources[uid]; meta.Source.File == "" && meta.Owner != nil {
		meta.Source = meta.Owner.Metadata().Source
	}
	if inv.ours[uid] {
		meta.Created, meta.Origin = inv.at(e.seen), e.origin
	}
	// Controllers name what they make after hashes and random letters, which must not set two trials' causes apart.
	meta.Generated = meta.Generated || generatedName(obj)
	if node, ok := obj.(*view.Node); ok {
		node.Status.Pool = inv.pools[uid]
	}
}

func generatedName(obj view.Object) bool {
	kind, owner := obj.Kind(), obj.Metadata().Owner
	return owner != nil && (kind == "RayCluster" || kind == "Workload" || owner.Metadata().Generated)
}

func (inv *inventory) at(moment time.Time) time.Duration { return max(0, moment.Sub(inv.origin)) }

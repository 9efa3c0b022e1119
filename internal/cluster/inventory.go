package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// counted are the kinds that are in the view only if they are the run's. The others set the scene, whoever made them.
var counted = []string{
	"Pod", "Job", "ReplicaSet", "Deployment", "RayCluster", "RayJob", "RayService", "PodGroup", "Workload", "Service",
	"Application", "Kustomization", "ProvisioningRequest",
}

// inventory holds every watched object, and knows which are the run's.
type inventory struct {
	target *Target
	record trial.Recorder
	origin time.Time

	entries map[types.UID]*entry
	names   map[objectName]types.UID
	// dependents are by the UID of each owner.
	dependents map[types.UID]sets.Set[*entry]
	// stale are the entries that the view is behind on.
	stale sets.Set[*entry]
	// ours keeps the objects that are gone too, since their descendants may not be yet.
	ours, gone map[types.UID]bool
	arrivals   int

	sources map[types.UID]input.Position
	// losses are the ends of the pods that have not been replaced yet.
	losses map[podSet][]*view.Decision
	// events are by what they are about.
	events map[types.UID][]*corev1.Event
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
	gone   bool
	showing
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
		sources: map[types.UID]input.Position{}, losses: map[podSet][]*view.Decision{},
		events: map[types.UID][]*corev1.Event{}, dependents: map[types.UID]sets.Set[*entry]{}, stale: sets.New[*entry](),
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
		inv.relink(e, c)
		e.object, e.changed, e.gone, e.stored = c.object, c.at, c.gone, convert.Stored{}
		inv.stale.Insert(e)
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
		delete(inv.events, uid)
	}
}

// relink files an entry under the owners that it has now. If that or its label changes whose it is, so it may for its descendants.
func (inv *inventory) relink(e *entry, c change) {
	was, now := cmp.Or(e.object, &object{}), c.object.GetOwnerReferences()
	sameRun := was.GetLabels()[runLabel] == c.object.GetLabels()[runLabel]
	if !c.gone && e.object != nil && sameRun && reflect.DeepEqual(was.GetOwnerReferences(), now) {
		return
	}
	for _, ref := range was.GetOwnerReferences() {
		inv.dependents[ref.UID].Delete(e)
		if len(inv.dependents[ref.UID]) == 0 {
			delete(inv.dependents, ref.UID)
		}
	}
	for i := 0; !c.gone && i < len(now); i++ {
		addTo(inv.dependents, now[i].UID, e)
	}
	inv.staleBelow(c.object.GetUID(), generations)
}

func addTo[K comparable](index map[K]sets.Set[*entry], key K, e *entry) {
	if index[key] == nil {
		index[key] = sets.New[*entry]()
	}
	index[key].Insert(e)
}

func (inv *inventory) staleBelow(owner types.UID, within int) {
	for e := range inv.dependents[owner] {
		inv.stale.Insert(e)
		if within > 0 {
			inv.staleBelow(e.object.GetUID(), within-1)
		}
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
	if run, labelled := obj.GetLabels()[runLabel]; labelled && run == inv.target.run {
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

func (inv *inventory) at(moment time.Time) time.Duration { return max(0, moment.Sub(inv.origin)) }

package convert

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

// Stored is an object as a cluster holds it, with its status.
type Stored struct {
	Mapping *Mapping
	API     APIObject
	// Compiled is what Mapping.Compile made of API. Restore copies it.
	Compiled view.Object
}

// Restorer is what reading a status can draw on.
type Restorer struct {
	*Evidence
	kinds  *Catalog
	origin time.Time
	others Others
}

// Others are the objects that a status may name. Each method returns nil for one that is not there.
type Others interface {
	Find(view.Kind, view.Key) view.Object
	ByUID(types.UID) view.Object
}

type dump struct {
	objects map[objectID]view.Object
	byUID   map[types.UID]view.Object
}

func (d dump) Find(kind view.Kind, key view.Key) view.Object { return d.objects[objectID{kind, key}] }
func (d dump) ByUID(uid types.UID) view.Object               { return d.byUID[uid] }

type objectID struct {
	kind view.Kind
	key  view.Key
}

// Restore returns view objects with their statuses and owners, each after its owner and its node,
// ready to be added to a State. Origin is the wall time that stands for 0.
func (c *Catalog) Restore(stored []Stored, evidence *Evidence, origin time.Time) ([]view.Object, error) {
	all := dump{make(map[objectID]view.Object, len(stored)), make(map[types.UID]view.Object, len(stored))}
	r := &Restorer{Evidence: evidence, kinds: c, origin: origin, others: all}
	objects := make([]view.Object, len(stored))
	for i, s := range stored {
		objects[i] = r.copyOf(s)
		m := objects[i].Metadata()
		id := objectID{s.Mapping.Kind, m.Key}
		if earlier := all.objects[id]; earlier != nil {
			return nil, m.Source.Errorf("%s is there twice, also at %s", view.Describe(earlier), earlier.Metadata().Source).WithMend("keep one")
		}
		all.objects[id], all.byUID[s.API.GetUID()] = objects[i], objects[i]
	}
	for i, s := range stored {
		objects[i].Metadata().Owner = r.owner(s.API, objects[i].Metadata().Namespace)
	}
	type ranked struct {
		depth   int
		created time.Duration
		index   int
	}
	order := make([]ranked, len(objects))
	for i, obj := range objects {
		depth, err := depthOf(obj)
		if err != nil {
			return nil, err
		}
		order[i] = ranked{depth, obj.Metadata().Created, i}
	}
	for i, s := range stored {
		r.readStatus(s, objects[i])
	}
	slices.SortFunc(order, func(a, b ranked) int {
		return cmp.Or(a.depth-b.depth, cmp.Compare(a.created, b.created), a.index-b.index)
	})
	sorted := make([]view.Object, len(objects))
	for i, rank := range order {
		sorted[i] = objects[rank.index]
	}
	return sorted, nil
}

// RestoreOne is Restore for an object among others that are restored already. An owner that would close a circle is left out.
func (c *Catalog) RestoreOne(s Stored, others Others, evidence *Evidence, origin time.Time) view.Object {
	r := &Restorer{Evidence: evidence, kinds: c, origin: origin, others: others}
	obj := r.copyOf(s)
	m := obj.Metadata()
	m.Owner = r.owner(s.API, m.Namespace)
	for above := m.Owner; above != nil; above = above.Metadata().Owner {
		if above.Kind() == obj.Kind() && above.Metadata().Key == m.Key {
			m.Owner = nil
		}
	}
	r.readStatus(s, obj)
	return obj
}

func (r *Restorer) copyOf(s Stored) view.Object {
	obj := view.Copy(s.Compiled)
	m := obj.Metadata()
	m.Deleting, m.Generated = s.API.GetDeletionTimestamp() != nil, s.API.GetGenerateName() != ""
	if m.Deleting {
		// The timestamp is when the grace period ends.
		m.DeletedAt = min(0, r.At(s.API.GetDeletionTimestamp())-Seconds(new(ptr.Deref(s.API.GetDeletionGracePeriodSeconds(), 0))))
	}
	if created := s.API.GetCreationTimestamp(); !created.IsZero() {
		m.Created = r.At(&created)
	}
	return obj
}

func (r *Restorer) readStatus(s Stored, obj view.Object) {
	if s.Mapping.restore != nil {
		s.Mapping.restore(s.API, obj, r)
	}
	for _, part := range r.kinds.parts {
		if part.Observe != nil {
			part.Observe(s.API, obj, r)
		}
	}
}

// depthOf puts cluster-scoped objects first, and then each level of owners.
func depthOf(obj view.Object) (int, error) {
	const deepest = 100
	depth := 0
	if obj.Metadata().Namespace != "" {
		depth++
	}
	for owner := obj.Metadata().Owner; owner != nil; owner = owner.Metadata().Owner {
		depth++
		if depth > deepest {
			return 0, obj.Metadata().Source.Errorf("the ownerReferences of %s form a cycle", view.Describe(obj)).WithMend("remove one of them")
		}
	}
	return depth, nil
}

func (r *Restorer) owner(obj metav1.Object, namespace string) view.Object {
	refs := obj.GetOwnerReferences()
	if controller := metav1.GetControllerOfNoCopy(obj); controller != nil {
		refs = []metav1.OwnerReference{*controller}
	}
	for _, ref := range refs {
		groupKind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
		for _, m := range r.kinds.Mappings {
			if m.GVK.Kind != ref.Kind || m.GVK.Group != groupKind.Group && ref.APIVersion != "" {
				continue
			}
			if owner := r.others.Find(m.Kind, view.Key{Namespace: namespace, Name: ref.Name}); owner != nil {
				return owner
			}
		}
	}
	return nil
}

// Restored returns another object of the same dump, or nil. Its status may not have been read yet.
func Restored[V view.Object](r *Restorer, key view.Key) V {
	var none V
	found, _ := r.others.Find(none.Kind(), key).(V)
	return found
}

// At is view.Never for a time that is not set.
func (r *Restorer) At(t *metav1.Time) time.Duration {
	if t.IsZero() {
		return view.Never
	}
	return t.Sub(r.origin)
}

// Ended is At for something that is known to have happened, whether or not the dump says when.
func (r *Restorer) Ended(t *metav1.Time) time.Duration {
	if t.IsZero() {
		return 0
	}
	return r.At(t)
}

// ByUID returns another object of the same dump, or nil.
func (r *Restorer) ByUID(uid string) view.Object { return r.others.ByUID(types.UID(uid)) }

// Observed is a decision that the cluster shows, with its time if that is known.
func (r *Restorer) Observed(reason view.Reason, at *metav1.Time) *view.Decision {
	return &view.Decision{At: r.Ended(at), Reason: reason, Observed: true}
}

// ObservePod hands a scheduler's message to the model that knows it. One that none does is kept whole.
func (r *Restorer) ObservePod(pod *view.Pod, message string) view.Reason {
	for _, observe := range r.kinds.observers {
		if reason := observe(pod, message, r); reason != nil {
			return reason
		}
	}
	return view.Text(message)
}

package convert

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/view"
)

// Evidence is what a cluster shows beside the objects that are modelled.
type Evidence struct {
	events map[subject][]*corev1.Event
	claims map[view.Key]*corev1.PersistentVolumeClaim
	// Latest is the time of the last Event.
	Latest time.Time
}

type subject struct {
	kind string
	view.Key
}

// EvidenceKinds are those that Add takes.
var EvidenceKinds = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("Event"), eventsv1.SchemeGroupVersion.WithKind("Event"),
	corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"),
}

// Add takes an object over.
func (e *Evidence) Add(obj runtime.Object) {
	if e.events == nil {
		e.events, e.claims = map[subject][]*corev1.Event{}, map[view.Key]*corev1.PersistentVolumeClaim{}
	}
	switch obj := obj.(type) {
	case *corev1.PersistentVolumeClaim:
		e.claims[keyOf(obj.Namespace, obj.Name)] = obj
	case *eventsv1.Event:
		event := &corev1.Event{
			ObjectMeta: obj.ObjectMeta, InvolvedObject: obj.Regarding, Reason: obj.Reason, Message: obj.Note, Type: obj.Type,
			EventTime: obj.EventTime, FirstTimestamp: obj.DeprecatedFirstTimestamp, LastTimestamp: obj.DeprecatedLastTimestamp,
			Count: obj.DeprecatedCount,
		}
		if obj.Series != nil {
			event.Series = (*corev1.EventSeries)(obj.Series)
		}
		e.addEvent(event)
	case *corev1.Event:
		e.addEvent(obj)
	}
}

func keyOf(namespace, name string) view.Key {
	return view.Key{Namespace: cmp.Or(namespace, view.DefaultNamespace), Name: name}
}

// addEvent fills in both timestamps, whichever API the Event was written through.
func (e *Evidence) addEvent(event *corev1.Event) {
	event.FirstTimestamp = cmp.Or(event.FirstTimestamp, metav1.Time(event.EventTime), event.LastTimestamp, event.CreationTimestamp)
	if event.Series != nil {
		event.LastTimestamp, event.Count = metav1.Time(event.Series.LastObservedTime), event.Series.Count
	}
	event.LastTimestamp = cmp.Or(event.LastTimestamp, event.FirstTimestamp)
	if event.LastTimestamp.After(e.Latest) {
		e.Latest = event.LastTimestamp.Time
	}
	about := &event.InvolvedObject
	about.Namespace = cmp.Or(about.Namespace, event.Namespace, view.DefaultNamespace)
	of := subject{about.Kind, view.Key{Namespace: about.Namespace, Name: about.Name}}
	events := e.events[of]
	i := sort.Search(len(events), func(i int) bool { return events[i].LastTimestamp.After(event.LastTimestamp.Time) })
	e.events[of] = slices.Insert(events, i, event)
}

// Events lists those about an object, by when each last happened. Those of an earlier object of its name are left out.
func (e *Evidence) Events(obj APIObject) []*corev1.Event {
	kind := cmp.Or(obj.GetObjectKind().GroupVersionKind().Kind, reflect.TypeOf(obj).Elem().Name())
	return slices.DeleteFunc(slices.Clone(e.events[subject{kind, keyOf(obj.GetNamespace(), obj.GetName())}]), func(event *corev1.Event) bool {
		return event.InvolvedObject.UID != "" && obj.GetUID() != "" && event.InvolvedObject.UID != obj.GetUID()
	})
}

// Claim returns a PersistentVolumeClaim, or nil.
func (e *Evidence) Claim(key view.Key) *corev1.PersistentVolumeClaim { return e.claims[key] }

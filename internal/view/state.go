package view

import (
	"iter"
	"reflect"
	"slices"
	"time"
)

// State is a cluster at one moment. The zero State is empty and ready to use.
type State struct {
	Now time.Duration
	// Pods counts the pods by phase.
	Pods PodCounts
	// Work holds the tasks, actors, placement groups and resource requests that steps submitted, in order.
	Work []*Work
	// Loads holds the loads that steps started, by name.
	Loads map[string]*Load
	// Cost is what the nodes of priced pools have cost.
	Cost Meter
	// Pools are the scenario's node pools.
	Pools []*Pool
	// API gives the objects whole, to the expressions that ask for them.
	API API
	// Touches means that the target calls Touch at every change of an object.
	Touches bool

	tables    []*table
	lastUID   uint64
	followers []Follower
	// retired is nil until a job has been.
	retired *retired
}

// PodCounts counts pods in the phases that expectations can ask about.
type PodCounts struct{ Pending, Running int }

type table struct {
	kind Kind
	// none is a nil pointer of the kind, which shows its interfaces.
	none  Object
	byKey index
	order list
	len   int
	// namespaces are those that objects of the kind were ever in.
	namespaces []string
}

// noObjects stands in for the table of a kind that was never added. Nothing writes to it.
var noObjects table

func (s *State) table(kind Kind) *table {
	for _, t := range s.tables {
		if t.kind == kind {
			return t
		}
	}
	return &noObjects
}

// Get returns the object with a key, or nil.
func Get[T Object](s *State, key Key) T {
	var none T
	found, _ := s.Find(none.Kind(), key).(T)
	return found
}

// All lists the objects of one kind, oldest first. The loop may add and remove objects.
func All[T Object](s *State) iter.Seq[T] {
	return func(yield func(T) bool) {
		var none T
		for obj := range s.OfKind(none.Kind()) {
			if typed, ok := obj.(T); ok && !yield(typed) {
				return
			}
		}
	}
}

// In lists the objects of one kind in a namespace, oldest first.
func In[T Object](s *State, namespace string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for obj := range All[T](s) {
			if obj.Metadata().Namespace == namespace && !yield(obj) {
				return
			}
		}
	}
}

// Count is the number of objects of one kind.
func Count[T Object](s *State) int {
	var none T
	return s.table(none.Kind()).len
}

// CountEvery is Count for an interface.
func CountEvery[T Object](s *State) (count int) {
	for kind := range kindsOf[T](s) {
		count += s.table(kind).len
	}
	return count
}

// Made counts the objects that have ever been added.
func (s *State) Made() uint64 { return s.lastUID }

// Holds reports whether there is any object of a kind.
func (s *State) Holds(kind Kind) bool { return s.table(kind).len > 0 }

// Find is Get for a kind that is known only at run time.
func (s *State) Find(kind Kind, key Key) Object {
	found := s.table(kind).find(key)
	if found == nil && s.retired != nil && slices.Contains(BatchKinds, kind) {
		s.need(key)
	}
	return found
}

// Taken reports whether another object has obj's key.
func (s *State) Taken(obj Object) bool {
	m := obj.Metadata()
	if m.Unique {
		return s.table(obj.Kind()).byKey.find(m.Key) != nil
	}
	return s.Find(obj.Kind(), m.Key) != nil
}

// OfKind is All for a kind that is known only at run time.
func (s *State) OfKind(kind Kind) iter.Seq[Object] { return s.table(kind).order.all(amongKind) }

// Kinds lists those of which there is, or was, an object.
func (s *State) Kinds() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for _, t := range s.tables {
			if !yield(t.kind) {
				return
			}
		}
	}
}

// kindsOf is Kinds for those that have an interface.
func kindsOf[T Object](s *State) iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for _, t := range s.tables {
			if _, ok := t.none.(T); ok && !yield(t.kind) {
				return
			}
		}
	}
}

// Every is All for an interface, kind by kind.
func Every[T Object](s *State) iter.Seq[T] {
	return func(yield func(T) bool) {
		for kind := range kindsOf[T](s) {
			for obj := range s.OfKind(kind) {
				if !yield(obj.(T)) {
					return
				}
			}
		}
	}
}

// Objects lists every object, kind by kind.
func (s *State) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, t := range s.tables {
			for obj := range t.order.all(amongKind) {
				if !yield(obj) {
					return
				}
			}
		}
	}
}

// Add puts obj into the state and among its owner's dependents. Its key must be free.
func (s *State) Add(obj Object) {
	t := s.table(obj.Kind())
	if t == &noObjects {
		none, _ := reflect.TypeAssert[Object](reflect.Zero(reflect.TypeOf(obj)))
		t = &table{kind: obj.Kind(), none: none}
		s.tables = append(s.tables, t)
	}
	m := obj.Metadata()
	s.lastUID++
	m.self, m.UID = obj, s.lastUID
	t.len++
	if !m.Unique {
		t.byKey.add(m)
	}
	if !slices.Contains(t.namespaces, m.Namespace) {
		t.namespaces = append(t.namespaces, m.Namespace)
	}
	t.order.append(m, amongKind)
	if m.Owner != nil {
		m.Owner.Metadata().dependents.append(m, amongSiblings)
		countTicket(obj, +1)
	}
	if pod, ok := obj.(*Pod); ok {
		s.account(pod, +1)
	}
}

// Remove takes obj out of the state. It keeps its owner and its dependents, for the garbage collector.
func (s *State) Remove(obj Object) {
	t, m := s.table(obj.Kind()), obj.Metadata()
	m.Gone = true
	t.len--
	t.byKey.remove(m)
	t.order.remove(m, amongKind)
	if m.Owner != nil {
		m.Owner.Metadata().dependents.remove(m, amongSiblings)
		countTicket(obj, -1)
	}
	if pod, ok := obj.(*Pod); ok {
		s.account(pod, -1)
		if node := pod.Status.Node; node != nil && (node.ended.first == m || m.links[amongEnded].previous != nil) {
			node.ended.remove(m, amongEnded)
		}
	}
}

// Update makes an object of the state what next is, which has the same key and owner and is in no state.
func (s *State) Update(live, next Object) {
	was, m := live.Metadata(), next.Metadata()
	m.UID, m.membership = was.UID, was.membership
	switch live := live.(type) {
	case *Pod:
		if next := next.(*Pod); next.Status.Node != live.Status.Node || next.Status.Phase != live.Status.Phase || !next.Spec.Requests.Equal(live.Spec.Requests) {
			s.account(live, -1)
			defer s.account(live, +1)
		}
	case *Node:
		status := &next.(*Node).Status
		status.Requested, status.Pods = live.Status.Requested, live.Status.Pods
	}
	reflect.ValueOf(live).Elem().Set(reflect.ValueOf(next).Elem())
}

// Place binds a pod to a node. Like SetPhase, it keeps the counts and the node's requests true.
func (s *State) Place(pod *Pod, node *Node) {
	s.account(pod, -1)
	pod.Status.Node, pod.Status.NodeName = node, node.Name
	s.account(pod, +1)
}

// SetPhase moves a pod to a phase.
func (s *State) SetPhase(pod *Pod, phase Phase) {
	if phase == PodSucceeded || phase == PodFailed {
		s.account(pod, -1)
		pod.Status.Phase = phase
		if node := pod.Status.Node; node != nil {
			node.ended.append(&pod.Meta, amongEnded)
		}
		return
	}
	s.Pods.add(pod.Status.Phase, -1)
	pod.Status.Phase = phase
	s.Pods.add(phase, +1)
}

func (c *PodCounts) add(phase Phase, n int) {
	switch phase {
	case PodPending:
		c.Pending += n
	case PodRunning:
		c.Running += n
	}
}

func (s *State) account(pod *Pod, sign int) {
	s.Pods.add(pod.Status.Phase, sign)
	if pod.Status.Node == nil || pod.Ended() {
		return
	}
	on := &pod.Status.Node.Status
	on.Requested.AddTimes(pod.Spec.Requests, int64(sign))
	if sign > 0 {
		on.Pods = append(on.Pods, pod)
	} else {
		on.Pods = slices.DeleteFunc(on.Pods, func(p *Pod) bool { return p == pod })
	}
}

// Meter adds up a rate per hour over time, at no cost while the rate stands still.
type Meter struct {
	total, perHour float64
	since          time.Duration
}

// AddRate changes the rate from now on.
func (m *Meter) AddRate(now time.Duration, perHour float64) {
	m.total, m.since = m.At(now), now
	m.perHour += perHour
}

// At is the total so far.
func (m *Meter) At(now time.Duration) float64 {
	return m.total + m.perHour*(now-m.since).Hours()
}

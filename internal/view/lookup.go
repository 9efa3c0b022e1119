package view

import (
	"iter"
	"slices"
	"strings"
)

// Lookup finds an object by the name that a user would type: "name" or "namespace/name". A bare name
// is looked for in the default namespace, and then in the others in the order in which they were first used.
// A name that ends in a dash is a generateName, and finds the oldest object that was named by it.
func (s *State) Lookup(kind Kind, name string) Object {
	if strings.HasSuffix(name, "-") {
		s.NeedAll(kind)
		for obj := range s.OfKind(kind) {
			if written := WrittenKey(obj); written.Name == name || written.String() == name {
				return obj
			}
		}
		return nil
	}
	if namespace, rest, qualified := strings.Cut(name, "/"); qualified {
		return s.Find(kind, Key{namespace, rest})
	}
	if obj := s.Find(kind, Key{DefaultNamespace, name}); obj != nil {
		return obj
	}
	for _, namespace := range s.table(kind).namespaces {
		if obj := s.Find(kind, Key{namespace, name}); obj != nil {
			return obj
		}
	}
	return nil
}

// Named is Lookup for a kind that is known. It returns nil if there is no such object.
func Named[T Object](s *State, name string) T {
	var none T
	found, _ := s.Lookup(none.Kind(), name).(T)
	return found
}

// NamedAny is Named for an interface.
func NamedAny[T Object](s *State, name string) T {
	for kind := range kindsOf[T](s) {
		if obj := s.Lookup(kind, name); obj != nil {
			return obj.(T)
		}
	}
	var none T
	return none
}

// ShortName is the name that Lookup finds an object by.
func ShortName(obj Object) string {
	if m := obj.Metadata(); m.Namespace != DefaultNamespace {
		return m.Key.String()
	}
	return obj.Metadata().Name
}

// WrittenKey is the same in every trial: a name that was generated is given without its random end.
func WrittenKey(obj Object) Key {
	const randomLength = 5
	m := obj.Metadata()
	if !m.Generated || len(m.Name) <= randomLength {
		return m.Key
	}
	return Key{m.Namespace, m.Name[:len(m.Name)-randomLength]}
}

// WrittenName is ShortName for WrittenKey.
func WrittenName(obj Object) string {
	return strings.TrimPrefix(WrittenKey(obj).String(), DefaultNamespace+"/")
}

// NamedCluster finds a RayCluster by its own name or, as theirs are generated, by that of its RayJob or RayService.
func (s *State) NamedCluster(name string) *RayCluster {
	if cluster := Named[*RayCluster](s, name); cluster != nil {
		return cluster
	}
	if job := Named[*RayJob](s, name); job != nil && job.Status.Cluster != nil && !job.Status.Cluster.Gone {
		return job.Status.Cluster
	}
	if service := Named[*RayService](s, name); service != nil {
		return service.Current()
	}
	return nil
}

// NamedObject is Lookup that also finds, by its owner's name, a cluster, a pod or a ticket whose own is generated.
func (s *State) NamedObject(kind Kind, name string) Object {
	if obj := s.Lookup(kind, name); obj != nil {
		return obj
	}
	if cluster := s.NamedCluster(name); cluster != nil && kind == cluster.Kind() {
		return cluster
	}
	if pod := s.NamedPod(name); pod != nil && kind == pod.Kind() {
		return pod
	}
	for _, owner := range []Kind{"RayJob", "RayService", "RayCluster", "Job"} {
		if job := s.Lookup(owner, name); job != nil && TicketOf(job) != nil && TicketOf(job).Kind() == kind {
			return TicketOf(job)
		}
	}
	return nil
}

// NamedWork finds what a step of that name handed to Ray, or nil.
func (s *State) NamedWork(name string) *Work {
	if i := slices.IndexFunc(s.Work, func(w *Work) bool { return w.Name == name }); i >= 0 {
		return s.Work[i]
	}
	return nil
}

// NamedJob finds a RayJob or else a Job, since a RayJob's submitter has the same name. It returns nil if there is neither.
func (s *State) NamedJob(name string) Batch {
	if job := s.JobAt(KeyOf(name)); job != nil {
		return job
	}
	if job := Named[*RayJob](s, name); job != nil {
		return job
	}
	if job := Named[*Job](s, name); job != nil {
		return job
	}
	return nil
}

// JobAt is NamedJob for an exact key.
func (s *State) JobAt(key Key) Batch {
	if job := Get[*RayJob](s, key); job != nil {
		return job
	}
	if job := Get[*Job](s, key); job != nil {
		return job
	}
	return nil
}

// NamedPod finds a pod by its own name or, as that is often generated, the oldest active one under an owner of that name.
func (s *State) NamedPod(name string) *Pod {
	if pod := Named[*Pod](s, name); pod != nil {
		return pod
	}
	for _, kind := range []Kind{"Deployment", "ReplicaSet", "RayJob", "Job", "RayCluster", "RayService"} {
		if owner := s.Lookup(kind, name); owner != nil {
			return firstPod(owner)
		}
	}
	return nil
}

func firstPod(obj Object) *Pod {
	for pod := range PodsUnder(obj) {
		if pod.Active() {
			return pod
		}
	}
	return nil
}

// PodsUnder lists the object itself if it is a pod, and otherwise the pods that it owns at any depth.
func PodsUnder(obj Object) iter.Seq[*Pod] {
	return func(yield func(*Pod) bool) { yieldPods(obj, yield) }
}

func yieldPods(obj Object, yield func(*Pod) bool) bool {
	if pod, ok := obj.(*Pod); ok {
		return yield(pod)
	}
	for dependent := range obj.Metadata().Dependents() {
		if !yieldPods(dependent, yield) {
			return false
		}
	}
	return true
}

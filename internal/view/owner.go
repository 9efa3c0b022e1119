package view

import (
	"fmt"
	"time"
)

// PodOwner is any kind that makes pods. A Pod is the owner of one.
type PodOwner interface {
	Object
	PodSets() []PodSet
}

// Queueable is a kind that a queue can hold back and place, as Kueue's GenericJob is.
type Queueable interface {
	PodOwner
	// Suspended and SetSuspended are the field through which a queue holds the object back.
	Suspended() bool
	SetSuspended(bool)
	// Active reports whether it still runs, so that an eviction cannot free its quota yet.
	Active() bool
	PodsReady() bool
	// EditPodSets replaces the pod spec of each pod set, numbered as PodSets lists them.
	EditPodSets(edit func(set int, spec *PodSpec) *PodSpec)
}

// RayOwner is a kind that holds the spec of a Ray cluster.
type RayOwner interface {
	Queueable
	// ClusterSpec returns that spec and its path in the manifest. It is nil for a RayJob that selects a cluster.
	ClusterSpec() (*RayClusterSpec, string)
}

// ClusterSpecOf is ClusterSpec for any object, and nil for one that has none.
func ClusterSpecOf(obj Object) (*RayClusterSpec, string) {
	if owner, ok := obj.(RayOwner); ok {
		return owner.ClusterSpec()
	}
	return nil, ""
}

// Role is the part that a pod set has in its owner.
type Role uint8

// The roles.
const (
	// Main is the only pod set of a Job, a ReplicaSet or a Deployment, and Bare a Pod itself.
	Main Role = iota
	Bare
	Head
	Workers
	Submitter
)

// PodSet is a number of like pods that an object asks for.
type PodSet struct {
	Role Role
	// Count is how many run at once, at the start.
	Count    int
	Template Template
	// Group is set for the pods of a Ray cluster.
	Group *RayGroup

	// at is the path of the count, or of a Ray cluster's spec; index is a worker group's place there.
	at    string
	index int
}

// GroupPath leads to a Ray group in the manifest. It is "" for other pod sets.
func (s PodSet) GroupPath() string {
	switch s.Role {
	case Head:
		return s.at + ".headGroupSpec"
	case Workers:
		return fmt.Sprintf("%s.workerGroupSpecs[%d]", s.at, s.index)
	}
	return ""
}

// TemplatePath leads to what holds the pods' metadata and spec. It ends in a dot, or is empty.
func (s PodSet) TemplatePath() string {
	switch s.Role {
	case Bare:
		return ""
	case Main:
		return "spec.template."
	case Submitter:
		return "spec.submitterPodTemplate."
	}
	return s.GroupPath() + ".template."
}

// CountPath leads to the number of pods, or is "" where that is no field.
func (s PodSet) CountPath() string {
	switch s.Role {
	case Main:
		return s.at
	case Workers:
		return s.GroupPath() + ".replicas"
	}
	return ""
}

// Whose names the pods in a sentence.
func (s PodSet) Whose() string {
	if s.Role == Workers {
		return "the pods of group " + s.Group.Name
	}
	return [...]string{Main: "its pods", Bare: "the pod", Head: "the head pod", Submitter: "the submitter pod"}[s.Role]
}

// Finite is a kind that ends by itself after a time.
type Finite interface {
	Object
	// Lifetime points at how long it runs.
	Lifetime() *time.Duration
}

// RuntimeOf points at how long an object runs. It is nil for a kind that cannot finish.
func RuntimeOf(obj Object) *time.Duration {
	if finite, ok := obj.(Finite); ok {
		return finite.Lifetime()
	}
	return nil
}

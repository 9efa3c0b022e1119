package view

import (
	"iter"
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
)

// The labels that KubeRay reads and writes.
const (
	RayClusterLabel  = "ray.io/cluster"
	RayGroupLabel    = "ray.io/group"
	RayNodeTypeLabel = "ray.io/node-type"
	RayGangLabel     = "ray.io/gang-scheduling-enabled"
	// HeadGroup is the name of the head's group.
	HeadGroup = "headgroup"
)

// RayCluster is a RayCluster. Its pods are its dependents.
type RayCluster struct {
	Meta
	Spec   RayClusterSpec
	Status RayClusterStatus
	// Ray is what Ray itself knows, as opposed to the operator.
	Ray RayStatus
	// Serve is what Ray Serve knows of its applications now. The slice is replaced at each change.
	Serve []ApplicationStatus
}

// Kind implements Object.
func (*RayCluster) Kind() Kind { return "RayCluster" }

// RayClusterSpec is a cluster's spec, also within a RayJob or a RayService.
type RayClusterSpec struct {
	// API is the spec as it was written. Where this struct has a field too, controllers change only that.
	API     *rayv1.RayClusterSpec
	Head    RayGroup
	Workers []RayGroup
	Suspend bool
	// SuspendUnset means that the field is absent, rather than false.
	SuspendUnset bool
	Autoscaling  bool
	// Hash covers what makes the Recreate strategy replace the pods.
	Hash string
	// Invalid is why the operator refuses the spec, in its words.
	Invalid error
}

// RayGroup is a worker group, or the head as a group of one.
type RayGroup struct {
	Name string
	// Template is the user's, without what the operator adds.
	Template                                  Template
	Replicas, MinReplicas, MaxReplicas, Hosts int
	Suspend                                   bool
	WorkersToDelete                           []string
	// StartParams, Resources and Labels are rayStartParams and the group's own fields of those names.
	StartParams, Resources, Labels map[string]string
}

// DesiredReplicas is replicas as the operator clamps it.
func (g *RayGroup) DesiredReplicas() int {
	if g.Suspend {
		return 0
	}
	return min(max(g.Replicas, g.MinReplicas), g.MaxReplicas)
}

// DesiredPods is the number of pods that the operator aims for.
func (g *RayGroup) DesiredPods() int { return g.DesiredReplicas() * g.Hosts }

// DesiredWorkers adds up the groups' desired pods.
func (s *RayClusterSpec) DesiredWorkers() int {
	sum := 0
	for i := range s.Workers {
		sum += s.Workers[i].DesiredPods()
	}
	return sum
}

// Group returns the head or a worker group by name, or nil. It is for reading; see EditWorkers.
func (s *RayClusterSpec) Group(name string) *RayGroup {
	for i := range s.Workers {
		if s.Workers[i].Name == name {
			return &s.Workers[i]
		}
	}
	if name == HeadGroup {
		return &s.Head
	}
	return nil
}

// EditWorkers makes the worker groups this spec's own, so that the caller may change them.
func (s *RayClusterSpec) EditWorkers() []RayGroup {
	s.Workers = slices.Clone(s.Workers)
	return s.Workers
}

// ClusterState is a RayCluster's `state`.
type ClusterState string

// A cluster that was once ready stays so, until it is suspended.
const (
	ClusterReady     ClusterState = "ready"
	ClusterSuspended ClusterState = "suspended"
)

// RayClusterStatus is what the operator wrote in its last pass.
type RayClusterStatus struct {
	State                              ClusterState
	Provisioned, Suspending, Suspended bool
	HeadReady                          bool
	// Refusal is why the last pod could not be created, until a pass goes through.
	Refusal error
	// Workers follows the pods at once, without waiting for a pass.
	Workers WorkerCounts
	// ReadyAt is when the state first became ready.
	ReadyAt time.Duration
}

// WorkerCounts counts a cluster's worker pods.
type WorkerCounts struct {
	// Pods counts every phase; Ready leaves out pods that are being deleted; Peak is the most that were ready.
	Pods, Ready, Peak int
}

// RayMember is a pod's place in a RayCluster.
type RayMember struct {
	Group string
	Head  bool
	// Replica is the index that the hosts of one replica share.
	Replica int
	// Hash is that of the cluster's spec when the pod was made.
	Hash string
	// Joined means that Ray runs in the pod and is part of the cluster.
	Joined bool
	// Raylet is known only in the simulator.
	Raylet *Raylet
}

// Pods lists the cluster's pods in every phase, oldest first.
func (c *RayCluster) Pods() iter.Seq[*Pod] { return Owned[*Pod](c) }

// Head returns the head pod, or nil.
func (c *RayCluster) Head() *Pod {
	for pod := range c.Pods() {
		if pod.Ray.Head {
			return pod
		}
	}
	return nil
}

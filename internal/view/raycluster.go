package view

import (
	"iter"
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// The labels that KubeRay reads and writes.
const (
	RayClusterLabel     = "ray.io/cluster"
	RayGroupLabel       = "ray.io/group"
	RayNodeTypeLabel    = "ray.io/node-type"
	RayReplicaLabel     = "ray.io/worker-group-replica-index"
	RayReplicaNameLabel = "ray.io/worker-group-replica-name"
	rayHostLabel        = "ray.io/replica-host-index"
	RayGangLabel        = "ray.io/gang-scheduling-enabled"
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

// ClusterSpec implements RayOwner.
func (c *RayCluster) ClusterSpec() (*RayClusterSpec, string) { return &c.Spec, "spec" }

// PodSets implements PodOwner.
func (c *RayCluster) PodSets() []PodSet { return rayPodSets(c) }

// EditPodSets implements Queueable.
func (c *RayCluster) EditPodSets(edit func(int, *PodSpec) *PodSpec) { c.Spec.editGroups(edit) }

// Suspended implements Queueable.
func (c *RayCluster) Suspended() bool { return c.Spec.Suspend }

// SetSuspended implements Queueable.
func (c *RayCluster) SetSuspended(suspended bool) {
	c.Spec.Suspend, c.Spec.SuspendUnset = suspended, false
}

// Active implements Queueable.
func (c *RayCluster) Active() bool { return c.PodsReady() }

// PodsReady implements Queueable.
func (c *RayCluster) PodsReady() bool { return c.Status.State == ClusterReady }

func rayPodSets(owner RayOwner) []PodSet {
	spec, path := owner.ClusterSpec()
	if spec == nil {
		return nil
	}
	const headAndSubmitter = 2
	sets := make([]PodSet, 0, len(spec.Workers)+headAndSubmitter)
	sets = append(sets, PodSet{Role: Head, Count: 1, Template: spec.Head.Template, Group: &spec.Head, at: path})
	for i := range spec.Workers {
		group := &spec.Workers[i]
		sets = append(sets, PodSet{Role: Workers, Count: group.DesiredPods(), Template: group.Template, Group: group, at: path, index: i})
	}
	return sets
}

// RayClusterSpec is a cluster's spec, also within a RayJob or a RayService.
type RayClusterSpec struct {
	// API is the spec as it was written. Where this struct has a field too, controllers change only that.
	API     *rayv1.RayClusterSpec
	Head    RayGroup
	Workers []RayGroup
	Suspend bool
	// SuspendUnset means that the field is absent, rather than false.
	SuspendUnset bool
	// IdleSuspend is what the autoscaler sets, to the same effect.
	IdleSuspend bool
	Autoscaling bool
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

// WantsNoPods reports whether a user, a queue or the autoscaler has suspended the cluster.
func (s *RayClusterSpec) WantsNoPods() bool { return s.Suspend || s.IdleSuspend }

// DesiredWorkers adds up the groups' desired pods.
func (s *RayClusterSpec) DesiredWorkers() int {
	sum := 0
	for i := range s.Workers {
		sum += s.Workers[i].DesiredPods()
	}
	return sum
}

// FaultTolerant reports whether the GCS keeps its state when the head is lost. The annotations are those of the spec's object.
func (s *RayClusterSpec) FaultTolerant(annotations map[string]string) bool {
	return strings.EqualFold(annotations["ray.io/ft-enabled"], "true") || s.API != nil && s.API.GcsFaultToleranceOptions != nil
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

func (s *RayClusterSpec) editGroups(edit func(set int, spec *PodSpec) *PodSpec) (changed bool) {
	head := s.Head.Template.Spec
	s.Head.Template.Spec = edit(0, head)
	for i := range s.Workers {
		if spec := edit(i+1, s.Workers[i].Template.Spec); spec != s.Workers[i].Template.Spec {
			if !changed {
				s.EditWorkers()
			}
			s.Workers[i].Template.Spec, changed = spec, true
		}
	}
	return changed || head != s.Head.Template.Spec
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
	// Workers follows the pods at once, without waiting for a pass.
	Workers WorkerCounts
	// ReadyAt is when the state first became ready.
	ReadyAt time.Duration
	// OwnServeService means that its RayService, which upgrades incrementally, has made one for it.
	OwnServeService bool
	// LastWritten is what stands in the object for as long as an edit has left its spec invalid.
	LastWritten *rayv1.RayClusterStatus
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
	// Replica is the index that the hosts of one replica share. Only a replica of several hosts has a name.
	Replica, Host int
	ReplicaName   string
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

// HasReadyHead follows the pod at once, without waiting for a pass.
func (c *RayCluster) HasReadyHead() bool {
	head := c.Head()
	return head != nil && head.Active() && head.Status.Ready
}

// RayContainer is the first container, the only one that Ray and its operator look at.
func (g *RayGroup) RayContainer() *corev1.Container {
	if spec := g.Template.Spec; spec != nil && len(spec.Containers) > 0 {
		return &spec.Containers[0]
	}
	return &corev1.Container{}
}

// ServicesSelect is what the Services that KubeRay keeps for a cluster select, of those that select a pod. It may be nil.
func (c *RayCluster) ServicesSelect(pod *Pod) (selected labels.Set) {
	if pod.Ray.Head {
		return labels.Set{RayClusterLabel: c.Name, RayNodeTypeLabel: "head"}
	}
	if c.Spec.MultiHost() {
		selected = labels.Set{RayClusterLabel: c.Name, RayNodeTypeLabel: "worker"}
	}
	if service, served := c.Owner.(*RayService); served && (service.Status.Selected == c.Name || c.Status.OwnServeService) {
		selected = labels.Merge(selected, labels.Set{RayClusterLabel: c.Name, RayServeLabel: "true"})
	}
	return selected
}

// MultiHost reports whether any replica has several hosts.
func (s *RayClusterSpec) MultiHost() bool {
	return slices.ContainsFunc(s.Workers, func(g RayGroup) bool { return g.Hosts > 1 })
}

package view

import (
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/serveconfig"
)

// RayServeLabel is "true" on a head pod while the serve Service may send it requests.
const RayServeLabel = "ray.io/serve"

// RayService is a RayService. Its clusters are its dependents.
type RayService struct {
	Meta
	Spec   RayServiceSpec
	Status RayServiceStatus
	// Route is the HTTPRoute of a service that upgrades incrementally.
	Route ServiceRoute
	// Dropped is why a replica or a proxy last ended with requests in hand. Only the simulator knows it.
	Dropped *Decision
}

// ServiceRoute splits requests between two clusters, by name. Active is empty before the route exists.
type ServiceRoute struct {
	Active, Pending string
	// PendingWeight is a percentage.
	PendingWeight int
}

// Kind implements Object.
func (*RayService) Kind() Kind { return "RayService" }

// ClusterSpec implements RayOwner.
func (s *RayService) ClusterSpec() (*RayClusterSpec, string) {
	return &s.Spec.Cluster, "spec.rayClusterConfig"
}

// PodSets implements PodOwner.
func (s *RayService) PodSets() []PodSet { return rayPodSets(s) }

// EditPodSets implements Queueable.
func (s *RayService) EditPodSets(edit func(int, *PodSpec) *PodSpec) { s.Spec.Cluster.editGroups(edit) }

// Suspended implements Queueable. A queue goes by the field in the cluster's spec, and not by the service's own.
func (s *RayService) Suspended() bool { return s.Spec.Cluster.Suspend }

// SetSuspended implements Queueable.
func (s *RayService) SetSuspended(suspended bool) {
	s.Spec.Cluster.Suspend, s.Spec.Cluster.SuspendUnset = suspended, false
}

// Active implements Queueable.
func (s *RayService) Active() bool { return s.PodsReady() }

// PodsReady implements Queueable.
func (s *RayService) PodsReady() bool { return s.Status.Ready }

// RayServiceSpec has the CRD's and the operator's defaults filled in.
type RayServiceSpec struct {
	// API is the spec as it was written.
	API     *rayv1.RayServiceSpec
	Cluster RayClusterSpec
	Serve   *serveconfig.Config
	// Hashes holds at n what the operator compares of a cluster spec that is cut to its first n worker groups.
	Hashes []string
	// Strategy is the one that the operator's version follows.
	Strategy rayv1.RayServiceUpgradeType
	// Surge and Step are the percentages of an incremental upgrade, and Interval the least time between steps.
	Surge, Step int
	Interval    time.Duration
	// InitializingTimeout is Never where unset.
	DeletionDelay, InitializingTimeout time.Duration
	ExcludeHead, Suspend               bool
	// Invalid is why the operator refuses the spec, in its words.
	Invalid error
}

// Incremental reports whether traffic passes a gateway and moves to a new cluster in steps.
func (s *RayServiceSpec) Incremental() bool {
	return s.Strategy == rayv1.RayServiceNewClusterWithIncrementalUpgrade
}

// RayServiceStatus is what the operator wrote.
type RayServiceStatus struct {
	Active, Pending ServiceSide
	Ready           bool
	// Reason is that of the Ready condition, and ReasonSince when it was given.
	Reason                             rayv1.RayServiceConditionReason
	ReasonSince                        time.Duration
	RollingBack, Suspending, Suspended bool
	// Resumed means that it has been suspended before.
	Resumed bool
	// LostActive means that its initializing timeout took an active cluster away.
	LostActive bool
	Endpoints  int
	// Selected names the cluster that the serve Service points to; it is empty before that Service exists.
	Selected string
	// Upgrades counts the times that a new cluster has taken an active one's place. Only the simulator knows it.
	Upgrades int
}

// Upgrading is the condition UpgradeInProgress, which holds during a rollback too.
func (s *RayServiceStatus) Upgrading() bool { return s.Active.Name != "" && s.Pending.Name != "" }

// Side is the half that names a cluster, or nil.
func (s *RayServiceStatus) Side(cluster string) *ServiceSide {
	switch cluster {
	case s.Active.Name:
		return &s.Active
	case s.Pending.Name:
		return &s.Pending
	}
	return nil
}

// Unset stands for a percentage that the operator has not written.
const Unset = -1

// ServiceSide is the active or the pending half of a RayService's status.
type ServiceSide struct {
	// Name is the cluster's, which may not exist yet. It is empty where the service has no such cluster.
	Name string
	// Applications are as the operator last read them.
	Applications []ApplicationStatus
	// Capacity and Traffic are percentages or Unset. Migrated is when Traffic last changed.
	Capacity, Traffic int
	Migrated          time.Duration
}

// NewServiceSide is the side of a cluster that was just named.
func NewServiceSide(name string) ServiceSide {
	return ServiceSide{Name: name, Capacity: Unset, Traffic: Unset, Migrated: Never}
}

// NewRayServiceStatus is the status of a service that was just created.
func NewRayServiceStatus() RayServiceStatus {
	return RayServiceStatus{Active: NewServiceSide(""), Pending: NewServiceSide("")}
}

// Cluster returns the service's cluster of a name, or nil.
func (s *RayService) Cluster(name string) *RayCluster {
	for cluster := range Owned[*RayCluster](s) {
		if cluster.Name == name {
			return cluster
		}
	}
	return nil
}

// Current is the active cluster or, before there is one, the pending one. It may be nil.
func (s *RayService) Current() *RayCluster {
	if active := s.Cluster(s.Status.Active.Name); active != nil {
		return active
	}
	return s.Cluster(s.Status.Pending.Name)
}

// ApplicationStatus is Serve's word on an application.
type ApplicationStatus struct {
	Name string
	// Status is one of rayv1.ApplicationStatusEnum.
	Status, Message string
	Deployments     []DeploymentStatus
}

// DeploymentStatus is Serve's word on a deployment. What the operator reads has only the name and the status.
type DeploymentStatus struct {
	Name, Status string
	// Target is the number of replicas that Serve aims for. Unplaced ones wait for room in a pod.
	Target, Unplaced, Starting, Running, Stopping int
	// Config is what applies, where that is known.
	Config *serveconfig.Deployment
	// Demand is the line in which Ray keeps its Unplaced replicas.
	Demand *RayDemand
	// Scaled is the autoscaler's last change to Target.
	Scaled *Decision
	// Failure is why a replica was last killed, until all run again.
	Failure *Decision
}

// Endpoints lists the pods to which a serve Service that selects the cluster sends requests.
func (c *RayCluster) Endpoints() []*Pod {
	var pods []*Pod
	for pod := range c.Pods() {
		if pod.Status.Ready && pod.Active() && (!pod.Ray.Head || pod.Labels[RayServeLabel] == "true") {
			pods = append(pods, pod)
		}
	}
	return pods
}

// ServeHealthPath is where a Serve proxy says whether it takes requests.
const ServeHealthPath = "-/healthz"

// AsksServe reports whether a probe, which may be nil, passes only while the pod's Serve proxy is healthy.
func AsksServe(probe *corev1.Probe) bool {
	names := func(text string) bool { return strings.Contains(text, ServeHealthPath) }
	return probe != nil && (probe.HTTPGet != nil && names(probe.HTTPGet.Path) || probe.Exec != nil && slices.ContainsFunc(probe.Exec.Command, names))
}

// ProbesServe reports whether the pod is a Ray worker that is Ready only while its Serve proxy is healthy.
func (p *Pod) ProbesServe() bool {
	_, ofCluster := p.Owner.(*RayCluster)
	return ofCluster && !p.Ray.Head && AsksServe(p.Spec.Containers[0].ReadinessProbe)
}

// Serving reports whether the service is Ready and has an active cluster. Behind a gateway the condition alone comes
// earlier, as soon as the first head's proxy has its routes.
func (s *RayService) Serving() bool { return s.Status.Ready && s.Status.Active.Name != "" }

// Healthy reports whether it is Serving, and every application runs with all the replicas that Serve aims for.
func (s *RayService) Healthy() bool {
	if !s.Serving() || s.Current() == nil {
		return false
	}
	apps := s.Current().Serve
	if len(apps) == 0 {
		apps = s.Status.Active.Applications
	}
	return len(apps) > 0 && !slices.ContainsFunc(apps, func(app ApplicationStatus) bool {
		return app.Status != rayv1.ApplicationStatusEnum.RUNNING ||
			slices.ContainsFunc(app.Deployments, func(d DeploymentStatus) bool { return d.Running < d.Target })
	})
}

// Replicas counts the running replicas of every deployment, in the active and the pending cluster.
func (s *RayService) Replicas() int {
	sum := 0
	for cluster := range Owned[*RayCluster](s) {
		if s.Status.Side(cluster.Name) == nil {
			continue
		}
		for _, app := range cluster.Serve {
			for _, d := range app.Deployments {
				sum += d.Running
			}
		}
	}
	return sum
}

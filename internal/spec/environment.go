package spec

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Environment is what the simulator assumes about the cluster.
type Environment struct {
	Kubernetes Kubernetes `json:"kubernetes"`
	KubeRay    KubeRay    `json:"kuberay"`
	Kueue      Kueue      `json:"kueue"`
	Ray        Ray        `json:"ray"`
	// Coscheduling, if set, starts scheduler-plugins-scheduler. Its being KubeRay's batch scheduler sets it too.
	Coscheduling *Coscheduling `json:"coscheduling"`
	// Snapshot is a kubectl dump to start from.
	Snapshot  Manifests  `json:"snapshot"`
	Timing    Timing     `json:"timing"`
	NodePools []NodePool `json:"nodePools"`
	Serve     Serve      `json:"serve"`
	// ClusterAutoscaler acts on the pools that autoscale.
	ClusterAutoscaler ClusterAutoscaler `json:"clusterAutoscaler"`

	// Anywhere frees pods from all that says where they may go, for when the nodes are not known.
	Anywhere bool `json:"-"`
	// KeepWorkers keeps a snapshot's Ray workers from looking idle, for when their work is not known.
	KeepWorkers bool `json:"-"`
	// NoDeadlines keeps objects' own time limits from ending them, for when jobs are taken to run for ever.
	NoDeadlines bool `json:"-"`

	findings []metrics.Finding
}

// Kubernetes describes the control plane.
type Kubernetes struct {
	Version rules.Version `json:"version"`
	// PercentageOfNodesToScore is the scheduler's setting of that name; 0 lets it depend on the cluster's size.
	PercentageOfNodesToScore int `json:"percentageOfNodesToScore"`
}

// BatchScheduler is the gang scheduler that KubeRay is set up for.
type BatchScheduler string

// The batch schedulers that KubeRay knows.
const (
	SchedulerPlugins BatchScheduler = "scheduler-plugins"
	Volcano          BatchScheduler = "volcano"
	YuniKorn         BatchScheduler = "yunikorn"
	KAI              BatchScheduler = "kai-scheduler"
)

// CoschedulerName is the schedulerName of the scheduler that has the coscheduling plugin.
const CoschedulerName = "scheduler-plugins-scheduler"

// KubeRay describes the operator.
type KubeRay struct {
	Version        rules.Version  `json:"version"`
	BatchScheduler BatchScheduler `json:"batchScheduler" oneOf:"scheduler-plugins volcano yunikorn kai-scheduler"`
	// UpdatePodGroups models an operator that keeps a scheduler-plugins PodGroup in step with its cluster. No release does.
	UpdatePodGroups bool `json:"updatePodGroups"`
	// RandomPodDelete is the operator's ENABLE_RANDOM_POD_DELETE.
	RandomPodDelete bool `json:"randomPodDelete"`
	// FeatureGates are the alpha gates that are on, so that the operator accepts their fields.
	FeatureGates []string `json:"featureGates"`
}

// Ray describes Ray itself.
type Ray struct {
	// Version overrides what the image's tag or rayVersion says.
	Version rules.Version `json:"version"`
}

// Coscheduling holds the plugin's arguments.
type Coscheduling struct {
	PermitWaitingTime time.Duration `json:"permitWaitingTime" want:"positive"`
	PodGroupBackoff   time.Duration `json:"podGroupBackoff"`
}

func (c *Coscheduling) setDefaults() { c.PermitWaitingTime = 60 * time.Second }

// NodePool is a set of like nodes, named NAME-0 and so on.
type NodePool struct {
	Name string `json:"name" want:"required"`
	// Count is the number of nodes at the start. It defaults to Min.
	Count int `json:"count"`
	Min   int `json:"min"`
	// Max defaults to Count.
	Max int `json:"max"`
	// Autoscale lets Cluster Autoscaler move the count between Min and Max.
	Autoscale bool `json:"autoscale"`
	// Resources are each node's allocatable ones; `pods` defaults to 110.
	Resources    view.Resources    `json:"resources" want:"required"`
	Labels       map[string]string `json:"labels"`
	Taints       []corev1.Taint    `json:"taints"`
	PricePerHour float64           `json:"pricePerHour"`
	// Lifetime is the time until a spot node is reclaimed.
	Lifetime random.Delay `json:"lifetime" want:"positive"`
	// StockOut says when the cloud has no more of these nodes.
	StockOut *StockOut `json:"stockOut"`
	// Speed is the CPU's speed, drawn once per node and trial.
	Speed       random.Number `json:"speed" want:"positive"`
	SpeedStated bool          `json:"-"`
}

func (p *NodePool) setDefaults() { p.Speed = random.Fixed(1.0) }

func (e *Environment) setDefaults() {
	e.Kubernetes.Version = rules.Version{1, 34, 3}
	e.KubeRay.Version = rules.Version{1, 8, 0}
	e.Kueue = defaultKueue()
	e.Timing = defaultTiming()
	e.Serve.setDefaults()
	e.ClusterAutoscaler.setDefaults()
}

// DefaultEnvironment is that of a scenario that names none.
func DefaultEnvironment() Environment {
	var e Environment
	e.setDefaults()
	return e
}

// Versions collects the versions that decide which rules apply.
func (e *Environment) Versions() rules.Versions {
	return rules.Versions{Kubernetes: e.Kubernetes.Version, KubeRay: e.KubeRay.Version, Kueue: e.Kueue.Version, Ray: e.Ray.Version}
}

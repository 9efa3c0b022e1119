package spec

import (
	"iter"
	"reflect"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	kueueconfig "github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Environment is what the simulator assumes about the cluster.
type Environment struct {
	Kubernetes Kubernetes        `json:"kubernetes"`
	KubeRay    KubeRay           `json:"kuberay"`
	Kueue      kueueconfig.Kueue `json:"kueue"`
	Ray        Ray               `json:"ray"`
	// Coscheduling, if set, starts scheduler-plugins-scheduler. Its being KubeRay's batch scheduler sets it too.
	Coscheduling *Coscheduling `json:"coscheduling"`
	// Snapshot is a kubectl dump to start from.
	Snapshot  Manifests  `json:"snapshot"`
	Timing    Timing     `json:"timing"`
	NodePools []NodePool `json:"nodePools"`
	Serve     Serve      `json:"serve"`
	// ClusterAutoscaler acts on the pools that autoscale.
	ClusterAutoscaler ClusterAutoscaler `json:"clusterAutoscaler"`

	// Kinds are those that the models bring.
	Kinds *convert.Catalog `json:"-"`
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
	Version feature.Version `json:"version"`
	// PercentageOfNodesToScore is the scheduler's setting of that name; 0 lets it depend on the cluster's size.
	PercentageOfNodesToScore int `json:"percentageOfNodesToScore"`
}

// BatchScheduler is the gang scheduler that KubeRay is set up for.
type BatchScheduler string

// The batch schedulers that have no folder of their own.
const (
	SchedulerPlugins BatchScheduler = "scheduler-plugins"
	YuniKorn         BatchScheduler = "yunikorn"
	KAI              BatchScheduler = "kai-scheduler"
)

// CoschedulerName is the schedulerName of the scheduler that has the coscheduling plugin.
const CoschedulerName = "scheduler-plugins-scheduler"

// KubeRay describes the operator.
type KubeRay struct {
	Version        feature.Version `json:"version"`
	BatchScheduler BatchScheduler  `json:"batchScheduler" oneOf:"scheduler-plugins volcano yunikorn kai-scheduler"`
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
	Version feature.Version `json:"version"`
}

// Coscheduling holds the plugin's arguments.
type Coscheduling struct {
	PermitWaitingTime time.Duration `json:"permitWaitingTime" want:"positive"`
	PodGroupBackoff   time.Duration `json:"podGroupBackoff"`
}

func (c *Coscheduling) SetDefaults() { c.PermitWaitingTime = 60 * time.Second }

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

func (p *NodePool) SetDefaults() { p.Speed = random.Fixed(1.0) }

// SetDefaults fills in each part that has defaults.
func (e *Environment) SetDefaults() {
	e.Timing = defaultTiming()
	for _, part := range partsOf[defaulter](e) {
		part.SetDefaults()
	}
}

// partsOf lists the fields of an environment that have an interface, by their keys. So a new model adds only its field.
func partsOf[T any](e *Environment) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		fields := fieldsOf(reflect.TypeFor[Environment]())
		for _, key := range fields.names() {
			part, has := reflect.TypeAssert[T](reflect.ValueOf(e).Elem().FieldByIndex(fields[key].Index).Addr())
			if has && !yield(key, part) {
				return
			}
		}
	}
}

// DefaultEnvironment is that of a scenario that names none.
func DefaultEnvironment(kinds *convert.Catalog) Environment {
	e := Environment{Kinds: kinds}
	e.SetDefaults()
	return e
}

// Versions collects the versions that decide which rules apply.
func (e *Environment) Versions() feature.Versions {
	return feature.Versions{feature.Kubernetes: e.Kubernetes.Version, feature.KubeRay: e.KubeRay.Version, feature.Ray: e.Ray.Version}
}

// UseBatchScheduler sets KubeRay up for a scheduler, and starts the coscheduler if that is the one.
func (e *Environment) UseBatchScheduler(name BatchScheduler) {
	e.KubeRay.BatchScheduler = name
	if name == SchedulerPlugins {
		e.UseCoscheduling()
	}
}

// UseCoscheduling starts the coscheduler, with its defaults unless it has settings.
func (e *Environment) UseCoscheduling() {
	if e.Coscheduling == nil {
		e.Coscheduling = &Coscheduling{}
		e.Coscheduling.SetDefaults()
	}
}

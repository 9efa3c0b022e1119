package spec

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	kueueconfig "github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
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
	// KAI and YuniKorn start those schedulers in the same way.
	KAI      *KAI      `json:"kai"`
	YuniKorn *YuniKorn `json:"yunikorn"`
	// Snapshot is a kubectl dump to start from.
	Snapshot  Manifests  `json:"snapshot"`
	Timing    Timing     `json:"timing"`
	NodePools []NodePool `json:"nodePools"`
	Serve     Serve      `json:"serve"`
	// Images are those whose pull is not like the others', by the name that pods give.
	Images map[string]Image `json:"images"`
	// ClusterAutoscaler acts on the pools that autoscale.
	ClusterAutoscaler ClusterAutoscaler `json:"clusterAutoscaler"`
	// Karpenter acts on the NodePools that are applied.
	Karpenter Karpenter `json:"karpenter"`

	// Kinds are those that the models bring.
	Kinds *convert.Catalog `json:"-"`
	// Anywhere frees pods from all that says where they may go, for when the nodes are not known.
	Anywhere bool `json:"-"`
	// Partial means that the input may be only a part of the cluster, so that nothing which it lacks is asked for.
	Partial bool `json:"-"`
	// KeepWorkers keeps a snapshot's Ray workers from looking idle, for when their work is not known.
	KeepWorkers bool `json:"-"`
	// NoDeadlines keeps objects' own time limits from ending them, for when jobs are taken to run for ever.
	NoDeadlines bool `json:"-"`
	// DumpedAt is when the snapshot was taken, if that is known. Otherwise it is the last time that the snapshot holds.
	DumpedAt time.Time `json:"-"`
	// KeepEvents means that some expression reads Kubernetes' Events.
	KeepEvents bool `json:"-"`

	findings []metrics.Finding
	// fitted are the handlers' times that a timing profile gave.
	fitted map[string]FittedTimes
	// stated is the environment as it was written, or nil. It goes before what controllers' own manifests say.
	stated *node
}

// Image is how the pull of one image goes.
type Image struct {
	Pull Pull `json:"pull" want:"required"`
}

// Pull is a time, or `never` for an image that does not exist or may not be pulled.
type Pull struct {
	Never bool
	Time  random.Delay
}

func (p *Pull) decode(d *decoder, n *node, name string) error {
	p.Never = strings.EqualFold(n.scalar(), "never")
	if p.Never {
		return nil
	}
	if input.Nearest(n.scalar(), []string{"never"}) != "" {
		return n.Errorf("%s cannot be %q", name, n.text).WithChoices(n.text, []string{"never"})
	}
	return d.into(&p.Time, n, name)
}

// Kubernetes describes the control plane.
type Kubernetes struct {
	Version feature.Version `json:"version"`
	// PercentageOfNodesToScore is the scheduler's setting of that name; 0 lets it depend on the cluster's size.
	PercentageOfNodesToScore int `json:"percentageOfNodesToScore"`
	// ExtendedResourceToleration is that admission plugin. It is on by default where nodes are GKE's, EKS's or AKS's.
	ExtendedResourceToleration bool `json:"extendedResourceToleration"`
}

// Plugins are the admission plugins that are on, beyond the default ones.
func (k *Kubernetes) Plugins() rules.Plugins {
	return rules.Plugins{ExtendedResourceToleration: k.ExtendedResourceToleration}
}

// BatchScheduler is the gang scheduler that KubeRay is set up for.
type BatchScheduler string

// The batch schedulers that the environment has a say in.
const (
	SchedulerPlugins  BatchScheduler = "scheduler-plugins"
	YuniKornScheduler BatchScheduler = "yunikorn"
	KAIScheduler      BatchScheduler = "kai-scheduler"
	// KubernetesGangs stands for the operator's gate KubernetesWAS.
	KubernetesGangs BatchScheduler = "kubernetes"
)

// CoschedulerName is the schedulerName of the scheduler that has the coscheduling plugin.
const CoschedulerName = "scheduler-plugins-scheduler"

// KubeRay describes the operator.
type KubeRay struct {
	Version        feature.Version `json:"version"`
	BatchScheduler BatchScheduler  `json:"batchScheduler" oneOf:"scheduler-plugins volcano yunikorn kai-scheduler kubernetes"`
	// UpdatePodGroups models an operator that keeps a scheduler-plugins PodGroup in step with its cluster. No release does.
	UpdatePodGroups bool `json:"updatePodGroups"`
	// RandomPodDelete is the operator's ENABLE_RANDOM_POD_DELETE.
	RandomPodDelete bool `json:"randomPodDelete"`
	// FeatureGates are the alpha gates that are on, so that the operator accepts their fields.
	FeatureGates []string `json:"featureGates"`
	// ReconcileConcurrency is how many RayClusters it works on at once. QPS and Burst pace its writes.
	ReconcileConcurrency int     `json:"reconcileConcurrency" want:"positive"`
	QPS                  float64 `json:"qps" want:"positive"`
	Burst                int     `json:"burst" want:"positive"`
	// WatchNamespace lists, with commas between, the only namespaces whose objects it sees.
	WatchNamespace string `json:"watchNamespace"`
	// These are its ENABLE_PROBES_INJECTION, ENABLE_GCS_FT_REDIS_CLEANUP and DELETE_RAYJOB_CR_AFTER_JOB_FINISHES.
	ProbesInjection       bool `json:"probesInjection"`
	RedisCleanup          bool `json:"redisCleanup"`
	DeleteFinishedRayJobs bool `json:"deleteFinishedRayJobs"`
	// Installed means that the input holds the operator's Deployment, so that nothing of it is guessed.
	Installed bool `json:"-"`
}

// Watches reports whether the operator sees a namespace.
func (k *KubeRay) Watches(namespace string) bool {
	return k.WatchNamespace == "" || slices.Contains(strings.Split(k.WatchNamespace, ","), namespace)
}

// Ray describes Ray itself.
type Ray struct {
	// Version overrides what the image's tag or rayVersion says.
	Version feature.Version `json:"version"`
	// Memory is what Ray's own processes take. What is left out has the size that was measured.
	Memory RayMemory `json:"memory"`
}

// RayMemory is the memory of an idle head, of an idle worker, and of the process of one task or actor before its own `uses`.
type RayMemory struct {
	Head    *resource.Quantity `json:"head"`
	Worker  *resource.Quantity `json:"worker"`
	Process *resource.Quantity `json:"process"`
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
	return feature.Versions{
		feature.Kubernetes: e.Kubernetes.Version, feature.KubeRay: e.KubeRay.Version, feature.Ray: e.Ray.Version, feature.Kueue: e.Kueue.Version,
	}
}

// UseBatchScheduler sets KubeRay up for a scheduler, and starts that scheduler.
func (e *Environment) UseBatchScheduler(name BatchScheduler) {
	e.KubeRay.BatchScheduler = name
	switch name {
	case SchedulerPlugins:
		e.UseCoscheduling()
	case KAIScheduler:
		e.UseKAI()
	case YuniKornScheduler:
		e.UseYuniKorn()
	case KubernetesGangs:
		if !e.states("kubernetes", "version") {
			e.Kubernetes.Version = KubernetesWithGangs
		}
	}
}

// UseCoscheduling starts the coscheduler, with its defaults unless it has settings.
func (e *Environment) UseCoscheduling() {
	if e.Coscheduling == nil {
		e.Coscheduling = &Coscheduling{}
		e.Coscheduling.SetDefaults()
	}
}

// Stated is what the environment says under a key, in the same way, or "".
func (e *Environment) Stated(key string) string {
	if n := e.stated.get(key); n != nil {
		return n.String()
	}
	return ""
}

// Writes reports whether the environment writes a field.
func (e *Environment) Writes(path string) bool { return e.stated.valueAt(splitPath(path)) != nil }

func (e *Environment) states(section, key string) bool { return e.stated.get(section).get(key) != nil }

// Settings are the parts of the environment that decide how a manifest reads.
func (e *Environment) Settings() convert.Settings {
	return convert.Settings{Versions: e.Versions(), Kinds: e.Kinds, KubeRayGates: e.KubeRay.FeatureGates}
}

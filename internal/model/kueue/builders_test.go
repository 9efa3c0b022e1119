package kueue

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// cluster runs Kueue alone, on Workloads without jobs that ask for whole CPUs.
type cluster struct {
	*kube.API
	seed  uint64
	fatal func(...any)
	pods  map[int64]*view.PodSpec
}

func newCluster(fatal func(...any), seed uint64, configure func(*config.Kueue), flavors ...string) *cluster {
	env := spec.DefaultEnvironment(nil)
	if configure != nil {
		configure(&env.Kueue)
	}
	c := &cluster{API: kube.NewAPI(&env, seed, nil), seed: seed, fatal: fatal, pods: map[int64]*view.PodSpec{}}
	Start(c.API)
	for _, flavor := range flavors {
		c.add(&ResourceFlavor{Meta: named("", flavor)})
	}
	return c
}

// twin is for a cluster that has not run yet.
func (c *cluster) twin() *cluster {
	twin := newCluster(c.fatal, c.seed, func(settings *config.Kueue) { *settings = c.Env.Kueue })
	for obj := range c.State.Objects() {
		twin.add(view.Copy(obj))
	}
	return twin
}

func named(namespace, name string) view.Meta {
	return view.Meta{Key: view.Key{Namespace: namespace, Name: name}}
}

func (c *cluster) add(obj view.Object) {
	if err := c.Create(obj); err != nil {
		c.fatal(err)
	}
}

func (c *cluster) pass(d time.Duration) {
	if err := c.Run(c.Now()+d, func() bool { return false }); err != nil {
		c.fatal(err)
	}
}

func cpus(flavor string, nominal int64) FlavorQuota {
	quota := Quota{Resource: corev1.ResourceCPU, Nominal: 1000 * nominal, BorrowingLimit: unlimited, LendingLimit: unlimited}
	return FlavorQuota{Flavor: flavor, Quotas: []Quota{quota}}
}

func quotasIn(parent string, flavors ...FlavorQuota) QuotaSpec {
	spec := QuotaSpec{Parent: parent, Weight: 1}
	if len(flavors) > 0 {
		spec.Groups = []ResourceGroup{{Covered: []corev1.ResourceName{corev1.ResourceCPU}, Flavors: flavors}}
	}
	return spec
}

func queueSpec(parent string, flavors ...FlavorQuota) ClusterQueueSpec {
	return ClusterQueueSpec{
		QuotaSpec: quotasIn(parent, flavors...), Namespaces: labels.Everything(), PreemptTriesNext: true, MaxPriorityThreshold: math.MaxInt32,
		WithinQueue: PreemptNever, ReclaimWithinCohort: PreemptNever, BorrowWithinCohort: PreemptNever,
	}
}

// addQueue adds a ClusterQueue, and a LocalQueue of the same name.
func (c *cluster) addQueue(name string, spec ClusterQueueSpec) {
	c.add(&ClusterQueue{Meta: named("", name), Spec: spec})
	c.add(&LocalQueue{Meta: named(view.DefaultNamespace, name), Spec: LocalQueueSpec{ClusterQueue: name}})
}

// submit adds a workload with a pod set of one pod for each size.
func (c *cluster) submit(name, queue string, priority int32, runtime time.Duration, sizes ...int64) *Workload {
	w := &Workload{Meta: named(view.DefaultNamespace, name), Spec: WorkloadSpec{Queue: queue, Priority: priority, Runtime: runtime}}
	for i, size := range sizes {
		if c.pods[size] == nil {
			requests := corev1.ResourceList{corev1.ResourceCPU: *resource.NewQuantity(size, resource.DecimalSI)}
			c.pods[size] = view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: requests}}}})
		}
		w.Spec.PodSets = append(w.Spec.PodSets, PodSet{
			Name: "abcdefgh"[i : i+1], Count: 1, MinCount: 1, QueuedPod: QueuedPod{Spec: c.pods[size]},
		})
	}
	c.add(w)
	return w
}

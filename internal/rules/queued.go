package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// MaxPodSets is the most that a Workload can hold.
const MaxPodSets = 8

// Queueing is how Kueue is configured, as far as the rules depend on it. The zero Queueing is the shipped one.
type Queueing struct {
	// ManageAll is manageJobsWithoutQueueName.
	ManageAll bool
	// Namespaces is nil for all but kube-system and kueue-system.
	Namespaces             labels.Selector
	ElasticJobs, NoPartial bool
	ExcludedPrefixes       []string
}

// Queueable reports whether Kueue would give obj a Workload of its own if it managed it:
// it is of a kind that queues, and neither part of another such object nor a guest on a cluster.
func Queueable(obj view.Object) bool {
	if obj.Metadata().Owner != nil {
		return false
	}
	if job, ok := obj.(*view.RayJob); ok && job.Spec.API != nil && len(job.Spec.API.ClusterSelector) > 0 {
		return false
	}
	_, isJob := obj.(*view.Job)
	return isJob || QueuedCluster(obj) != nil
}

// QueuedCluster returns the cluster spec within obj, or nil.
func QueuedCluster(obj view.Object) *view.RayClusterSpec {
	switch obj := obj.(type) {
	case *view.RayCluster:
		return &obj.Spec
	case *view.RayJob:
		return obj.Spec.Cluster
	case *view.RayService:
		return &obj.Spec.Cluster
	}
	return nil
}

// QueueName is the LocalQueue that obj goes to: the one in its label, or else "default" if there is one.
func QueueName(state *view.State, obj view.Object) string {
	m := obj.Metadata()
	if name := m.Labels[view.QueueLabel]; name != "" {
		return name
	}
	if view.Get[*view.LocalQueue](state, view.Key{Namespace: m.Namespace, Name: view.DefaultLocalQueueName}) != nil {
		return view.DefaultLocalQueueName
	}
	return ""
}

// Covers reports whether Kueue's controllers act in a namespace.
func (q Queueing) Covers(state *view.State, namespace string) bool {
	if q.Namespaces == nil {
		return namespace != "kube-system" && namespace != "kueue-system"
	}
	return q.Namespaces.Matches(state.NamespaceLabels(namespace))
}

// Manages reports whether Kueue holds obj back until it has quota.
func (q Queueing) Manages(state *view.State, obj view.Object) bool {
	m := obj.Metadata()
	return (q.ManageAll || m.Labels[view.QueueLabel] != "") && Queueable(obj) && q.Covers(state, m.Namespace)
}

// Elastic reports whether obj may change its size without losing its quota.
func (q Queueing) Elastic(obj view.Object) bool {
	return q.ElasticJobs && obj.Metadata().Annotations[view.ElasticAnnotation] == "true"
}

// PodSets lists what Kueue reserves quota for. It leaves out what KubeRay adds to pods, and does not clamp replicas.
func (q Queueing) PodSets(obj view.Object) []view.PodSet {
	if job, ok := obj.(*view.Job); ok {
		set := podSet(view.MainPodSet, JobPods(job), job.Spec.Template)
		if least, err := strconv.Atoi(job.Annotations[view.MinParallelismKey]); err == nil && !q.NoPartial {
			set.MinCount = min(least, set.Count)
		}
		return []view.PodSet{set}
	}
	cluster := QueuedCluster(obj)
	sets := append(make([]view.PodSet, 0, len(cluster.Workers)+2), podSet(view.HeadPodSet, 1, cluster.Head.Template))
	sets[0].CleansRedis = cluster.API != nil && cluster.API.GcsFaultToleranceOptions != nil || strings.EqualFold(obj.Metadata().Annotations["ray.io/ft-enabled"], "true")
	for i := range cluster.Workers {
		group := &cluster.Workers[i]
		sets = append(sets, podSet(strings.ToLower(group.Name), group.Replicas*max(group.Hosts, 1), group.Template))
	}
	if job, ok := obj.(*view.RayJob); ok {
		sets[0].Submits = job.Spec.Mode == rayv1.SidecarMode
		if job.Spec.Mode == rayv1.K8sJobMode {
			sets = append(sets, podSet(view.SubmitterPodSet, 1, job.Spec.Submitter))
		}
	}
	return sets
}

func podSet(name string, count int, template view.Template) view.PodSet {
	return view.PodSet{Name: name, Count: count, MinCount: count, QueuedPod: view.QueuedPod{Spec: template.Spec}}
}

// JobPods is the number of pods that a Job runs at once.
func JobPods(job *view.Job) int {
	if job.Spec.Completions < 0 {
		return job.Spec.Parallelism
	}
	return min(job.Spec.Parallelism, job.Spec.Completions)
}

// MissingClassError says that a job names a priority class that does not exist, so that it gets no Workload.
type MissingClassError struct {
	Kind view.Kind
	Name string
}

func (e *MissingClassError) Error() string {
	group := "kueue.x-k8s.io"
	if e.Kind == "PriorityClass" {
		group = "scheduling.k8s.io"
	}
	return fmt.Sprintf("%s.%s %q not found", e.Kind, group, e.Name)
}

// WorkloadSpec is what Kueue makes of a job, or why it can make no Workload. The pod sets are there even then.
func (q Queueing) WorkloadSpec(state *view.State, obj view.Object) (view.WorkloadSpec, error) {
	m := obj.Metadata()
	spec := view.WorkloadSpec{Queue: m.Labels[view.QueueLabel], PodSets: q.PodSets(obj), PriorityClass: m.Labels[view.WorkloadPriorityLabel]}
	if text := m.Labels[view.MaxExecutionLabel]; text != "" {
		seconds, _ := strconv.ParseInt(text, 10, 32) // The webhook has refused anything else.
		spec.MaxExecution = time.Duration(seconds) * time.Second
	}
	if err := setWorkloadPriority(state, &spec); err != nil {
		return spec, err
	}
	if n := len(spec.PodSets); n > MaxPodSets {
		return spec, fmt.Errorf("spec.podSets: Too many: %d: must have at most %d items", n, MaxPodSets)
	}
	for i, set := range spec.PodSets {
		for _, earlier := range spec.PodSets[:i] {
			if earlier.Name == set.Name {
				return spec, fmt.Errorf(`spec.podSets[%d]: Duplicate value: {"name":%q}`, i, set.Name)
			}
		}
	}
	return spec, nil
}

func setWorkloadPriority(state *view.State, spec *view.WorkloadSpec) error {
	if spec.PriorityClass != "" {
		class := view.Get[*view.WorkloadPriorityClass](state, view.Key{Name: spec.PriorityClass})
		if class == nil {
			return &MissingClassError{Kind: class.Kind(), Name: spec.PriorityClass}
		}
		spec.Priority = class.Spec
		return nil
	}
	for _, set := range spec.PodSets {
		if spec.PriorityClass = set.Spec.PriorityClassName; spec.PriorityClass != "" {
			spec.PodPriority = true
			break
		}
	}
	priority, _, found := PodPriority(state, spec.PriorityClass)
	if !found {
		return &MissingClassError{Kind: "PriorityClass", Name: spec.PriorityClass}
	}
	spec.Priority = priority
	return nil
}

// MissingFlavors lists the flavors that keep a ClusterQueue inactive by not existing.
func MissingFlavors(state *view.State, queue *view.ClusterQueue) []string {
	var missing []string
	for _, group := range queue.Spec.Groups {
		for _, flavor := range group.Flavors {
			if view.Get[*view.ResourceFlavor](state, view.Key{Name: flavor.Flavor}) == nil {
				missing = append(missing, flavor.Flavor)
			}
		}
	}
	return missing
}

// Inactivity is why a ClusterQueue admits nothing, in the words of its Active condition, or "".
func Inactivity(state *view.State, queue *view.ClusterQueue) string {
	var reasons []string
	if queue.Spec.Stop != view.NotStopped {
		reasons = append(reasons, "is stopped")
	}
	if missing := MissingFlavors(state, queue); len(missing) > 0 {
		reasons = append(reasons, "references missing ResourceFlavor(s): "+strings.Join(missing, ","))
	}
	if len(reasons) == 0 {
		return ""
	}
	return "Can't admit new workloads: " + strings.Join(reasons, ", ") + "."
}

// OpenTo reports whether a ClusterQueue's namespaceSelector lets a namespace in.
func OpenTo(state *view.State, queue *view.ClusterQueueSpec, namespace string) bool {
	return queue.Namespaces != nil && (queue.Namespaces.Empty() || queue.Namespaces.Matches(state.NamespaceLabels(namespace)))
}

// Kueue's words for a workload that it does not try to fit.
const (
	NamespaceMismatch = "Workload namespace doesn't match ClusterQueue selector"
	AwaitingPodsReady = "waiting for all admitted workloads to be in PodsReady condition"
)

package kueue

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// maxPodSets is the most that a Workload can hold.
const maxPodSets = 8

// Queueing is how Kueue is configured, as far as the rules depend on it. The zero Queueing is the shipped one.
type Queueing struct {
	// ManageAll is manageJobsWithoutQueueName.
	ManageAll bool
	// Namespaces is nil for all but kube-system and kueue-system.
	Namespaces             labels.Selector
	ElasticJobs, NoPartial bool
	ExcludedPrefixes       []string
}

// queueable reports whether Kueue would give obj a Workload of its own if it managed it:
// it is of a kind that queues, and neither part of another such object nor a guest on a cluster.
func queueable(obj view.Object) bool {
	if job, ok := obj.(*view.RayJob); ok && (job.Spec.Cluster == nil || job.Spec.API != nil && len(job.Spec.API.ClusterSelector) > 0) {
		return false
	}
	_, queues := obj.(view.Queueable)
	return queues && obj.Metadata().Owner == nil
}

func queueingOf(settings *config.Kueue) Queueing {
	return Queueing{
		ManageAll:        settings.ManageJobsWithoutQueueName,
		Namespaces:       settings.ManagedJobsNamespaceSelector,
		ElasticJobs:      ptr.Deref(settings.FeatureGates.ElasticJobsViaWorkloadSlices, false),
		NoPartial:        !settings.FeatureGates.PartialAdmission,
		ExcludedPrefixes: settings.Resources.ExcludeResourcePrefixes,
	}
}

// queueName is the LocalQueue that obj goes to: the one in its label, or else "default" if there is one.
func queueName(state *view.State, obj view.Object) string {
	m := obj.Metadata()
	if name := m.Labels[queueLabel]; name != "" {
		return name
	}
	if view.Get[*LocalQueue](state, view.Key{Namespace: m.Namespace, Name: defaultLocalQueueName}) != nil {
		return defaultLocalQueueName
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
	return (q.ManageAll || m.Labels[queueLabel] != "") && queueable(obj) && q.Covers(state, m.Namespace)
}

// Elastic reports whether obj may change its size without losing its quota.
func (q Queueing) Elastic(obj view.Object) bool {
	return q.ElasticJobs && obj.Metadata().Annotations[elasticAnnotation] == "true"
}

// PodSets lists what Kueue reserves quota for. It leaves out what KubeRay adds to pods, and does not clamp replicas.
func (q Queueing) PodSets(job view.Queueable) []PodSet {
	own := job.PodSets()
	sets := make([]PodSet, len(own))
	for i, from := range own {
		set := &sets[i]
		*set = PodSet{Count: from.Count, MinCount: from.Count, QueuedPod: QueuedPod{Spec: from.Template.Spec}}
		set.Topology = topologyRequestOf(from.Template.Annotations)
		switch from.Role {
		case view.Head:
			set.Name = headPodSet
			set.Submits, set.CleansRedis = headExtras(job)
		case view.Workers:
			count := from.Group.Replicas * max(from.Group.Hosts, 1)
			set.Name, set.Count, set.MinCount = strings.ToLower(from.Group.Name), count, count
		case view.Submitter:
			set.Name = submitterPodSet
		default:
			set.Name = mainPodSet
			if text, partial := job.Metadata().Annotations[minParallelismKey]; partial && !q.NoPartial {
				least, _ := strconv.Atoi(text) // The webhook has refused anything else.
				set.MinCount = min(least, set.Count)
			}
		}
	}
	return sets
}

func headExtras(obj view.Object) (submits, cleansRedis bool) {
	job, isJob := obj.(*view.RayJob)
	cluster, _ := view.ClusterSpecOf(obj)
	return isJob && job.Spec.Mode == rayv1.SidecarMode, cluster.FaultTolerant(obj.Metadata().Annotations)
}

// setParallelism sizes a Job that allows partial admission.
func setParallelism(obj view.Object, set PodSet, count int) {
	if job, ok := obj.(*view.Job); ok && set.MinCount < set.Count {
		job.Spec.Parallelism = count
		if job.Annotations[completionsFollowKey] == "true" {
			job.Spec.Completions = count
		}
	}
}

// finished is false for a RayJob that failed validation, which keeps its quota.
func finished(obj view.Object) bool {
	job, ok := obj.(view.Batch)
	return ok && (job.Phase() == view.JobComplete || job.Phase() == view.JobFailed)
}

// missingClassError says that a job names a priority class that does not exist, so that it gets no Workload.
type missingClassError struct {
	Kind view.Kind
	Name string
}

func (e *missingClassError) Error() string {
	group := "kueue.x-k8s.io"
	if e.Kind == "PriorityClass" {
		group = "scheduling.k8s.io"
	}
	return fmt.Sprintf("%s.%s %q not found", e.Kind, group, e.Name)
}

// WorkloadSpec is what Kueue makes of a job, or why it can make no Workload. The pod sets are there even then.
func (q Queueing) WorkloadSpec(state *view.State, obj view.Queueable) (WorkloadSpec, error) {
	m := obj.Metadata()
	spec := WorkloadSpec{Queue: m.Labels[queueLabel], PodSets: q.PodSets(obj), PriorityClass: m.Labels[workloadPriorityLabel]}
	if text := m.Labels[maxExecutionLabel]; text != "" {
		seconds, _ := strconv.ParseInt(text, 10, 32) // The webhook has refused anything else.
		spec.MaxExecution = time.Duration(seconds) * time.Second
	}
	if err := setWorkloadPriority(state, &spec); err != nil {
		return spec, err
	}
	if n := len(spec.PodSets); n > maxPodSets {
		return spec, fmt.Errorf("spec.podSets: Too many: %d: must have at most %d items", n, maxPodSets)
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

func setWorkloadPriority(state *view.State, spec *WorkloadSpec) error {
	if spec.PriorityClass != "" {
		class := view.Get[*WorkloadPriorityClass](state, view.Key{Name: spec.PriorityClass})
		if class == nil {
			return &missingClassError{Kind: class.Kind(), Name: spec.PriorityClass}
		}
		spec.Priority = class.Spec
		return nil
	}
	for _, set := range spec.PodSets {
		spec.PriorityClass = set.Spec.PriorityClassName
		if spec.PriorityClass != "" {
			spec.PodPriority = true
			break
		}
	}
	priority, _, found := rules.PodPriority(state, spec.PriorityClass)
	if !found {
		return &missingClassError{Kind: "PriorityClass", Name: spec.PriorityClass}
	}
	spec.Priority = priority
	return nil
}

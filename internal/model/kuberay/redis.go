package kuberay

import (
	"slices"
	"strconv"
	"time"
	"unicode"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/view"
)

const (
	// cleanupRuntime is a guess: the Job imports Ray, and deletes a few keys.
	cleanupRuntime = 5 * time.Second
	cleanupTimeout = 5 * time.Minute
)

func (c *clusterController) cleansRedis(cluster *view.RayCluster) bool {
	return c.api.Env.KubeRay.RedisCleanup && cluster.Spec.FaultTolerant(cluster.Annotations) &&
		!operator.IsGCSFaultToleranceEmbedded(cluster.Spec.API.GcsFaultToleranceOptions)
}

func hasRedisFinalizer(cluster *view.RayCluster) bool {
	return slices.Contains(cluster.Finalizers, operator.GCSFaultToleranceRedisCleanupFinalizer)
}

// finalize deletes the pods of a cluster that was deleted, has a Job empty its part of Redis, and then lets it go.
func (p *pass) finalize() kube.Result {
	cluster := p.cluster
	if _, idle := view.ReasonOf[ray.Idle](cluster.End); idle {
		p.api.Emit(cluster, "DeletedIdleRayCluster", "RayCluster %s is being deleted due to idle termination", cluster.Key)
	}
	if !hasRedisFinalizer(cluster) || !p.cleansRedis(cluster) {
		return kube.Result{}
	}
	head := cluster.Head()
	for pod := range cluster.Pods() {
		p.delete(pod, p.api.DecideBecause(finalized, cluster.End))
	}
	if head != nil && !head.Gone {
		// It may still write to Redis. The watch tells when it has gone.
		return kube.Result{}
	}
	job := view.Get[*view.Job](&p.api.State, cleanupKey(cluster))
	left := cluster.DeletedAt + deletionTimeout(cluster) - p.api.Now()
	if left <= 0 || job != nil && job.Status.Outcome != "" {
		p.api.RemoveFinalizer(cluster, operator.GCSFaultToleranceRedisCleanupFinalizer)
		return kube.Result{}
	}
	if job == nil {
		err := p.api.Create(p.cleanupJob())
		if err == nil {
			p.api.Emit(cluster, "CreatedRedisCleanupJob", "Created Redis cleanup Job %s", cleanupKey(cluster))
		}
	}
	return kube.Result{After: left}
}

func deletionTimeout(cluster *view.RayCluster) time.Duration {
	seconds, err := strconv.ParseInt(cluster.Annotations[operator.RayClusterGCSFTDeletionTimeoutAnnotation], 10, 32)
	if err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return cleanupTimeout
}

func cleanupKey(cluster *view.RayCluster) view.Key {
	return view.Key{Namespace: cluster.Namespace, Name: cleanupName(cluster.Name)}
}

// cleanupName is the operator's TrimJobName, which prints to standard output.
func cleanupName(cluster string) string {
	const longest = 63
	name := cluster + "-redis-cleanup"
	name = name[max(0, len(name)-longest):]
	if unicode.IsPunct(rune(name[0])) {
		return "r" + name[1:]
	}
	return name
}

// cleanupJob is a small copy of the head pod.
func (p *pass) cleanupJob() *view.Job {
	cluster := p.cluster
	template := p.podTemplate(cluster, &cluster.Spec.Head, true)
	template.Labels = labels.Merge(template.Labels, labels.Set{view.RayNodeTypeLabel: string(rayv1.RedisCleanupNode)})
	template.Spec = derive(template.Spec, "to clean Redis", func(pod *corev1.PodSpec) {
		pod.Containers, pod.RestartPolicy = pod.Containers[:1], corev1.RestartPolicyNever
		main := &pod.Containers[0]
		main.LivenessProbe, main.ReadinessProbe, main.Resources = nil, nil, guaranteed("200m", "256Mi")
		if pod.Affinity != nil {
			pod.Affinity.PodAntiAffinity = nil
		}
	})
	return &view.Job{
		Meta: view.Meta{Key: cleanupKey(cluster), Labels: template.Labels, Source: cluster.Source, Generated: cluster.Generated, Owner: cluster},
		Spec: view.JobSpec{
			Template: template, Parallelism: 1, Completions: 1, Runtime: cleanupRuntime, ActiveDeadline: cleanupTimeout, TTL: view.Never,
		},
		Status: view.JobStatus{Progress: view.NewProgress()},
	}
}

func explainHeld(q *diagnose.Inquiry, obj view.Object) {
	cluster, ok := obj.(*view.RayCluster)
	if !ok || !hasRedisFinalizer(cluster) || !q.Env.KubeRay.RedisCleanup {
		return
	}
	q.Add(codeRedisCleanup, "KubeRay waits for the head to stop, and then up to %s for a Job to empty Redis",
		diagnose.Duration(deletionTimeout(cluster)))
	if head := cluster.Head(); head != nil {
		q.Pod(head, "the head")
	}
	for job := range view.Owned[*view.Job](cluster) {
		q.Within(job)
	}
}

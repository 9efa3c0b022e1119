package kuberay

import (
	"fmt"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

func (c *jobController) initialize(job *view.RayJob) error {
	if err := c.batch.prepare(job); err != nil {
		return err
	}
	if err := c.ensureCluster(job); err != nil || job.Status.Cluster.Status.State != view.ClusterReady {
		return err
	}
	if err := dashboardPortError(&job.Status.Cluster.Spec); err != nil {
		return err
	}
	switch job.Spec.Mode {
	case rayv1.InteractiveMode:
		c.enter(job, view.JobWaiting)
		return nil
	case rayv1.K8sJobMode:
		if err := c.ensureSubmitter(job); err != nil {
			return err
		}
	}
	c.enter(job, view.JobRunning)
	return nil
}

func (c *jobController) ensureCluster(job *view.RayJob) error {
	key := view.Key{Namespace: job.Namespace, Name: job.Status.ClusterName}
	if job.Status.Cluster = view.Get[*view.RayCluster](&c.api.State, key); job.Status.Cluster != nil {
		return nil
	}
	if name := selected(job); name != "" {
		return clusterNotFound{Namespace: job.Namespace, Name: name}
	}
	cluster := &view.RayCluster{
		Meta:   view.Meta{Key: key, Labels: job.Labels, Annotations: job.Annotations, Source: job.Source, Generated: true, Owner: job},
		Spec:   *job.Spec.Cluster,
		Status: view.RayClusterStatus{ReadyAt: view.Never},
	}
	if job.Spec.Mode == rayv1.SidecarMode {
		cluster.Annotations = labels.Merge(job.Annotations, labels.Set{noHeadRestart: "true"})
		cluster.Spec.Head.Template.Spec = derive(cluster.Spec.Head.Template.Spec, "with a submitter", func(head *corev1.PodSpec) {
			head.Containers = append(head.Containers, view.SubmitterContainer(head.Containers[0].Image))
			head.RestartPolicy = corev1.RestartPolicyNever
		})
	}
	if err := c.api.Create(cluster); err != nil {
		return err
	}
	job.Status.Cluster = cluster
	return nil
}

// derivation names a change that the operator makes to a template.
type derivation string

func derive(spec *view.PodSpec, name derivation, change func(*corev1.PodSpec)) *view.PodSpec {
	return view.Derive(spec, name, func() *view.PodSpec { return spec.With(change) })
}

func (c *jobController) submitterOf(job *view.RayJob) *view.Job {
	return view.Get[*view.Job](&c.api.State, job.Key)
}

func (c *jobController) ensureSubmitter(job *view.RayJob) error {
	if c.submitterOf(job) != nil {
		return nil
	}
	template := job.Spec.Submitter
	if policy := template.Spec.RestartPolicy; policy != corev1.RestartPolicyNever && policy != corev1.RestartPolicyOnFailure {
		return fmt.Errorf(`Job.batch %q is invalid: spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"`, job.Name) //nolint:staticcheck // The API server's words.
	}
	if name := c.batch.name(); name != "" {
		template.Spec = derive(template.Spec, derivation("for "+name), func(spec *corev1.PodSpec) { spec.SchedulerName = name })
	}
	c.batch.mark(job, "submitter-group", &template)
	backoffLimit := ptr.Deref(ptr.Deref(job.Spec.API.SubmitterConfig, rayv1.SubmitterConfig{}).BackoffLimit, 2)
	return c.api.Create(&view.Job{
		Meta: view.Meta{Key: job.Key, Labels: job.Labels, Source: job.Source, Owner: job},
		Spec: view.JobSpec{
			Template: template, Parallelism: 1, Completions: 1, BackoffLimit: int(backoffLimit),
			Runtime: view.Never, ActiveDeadline: view.Never, TTL: view.Never,
		},
		Status: view.JobStatus{Progress: view.NewProgress()},
	})
}

package kuberay

import (
	"fmt"
	"strconv"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

func (c *jobController) initialize(job *view.RayJob) error {
	if err := c.batch.prepare(job); err != nil {
		return err
	}
	err := c.ensureCluster(job)
	if err != nil {
		return err
	}
	if state := job.Status.Cluster.Status.State; state != view.ClusterReady {
		job.Status.ClusterState = state
		return nil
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
	job.Status.Cluster = view.Get[*view.RayCluster](&c.api.State, key)
	if job.Status.Cluster != nil {
		return nil
	}
	if name := selected(job); name != "" {
		c.api.Warn(job, "RayClusterNotFound", "RayCluster %s set in the clusterSelector is not found. It must be created manually", key)
		return clusterNotFound{Namespace: job.Namespace, Name: name}
	}
	cluster := &view.RayCluster{
		Meta: view.Meta{
			Key: key, Labels: labels.Merge(job.Labels, originOf(job)), Annotations: job.Annotations, Source: job.Source, Generated: true, Owner: job,
		},
		Spec:   *job.Spec.Cluster,
		Status: view.RayClusterStatus{ReadyAt: view.Never},
	}
	if job.Spec.Mode == rayv1.SidecarMode {
		cluster.Annotations = labels.Merge(job.Annotations, labels.Set{noHeadRestart: "true"})
		restarts := sidecarRestarts(c.api.Env.KubeRay.FeatureGates)
		name := derivation("with a submitter that restarts: " + strconv.FormatBool(restarts))
		cluster.Spec.Head.Template.Spec = derive(cluster.Spec.Head.Template.Spec, name, func(head *corev1.PodSpec) { addSidecar(head, restarts) })
	}
	if err := c.api.Create(cluster); err != nil {
		return err
	}
	c.api.Emit(job, "CreatedRayCluster", "Created RayCluster %s", cluster.Key)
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
		//nolint:staticcheck // The API server's words.
		return fmt.Errorf(`Job.batch %q is invalid: spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"`,
			job.Name)
	}
	if name := c.batch.name(); name != "" {
		template.Spec = derive(template.Spec, derivation("for "+name), func(spec *corev1.PodSpec) { spec.SchedulerName = name })
	}
	c.batch.mark(job, submitterGroup, &template)
	template.Labels = labels.Merge(template.Labels, originOf(job))
	c.api.Emit(job, "CreatedRayJobSubmitter", "Created Kubernetes Job %s", job.Key)
	return c.api.Create(&view.Job{
		Meta: view.Meta{Key: job.Key, Labels: originOf(job), Source: job.Source, Owner: job},
		Spec: view.JobSpec{
			Template: template, Parallelism: 1, Completions: 1, BackoffLimit: submitterBackoffLimit(job),
			Runtime: view.Never, ActiveDeadline: view.Never, TTL: view.Never,
		},
		Status: view.JobStatus{Progress: view.NewProgress()},
	})
}

// submitterGroup is the group that batch schedulers are told a submitter is of.
const submitterGroup = "submitter-group"

// plainSubmitter is that of a job which has no template for one.
func plainSubmitter() view.Template {
	return view.Template{Spec: &view.PodSpec{PodSpec: &corev1.PodSpec{Containers: []corev1.Container{view.SubmitterContainer("")}}}}
}

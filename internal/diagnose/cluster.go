package diagnose

import (
	"slices"

	"github.com/raysim/raysim/internal/view"
)

func (q *inquiry) clusterNamed(question Question) {
	cluster := q.State.NamedCluster(question.Name)
	job := view.Named[*view.RayJob](q.State, question.Name)
	switch {
	case question.Name == "":
		q.anythingStuck()
	case cluster == nil && job != nil:
		q.rayJob(job)
	case cluster == nil:
		q.missing("RayCluster", question.Name)
	case question.TooHigh:
		q.tooManyWorkers(cluster)
	default:
		q.tooFewWorkers(cluster)
	}
}

// cluster explains why a cluster lacks pods that its spec asks for, or why they are not ready.
func (q *inquiry) cluster(c *view.RayCluster) {
	switch {
	case c.Spec.Invalid != nil:
		q.add("operator-validation", "KubeRay ignores the cluster, as its spec is invalid: %v", c.Spec.Invalid)
	case c.Spec.Suspend || c.Status.Suspending:
		q.suspended(c)
	case c.Status.Suspended && c.Spec.SuspendUnset:
		q.add("resume-needs-false", "the cluster stays suspended: before 1.8, KubeRay resumes only on `suspend: false`, not when the field is removed")
	case c.Status.Refusal != nil && c.Head() == nil:
		q.refused(c.Status.Refusal, "the head pod")
	case c.Status.Refusal != nil:
		q.refused(c.Status.Refusal, "the worker pods")
	default:
		refused := c.Head() == nil && q.volcanoRefusesOwner(c)
		if !refused {
			q.rayPods(c)
		}
	}
}

func (q *inquiry) rayPods(c *view.RayCluster) {
	head, worst := c.Head(), worstPod(c.Pods())
	switch {
	case worst != nil && (worst == head || troubleOf(head) > untroubled && (worst.Bound() || troubleOf(head) >= troubleOf(worst))):
		q.pod(head, "the head")
	case worst != nil && len(c.Spec.Workers) > 1:
		q.pod(worst, "a worker of group "+worst.Ray.Group)
	case worst != nil:
		q.pod(worst, "a worker")
	case head != nil && !head.Deleting && c.Status.Workers.Ready >= c.Spec.DesiredWorkers():
	default:
		for pod := range c.Pods() {
			if pod.Deleting {
				q.add("pod-terminating", "a deleted pod is still terminating, and KubeRay replaces it only once it is gone")
				return
			}
		}
		q.add("pods-not-made", "KubeRay has yet to create its pods")
	}
}

func (q *inquiry) tooFewWorkers(c *view.RayCluster) {
	links := len(q.Links)
	if q.cluster(c); len(q.Links) > links {
		return
	}
	if i := slices.IndexFunc(c.Spec.Workers, func(g view.RayGroup) bool { return g.Suspend || g.Replicas > g.MaxReplicas }); i >= 0 {
		if group := c.Spec.Workers[i]; group.Suspend {
			q.add("group-suspended", "group %s is suspended", group.Name)
		} else {
			q.add("replicas-clamped", "group %s has replicas %d, which KubeRay clamps to its maxReplicas of %d", group.Name, group.Replicas, group.MaxReplicas)
		}
		return
	}
	if !q.notScaledUp(c) {
		q.add("spec-size", "its spec asks for %s", counted(c.Spec.DesiredWorkers(), "worker"))
	}
}

func (q *inquiry) tooManyWorkers(c *view.RayCluster) {
	if pod := worstPod(c.Pods()); pod != nil && pod.Deleting {
		q.pod(pod, "a deleted worker")
		return
	}
	for pod := range c.Pods() {
		if group := q.groupOf(pod); group != nil && !pod.Bound() && group.Spec.MinMember < DueMembers(group) {
			q.pod(pod, "a worker")
			return
		}
	}
	surplus := c.Status.Workers.Pods > c.Spec.DesiredWorkers()
	clamped := slices.IndexFunc(c.Spec.Workers, func(g view.RayGroup) bool { return g.Replicas < g.MinReplicas })
	switch {
	case c.Spec.Invalid != nil:
		q.cluster(c)
	case surplus && slices.ContainsFunc(slices.Collect(c.Pods()), func(p *view.Pod) bool { return p.Deleting }):
		q.add("pod-terminating", "a deleted worker is still terminating")
	case surplus && c.Spec.Autoscaling:
		q.add("surplus-kept", "with autoscaling on, KubeRay deletes no worker when replicas is lowered")
	case c.Spec.Autoscaling:
		q.notScaledDown(c)
	case clamped >= 0:
		group := c.Spec.Workers[clamped]
		q.add("replicas-clamped", "group %s has replicas %d, which KubeRay raises to its minReplicas of %d", group.Name, group.Replicas, group.MinReplicas)
	default:
		q.add("spec-size", "its spec asks for %s", counted(c.Spec.DesiredWorkers(), "worker"))
	}
}

// suspended explains a Job, a RayJob or a RayCluster that is suspended.
func (q *inquiry) suspended(obj view.Object) {
	q.add("suspended", "the %s is suspended", obj.Kind())
	q.queued(obj)
}

package kuberay

import (
	"slices"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/view"
)

func clusterNamed(q *diagnose.Inquiry, question diagnose.Question) {
	cluster := q.State.NamedCluster(question.Name)
	job := view.Named[*view.RayJob](q.State, question.Name)
	switch {
	case cluster == nil && job != nil && job.Status.Cluster != nil:
		q.Add(diagnose.MissingObject, "the RayJob's cluster is gone")
		q.Tell(job.Status.Cluster.End, job.Status.Cluster)
	case cluster == nil && job != nil:
		explainJob(q, job)
	case cluster == nil:
		q.Missing("RayCluster", question.Name)
	case question.Field == "headReady":
		q.Follow(cluster)
	case question.TooHigh:
		tooManyWorkers(q, cluster)
	default:
		tooFewWorkers(q, cluster)
	}
}

// explainCluster explains why a cluster lacks pods that its spec asks for, or why they are not ready.
func explainCluster(q *diagnose.Inquiry, c *view.RayCluster) {
	switch _, busy := view.ReasonOf[operatorBusy](c.Waiting); {
	case ignores(q.Env, c, c.Spec.API.ManagedBy):
		tellIgnored(q, c, c.Spec.API.ManagedBy)
	case c.Spec.Invalid != nil:
		q.Add(codeOperatorValidation, "KubeRay ignores the cluster, as its spec is invalid: %v", c.Spec.Invalid)
	case c.Spec.IdleSuspend && c.Spec.API.IdleTerminationOptions != nil:
		ray.Idle(convert.Seconds(c.Spec.API.IdleTerminationOptions.TimeoutSeconds)).Tell(q, c)
	case c.Spec.WantsNoPods() || c.Status.Suspending:
		q.Suspended(c)
	case c.Status.Suspended && c.Spec.SuspendUnset:
		q.Add(codeResumeNeedsFalse,
			"the cluster stays suspended: before %v, KubeRay resumes only on `suspend: false`, not when the field is removed",
			resumesWhenUnset.Since.Minor())
		q.Offer(upgradeTo(resumesWhenUnset.Since))
	case c.Waiting != nil && (!busy || c.Head() == nil || c.Status.Workers.Pods != c.Spec.DesiredWorkers()):
		q.Tell(c.Waiting, c)
	default:
		rayPods(q, c)
	}
}

func tellIgnored(q *diagnose.Inquiry, obj view.Object, managedBy *string) {
	if !managedHere(managedBy) {
		q.Add(codeManagedElsewhere, "KubeRay leaves the %s to the controller that managedBy names", obj.Kind())
		q.Mend(fix.Field("spec.managedBy", "null", fix.Drastic))
		q.Doubt = "it may run in another cluster"
		return
	}
	q.Add(codeNotWatched, "KubeRay does not see the %s, as it watches only %s", obj.Kind(), q.Env.KubeRay.WatchNamespace)
	q.Mend(watchToo)
	q.Advice = "add namespace " + obj.Metadata().Namespace + " to the operator's --watch-namespace"
}

func rayPods(q *diagnose.Inquiry, c *view.RayCluster) {
	head, worst := c.Head(), diagnose.WorstPod(c.Pods())
	switch {
	case worst != nil && (worst == head ||
		diagnose.TroubleOf(head) > diagnose.Untroubled && (worst.Bound() || diagnose.TroubleOf(head) >= diagnose.TroubleOf(worst))):
		q.Pod(head, "the head")
	case worst != nil && len(c.Spec.Workers) > 1:
		q.Pod(worst, "a worker of group "+worst.Ray.Group)
	case worst != nil:
		q.Pod(worst, "a worker")
	case head != nil && !head.Deleting && c.Status.Workers.Ready >= c.Spec.DesiredWorkers():
	default:
		for pod := range c.Pods() {
			if pod.Deleting {
				q.Add(diagnose.PodTerminating, "a deleted pod is still terminating, and KubeRay replaces it only once it is gone")
				q.Tell(pod.End, pod)
				return
			}
		}
		q.Add(codePodsNotMade, "KubeRay has yet to create its pods")
	}
}

func tooFewWorkers(q *diagnose.Inquiry, c *view.RayCluster) {
	stuck := q.Follow(c)
	if stuck {
		ray.ExplainLatePod(q, c)
		return
	}
	if i := slices.IndexFunc(c.Spec.Workers, func(g view.RayGroup) bool { return g.Suspend || g.Replicas > g.MaxReplicas }); i >= 0 {
		if group := c.Spec.Workers[i]; group.Suspend {
			q.Add(codeGroupSuspended, "group %s is suspended", group.Name)
			q.Mend(resumeGroups)
		} else {
			q.Add(codeReplicasClamped, "group %s has replicas %d, which KubeRay clamps to its maxReplicas of %d",
				group.Name, group.Replicas, group.MaxReplicas)
			q.Mend(ray.HigherMaximum)
		}
		return
	}
	told := ray.ExplainTooFew(q, c)
	if !told {
		q.Add(codeSpecSize, "its spec asks for %s", diagnose.Counted(c.Spec.DesiredWorkers(), "worker"))
		q.Mend(ray.MoreWorkers)
	}
}

func tooManyWorkers(q *diagnose.Inquiry, c *view.RayCluster) {
	if pod := diagnose.WorstPod(c.Pods()); pod != nil && pod.Deleting {
		q.Pod(pod, "a surplus worker")
		return
	}
	for pod := range c.Pods() {
		if group := q.State.PodGroupOf(pod); group != nil && !pod.Bound() && group.Spec.MinMember < group.DueMembers() {
			q.Pod(pod, "a worker")
			return
		}
	}
	_, busy := view.ReasonOf[operatorBusy](c.Waiting)
	surplus := c.Status.Workers.Pods > c.Spec.DesiredWorkers()
	clamped := slices.IndexFunc(c.Spec.Workers, func(g view.RayGroup) bool { return g.Replicas < g.MinReplicas })
	switch {
	case c.Spec.Invalid != nil:
		explainCluster(q, c)
	case surplus && busy:
		q.Tell(c.Waiting, c)
	case surplus && slices.ContainsFunc(slices.Collect(c.Pods()), func(p *view.Pod) bool { return p.Deleting }):
		q.Add(diagnose.PodTerminating, "a deleted worker is still terminating")
	case surplus && c.Spec.Autoscaling:
		q.Add(codeSurplusKept, "with autoscaling on, KubeRay deletes no worker when replicas is lowered")
		q.Offer(fix.These(fix.Setting("kuberay.randomPodDelete", "true", "set KubeRay's ENABLE_RANDOM_POD_DELETE")))
	case c.Spec.Autoscaling:
		ray.ExplainTooMany(q, c)
	case clamped >= 0:
		group := c.Spec.Workers[clamped]
		q.Add(codeReplicasClamped, "group %s has replicas %d, which KubeRay raises to its minReplicas of %d",
			group.Name, group.Replicas, group.MinReplicas)
		q.Mend(ray.FewerWorkers)
	default:
		q.Add(codeSpecSize, "its spec asks for %s", diagnose.Counted(c.Spec.DesiredWorkers(), "worker"))
	}
}

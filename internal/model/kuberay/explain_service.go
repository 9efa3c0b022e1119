package kuberay

import (
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/serve"
	"github.com/raysim/raysim/internal/view"
)

func serviceNamed(q *diagnose.Inquiry, question diagnose.Question) {
	s := view.Named[*view.RayService](q.State, question.Name)
	switch {
	case s == nil:
		q.Missing("RayService", question.Name)
	case (question.Field == "ready" || question.Field == "healthy") && question.TooHigh:
	case question.Field == "replicas" && question.TooHigh:
		surplusReplicas(q, s)
	default:
		stuck := q.Follow(s)
		if !stuck {
			settledService(q, s, question.Field)
		}
	}
}

// explainService explains why a service is not ready, why its upgrade has not ended, or why it lacks replicas.
func explainService(q *diagnose.Inquiry, s *view.RayService) {
	status := &s.Status
	failure, failed := view.ReasonOf[blocked](s.Waiting)
	switch {
	case ignores(q.Env, s, s.Spec.API.ManagedBy):
		tellIgnored(q, s, s.Spec.API.ManagedBy)
	case s.Spec.Invalid != nil:
		q.Add(codeOperatorValidation, "KubeRay ignores the service, as its spec is invalid: %v", s.Spec.Invalid)
	case s.Spec.Suspend || status.Suspending:
		q.Add(diagnose.Suspended, "the RayService is suspended")
	case status.Reason == rayv1.RayServiceInitializingTimeout:
		q.Add(codeInitializingTimeout, "it was not ready within its ray.io/initializing-timeout of %s, which is final",
			diagnose.Duration(s.Spec.InitializingTimeout))
		q.Mend(longerToInitialize(s.Spec.InitializingTimeout))
	case failed && failure.lasts():
		q.Tell(s.Waiting, s)
	case status.Upgrading():
		upgrade(q, s)
	case s.Current() == nil:
		withoutCluster(q, s)
	default:
		explainCurrent(q, s)
	}
}

// withoutCluster goes by the service's own status first, since a dump may lack its cluster.
func withoutCluster(q *diagnose.Inquiry, s *view.RayService) {
	for _, app := range slices.Concat(s.Status.Active.Applications, s.Status.Pending.Applications) {
		if app.Status == rayv1.ApplicationStatusEnum.DEPLOY_FAILED || app.Status == rayv1.ApplicationStatusEnum.UNHEALTHY {
			serve.ExplainApplication(q, &view.RayCluster{}, &app)
			return
		}
	}
	noCluster(q, s)
}

func explainCurrent(q *diagnose.Inquiry, s *view.RayService) {
	stuck := serveOn(q, s, s.Current())
	switch {
	case stuck || s.Serving():
	case s.Spec.Serve.ProxyLocation == "Disabled":
		q.Add(codeNoEndpoints, "proxy_location is Disabled, so no pod takes requests")
		q.Mend(fix.Field("spec.serveConfigV2.proxy_location", "EveryNode", fix.Slight))
	case s.Spec.ExcludeHead &&
		!slices.ContainsFunc(slices.Collect(s.Current().Pods()), func(p *view.Pod) bool { return !p.Ray.Head && p.Status.Ready }):
		q.Add(codeNoEndpoints, "excludeHeadPodFromServeSvc leaves out the head, and no worker has a replica and so a proxy")
		q.Mend(fix.Field("spec.excludeHeadPodFromServeSvc", "false", fix.Slight))
	default:
		q.Add(serve.Starting, "KubeRay has yet to find a pod with a healthy proxy")
	}
}

func noCluster(q *diagnose.Inquiry, s *view.RayService) {
	told := q.Tell(s.Waiting, s)
	if !told {
		q.Add(serve.Starting, "KubeRay has yet to create its cluster")
	}
}

// serveOn reports whether anything keeps a cluster's applications from running in full, and explains the first such thing.
func serveOn(q *diagnose.Inquiry, s *view.RayService, c *view.RayCluster) bool {
	links, apps := len(q.Links), c.Serve
	if side := s.Status.Side(c.Name); len(apps) == 0 && side != nil {
		apps = side.Applications
	}
	switch {
	case c.Spec.Suspend && !s.Spec.Cluster.Suspend:
		q.Add(codeLeftSuspended, "its RayCluster was suspended with the service, and from %v KubeRay does not resume it",
			keepsSuspendOfClusters.Since.Minor())
		q.Advice = "delete the RayCluster, so that KubeRay makes it again"
	case !c.Status.HeadReady || c.Spec.Suspend:
		explainCluster(q, c)
		if len(q.Links) == links {
			q.Add(serve.Starting, "KubeRay has yet to see that the head is ready")
		}
	case len(apps) == 0 && len(s.Spec.Serve.Applications) == 0:
		q.Add(codeNoApplication, "serveConfigV2 has no application, and a cluster without one is never ready")
	case len(apps) == 0:
		q.Add(serve.Starting, "KubeRay has yet to deploy the applications")
	}
	for i := 0; i < len(apps) && len(q.Links) == links; i++ {
		serve.ExplainApplication(q, c, &apps[i])
	}
	return len(q.Links) > links
}

func upgrade(q *diagnose.Inquiry, s *view.RayService) {
	status, pending := &s.Status, s.Cluster(s.Status.Pending.Name)
	stepping, share := s.Spec.Incremental(), max(0, status.Pending.Traffic)
	switch {
	case status.RollingBack:
		q.Add(codeRollingBack, "the rollback has not ended: %d%% of traffic still goes to the new cluster", share)
	case stepping:
		q.Add(codeUpgrading, "the upgrade has moved %d%% of traffic to the new cluster", share)
		q.Mend(quickerSteps, smallerSteps)
	default:
		q.Add(codeUpgrading, "the upgrade waits for the new cluster, while the old one serves and keeps its room")
	}
	switch {
	case pending == nil:
		noCluster(q, s)
	case stepping && s.Spec.Surge == 0:
		q.Add(codeUpgradeZeroStep, "maxSurgePercent is 0, so the new cluster never gets any capacity")
	case stepping && s.Spec.Step == 0:
		q.Add(codeUpgradeZeroStep, "stepSizePercent is 0, so no traffic ever moves")
	default:
		explainPending(q, s, pending)
	}
}

func explainPending(q *diagnose.Inquiry, s *view.RayService, pending *view.RayCluster) {
	stuck := (!s.Status.RollingBack || pending.Head() == nil) && serveOn(q, s, pending)
	switch {
	case stuck:
	case s.Spec.Incremental():
		q.Add(serve.Starting, "it moves %d%% every %s", s.Spec.Step, diagnose.Duration(s.Spec.Interval))
	default:
		q.Add(serve.Starting, "KubeRay has yet to see that the new cluster is ready")
	}
}

// settledService explains a value of a service that has all that it asks for.
func settledService(q *diagnose.Inquiry, s *view.RayService, field string) {
	switch {
	case field == "replicas":
		serve.ExplainTargets(q, s)
		q.Mend(serve.Grow)
	case field == "ready", field == "healthy":
	case field == "rollingBack" && !s.Spec.Incremental():
		q.Add(codeNoRollback, "only an incremental upgrade is rolled back; otherwise a reverted spec gets yet another cluster")
	case s.Spec.Strategy == rayv1.RayServiceUpgradeNone:
		q.Add(codeNoUpgrade, "its upgrade strategy is None, so no change makes a new cluster")
		q.Mend(fix.Field("spec.upgradeStrategy.type", string(rayv1.RayServiceNewCluster), fix.Drastic))
	default:
		q.Add(codeNoUpgrade, "no upgrade is under way: serveConfigV2, replica counts, tolerations and appended groups change without one")
	}
}

func surplusReplicas(q *diagnose.Inquiry, s *view.RayService) {
	if s.Status.Upgrading() {
		q.Add(codeUpgrading, "during an upgrade both clusters run replicas")
		return
	}
	serve.ExplainTargets(q, s)
	q.Mend(serve.Shrink)
}

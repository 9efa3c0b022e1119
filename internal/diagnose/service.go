package diagnose

import (
	"errors"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func (q *inquiry) serviceNamed(question Question) {
	s := view.Named[*view.RayService](q.State, question.Name)
	switch {
	case question.Name == "":
		q.anythingStuck()
	case s == nil:
		q.missing("RayService", question.Name)
	case question.Field == "ready" && question.TooHigh:
	case question.Field == "replicas" && question.TooHigh:
		q.surplusReplicas(s)
	default:
		if q.service(s); len(q.Links) == 0 {
			q.settledService(s, question.Field)
		}
	}
}

// service explains why a service is not ready, why its upgrade has not ended, or why it lacks replicas.
func (q *inquiry) service(s *view.RayService) {
	status := &s.Status
	rejected, isRejected := errors.AsType[*view.RejectedConfig](status.Blocked)
	switch {
	case s.Spec.Foreign:
		q.add("managed-elsewhere", "KubeRay leaves the service to the controller that managedBy names")
	case s.Spec.Invalid != nil:
		q.add("operator-validation", "KubeRay ignores the service, as its spec is invalid: %v", s.Spec.Invalid)
	case s.Spec.Suspend || status.Suspending:
		q.add("suspended", "the RayService is suspended")
	case status.Reason == rayv1.RayServiceInitializingTimeout:
		q.add("initializing-timeout", "it was not ready within its ray.io/initializing-timeout of %s, which is final", Duration(s.Spec.InitializingTimeout))
	case isRejected:
		q.add("serve-rejected", "Serve rejects the whole serveConfigV2: %s", rejected.Message)
	case errors.As(status.Blocked, new(rules.MissingPort)):
		q.add("head-port", "KubeRay cannot put the cluster into service: %v", status.Blocked)
	case status.Upgrading():
		q.upgrade(s)
	case s.Current() == nil:
		q.noCluster(s)
	case q.serveOn(s, s.Current()) || s.Serving():
	case s.Spec.Serve.ProxyLocation == "Disabled":
		q.add("no-endpoints", "proxy_location is Disabled, so no pod takes requests")
	case s.Spec.ExcludeHead && !slices.ContainsFunc(slices.Collect(s.Current().Pods()), func(p *view.Pod) bool { return !p.Ray.Head && p.Status.Ready }):
		q.add("no-endpoints", "excludeHeadPodFromServeSvc leaves out the head, and no worker has a replica and so a proxy")
	default:
		q.add("serve-starting", "KubeRay has yet to find a pod with a healthy proxy")
	}
}

func (q *inquiry) noCluster(s *view.RayService) {
	if s.Status.Blocked != nil {
		q.add("cluster-refused", "its RayCluster cannot be created: %v", s.Status.Blocked)
	} else {
		q.add("serve-starting", "KubeRay has yet to create its cluster")
	}
}

// serveOn reports whether anything keeps a cluster's applications from running in full, and explains the first such thing.
func (q *inquiry) serveOn(s *view.RayService, c *view.RayCluster) bool {
	links, apps := len(q.Links), c.Serve
	if side := s.Status.Side(c.Name); len(apps) == 0 && side != nil {
		apps = side.Applications
	}
	switch {
	case !c.Status.HeadReady || c.Spec.Suspend:
		if q.cluster(c); len(q.Links) == links {
			q.add("serve-starting", "KubeRay has yet to see that the head is ready")
		}
	case len(apps) == 0 && len(s.Spec.Serve.Applications) == 0:
		q.add("no-application", "serveConfigV2 has no application, and a cluster without one is never ready")
	case len(apps) == 0:
		q.add("serve-starting", "KubeRay has yet to deploy the applications")
	}
	for i := 0; i < len(apps) && len(q.Links) == links; i++ {
		q.application(c, &apps[i])
	}
	return len(q.Links) > links
}

func (q *inquiry) application(c *view.RayCluster, app *view.ApplicationStatus) {
	if app.Status == rayv1.ApplicationStatusEnum.DEPLOY_FAILED {
		q.add("serve-deploy-failed", "application %s is DEPLOY_FAILED: %s", app.Name, app.Message)
		return
	}
	if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Unplaced > 0 }); i >= 0 {
		d := &app.Deployments[i]
		q.add("replica-unplaced", "deployment %s runs %d of %s, and %d %s for a pod with room",
			d.Name, d.Running, counted(d.Target, "replica"), d.Unplaced, agree(d.Unplaced, "waits", "wait"))
		q.unplacedReplica(c, d)
		return
	}
	if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Starting > 0 }); i >= 0 {
		q.add("serve-starting", "in deployment %s, %s still starting", app.Deployments[i].Name, are(app.Deployments[i].Starting, "replica"))
	} else if app.Status != rayv1.ApplicationStatusEnum.RUNNING {
		q.add("serve-starting", "application %s is %s", app.Name, app.Status)
		q.Quote = app.Message
	}
}

func (q *inquiry) unplacedReplica(c *view.RayCluster, d *view.DeploymentStatus) {
	if d.Config == nil {
		q.tooFewWorkers(c)
		return
	}
	demand := &view.RayDemand{Noun: "replica", Bundles: []view.RayBundles{{Resources: d.Config.Resources, Count: 1}}, MaxPerNode: d.Config.MaxPerNode}
	if len(d.Config.Bundles) > 0 {
		i := slices.IndexFunc(c.Ray.Demands, func(waiting *view.RayDemand) bool {
			return waiting.Noun == view.RayPlacementGroup && waiting.Strategy == d.Config.Strategy
		})
		if demand = nil; i >= 0 {
			demand = c.Ray.Demands[i]
		}
	}
	if limit := d.Config.MaxPerNode; limit > 0 && d.Running >= limit {
		q.add("replicas-per-node", "max_replicas_per_node lets a pod hold only %d", limit)
	}
	q.waitingWork(c, demand)
}

func (q *inquiry) upgrade(s *view.RayService) {
	status, pending := &s.Status, s.Cluster(s.Status.Pending.Name)
	stepping, share := s.Spec.Incremental(), max(0, status.Pending.Traffic)
	switch {
	case status.RollingBack:
		q.add("rolling-back", "the rollback has not ended: %d%% of traffic still goes to the new cluster", share)
	case stepping:
		q.add("upgrading", "the upgrade has moved %d%% of traffic to the new cluster", share)
	default:
		q.add("upgrading", "the upgrade waits for the new cluster, while the old one serves and keeps its room")
	}
	switch {
	case pending == nil:
		q.noCluster(s)
	case stepping && s.Spec.Surge == 0:
		q.add("upgrade-zero-step", "maxSurgePercent is 0, so the new cluster never gets any capacity")
	case stepping && s.Spec.Step == 0:
		q.add("upgrade-zero-step", "stepSizePercent is 0, so no traffic ever moves")
	case (!status.RollingBack || pending.Head() == nil) && q.serveOn(s, pending):
	case stepping:
		q.add("serve-starting", "it moves %d%% every %s", s.Spec.Step, Duration(s.Spec.Interval))
	default:
		q.add("serve-starting", "KubeRay has yet to see that the new cluster is ready")
	}
}

// settledService explains a value of a service that has all that it asks for.
func (q *inquiry) settledService(s *view.RayService, field string) {
	switch {
	case field == "replicas":
		q.replicaTargets(s)
	case field == "ready":
	case field == "rollingBack" && !s.Spec.Incremental():
		q.add("no-rollback", "only an incremental upgrade is rolled back; otherwise a reverted spec gets yet another cluster")
	case s.Spec.Strategy == rayv1.RayServiceUpgradeNone:
		q.add("no-upgrade", "its upgrade strategy is None, so no change makes a new cluster")
	default:
		q.add("no-upgrade", "no upgrade is under way: serveConfigV2, replica counts, tolerations and appended groups change without one")
	}
}

func (q *inquiry) surplusReplicas(s *view.RayService) {
	if s.Status.Upgrading() {
		q.add("upgrading", "during an upgrade both clusters run replicas")
		return
	}
	q.replicaTargets(s)
}

// replicaTargets says where the number of replicas comes from, for the first deployment that autoscales.
func (q *inquiry) replicaTargets(s *view.RayService) {
	if c := s.Current(); c != nil {
		for _, app := range c.Serve {
			for _, d := range app.Deployments {
				if d.Config != nil && d.Config.Autoscaling != nil {
					q.autoscaled(&d)
					return
				}
			}
		}
	}
	q.add("replicas-fixed", "no deployment autoscales, and serveConfigV2 asks for %s", counted(s.Replicas(), "replica"))
}

func (q *inquiry) autoscaled(d *view.DeploymentStatus) {
	scaling := d.Config.Autoscaling
	if d.Target >= scaling.Max {
		q.add("serve-max-replicas", "deployment %s is at its max_replicas of %d", d.Name, scaling.Max)
		return
	}
	q.add("serve-autoscaler", "Serve's autoscaler keeps %s at %d of %d to %d replicas: it aims at %g ongoing requests for each, averaged over %s, and grows only after %s and shrinks after %s",
		d.Name, d.Target, scaling.Min, scaling.Max, scaling.Target, Duration(scaling.LookBack), Duration(scaling.UpDelay), Duration(scaling.DownDelay))
}

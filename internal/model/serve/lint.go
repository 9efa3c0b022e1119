package serve

import (
	"math"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{Name: "serve-rejected", Severity: metrics.Error, Summary: "A `serveConfigV2` that Serve refuses whole."},
	{Name: "serve-deploy-failed", Severity: metrics.Error, Summary: "A setting that leaves an application DEPLOY_FAILED."},
	{Name: "serve-misplaced", Severity: metrics.Error, Summary: "A key that Serve ignores where it stands and would follow elsewhere."},
	{
		Name: "replica-never-fits", Severity: metrics.Error,
		Summary: "A Serve replica that needs more than any one pod offers, or more bundles than the cluster holds.",
		Cause:   diagnose.RayInfeasible.Name,
	},
	{Name: "serve-ignored", Severity: metrics.Warning, Summary: "A key that Serve does not know."},
	{Name: "serve-surprising", Severity: metrics.Warning, Summary: "A setting that Serve follows, though hardly as meant."},
	{Name: "replicas-exceed-cluster", Severity: metrics.Warning, Summary: "More Serve replicas than the pods can hold at `maxReplicas`."},
	{
		Name: "no-room-to-upgrade", Severity: metrics.Warning,
		Summary: "A RayService that fills over half of the Nodes given, so that a second cluster cannot fit.", Advice: true,
	},
}

const serveConfigPath = "spec.serveConfigV2"

func checkServe(s *lint.Subject) {
	service, ok := s.Object.(*view.RayService)
	if !ok {
		return
	}
	for i, finding := range s.ServeFindings() {
		s.Add(finding)
		s.Offer(configRepairs(s.Manifest, service.Spec.Serve.Findings[i])...)
	}
	cluster, total := &service.Spec.Cluster, view.RayResources{}
	for _, app := range service.Spec.Serve.Applications {
		// What a builder that fails would have made is only a guess.
		if len(app.Models()) > 0 && app.Failure != nil {
			continue
		}
		for _, d := range app.Deployments {
			fits := checkDeployment(s, cluster, d)
			if fits {
				for _, held := range holdings(&d) {
					for name, amount := range held {
						total[name] += amount * float64(replicasAtMost(d))
					}
				}
			}
		}
		if len(app.Models()) > 0 {
			checkLLM(s, cluster, &app)
		}
	}
	for _, name := range total.Names() {
		if room := ray.Room(cluster, view.RayResources{name: 1e-4}, 0) * 1e-4; total[name] > room+1e-6 {
			s.Report("replicas-exceed-cluster", serveConfigPath, "raise maxReplicas, or lower the replicas",
				"at their most, the replicas need %.15g %s in all, and the cluster has %.15g at maxReplicas: the rest wait for ever",
				total[name], name, math.Round(room*1e4)/1e4)
		}
	}
	checkUpgradeRoom(s, service)
}

// holdings are what one replica takes of the cluster.
func holdings(d *serveconfig.Deployment) []view.RayResources {
	if len(d.Bundles) == 0 {
		return []view.RayResources{d.Resources}
	}
	bundles := make([]view.RayResources, len(d.Bundles))
	for i, bundle := range d.Bundles {
		bundles[i] = bundle
	}
	return bundles
}

// groupRoom is the most replicas with a placement group that the cluster can hold.
func groupRoom(cluster *view.RayClusterSpec, d *serveconfig.Deployment) float64 {
	return ray.GroupRoom(cluster, holdings(d), d.Strategy)
}

func replicasAtMost(d serveconfig.Deployment) int {
	if d.Autoscaling != nil {
		return d.Autoscaling.Max
	}
	return d.Replicas
}

// checkDeployment reports whether the deployment's replicas fit, as far as it alone goes.
func checkDeployment(s *lint.Subject, cluster *view.RayClusterSpec, d serveconfig.Deployment) bool {
	var f *metrics.Finding
	for _, needs := range ray.Indivisible(holdings(&d), d.Strategy) {
		if shortage := ray.Shortage(cluster, needs); shortage != "" && f == nil {
			f = s.Report("replica-never-fits", serveConfigPath, "ask for less, or add a group with larger pods",
				"a replica of %s %s, so it is never placed, however much is free in all", d.Name, shortage)
			s.Mend(ray.Roomier(needs), in(d.Name, smallerReplicas))
		}
	}
	room := ray.Room(cluster, d.Resources, d.MaxPerNode)
	if len(d.Bundles) > 0 {
		room = groupRoom(cluster, &d)
	}
	if f == nil && room == 0 {
		f = s.Report("replica-never-fits", serveConfigPath, "ask for less, or raise the group's replicas and maxReplicas",
			"a replica of %s needs %d bundles with %v in all, which the cluster cannot hold at its largest, so it is never placed",
			d.Name, len(d.Bundles), ray.Sum(holdings(&d)))
		s.Mend(ray.MoreWorkers, ray.HigherMaximum)
	}
	if f == nil && float64(replicasAtMost(d)) > room {
		limit := "maxReplicas"
		if d.MaxPerNode > 0 {
			limit += " with max_replicas_per_node"
		}
		f = s.Report("replicas-exceed-cluster", serveConfigPath, "raise maxReplicas, or lower the replicas",
			"%s may have %d replicas, but the pods hold only %g at %s: the rest wait for ever", d.Name, replicasAtMost(d), room, limit)
	}
	if f != nil {
		f.Line = s.ServeLine(d.Line)
	}
	return f == nil
}

func checkUpgradeRoom(s *lint.Subject, service *view.RayService) {
	if len(s.Nodes) == 0 || service.Spec.Strategy != rayv1.RayServiceNewCluster {
		return
	}
	var needs, nodes view.Resources
	for _, pods := range s.PodSources() {
		needs.AddTimes(pods.Spec.With(rules.RequestLimits).Requests, int64(pods.Count))
	}
	for _, node := range s.Nodes {
		nodes.AddTimes(node.Spec.Allocatable, 1)
	}
	for name, amount := range needs.All() {
		if all := nodes.Get(name); amount <= all && 2*amount > all {
			s.Report("no-room-to-upgrade", "spec.rayClusterConfig", "add nodes, or use the strategy NewClusterWithIncrementalUpgrade or None",
				"the cluster takes %s of the %s %s on the Nodes given, and an upgrade starts a second cluster beside it, which never fits",
				view.Quantity(name, amount), view.Quantity(name, all), name)
			return
		}
	}
}

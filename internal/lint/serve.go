package lint

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const serveConfigPath = "spec.serveConfigV2"

func (s *subject) checkServe() {
	service, ok := s.Object.(*view.RayService)
	if !ok {
		return
	}
	s.findings = append(s.findings, s.ServeFindings()...)
	cluster, total := &service.Spec.Cluster, view.RayResources{}
	for _, app := range service.Spec.Serve.Applications {
		for _, d := range app.Deployments {
			if s.checkDeployment(cluster, d) {
				for name, amount := range d.Resources {
					total[name] += amount * float64(mostReplicas(d))
				}
			}
		}
	}
	for _, name := range total.Names() {
		if room := roomFor(cluster, view.RayResources{name: 1e-4}, 0) * 1e-4; total[name] > room+1e-6 {
			s.report("replicas-exceed-cluster", serveConfigPath, "raise maxReplicas, or lower the replicas",
				"at their most, the replicas need %.15g %s in all, and the cluster has %.15g at maxReplicas: the rest wait for ever", total[name], name, math.Round(room*1e4)/1e4)
		}
	}
	s.checkUpgradeRoom(service)
}

func mostReplicas(d serveconfig.Deployment) int {
	if d.Autoscaling != nil {
		return d.Autoscaling.Max
	}
	return d.Replicas
}

// checkDeployment reports whether the deployment's replicas fit, as far as it alone goes.
func (s *subject) checkDeployment(cluster *view.RayClusterSpec, d serveconfig.Deployment) bool {
	var f *metrics.Finding
	for _, needs := range append([]map[string]float64{d.Resources}, d.Bundles...) {
		if shortage := shortageOf(cluster, needs); shortage != "" && f == nil {
			f = s.report("replica-never-fits", serveConfigPath, "ask for less, or add a group with larger pods",
				"a replica of %s %s, so it is never placed, however much is free in all", d.Name, shortage)
		}
	}
	if room := roomFor(cluster, d.Resources, d.MaxPerNode); f == nil && len(d.Bundles) == 0 && float64(mostReplicas(d)) > room {
		limit := "maxReplicas"
		if d.MaxPerNode > 0 {
			limit += " with max_replicas_per_node"
		}
		f = s.report("replicas-exceed-cluster", serveConfigPath, "raise maxReplicas, or lower the replicas",
			"%s may have %d replicas, but the pods hold only %g at %s: the rest wait for ever", d.Name, mostReplicas(d), room, limit)
	}
	if f != nil {
		f.Line = s.ServeLine(d.Line)
	}
	return f == nil
}

// offer is what one kind of pod has for Ray, and how many of them there can be.
type offer struct {
	resources view.RayResources
	pods      int
}

func offersOf(cluster *view.RayClusterSpec) []offer {
	var offers []offer
	for _, group := range append([]view.RayGroup{cluster.Head}, cluster.Workers...) {
		pods := group.DesiredPods()
		if cluster.Autoscaling {
			pods = group.MaxReplicas * group.Hosts
		}
		if len(group.Template.Spec.Containers) > 0 && pods > 0 {
			offers = append(offers, offer{rules.RayNodeResources(&group), pods})
		}
	}
	return offers
}

// has is infinite for what Ray detects when it starts, since no manifest tells how much that is.
func (o offer) has(name string) float64 {
	amount, declared := o.resources[name]
	detected := name == view.RayCPU || name == view.RayMemory ||
		slices.ContainsFunc([]string{"accelerator_type:", "node:", "TPU-"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	if !declared && detected {
		return math.Inf(1)
	}
	return amount
}

// roomFor is how many of one thing the cluster holds at its largest.
func roomFor(cluster *view.RayClusterSpec, needs view.RayResources, maxPerNode int) float64 {
	room := 0.0
	for _, o := range offersOf(cluster) {
		each := math.Inf(1)
		if maxPerNode > 0 {
			each = float64(maxPerNode)
		}
		for name, amount := range needs {
			if amount > 0 {
				each = min(each, math.Floor(o.has(name)/amount+1e-6))
			}
		}
		room += each * float64(o.pods)
	}
	return room
}

// shortageOf says why no one pod can hold something, as in "needs 6 CPU, and no pod has more than 4", or is "".
func shortageOf(cluster *view.RayClusterSpec, needs view.RayResources) string {
	if roomFor(cluster, needs, 0) > 0 {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		most := 0.0
		for _, o := range offersOf(cluster) {
			most = max(most, o.has(name))
		}
		if most == 0 && needs[name] > 0 {
			return fmt.Sprintf("needs %.15g of the resource %s, which no group has", needs[name], name)
		} else if most < needs[name] {
			return fmt.Sprintf("needs %.15g %s, and no pod has more than %.15g", needs[name], name, most)
		}
	}
	return fmt.Sprintf("needs %v, which no one pod has together", needs)
}

func (s *subject) checkUpgradeRoom(service *view.RayService) {
	if len(s.emptyNodes) == 0 || service.Spec.Strategy != rayv1.RayServiceNewCluster {
		return
	}
	var needs, nodes view.Resources
	for _, pods := range s.PodSources() {
		needs.AddTimes(pods.Spec.With(rules.RequestLimits).Requests, int64(pods.Count))
	}
	for _, node := range s.emptyNodes {
		nodes.AddTimes(node.Spec.Allocatable, 1)
	}
	for name, amount := range needs.All() {
		if all := nodes.Get(name); amount <= all && 2*amount > all {
			s.report("no-room-to-upgrade", "spec.rayClusterConfig", "add nodes, or use the strategy NewClusterWithIncrementalUpgrade or None",
				"the cluster takes %s of the %s %s on the Nodes given, and an upgrade starts a second cluster beside it, which never fits", view.Quantity(name, amount), view.Quantity(name, all), name)
			return
		}
	}
}

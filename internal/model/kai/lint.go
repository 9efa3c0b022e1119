package kai

import (
	"slices"

	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{Name: "kai-queue", Severity: metrics.Error, Summary: "A KAI queue that takes no job: it is missing, lacks its parent, or is no leaf."},
	{
		Name: "kai-over-limit", Severity: metrics.Error,
		Summary: "A gang above its KAI queue's limit, which is 0 for a resource that is left out.",
	},
	{Name: "kai-over-quota", Severity: metrics.Error, Summary: "A gang that is not preemptible, and above its KAI queue's quota."},
	{Name: "kai-no-group", Severity: metrics.Error, Summary: "`replicas` below `minReplicas`, for which KAI makes no PodGroup."},
	{
		Name: "kai-counts-suspended", Severity: metrics.Error, Cause: "kai-group-outdated",
		Summary: "A suspended worker group that KAI still waits for.",
	},
}

func beginLint(set *lint.Set) func(*lint.Subject) {
	queues := queuesIn(set.State)
	given := len(queues) > 0
	for _, shipped := range shippedQueues() {
		if view.Get[*Queue](set.State, shipped.Key) == nil {
			queues = append(queues, shipped)
		}
	}
	return func(s *lint.Subject) {
		_, ofRay := s.Object.(view.RayOwner)
		sources := s.PodSources()
		labelled := !s.EnvStated && s.Object.Metadata().Labels[QueueLabel] != ""
		asks := s.NamesScheduler(Name) || ofRay && (s.Env.KubeRay.BatchScheduler == Name || labelled)
		if !asks || len(sources) == 0 || s.Stored() {
			return
		}
		group := groupOfOwner(s.State, s.Object, sources[0].Template.Labels, sources[0].Spec)
		if cluster, path := view.ClusterSpecOf(s.Object); cluster != nil && !checkWorkers(s, &group, cluster, path) {
			return
		}
		fault, missing := queueFault(queues, group.queue)
		switch {
		case missing != "" && (given || s.Whole):
			s.Report("kai-queue", "metadata.labels", s.Nearest((*Queue).Kind(nil), missing, "create it"),
				"%s, which does not exist, so its pods stay Pending", fault)
		case missing == "" && fault != "":
			s.Report("kai-queue", "metadata.labels", "send it to a leaf", "%s, so its pods stay Pending", fault)
		case fault == "" && (given || s.Whole):
			checkBounds(s, queues, &group)
		}
	}
}

// checkWorkers sizes the group, and reports whether there will be one.
func checkWorkers(s *lint.Subject, group *PodGroupSpec, cluster *view.RayClusterSpec, path string) bool {
	obstacle := group.sizeFor(cluster)
	if obstacle != nil {
		s.Report("kai-no-group", path+".workerGroupSpecs", "set replicas to at least minReplicas",
			"%s, so KAI makes no PodGroup and places no pod", obstacle.words())
		return false
	}
	for _, workers := range cluster.Workers {
		if workers.Suspend && workers.Replicas > 0 {
			s.Report("kai-counts-suspended", path+".workerGroupSpecs", "set its replicas and minReplicas to 0 instead",
				"worker group %s is suspended, and KAI's gang still waits for its pods", workers.Name)
		}
	}
	return true
}

// checkBounds asks an empty queue for the least that the gang needs.
func checkBounds(s *lint.Subject, queues []*Queue, group *PodGroupSpec) {
	var asks quantities
	for _, pods := range s.PodSources() {
		count := group.minMember
		if pods.Group != nil || pods.Role == view.Submitter {
			i := slices.IndexFunc(group.subGroups, func(sub subGroup) bool { return pods.Group != nil && sub.name == pods.Group.Name })
			if i < 0 {
				continue
			}
			count = group.subGroups[i].minMember
		}
		each := quantitiesOf(pods.Spec.With(rules.RequestLimits).Requests)
		each[gpu] += fractionOf(pods.Template.Annotations).part
		asks = asks.plus(each, float64(count))
	}
	_, planted := plant(queues)
	_, evictable := group.standing(s.State)
	switch over := planted[group.queue].overCapacity(asks, evictable); {
	case over == nil:
	case over.ofQuota:
		s.Report("kai-over-quota", "metadata.labels", "raise "+over.path()+" of the queue, or give the gang a priority below 100", "%s",
			over.words())
	default:
		s.Report("kai-over-limit", "metadata.labels", "raise "+over.path()+" of the queue; -1 is no limit", "%s", over.words())
	}
}

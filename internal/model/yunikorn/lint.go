package yunikorn

import (
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{
		Name: "yunikorn-rejects", Severity: metrics.Error, Cause: "yunikorn-failed",
		Summary: "An application that no queue takes, or a gang above its queue's max.",
	},
	{
		Name: "yunikorn-task-groups", Severity: metrics.Warning,
		Summary: "A task-groups annotation that YuniKorn cannot read, so that there is no gang.",
	},
	{
		Name: "yunikorn-no-app-id", Severity: metrics.Warning,
		Summary: "A gang without an application ID, which it then shares with its namespace.",
	},
	{Name: "yunikorn-partial-gang", Severity: metrics.Warning, Summary: "A gang whose placeholders are fewer or smaller than its pods."},
}

func check(s *lint.Subject) {
	for _, pods := range s.PodSources() {
		if _, err := taskGroupsOf(pods.Template.Annotations); err != nil && !s.Stored() {
			s.Report("yunikorn-task-groups", pods.TemplatePath()+"metadata.annotations", "mend the annotation "+TaskGroupsAnnotation,
				"YuniKorn places the pods singly, as it cannot read their task groups: %v", err)
		}
	}
	cluster, _ := view.ClusterSpecOf(s.Object)
	m := s.Object.Metadata()
	if cluster == nil || s.Stored() || s.Env.KubeRay.BatchScheduler != Name && (s.EnvStated || !labelled(s.Object)) {
		return
	}
	var gang view.Resources
	if _, isGang := m.Labels[view.RayGangLabel]; isGang {
		gang = checkGang(s, cluster)
	}
	if settings := s.Env.YuniKorn; settings != nil && len(settings.Queues) > 0 {
		_, err := newPartition(settings).place(s.State, m, gang)
		if err != nil {
			s.Report("yunikorn-rejects", "metadata.labels", "send it to a leaf queue whose max holds the whole gang", "YuniKorn rejects it: %v", err)
		}
	}
}

// checkGang returns what the placeholders of a cluster ask for.
func checkGang(s *lint.Subject, cluster *view.RayClusterSpec) (gang view.Resources) {
	if s.Object.Metadata().Labels[AppLabel] == "" {
		s.Report("yunikorn-no-app-id", "metadata.labels", "add the label "+AppLabel+", with a value of its own",
			"all pods of a namespace that name no application are one, so only the first cluster there gets a gang")
	}
	for _, pods := range s.PodSources() {
		if pods.Group == nil {
			continue
		}
		members := pods.Group.MinReplicas * pods.Group.Hosts
		if pods.Role == view.Head {
			members = 1
		}
		gang.AddTimes(pods.Template.Spec.With(rules.RequestLimits).Requests, int64(members))
		switch {
		case pods.Role == view.Head && cluster.Autoscaling:
			s.Report("yunikorn-partial-gang", pods.GroupPath(),
				"write the annotation "+TaskGroupsAnnotation+" yourself, with room for the autoscaler",
				"the head's placeholder leaves out the autoscaler's sidecar, so YuniKorn drops it and places the head by itself")
		case members < pods.Count && !cluster.Autoscaling:
			s.Report("yunikorn-partial-gang", pods.GroupPath(), "set minReplicas to replicas",
				"placeholders follow minReplicas, so the gang has only %d of the %d pods of %s", members, pods.Count, pods.Whose())
		}
	}
	return gang
}

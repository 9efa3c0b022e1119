package kuberay

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/model/yunikorn"
	"github.com/raysim/raysim/internal/view"
)

// yuniKornScheduler makes no object. Each pod carries the whole gang in an annotation.
type yuniKornScheduler struct{ noBatchScheduler }

func (yuniKornScheduler) name() string { return yunikorn.Name }

func (yuniKornScheduler) mark(owner view.Object, group string, template *view.Template) {
	m := owner.Metadata()
	for from, to := range map[string]string{yunikorn.AppLabel: yunikorn.ShortAppLabel, yunikorn.QueueLabel: yunikorn.ShortQueueLabel} {
		if m.Labels[from] != "" {
			template.Labels = labels.Merge(template.Labels, labels.Set{to: m.Labels[from]})
		}
	}
	if !isGang(owner) {
		return
	}
	groups := m.Annotations[yunikorn.TaskGroupsAnnotation]
	if groups == "" {
		text, _ := json.Marshal(taskGroupsOf(owner)) // These types always marshal.
		groups = string(text)
	}
	template.Annotations = labels.Merge(template.Annotations,
		labels.Set{yunikorn.TaskGroupsAnnotation: groups, yunikorn.TaskGroupAnnotation: group})
}

// taskGroupsOf goes by minReplicas and by the templates as they are written. A RayJob has a submitter's in every mode.
func taskGroupsOf(owner view.Object) []yunikorn.TaskGroup {
	if ofJob(owner) {
		owner = owner.Metadata().Owner
	}
	cluster, _ := view.ClusterSpecOf(owner)
	if cluster == nil {
		return nil
	}
	taskGroup := func(name string, members int, t view.Template) yunikorn.TaskGroup {
		return yunikorn.TaskGroup{
			Name: name, MinMember: members, MinResource: gangShare(t).List(),
			NodeSelector: t.Spec.NodeSelector, Tolerations: t.Spec.Tolerations, Affinity: t.Spec.Affinity,
		}
	}
	groups := []yunikorn.TaskGroup{taskGroup(view.HeadGroup, 1, cluster.Head.Template)}
	for _, workers := range cluster.Workers {
		groups = append(groups, taskGroup(workers.Name, workers.MinReplicas*workers.Hosts, workers.Template))
	}
	if job, isJob := owner.(*view.RayJob); isJob {
		submitter := job.Spec.Submitter
		if submitter.Spec == nil {
			submitter = plainSubmitter()
		}
		groups = append(groups, taskGroup(submitterGroup, 1, submitter))
	}
	return groups
}

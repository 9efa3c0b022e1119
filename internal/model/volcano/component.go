package volcano

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	volcanoapi "volcano.sh/apis/pkg/apis/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Component describes Volcano.
func Component() *model.Component {
	return &model.Component{
		Name: "Volcano", Parts: parts, Codes: codes,
		API: convert.Part{
			Kinds: kinds(), Fields: fields, Schemes: []func(*runtime.Scheme) error{volcanoapi.AddToScheme},
			Annotations: []string{"volcano.sh", "scheduling.k8s.io"}, ObservePod: observe,
		},
		Explainer: diagnose.Explainer{Untried: explainUntried, Answer: answer},
		Detect:    detect,
		Fact:      fact,
	}
}

func explainUntried(q *diagnose.Inquiry, pod *view.Pod) {
	runs := q.Env.KubeRay.BatchScheduler == Name || view.Count[*Queue](q.State)+view.Count[*PodGroup](q.State) > 0
	if pod.Spec.SchedulerName != Name || !runs {
		return
	}
	group := groupInQueue(q, pod)
	if group != nil {
		q.Untried()
	}
}

func answer(q *diagnose.Inquiry, question diagnose.Question) {
	group := view.Named[*PodGroup](q.State, question.Name)
	if question.Variable == "podGroups" && group != nil && group.Spec.MinMember > 0 && isEmpty(q, group) {
		tellEmpty(q, group)
	}
}

// detect takes a Queue that is written beside other manifests to be meant for them.
func detect(m *spec.Manifest, env *spec.Environment) {
	_, isQueue := m.Object.(*Queue)
	_, isGroup := m.Object.(*PodGroup)
	labels := m.Object.Metadata().Labels
	asks := isGroup || m.NamesScheduler(Name) || labels[QueueLabel] != "" || labels["ray.io/scheduler-name"] == Name
	if isQueue && !m.Stored() || asks && m.OfRay() {
		env.UseBatchScheduler(Name)
	}
}

func fact(obj convert.APIObject) *model.Fact {
	group, isGroup := obj.(*volcanoapi.PodGroup)
	if !isGroup {
		return nil
	}
	return model.GangFact(group.Spec.MinMember, ptr.Deref(group.Spec.MinResources, corev1.ResourceList{}), string(group.Status.Phase))
}

package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	schedulingv1alpha1 "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var (
	features feature.List

	singleFullStop    = features.New("SingleFullStop", feature.Kubernetes, feature.Version{1, 29})
	queueingHints     = features.New("SchedulerQueueingHints", feature.Kubernetes, feature.Version{1, 32})
	popFromBackoff    = features.New("SchedulerPopFromBackoffQ", feature.Kubernetes, feature.Version{1, 33})
	dynamicResources  = features.New("DynamicResourceAllocation", feature.Kubernetes, feature.Version{1, 34})
	nominatesAtPermit = features.New("NominatedNodeNameForExpectation", feature.Kubernetes, feature.Version{1, 35})
)

// Component describes kube-scheduler and the coscheduling plugin.
func Component() *model.Component {
	return &model.Component{
		Name: "scheduler-plugins", Parts: parts, Features: slices.Concat(features, placement.Features), Codes: slices.Concat(placement.Codes, codes),
		Faults: offerFaults,
		API: convert.Part{
			Kinds: []*convert.Mapping{podGroupKind}, Fields: fields, Schemes: []func(*runtime.Scheme) error{schedulingv1alpha1.AddToScheme},
			Annotations: []string{"scheduling.x-k8s.io"}, ObservePod: observe,
		},
		Explainer: diagnose.Explainer{Untried: explainUntried},
		Detect:    detect,
		Fact:      fact,
		Needs:     []model.Need{{Kind: "PodGroup", Label: view.PodGroupLabel, Consequence: "a stale minMember cannot be seen"}},
	}
}

func explainUntried(q *diagnose.Inquiry, pod *view.Pod) {
	switch name := pod.Spec.SchedulerName; {
	case name == "" || name == corev1.DefaultSchedulerName:
	case name != spec.CoschedulerName || q.Env.Coscheduling == nil:
		return
	}
	told := q.State.PodGroupOf(pod) != nil && (tellIncomplete(q, pod) || tellCulprit(q, pod))
	if !told {
		q.Untried()
	}
}

func detect(m *spec.Manifest, env *spec.Environment) {
	_, isGroup := m.Object.(*view.PodGroup)
	if !isGroup && !m.NamesScheduler(spec.CoschedulerName) {
		return
	}
	env.UseCoscheduling()
	if m.OfRay() {
		env.UseBatchScheduler(spec.SchedulerPlugins)
	}
}

func fact(obj convert.APIObject) *model.Fact {
	group, isGroup := obj.(*schedulingv1alpha1.PodGroup)
	if !isGroup {
		return nil
	}
	return model.GangFact(group.Spec.MinMember, group.Spec.MinResources, "")
}

package kuberay

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Component describes KubeRay.
func Component() *model.Component {
	return &model.Component{
		Name: "KubeRay", Parts: parts, Deployment: "kuberay-operator", Features: features, Codes: codes,
		API: convert.Part{
			Kinds: rayKinds(), Fields: fields, Schemes: []func(*runtime.Scheme) error{rayv1.AddToScheme}, Annotations: []string{"ray.io"},
			Finalizers: []string{operator.RayJobStopJobFinalizer, operator.RayServiceFinalizer, operator.IdleTerminationCleanupFinalizer},
			Implied:    implied,
		},
		Explainer: diagnose.Explainer{Answer: answer, Stuck: explainStuck, Held: explainHeld, Outdated: explainOutdated},
		Lint:      &lint.Part{Rules: lintRules, Begin: beginLint},
		Claims:    claim,
		Detect:    detect,
		Keeps:     keeps,
		Fact:      fact,
		Faults:    offerFaults,
		Needs: []model.Need{
			{Kind: "RayCluster", Label: view.RayClusterLabel, Consequence: "its Ray pods are taken as plain pods that nothing replaces"},
		},
	}
}

func keeps(obj view.Object, env *spec.Environment, slots int) float64 {
	cluster, _ := view.ClusterSpecOf(obj)
	if cluster == nil || cluster.Invalid != nil || cluster.Autoscaling || cluster.WantsNoPods() || env.KubeRay.BatchScheduler != "" {
		return 0
	}
	sure := !ignores(env, obj, cluster.API.ManagedBy)
	switch obj := obj.(type) {
	case *view.RayJob:
		// A job whose cluster cannot get ready does not start, and so does not end.
		s, api := &obj.Spec, obj.Spec.API
		sure = sure && managedHere(api.ManagedBy) && s.Invalid == nil && !s.Suspend && s.Mode == rayv1.K8sJobMode &&
			api.ActiveDeadlineSeconds == nil && api.PreRunningDeadlineSeconds == nil && cluster.DesiredWorkers() > slots
	case *view.RayService:
		s := &obj.Spec
		sure = sure && managedHere(s.API.ManagedBy) && s.Invalid == nil && !s.Suspend && s.InitializingTimeout == view.Never
	}
	for _, pods := range obj.(view.PodOwner).PodSets() {
		if pods.Group != nil && podRefusal(podPrefix(obj.Metadata().Name, pods.Group, pods.Role == view.Head), pods.Group) != nil {
			return 0
		}
	}
	if !sure {
		return 0
	}
	return env.KubeRay.QPS
}

func answer(q *diagnose.Inquiry, question diagnose.Question) {
	switch question.Variable {
	case "clusters":
		clusterNamed(q, question)
	case "services":
		serviceNamed(q, question)
	}
}

func explainStuck(q *diagnose.Inquiry, obj view.Object) {
	switch obj := obj.(type) {
	case *view.RayCluster:
		explainCluster(q, obj)
	case *view.RayJob:
		explainJob(q, obj)
	case *view.RayService:
		explainService(q, obj)
	}
}

func explainOutdated(q *diagnose.Inquiry, gang view.Gang) {
	switch group := gang.(type) {
	case *view.PodGroup:
		tellStale(q, group)
	case *volcano.PodGroup:
		tellLeak(q, group)
	}
}

// detect takes the gang label for the coscheduler's, until another scheduler finds a sign of its own.
func detect(m *spec.Manifest, env *spec.Environment) {
	_, ofRay := m.Object.(view.RayOwner)
	_, isJob := m.Object.(*view.RayJob)
	// A dump shows the scheduler by its pods, and this one runs no RayJob.
	if ofRay && isGang(m.Object) && !isJob && !m.Stored() && !env.KubeRay.Installed && env.KubeRay.BatchScheduler == "" {
		env.UseBatchScheduler(spec.SchedulerPlugins)
	}
}

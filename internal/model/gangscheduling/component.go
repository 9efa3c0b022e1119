package gangscheduling

import (
	scheduling "k8s.io/api/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
)

// Component describes Kubernetes' own gangs.
func Component() *model.Component {
	return &model.Component{
		Name: "Kubernetes' own gangs", Parts: parts, Codes: codes,
		API:       convert.Part{Kinds: kinds(), Fields: fields, Finalizers: []string{protectionFinalizer}, ObservePod: observe},
		Explainer: diagnose.Explainer{Untried: explainUntried},
		Lint:      &lint.Part{Rules: lintRules, Begin: func(*lint.Set) func(*lint.Subject) { return check }},
		Detect:    detect,
		Fact:      fact,
	}
}

func detect(m *spec.Manifest, env *spec.Environment) {
	if _, isGroup := m.Object.(*PodGroup); isGroup && m.OfRay() {
		env.UseBatchScheduler(Name)
	}
}

func fact(obj convert.APIObject) *model.Fact {
	var policy scheduling.PodGroupSchedulingPolicy
	section := "podGroups"
	switch obj := obj.(type) {
	case *scheduling.PodGroup:
		policy = obj.Spec.SchedulingPolicy
	case *scheduling.Workload:
		section = "podGroupTemplates"
		for _, template := range obj.Spec.PodGroupTemplates {
			policy = template.SchedulingPolicy
		}
	default:
		return nil
	}
	var fields struct {
		MinCount int32 `json:"minCount"`
	}
	if policy.Gang != nil {
		fields.MinCount = policy.Gang.MinCount
	}
	return &model.Fact{Section: section, Fields: fields}
}

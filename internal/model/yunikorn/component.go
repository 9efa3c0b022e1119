package yunikorn

import (
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Component describes YuniKorn.
func Component() *model.Component {
	return &model.Component{
		Name: "YuniKorn", Codes: codes,
		Parts:     []model.Part{{Name: "YuniKorn", Leads: 5, Apart: true, Slot: "scheduler", Add: addApplications}},
		API:       convert.Part{Annotations: []string{"yunikorn.apache.org"}, ObservePod: observe},
		Explainer: diagnose.Explainer{Untried: explainUntried},
		Lint:      &lint.Part{Rules: lintRules, Begin: func(*lint.Set) func(*lint.Subject) { return check }},
		Detect:    detect,
	}
}

func labelled(obj view.Object) bool {
	labels := obj.Metadata().Labels
	return labels[AppLabel] != "" || labels[QueueLabel] != ""
}

func detect(m *spec.Manifest, env *spec.Environment) {
	switch {
	case !labelled(m.Object) && !m.NamesScheduler(Name):
	case m.OfRay() && !env.KubeRay.Installed:
		env.UseBatchScheduler(Name)
	default:
		env.UseYuniKorn()
	}
}

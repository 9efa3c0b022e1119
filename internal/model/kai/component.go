package kai

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
)

// Component describes KAI.
func Component() *model.Component {
	return &model.Component{
		Name: "KAI", Parts: parts, Codes: codes, Devices: devicesToShare,
		API: convert.Part{
			Kinds: kinds(), Fields: fields, Annotations: []string{"kai.scheduler", fractionAnnotation, groupAnnotation}, ObservePod: observe,
			InertKinds: map[string]string{"scheduling.run.ai": "BindRequest"},
		},
		Explainer: diagnose.Explainer{Untried: explainUntried, Outdated: tellOutdated},
		Lint:      &lint.Part{Rules: lintRules, Begin: beginLint},
		Detect:    detect,
		Fact:      fact,
		Needs: []model.Need{{
			Kind: (*PodGroup).Kind(nil), Label: subGroupLabel, Consequence: "a gang that KAI has sized wrongly cannot be seen",
		}},
	}
}

func detect(m *spec.Manifest, env *spec.Environment) {
	_, isQueue := m.Object.(*Queue)
	asks := m.NamesScheduler(Name) || m.Object.Metadata().Labels[QueueLabel] != ""
	switch {
	case (asks && m.OfRay() || isQueue && !m.Stored()) && !env.KubeRay.Installed:
		env.UseBatchScheduler(Name)
	case asks:
		env.UseKAI()
	}
}

func fact(obj convert.APIObject) *model.Fact {
	group, isGroup := obj.(*apiPodGroup)
	if !isGroup {
		return nil
	}
	var subGroups []string
	for _, sub := range group.Spec.SubGroups {
		subGroups = append(subGroups, fmt.Sprint(sub.Name, ":", sub.MinMember))
	}
	return &model.Fact{Section: "podGroups", Fields: struct {
		MinMember int32    `json:"minMember"`
		SubGroups []string `json:"subGroups"`
		Queue     string   `json:"queue"`
		Class     string   `json:"class"`
	}{ptr.Deref(group.Spec.MinMember, 1), subGroups, group.Spec.Queue, group.Spec.PriorityClassName}}
}

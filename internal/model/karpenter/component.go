package karpenter

import (
	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
)

// Component describes Karpenter.
func Component() *model.Component {
	return &model.Component{
		Name: name, Deployment: "karpenter", Parts: parts, Codes: codes, Provisioning: provisioning{},
		API: convert.Part{
			Kinds: kinds(), Fields: fields, Annotations: []string{"karpenter.sh"}, Observe: observe,
			// What a node class does to a node, its instance type's resources and boot say.
			InertKinds: map[string]string{
				"karpenter.k8s.aws": "EC2NodeClass", "karpenter.azure.com": "AKSNodeClass", "eks.amazonaws.com": "NodeClass",
				"karpenter.kwok.sh": "KWOKNodeClass",
			},
		},
		Explainer: diagnose.Explainer{NoNode: explainNoNode, Held: explainHeld, Besides: offerOnDemand},
		Lint:      &lint.Part{Rules: lintRules, Begin: beginLint},
		Fact:      fact,
	}
}

func fact(obj convert.APIObject) *model.Fact {
	claim, isClaim := obj.(*apiNodeClaim)
	if !isClaim {
		return nil
	}
	return &model.Fact{Section: "nodeClaims", Fields: struct {
		InstanceType string `json:"instanceType"`
		CapacityType string `json:"capacityType"`
		Drifted      bool   `json:"drifted"`
	}{
		claim.Labels[corev1.LabelInstanceTypeStable], claim.Labels[capacityTypeLabel],
		apimeta.IsStatusConditionTrue(claim.Status.Conditions, "Drifted"),
	}}
}

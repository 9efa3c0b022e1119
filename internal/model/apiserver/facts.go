package apiserver

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	node, isNode := obj.(*corev1.Node)
	if !isNode {
		return nil
	}
	var taints []string
	for _, taint := range node.Spec.Taints {
		// That one only repeats the cordon.
		if taint.Key != corev1.TaintNodeUnschedulable {
			taints = append(taints, path.Base(taint.Key)+":"+string(taint.Effect))
		}
	}
	slices.Sort(taints)
	down := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	})
	return &model.Fact{Section: "nodes", Fields: struct {
		Down     bool     `json:"down"`
		Cordoned bool     `json:"cordoned"`
		Taints   []string `json:"taints"`
	}{down, node.Spec.Unschedulable, taints}}
}

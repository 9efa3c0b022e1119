package nodelifecycle

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Name: "node faults", Leads: 7, Joins: 3, Add: addFaults}}

func addFaults(d *model.Draft) {
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		const brief = "{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}"
		pod.Tolerations = append(pod.Tolerations, d.Maybe(95, brief))
	})
	d.Marks = append(d.Marks, func(w *model.Workload) {
		if d.Chance(20) {
			selector := fmt.Sprintf("selector: {matchLabels: {%s: %s}}", model.WorkloadLabel, w.Name)
			spec := model.Field("spec", selector, d.OneOf("minAvailable: 1", "minAvailable: 2", "maxUnavailable: 1", "minAvailable: 50%"))
			w.Beside = append(w.Beside, model.Object("policy/v1", "PodDisruptionBudget", w.Name, spec))
		}
	})
	d.Move(14, func() string { return model.Field("drain", "node: "+d.Node(), d.Maybe(50, "for: 12s")) })
	d.Move(12, func() string {
		node := d.Node()
		d.Move(8, func() string {
			return model.Patch("Node", node, "spec.taints: [{key: node.kubernetes.io/out-of-service, effect: NoExecute}]")
		})
		return model.Field("fail", "node: "+node, d.Maybe(35, "for: 15s", "for: 60s"))
	})
	d.Move(4, func() string { return model.Field("delete", "kind: Node", "name: "+d.Node()) })
	if !d.Settles {
		d.Move(12, func() string {
			return fmt.Sprintf("faults: {every: 1m, count: 2, %s: {pool: a, for: %dm}}", d.OneOf("fail", "drain"), d.Between(1, 9))
		})
	}
}

package scheduler

import (
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

// offerFaults brings a pod that outranks all, and needs the whole of a node's CPU for two minutes.
func offerFaults(s *model.Scene) {
	for i, role := range s.Roles() {
		if role.Pods[0].Spec.Requests.CPU == 0 {
			s.Omit("Preemption of %s, which requests no CPU.", role.Who)
			continue
		}
		name := fmt.Sprint("preemptor-", i+1)
		node := fmt.Sprintf("podNodes['%s']", view.WrittenName(role.Owner))
		if _, ofRay := role.Pods[0].Owner.(*view.RayCluster); ofRay {
			const format = "objects('Pod', '%s,%s=' + object('RayCluster', '%s').metadata.name)[0].spec.nodeName"
			node = fmt.Sprintf(format, role.Selector, view.RayClusterLabel, view.WrittenName(role.Owner))
		} else if role.Selector != "" {
			continue
		}
		find := model.Field("let", "raysim-node: "+strconv.Quote(node), "raysim-cpu: "+strconv.Quote("object('Node', "+node+").status.allocatable.cpu"))
		pod := model.Field("apply", "apiVersion: v1", "kind: Pod",
			model.Field("metadata", "name: "+name, "namespace: kube-system", model.Field("annotations", view.RuntimeAnnotation+": 2m")),
			model.Field("spec", "priorityClassName: system-cluster-critical", "restartPolicy: Never", "tolerations: [{operator: Exists}]",
				fmt.Sprintf(`nodeSelector: {%s: "${raysim-node}"}`, corev1.LabelHostname),
				`containers: [{name: main, image: busybox, resources: {requests: {cpu: "${raysim-cpu}"}}}]`))
		s.Add(model.Fault{
			Name: "the node of " + role.Who + " is preempted", Steps: []model.Step{{Do: find}, {Do: pod}}, Once: true,
			Unlanded: "the scheduler made no room for a pod of the highest priority",
			Landed: func(state *view.State) bool {
				preemptor := view.Get[*view.Pod](state, view.Key{Namespace: "kube-system", Name: name})
				return preemptor != nil && preemptor.Bound() && preemptor.Status.Rejected != nil
			},
		})
	}
}

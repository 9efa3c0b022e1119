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
		s.Add(model.Fault{
			Name: "the node of " + role.Who + " is preempted", Steps: []model.Step{{Do: find}, {Do: preemptor(name)}}, Once: true,
			Landed: hasPreempted(name), Unlanded: "the scheduler made no room for a pod of the highest priority",
		})
	}
}

const systemNamespace = "kube-system"

// preemptor is an arrival that is deleted in time, even if another scheduler keeps taking the room that is made for it.
func preemptor(name string) string {
	pod := model.Field("spec", "priorityClassName: system-cluster-critical", "tolerations: [{operator: Exists}]",
		fmt.Sprintf(`nodeSelector: {%s: "${raysim-node}"}`, corev1.LabelHostname),
		`containers: [{name: main, image: busybox, resources: {requests: {cpu: "${raysim-cpu}"}}}]`)
	template := model.Field("template", model.Field("metadata", model.Field("labels", "app: "+name)), pod)
	set := model.Field("apply", "apiVersion: apps/v1", "kind: ReplicaSet", model.Field("metadata", "name: "+name, "namespace: "+systemNamespace),
		model.Field("spec", model.Field("selector", model.Field("matchLabels", "app: "+name)), template))
	return model.Field("arrivals", "name: "+name, "count: 1", "runtime: 2m", set)
}

func hasPreempted(name string) func(*view.State) bool {
	return func(state *view.State) bool {
		set := view.Get[*view.ReplicaSet](state, view.Key{Namespace: systemNamespace, Name: name + "-0"})
		if set == nil {
			return false
		}
		for pod := range view.Owned[*view.Pod](set) {
			if pod.Status.NominatedNode != "" {
				return true
			}
		}
		return false
	}
}

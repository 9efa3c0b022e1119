package apiserver

import (
	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{
	{Name: "priorities", Leads: 5, Joins: 15, Add: addPriorities},
	{Name: "resource quotas", Leads: 2, Add: addQuota},
}

func addPriorities(d *model.Draft) {
	const api = "scheduling.k8s.io/v1"
	d.Objects = append(d.Objects,
		model.Object(api, "PriorityClass", "high", "value: 100"),
		model.Object(api, "PriorityClass", "mid", "value: 50", d.Maybe(30, "preemptionPolicy: Never"), d.Maybe(15, "globalDefault: true")))
	d.Crowded = d.Crowded || d.Parts[0] == "priorities"
	classes := map[*model.Workload]string{}
	d.Marks = append(d.Marks, func(w *model.Workload) {
		classes[w] = d.Maybe(min(80, 25*len(d.Workloads)), "high", "high", "mid")
		if classes[w] != "" && w.OfRay() {
			w.Labels = append(w.Labels, "ray.io/priority-class-name: "+classes[w])
		}
	})
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) {
		if classes[w] != "" {
			pod.Fields = append(pod.Fields, "priorityClassName: "+classes[w])
		}
	})
}

func addQuota(d *model.Draft) {
	bound := d.OneOf("pods: 3", "pods: 5", "requests.cpu: 4", "limits.cpu: 6")
	d.Objects = append(d.Objects, model.Object("v1", "ResourceQuota", "quota", model.Field("spec", model.Field("hard", bound))))
	if d.Chance(40) {
		const limits = "spec: {limits: [{type: Container, default: {memory: 3Gi}, max: {cpu: 1500m}}]}"
		d.Objects = append(d.Objects, model.Object("v1", "LimitRange", "limits", limits))
	}
}

package gangscheduling

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

var parts = []model.Part{{Name: "Kubernetes' gangs", Leads: 6, Apart: true, Slot: "scheduler", With: []string{"taints", "affinity"}, Add: addGroups}}

func addGroups(d *model.Draft) {
	d.Set("kuberay", "batchScheduler: "+Name)
	d.Favoured["RayCluster"], d.Crowded = 3, d.Chance(50)
	const class = "priorityClassName: gang-first"
	d.Objects = append(d.Objects, model.Object("scheduling.k8s.io/v1", "PriorityClass", "gang-first", "value: 500"))
	podFields := map[*model.Workload][]string{}
	d.Marks = append(d.Marks, func(w *model.Workload) {
		switch {
		case !d.Chance(85):
		case w.OfRay():
			w.Labels = append(w.Labels, view.RayGangLabel+": "+d.OneOf("'true'", "'true'", "'true'", "'true'", "'True'", "'false'"))
			podFields[w] = []string{d.Maybe(5, class)}
		default:
			minCount := func() string { return fmt.Sprint("minCount: ", d.Between(1, 3)) }
			policy, ranked := "basic: {}", d.Maybe(min(50, 15*len(d.Workloads)), class)
			if d.Chance(85) {
				policy = model.Field("gang", minCount())
				d.MoveFor(w, 2, func() string { return model.Patch("PodGroup", w.Name, "spec.schedulingPolicy.gang."+minCount()) })
			}
			w.Beside = append(w.Beside, model.Object(betaVersion, "PodGroup", w.Name, model.Field("spec", model.Field("schedulingPolicy", policy), ranked)))
			podFields[w] = []string{"schedulingGroup: {podGroupName: " + w.Name + "}", ranked}
		}
	})
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) { pod.Fields = append(pod.Fields, podFields[w]...) })
}

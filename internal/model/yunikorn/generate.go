package yunikorn

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

func addApplications(d *model.Draft) {
	d.Set("kuberay", "batchScheduler: "+Name)
	d.Set("yunikorn", fmt.Sprintf("queues: [{name: small, resources: {max: {vcore: %d}}}, {name: default, maxapplications: 2}]",
		d.Between(2, 8)))
	d.Favoured["RayCluster"] = 3
	d.Marks = append(d.Marks, func(w *model.Workload) {
		w.Labels = append(w.Labels, d.Maybe(85, AppLabel+": "+w.Name), d.Maybe(50, QueueLabel+": root.small"),
			d.Maybe(80, view.RayGangLabel+": 'true'"))
	})
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Fields = append(pod.Fields, "schedulerName: "+Name)
		pod.Annotations = append(pod.Annotations,
			d.Maybe(60, policyAnnotation+": placeholderTimeoutInSeconds=40 gangSchedulingStyle="+d.OneOf("Soft", "Hard")))
	})
}

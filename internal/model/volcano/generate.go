package volcano

import (
	"cmp"
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Name: "Volcano", Leads: 11, Joins: 4, Slot: "scheduler", Add: addQueues}}

// addQueues gives Volcano every pod, since two schedulers may choose the same room.
func addQueues(d *model.Draft) {
	d.Set("kuberay", "batchScheduler: "+Name)
	d.Favoured["RayCluster"], d.Favoured["RayJob"] = 2, 2
	queues := []string{"red", "blue"}[:d.Between(1, 2)]
	capability := func() string { return fmt.Sprintf("capability: {cpu: %d}", d.Between(2, 8)) }
	for _, name := range queues {
		d.Objects = append(d.Objects, model.Object(groupVersion, "Queue", name, model.Field("spec",
			fmt.Sprint("weight: ", d.Between(1, 3)), d.Maybe(50, capability()), d.Maybe(15, "priority: 5"))))
	}
	d.Move(3, func() string {
		return model.Patch("Queue", d.OneOf(queues...), d.OneOf("spec."+capability(), "spec.weight: 6"))
	})
	marks := map[*model.Workload]string{}
	d.Marks = append(d.Marks, func(w *model.Workload) {
		switch queue := cmp.Or(d.Maybe(3, "missing"), d.Maybe(80, queues...), defaultQueue); {
		case w.OfRay():
			w.Labels = append(w.Labels, QueueLabel+": "+queue)
		case d.Chance(70):
			marks[w] = GroupAnnotation + ": " + w.Name
			w.Beside = append(w.Beside, model.Object(groupVersion, "PodGroup", w.Name, model.Field("spec",
				"queue: "+queue, fmt.Sprint("minMember: ", d.Between(1, 3)), d.Maybe(60, "minResources: {cpu: 2}", "minResources: {cpu: 5}"))))
		default:
			marks[w] = queueAnnotation + ": " + queue
		}
	})
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) {
		pod.Fields, pod.Annotations = append(pod.Fields, "schedulerName: "+Name), append(pod.Annotations, marks[w])
	})
}

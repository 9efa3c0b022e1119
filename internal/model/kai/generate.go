package kai

import (
	"cmp"
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Name: "KAI", Leads: 8, Apart: true, Slot: "scheduler", With: []string{"taints"}, Add: addQueues}}

// addQueues gives KAI every pod, since two schedulers may choose the same room.
func addQueues(d *model.Draft) {
	d.Set("kuberay", "batchScheduler: "+Name)
	d.Set("kai", "stalenessGracePeriod: 10s")
	d.Favoured["RayCluster"], d.Crowded = 3, true
	d.Pools = d.Pools[:2]
	for _, pool := range d.Pools {
		pool.Fields[0] = fmt.Sprintf("resources: {cpu: %d, memory: 31Gi, nvidia.com/gpu: %d}", d.Between(4, 9), d.Between(1, 4))
	}
	leaves := []string{"red", "blue", "green"}[:d.Between(1, 3)]
	parents := []string{"", "top", "side"}[:d.Between(1, 3)]
	for _, name := range parents[1:] {
		d.Objects = append(d.Objects, drawQueue(d, name, ""))
	}
	for _, name := range leaves {
		d.Objects = append(d.Objects, drawQueue(d, name, d.OneOf(parents[min(1, len(parents)-1):]...)))
	}
	d.Move(3, func() string {
		set := d.OneOf("resources.gpu.quota: 4", "resources.gpu.quota: 0", "resources.gpu.limit: 1", "resources.cpu.limit: -1", "priority: 200")
		return model.Patch("Queue", d.OneOf(leaves...), "spec."+set)
	})
	d.Marks = append(d.Marks, func(w *model.Workload) {
		w.Labels = append(w.Labels, QueueLabel+": "+cmp.Or(d.Maybe(2, "missing"), d.Maybe(92, leaves...), defaultQueue),
			d.Maybe(min(60, 15*len(d.Workloads)), "priorityClassName: build", "priorityClassName: build-preemptible",
				"priorityClassName: build-preemptible"),
			d.Maybe(10, "kai.scheduler/preemptibility: "+string(preemptible)))
		if w.Kind == "Job" {
			w.Annotations = append(w.Annotations, d.Maybe(40, "kai.scheduler/batch-min-member: '2'"))
		}
	})
	sharing := d.Chance(30)
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Fields, pod.Requests = append(pod.Fields, "schedulerName: "+Name), pod.Requests[:2]
		if sharing && d.Chance(50) {
			pod.Annotations = append(pod.Annotations, "gpu-fraction: '"+d.OneOf("0.25", "0.5", "0.7")+"'")
		} else {
			pod.Requests = append(pod.Requests, d.Maybe(65, "nvidia.com/gpu: 1", "nvidia.com/gpu: 1", "nvidia.com/gpu: 2"))
		}
	})
}

func drawQueue(d *model.Draft, name, parent string) string {
	bounds := func(r resource, quota, limit string) string {
		return model.Field(r.String(), "quota: "+quota, "limit: "+cmp.Or(limit, "-1"), fmt.Sprint("overQuotaWeight: ", d.Between(1, 2)))
	}
	resources := model.Field("resources", bounds(cpu, d.OneOf("-1", "-1", "4000", "0"), d.Maybe(12, "5000")), bounds(memory, "-1", ""),
		bounds(gpu, d.OneOf("0", "1", "2", "3", "-1"), d.Maybe(15, "2", "3")))
	if parent != "" {
		parent = "parentQueue: " + parent
	}
	return model.Object(queueVersion, "Queue", name, model.Field("spec", parent, resources, d.Maybe(12, "priority: 150")))
}

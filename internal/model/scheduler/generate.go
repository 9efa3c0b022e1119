package scheduler

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var parts = []model.Part{
	{Name: "taints", Leads: 3, Joins: 10, Add: addTaints},
	{Name: "affinity", Leads: 5, Joins: 10, Add: addAffinity},
	{Name: "coscheduling", Leads: 7, Joins: 3, Slot: "scheduler", Add: addCoscheduling},
}

func addTaints(d *model.Draft) {
	taint := func() string {
		return "[{key: team, value: x, effect: " + d.OneOf("NoSchedule", "NoExecute", "PreferNoSchedule") + "}]"
	}
	pool := d.Pools[d.Draws.IntN(len(d.Pools))]
	pool.Fields = append(pool.Fields, "taints: "+taint())
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Tolerations = append(pod.Tolerations, d.Maybe(50, "{key: team, operator: Exists}", "{key: team, value: x, effect: NoSchedule}", "{key: team, value: other}"))
	})
	d.Move(8, func() string { return model.Patch("Node", d.Node(), "spec.taints: "+d.OneOf("[]", taint(), taint())) })
	d.Move(3, func() string {
		return model.Patch("Node", d.Node(), "spec.unschedulable: "+d.OneOf("true", "true", "false"))
	})
}

func addAffinity(d *model.Draft) {
	const required, preferred = "requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) {
		zone, domain := d.OneOf("east", "west"), d.OneOf("zone", corev1.LabelHostname)
		inZone := fmt.Sprintf("{matchExpressions: [{key: zone, operator: %s, values: [%s]}]}", d.OneOf("In", "NotIn"), zone)
		peer := d.Workloads[d.Draws.IntN(len(d.Workloads))]
		among := func(of *model.Workload) string {
			return fmt.Sprintf("labelSelector: {matchLabels: {%s: %s}}, topologyKey: %s", model.WorkloadLabel, of.Name, domain)
		}
		pod.Fields = append(pod.Fields, d.Maybe(70,
			"nodeSelector: {zone: "+zone+"}",
			fmt.Sprintf("affinity: {nodeAffinity: {%s: {nodeSelectorTerms: [%s]}}}", required, inZone),
			fmt.Sprintf("affinity: {nodeAffinity: {%s: [{weight: 50, preference: %s}]}}", preferred, inZone),
			fmt.Sprintf("affinity: {%s: {%s: [{%s}]}}", d.OneOf("podAffinity", "podAntiAffinity"), required, among(peer)),
			fmt.Sprintf("affinity: {%s: {%s: [{weight: 50, podAffinityTerm: {%s}}]}}", d.OneOf("podAffinity", "podAntiAffinity"), preferred, among(peer)),
			fmt.Sprintf("topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: %s, %s}]", d.OneOf("DoNotSchedule", "ScheduleAnyway"), among(w)),
		))
	})
	d.Move(3, func() string { return model.Patch("Node", d.Node(), "metadata.labels.zone: "+d.OneOf("east", "west")) })
	d.Move(2, func() string {
		return "apply: {apiVersion: v1, kind: Node, metadata: {name: extra, labels: {zone: north, kubernetes.io/hostname: extra}}, " +
			"status: {allocatable: {cpu: 3500m, memory: 17Gi, pods: 110}}}"
	})
}

// addCoscheduling gives it every pod, since two schedulers may choose the same room.
func addCoscheduling(d *model.Draft) {
	d.Set("kuberay", "batchScheduler: "+string(spec.SchedulerPlugins))
	d.Set("coscheduling", "permitWaitingTime: 5s")
	d.Favoured["RayCluster"] = 4
	gangs := map[*model.Workload]bool{}
	d.Marks = append(d.Marks, func(w *model.Workload) {
		gangs[w] = d.Chance(80)
		switch {
		case !gangs[w]:
		case w.OfRay():
			w.Labels = append(w.Labels, view.RayGangLabel+": 'true'")
		default:
			size := model.Field("spec", fmt.Sprint("minMember: ", d.Between(1, 3)), d.Maybe(40, "minResources: {cpu: 4}"))
			w.Beside = append(w.Beside, model.Object("scheduling.x-k8s.io/v1alpha1", "PodGroup", w.Name, size))
		}
	})
	d.PodMarks = append(d.PodMarks, func(w *model.Workload, pod *model.Pod) {
		pod.Fields = append(pod.Fields, "schedulerName: "+spec.CoschedulerName)
		if gangs[w] && !w.OfRay() {
			pod.Labels = append(pod.Labels, view.PodGroupLabel+": "+w.Name)
		}
	})
}

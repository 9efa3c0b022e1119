package kueue

import (
	"cmp"
	"fmt"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{
	{Name: "Kueue", Leads: 9, Joins: 6, Slot: name, Add: func(d *model.Draft) { addQueues(d, d.Between(1, 3)) }},
	{Name: "Kueue's fair sharing", Leads: 9, Slot: name, Add: addFairSharing},
	{Name: "Kueue's waitForPodsReady", Leads: 4, Slot: name, Add: addPodsReady},
	{Name: "Kueue's elastic jobs", Leads: 4, Slot: name, Add: addElastic},
	{Name: "Kueue's topologies", Leads: 5, Apart: true, Slot: name, With: []string{}, Add: addTopology},
	{Name: "Kueue's provisioning", Leads: 5, Apart: true, Slot: name, With: []string{}, Add: addProvisioning},
}

func queueObject(kind, name string, fields ...string) string {
	return model.Object(kueueapi.GroupVersion.String(), kind, name, fields...)
}

func addFairSharing(d *model.Draft) {
	d.Set("kueue", "fairSharing: {preemptionStrategies: ["+d.OneOf(
		"LessThanOrEqualToFinalShare, LessThanInitialShare", "LessThanOrEqualToFinalShare, LessThanInitialShare", "LessThanInitialShare")+"]}")
	d.Favoured["Job"] = 6
	addQueues(d, d.Between(2, 3))
}

func addPodsReady(d *model.Draft) {
	d.Set("kueue", model.Field("waitForPodsReady", "timeout: 30s", d.Maybe(50, "blockAdmission: true"),
		"requeuingStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 3}"))
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Requests[1] = cmp.Or(d.Maybe(15, "memory: 28Gi"), pod.Requests[1])
	})
	addQueues(d, d.Between(1, 2))
}

func addElastic(d *model.Draft) {
	d.Set("kueue", "featureGates: {ElasticJobsViaWorkloadSlices: true}")
	d.Favoured["RayCluster"] = 3
	addQueues(d, d.Between(1, 2))
	d.Crowded = false
	d.Marks = append(d.Marks, func(w *model.Workload) {
		w.Elastic = w.Queued && (w.Kind == "Job" || w.Kind == "RayCluster") && d.Chance(85)
		if w.Elastic {
			w.Annotations = append(w.Annotations, elasticAnnotation+": 'true'")
		}
	})
}

// queueDraft is what the queues of a random scenario have in common.
type queueDraft struct {
	*model.Draft
	queues, flavors []string
	// cohorts has each choice of a parent.
	cohorts []string
	fair    bool
}

func addQueues(d *model.Draft, count int) {
	q := &queueDraft{Draft: d, queues: []string{"q1", "q2", "q3"}[:count], flavors: []string{"any"}, fair: d.Has("Kueue's fair sharing")}
	d.Crowded, d.Favoured["RayService"] = true, max(2, d.Favoured["RayService"])
	d.Set("kueue", "resources: {excludeResourcePrefixes: [memory, nvidia.com]}")
	if d.Chance(25) {
		q.flavors = []string{"east", "west"}
	}
	for _, flavor := range q.flavors {
		spec := ""
		if flavor != "any" {
			spec = "spec: {nodeLabels: {zone: " + flavor + "}}"
		}
		d.Objects = append(d.Objects, queueObject("ResourceFlavor", flavor, spec))
	}
	if count > 1 {
		q.addCohorts()
	}
	for _, queue := range q.queues {
		d.Objects = append(d.Objects, q.clusterQueue(queue), queueObject("LocalQueue", queue, "spec: {clusterQueue: "+queue+"}"))
	}
	d.Objects = append(d.Objects, queueObject("WorkloadPriorityClass", "urgent", "value: 200"))
	d.Marks = append(d.Marks, q.mark)
	d.Move(3, func() string {
		return model.Patch("ClusterQueue", d.OneOf(q.queues...), fmt.Sprint("spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: ", d.Between(2, 8)))
	})
	d.Move(2, func() string {
		kind, queue := d.OneOf("ClusterQueue", "LocalQueue"), d.OneOf(q.queues...)
		d.Move(6, func() string { return model.Patch(kind, queue, "spec.stopPolicy: None") })
		return model.Patch(kind, queue, "spec.stopPolicy: "+d.OneOf("Hold", "HoldAndDrain"))
	})
	d.Move(1, func() string {
		return model.Field("delete", "kind: "+d.OneOf("ClusterQueue", "LocalQueue"), "name: "+d.OneOf(q.queues...))
	})
}

func (q *queueDraft) addCohorts() {
	q.cohorts = []string{"all"}
	if q.Chance(25) {
		q.cohorts = append(q.cohorts, "part", "part")
		q.Objects = append(q.Objects, queueObject("Cohort", "part", model.Field("spec", "parentName: all", q.weight())))
	}
	if q.Chance(30) {
		q.Objects = append(q.Objects, queueObject("Cohort", "all", model.Field("spec", q.quotas(false))))
	}
}

func (q *queueDraft) weight() string {
	if !q.fair {
		return ""
	}
	return q.Maybe(50, "fairSharing: {weight: 2}", "fairSharing: {weight: 3}", "fairSharing: {weight: 500m}", "fairSharing: {weight: 0}")
}

func (q *queueDraft) quotas(borrows bool) string {
	var flavors []string
	for _, flavor := range q.flavors {
		nominal := q.Between(2, 7-len(q.queues))
		quota := []string{"name: cpu", fmt.Sprint("nominalQuota: ", nominal)}
		if borrows {
			quota = append(quota, q.Maybe(15, "borrowingLimit: 1", "borrowingLimit: 3"), q.Maybe(15, "lendingLimit: 0", "lendingLimit: 2"))
		}
		flavors = append(flavors, model.Mapping("name: "+flavor, model.List("resources", model.Mapping(quota...))))
	}
	return model.List("resourceGroups", model.Mapping("coveredResources: [cpu]", model.List("flavors", flavors...)))
}

func (q *queueDraft) clusterQueue(name string) string {
	spec := []string{"namespaceSelector: {}", q.quotas(len(q.cohorts) > 0), q.Maybe(20, "queueingStrategy: StrictFIFO"), q.weight()}
	preemption := []string{q.Maybe(60, "withinClusterQueue: LowerPriority", "withinClusterQueue: LowerOrNewerEqualPriority")}
	if len(q.cohorts) > 0 {
		spec = append(spec, "cohortName: "+q.OneOf(q.cohorts...))
	}
	if len(q.cohorts) > 0 && (q.fair || q.Chance(70)) {
		preemption = append(preemption, "reclaimWithinCohort: "+q.OneOf("Any", "Any", "LowerPriority"),
			q.Maybe(25, "borrowWithinCohort: {policy: LowerPriority}", "borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}"))
	}
	if len(q.flavors) > 1 {
		spec = append(spec, model.Field("flavorFungibility", q.Maybe(40, "whenCanBorrow: TryNextFlavor"), q.Maybe(40, "whenCanPreempt: MayStopSearch")))
	}
	return queueObject("ClusterQueue", name, model.Field("spec", append(spec, model.Field("preemption", preemption...))...))
}

func (q *queueDraft) mark(w *model.Workload) {
	w.Queued = (w.Kind == "Job" || w.OfRay()) && q.Chance(95)
	if !w.Queued {
		return
	}
	w.Labels = append(w.Labels, queueLabel+": "+q.OneOf(q.queues...), q.Maybe(8*len(q.Workloads), "kueue.x-k8s.io/priority-class: urgent"),
		q.Maybe(4, "kueue.x-k8s.io/max-exec-time-seconds: '10'"))
	if w.Kind == "Job" && !q.Has("Kueue's elastic jobs") {
		w.Annotations = append(w.Annotations, q.Maybe(10, "kueue.x-k8s.io/job-min-parallelism: '1'"))
	}
	active := true
	q.MoveFor(w, 1, func() string {
		active = !active
		return model.Patch("Workload", w.Name, fmt.Sprint("spec.active: ", active))
	})
}

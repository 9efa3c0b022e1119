package gangscheduling

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/api/scheduling/v1beta1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// The scheduler speaks the first, and KubeRay the second. Their fields are the same.
const betaVersion, alphaVersion = "scheduling.k8s.io/v1beta1", "scheduling.k8s.io/v1alpha3"

func kinds() []*convert.Mapping {
	group := convert.Kind[*scheduling.PodGroup, *PodGroup]{
		APIVersion: betaVersion, Name: "PodGroup", Resource: "podgroups", Scheduler: Name,
		Shown:   "spec.schedulingPolicy spec.workloadRef spec.priority",
		Compile: compileGroup, Export: exportGroup,
		Restore: func(g *scheduling.PodGroup, into *PodGroup, _ *convert.Restorer) {
			into.Scheduled = meta.IsStatusConditionTrue(g.Status.Conditions, scheduling.PodGroupInitiallyScheduled)
		},
	}
	workload := convert.Kind[*scheduling.Workload, *Workload]{
		APIVersion: betaVersion, Name: "Workload", Resource: "workloads", Compile: compileWorkload, Export: exportWorkload,
		Shown: "spec.podGroupTemplates.name spec.podGroupTemplates.schedulingPolicy",
	}
	preferred := []*convert.Mapping{convert.Define(group), convert.Define(workload)}
	group.APIVersion, group.Export, workload.APIVersion, workload.Export = alphaVersion, nil, alphaVersion, nil
	return append(preferred, convert.Define(group), convert.Define(workload))
}

func minCountOf(policy scheduling.PodGroupSchedulingPolicy, path *field.Path, r *convert.Review) int {
	if (policy.Gang == nil) == (policy.Basic == nil) {
		r.Refuse(field.Invalid(path, "", "must specify one of: `basic`, `gang`"))
	}
	if policy.Gang == nil {
		return 0
	}
	r.AtLeast(path.Child("gang", "minCount"), policy.Gang.MinCount, 1)
	return int(policy.Gang.MinCount)
}

func policyOf(minCount int) scheduling.PodGroupSchedulingPolicy {
	if minCount == 0 {
		return scheduling.PodGroupSchedulingPolicy{Basic: &scheduling.BasicSchedulingPolicy{}}
	}
	return scheduling.PodGroupSchedulingPolicy{Gang: &scheduling.GangSchedulingPolicy{MinCount: int32(minCount)}}
}

func compileGroup(g *scheduling.PodGroup, r *convert.Review) *PodGroup {
	spec := PodGroupSpec{
		MinCount:          minCountOf(g.Spec.SchedulingPolicy, convert.SpecPath.Child("schedulingPolicy"), r),
		priorityClassName: g.Spec.PriorityClassName, priority: g.Spec.Priority,
	}
	if ref := g.Spec.WorkloadRef; ref != nil {
		spec.Workload, spec.Template = ref.WorkloadName, ref.TemplateName
	}
	r.NotModelled(g.Spec.DisruptionMode != nil && g.Spec.DisruptionMode.All != nil, convert.SpecPath.Child("disruptionMode", "all"),
		"its pods are preempted singly")
	return &PodGroup{Spec: spec}
}

func exportGroup(g *PodGroup, _ *view.State) *scheduling.PodGroup {
	exported := &scheduling.PodGroup{Spec: scheduling.PodGroupSpec{
		SchedulingPolicy: policyOf(g.Spec.MinCount), PriorityClassName: g.Spec.priorityClassName, Priority: g.Spec.priority,
	}}
	if g.Spec.Workload != "" {
		exported.Spec.WorkloadRef = &scheduling.WorkloadReference{WorkloadName: g.Spec.Workload, TemplateName: g.Spec.Template}
	}
	if g.Scheduled {
		exported.Status.Conditions = []metav1.Condition{{Type: scheduling.PodGroupInitiallyScheduled, Status: metav1.ConditionTrue, Reason: "Scheduled"}}
	}
	return exported
}

func compileWorkload(w *scheduling.Workload, r *convert.Review) *Workload {
	var spec WorkloadSpec
	for i, t := range w.Spec.PodGroupTemplates {
		path := convert.SpecPath.Child("podGroupTemplates").Index(i).Child("schedulingPolicy")
		spec.Templates = append(spec.Templates, Template{t.Name, minCountOf(t.SchedulingPolicy, path, r)})
	}
	return &Workload{Spec: spec}
}

func exportWorkload(w *Workload, _ *view.State) *scheduling.Workload {
	exported := &scheduling.Workload{}
	for _, t := range w.Spec.Templates {
		template := scheduling.PodGroupTemplate{Name: t.Name, SchedulingPolicy: policyOf(t.MinCount)}
		exported.Spec.PodGroupTemplates = append(exported.Spec.PodGroupTemplates, template)
	}
	return exported
}

var fields = convert.Tables{
	reflect.TypeFor[corev1.PodSchedulingGroup](): {Modelled: "podGroupName"},

	reflect.TypeFor[scheduling.PodGroup](): convert.SpecAndStatus,
	reflect.TypeFor[scheduling.PodGroupSpec](): {
		Modelled: "workloadRef schedulingPolicy disruptionMode priorityClassName priority",
		NotModelled: map[string]string{
			"parentCompositePodGroupName": "the group is placed by itself", "schedulingConstraints": "its pods go to any node",
			"resourceClaims": "its pods are placed as if it claimed no device", "preemptionPolicy": "its pods' own policy counts",
		},
	},
	reflect.TypeFor[scheduling.WorkloadReference]():        {Modelled: "workloadName templateName"},
	reflect.TypeFor[scheduling.PodGroupSchedulingPolicy](): {Modelled: "basic gang"},
	reflect.TypeFor[scheduling.BasicSchedulingPolicy]():    {},
	reflect.TypeFor[scheduling.GangSchedulingPolicy]():     {Modelled: "minCount"},
	reflect.TypeFor[scheduling.DisruptionMode]():           {Inert: "single all"},

	reflect.TypeFor[scheduling.Workload]():     {Modelled: "apiVersion kind metadata spec"},
	reflect.TypeFor[scheduling.WorkloadSpec](): {Modelled: "podGroupTemplates", Inert: "controllerRef compositePodGroupTemplates"},
	reflect.TypeFor[scheduling.PodGroupTemplate](): {
		Modelled: "name schedulingPolicy", Inert: "schedulingConstraints resourceClaims disruptionMode priorityClassName priority preemptionPolicy",
	},
}

package workloads

import (
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

var parts = []model.Part{
	{Add: addKinds},
	{Name: "Job", Leads: 4, Add: func(d *model.Draft) { d.Favoured["Job"] = 8 }},
}

const anyImage = "busybox"

func addKinds(d *model.Draft) {
	d.Kinds = append(d.Kinds,
		model.WorkloadKind{APIVersion: "batch/v1", Kind: "Job", Weight: 8, Spec: func(w *model.Workload) []string { return drawJob(d, w) }},
		model.WorkloadKind{APIVersion: "apps/v1", Kind: "Deployment", Weight: 2, Spec: func(w *model.Workload) []string { return drawDeployment(d, w) }},
		model.WorkloadKind{APIVersion: "v1", Kind: "Pod", Weight: 1, Spec: func(w *model.Workload) []string {
			pod, spec := d.Pod(w, anyImage, d.Maybe(50, "restartPolicy: Never"))
			w.Labels, w.Annotations = append(w.Labels, pod.Labels...), append(w.Annotations, pod.Annotations...)
			return spec
		}},
	)
}

func drawJob(d *model.Draft, w *model.Workload) []string {
	parallelism := d.Between(1, 3)
	spec := []string{
		fmt.Sprint("parallelism: ", parallelism), d.Suspend(w), d.Maybe(40, "backoffLimit: 0", "backoffLimit: 1"),
		d.Maybe(8, "activeDeadlineSeconds: 7"), d.Maybe(12, "ttlSecondsAfterFinished: 2"), d.Maybe(10, "podReplacementPolicy: Failed"),
		d.Maybe(8, "podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}"),
	}
	if strings.Contains(model.Mapping(spec...), "podFailurePolicy") || !d.Chance(15) {
		spec = append(spec, d.Template(w, anyImage, "restartPolicy: Never"))
	} else {
		spec = append(spec, d.Template(w, anyImage, "restartPolicy: OnFailure"))
	}
	if d.Chance(12) {
		w.Annotations = append(w.Annotations, view.RuntimeAnnotation+": 2s")
		return append(spec, fmt.Sprint("completions: ", d.Between(1, 4)))
	}
	resize := 2
	if w.Elastic {
		resize = 12
	}
	d.MoveFor(w, resize, func() string { return model.Patch(w.Kind, w.Name, fmt.Sprint("spec.parallelism: ", d.Between(1, 4))) })
	d.MoveFor(w, 4, func() string {
		return model.Field("complete", "kind: Job", "name: "+w.Name, d.Maybe(30, "outcome: failed"))
	})
	return append(spec, fmt.Sprint("completions: ", parallelism+d.Between(0, 1)))
}

func drawDeployment(d *model.Draft, w *model.Workload) []string {
	d.MoveFor(w, 3, func() string { return model.Patch(w.Kind, w.Name, fmt.Sprint("spec.replicas: ", d.Between(0, 5))) })
	d.MoveFor(w, 2, func() string {
		return model.Patch(w.Kind, w.Name, "spec.template.spec.containers.c.resources.limits.cpu: "+d.OneOf("750m", "1500m", "20"))
	})
	return []string{
		fmt.Sprint("replicas: ", d.Between(1, 4)), fmt.Sprintf("selector: {matchLabels: {%s: %s}}", model.WorkloadLabel, w.Name),
		d.Maybe(40, "strategy: {type: Recreate}", "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}"), d.Template(w, anyImage),
	}
}

package gitops

import "github.com/raysim/raysim/internal/model"

var parts = []model.Part{
	{Name: "Argo CD", Leads: 5, Joins: 5, Slot: "gitops", OnlySimulated: true, Add: addApplication},
	{Name: "Flux", Leads: 4, Joins: 4, Slot: "gitops", OnlySimulated: true, Add: addKustomization},
}

const anyReplicas = "[/spec/workerGroupSpecs/0/replicas]"

func addApplication(d *model.Draft) {
	d.Favoured["RayCluster"] = max(3, d.Favoured["RayCluster"])
	options := model.List("syncOptions", d.Maybe(30, "ServerSideApply=true"), d.Maybe(30, "RespectIgnoreDifferences=true"))
	spec := model.Field("spec", "project: default", "source: {repoURL: 'https://git.example/ml', path: ray}",
		"destination: {name: in-cluster, namespace: default}",
		model.Field("syncPolicy", "automated: {selfHeal: "+d.OneOf("true", "true", "true", "false")+"}", options),
		d.Maybe(30, "ignoreDifferences: [{group: ray.io, kind: RayCluster, jsonPointers: "+anyReplicas+"}]"))
	d.Objects = append(d.Objects, model.Object("argoproj.io/v1alpha1", "Application", "all", spec))
	d.Move(1, func() string {
		return model.Patch("Application", "all", "spec.syncPolicy.automated.selfHeal: "+d.OneOf("true", "false"))
	})
}

func addKustomization(d *model.Draft) {
	d.Favoured["RayCluster"] = max(3, d.Favoured["RayCluster"])
	spec := model.Field("spec", "interval: "+d.OneOf("20s", "1m", "10m"), "prune: true", "sourceRef: {kind: GitRepository, name: ml}",
		d.Maybe(30, "ignore: [{paths: "+anyReplicas+", target: {kind: RayCluster}}]"))
	d.Objects = append(d.Objects, model.Object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "all", spec))
	d.Marks = append(d.Marks, func(w *model.Workload) {
		w.Annotations = append(w.Annotations,
			d.Maybe(15, "kustomize.toolkit.fluxcd.io/reconcile: disabled", "kustomize.toolkit.fluxcd.io/ssa: IfNotPresent"))
	})
	d.Move(1, func() string { return model.Patch("Kustomization", "all", "spec.suspend: "+d.OneOf("true", "false")) })
}

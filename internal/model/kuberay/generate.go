package kuberay

import (
	"fmt"
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

var parts = []model.Part{
	{Add: addKinds},
	{Name: "RayCluster", Leads: 6, Add: func(d *model.Draft) { d.Favoured["RayCluster"] = 12 }},
	{Name: "RayJob", Leads: 13, Add: func(d *model.Draft) { d.Favoured["RayJob"] = 16 }},
	{Name: "RayService", Leads: 10, Add: func(d *model.Draft) { d.Favoured["RayService"] = 80 }},
}

const anyImage, startParams = "'ray:2.52.1'", "rayStartParams: {}"

func addKinds(d *model.Draft) {
	if !d.Settles && !d.Has("Kubernetes' gangs") {
		d.Set("kuberay", "version: "+d.OneOf("1.7.0", "1.8.0"))
	}
	add := func(kind string, weight int, draw func(*model.Draft, *model.Workload) []string) {
		d.Kinds = append(d.Kinds, model.WorkloadKind{
			APIVersion: rayv1.GroupVersion.String(), Kind: kind, Weight: weight, Spec: func(w *model.Workload) []string {
				d.MoveFor(w, 3, func() string { return "fail: {head: " + w.Name + "}" })
				return draw(d, w)
			},
		})
	}
	add("RayCluster", 5, drawCluster)
	add("RayJob", 4, drawJob)
	add("RayService", 1, drawService)
}

// autoscaling never gets to act where the scenario is to settle, since no Ray runs in the lab.
func autoscaling(d *model.Draft) string {
	if d.Settles {
		return "enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: '9999999'}]}"
	}
	return "enableInTreeAutoscaling: true, autoscalerOptions: {version: " + d.OneOf("v1", "v2") + "}"
}

func drawGroup(d *model.Draft, w *model.Workload, name string, bounds ...string) string {
	return model.Mapping(append(bounds, "groupName: "+name, d.Maybe(12, "numOfHosts: 2"), d.Maybe(98, startParams),
		d.Template(w, anyImage))...)
}

// drawPods gives a cluster a head, and a group of workers that is named w.
func drawPods(d *model.Draft, w *model.Workload, bounds ...string) []string {
	groups := []string{drawGroup(d, w, "w", bounds...)}
	if d.Chance(12) {
		groups = append(groups, drawGroup(d, w, "more", "replicas: 1, maxReplicas: 2"))
	}
	return []string{model.Field("headGroupSpec", startParams, d.Template(w, anyImage)), model.List("workerGroupSpecs", groups...)}
}

func drawCluster(d *model.Draft, w *model.Workload) []string {
	patch := func(set ...string) string { return model.Patch(w.Kind, w.Name, set...) }
	spec := []string{d.Suspend(w), d.Maybe(8, "gcsFaultToleranceOptions: {redisAddress: 'redis:6379'}")}
	resize := 6
	if w.Elastic {
		resize = 16
	}
	bounds := []string{fmt.Sprint("replicas: ", d.Between(1, 3)), d.Maybe(30, "minReplicas: 1"), d.Maybe(30, "maxReplicas: 3")}
	if (w.Elastic || !w.Queued) && (d.Chance(15) || !d.Settles) {
		spec, bounds[2] = append(spec, autoscaling(d)), "maxReplicas: 4"
	}
	d.MoveFor(w, resize, func() string { return patch(fmt.Sprint("spec.workerGroupSpecs.w.replicas: ", d.Between(0, 4))) })
	d.MoveFor(w, 1, func() string { return patch("spec.workerGroupSpecs.w.suspend: " + d.OneOf("true", "true", "false")) })
	if d.Chance(25) {
		spec = append(spec, d.Maybe(70, "upgradeStrategy: {type: Recreate}"))
		d.MoveFor(w, 4, func() string {
			return patch("spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m")
		})
	}
	return append(spec, drawPods(d, w, bounds...)...)
}

func drawJob(d *model.Draft, w *model.Workload) []string {
	mode := d.OneOf("K8sJobMode", "K8sJobMode", "HTTPMode", "SidecarMode", "InteractiveMode")
	spec := []string{"submissionMode: " + mode, d.Maybe(10, "activeDeadlineSeconds: 20", "preRunningDeadlineSeconds: 20")}
	if mode == "InteractiveMode" {
		// This one would pass unseen while the job waits, between two steps.
		spec[1] = strings.Replace(spec[1], "active", "preRunning", 1)
		d.MoveFor(w, 10, func() string { return model.Patch(w.Kind, w.Name, "spec.jobId: mine") })
	} else {
		spec = append(spec, "entrypoint: x", d.Maybe(30, "backoffLimit: 1"))
	}
	if mode == "K8sJobMode" {
		spec = append(spec, d.Maybe(30, "submitterConfig: {backoffLimit: 0}"))
		d.MoveFor(w, 2, func() string {
			return "delete: " + d.OneOf("{kind: Pod, selector: job-name="+w.Name+"}", "{kind: Job, name: "+w.Name+"}")
		})
	}
	if d.Chance(20) {
		w.Annotations = append(w.Annotations, view.RuntimeAnnotation+": 2s", d.Maybe(40, view.OutcomeAnnotation+": failed"))
	} else {
		d.MoveFor(w, 10, func() string {
			return model.Field("complete", "kind: RayJob", "name: "+w.Name, d.Maybe(55, "outcome: failed", "outcome: failed", "outcome: stopped"))
		})
	}
	host := slices.IndexFunc(d.Workloads, func(other *model.Workload) bool { return other.Kind == "RayCluster" })
	if host >= 0 && !w.Queued && mode != "SidecarMode" && d.Chance(50) {
		return append(spec, "clusterSelector: {"+view.RayClusterLabel+": "+d.Workloads[host].Name+"}")
	}
	spec = append(spec, drawCleanUp(d, w)...)
	d.MoveFor(w, 1, func() string {
		return "delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=" + w.Name + "}"
	})
	return append(spec, model.Field("rayClusterSpec", drawPods(d, w, fmt.Sprint("replicas: ", d.Between(0, 2)))...))
}

func drawCleanUp(d *model.Draft, w *model.Workload) []string {
	policy := func() string {
		return "policy: " + d.OneOf("DeleteCluster", "DeleteWorkers", "DeleteSelf", "DeleteNone")
	}
	rule := func(when string) string {
		return model.Mapping(policy(), model.Field("condition", when, d.Maybe(50, "ttlSeconds: 3")))
	}
	switch {
	case w.Queued || d.Chance(55):
		return []string{"shutdownAfterJobFinishes: true", d.Maybe(25, "ttlSecondsAfterFinished: 3"), d.Suspend(w)}
	case d.Chance(30):
		return []string{model.Field("deletionStrategy", model.Field("onSuccess", policy()), model.Field("onFailure", policy()))}
	case d.Chance(60):
		failure := d.OneOf("jobStatus: FAILED", "jobDeploymentStatus: Failed")
		return []string{model.Field("deletionStrategy", model.List("deletionRules", rule("jobStatus: SUCCEEDED"), rule(failure)))}
	}
	return nil
}

func drawService(d *model.Draft, w *model.Workload) []string {
	patch := func(set ...string) string { return model.Patch(w.Kind, w.Name, set...) }
	// Replicas that ask for nothing run wherever there is a head, as the lab's stand-in says of all.
	config := func(name string) string {
		return fmt.Sprintf(`serveConfigV2: "applications: [{name: %s, import_path: 'a:b', `+
			`deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]"`, name)
	}
	spec := []string{
		config("one"), "rayClusterDeletionDelaySeconds: 2", d.Suspend(w), d.Maybe(15, "excludeHeadPodFromServeSvc: true"),
	}
	w.Annotations = append(w.Annotations, d.Maybe(10, "ray.io/initializing-timeout: 25s"))
	cluster := drawPods(d, w, fmt.Sprint("replicas: ", d.Between(0, 2)), "maxReplicas: 4")
	if !w.Queued && d.Chance(40) {
		options := fmt.Sprintf("gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: %s", d.OneOf("50", "100"))
		spec = append(spec, "upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {"+options+"}}")
		cluster = append(cluster, autoscaling(d))
	} else {
		spec = append(spec, d.Maybe(15, "upgradeStrategy: {type: None}"))
	}
	const head = "spec.rayClusterConfig.headGroupSpec.template.spec."
	d.MoveFor(w, 7, func() string { return patch(head + "containers.c.env: [{name: V, value: v" + d.OneOf("1", "2") + "}]") })
	d.MoveFor(w, 5, func() string {
		// The new head finds no node, so the upgrade stands until it is taken back.
		d.MoveFor(w, 14, func() string { return patch(head + "containers.c.resources.limits.nowhere/x: null") })
		return patch(head + "containers.c.resources.limits.nowhere/x: 1")
	})
	d.MoveFor(w, 2, func() string { return patch("spec." + config(d.OneOf("one", "two"))) })
	d.MoveFor(w, 2, func() string {
		return patch(fmt.Sprint("spec.rayClusterConfig.workerGroupSpecs.w.replicas: ", d.Between(0, 3)))
	})
	return append(spec, model.Field("rayClusterConfig", cluster...))
}

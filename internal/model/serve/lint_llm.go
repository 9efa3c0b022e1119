package serve

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var llmRules = []lint.Rule{
	{
		Name: "llm-never-scales", Severity: metrics.Warning,
		Summary: "An LLM's `autoscaling_config` without `target_ongoing_requests`, which from Ray 2.53 is never reached.",
	},
	{
		Name: "llm-scales-at-once", Severity: metrics.Warning,
		Summary: "An LLM with Serve's default target of 2 requests a replica, so that a few requests ask for `max_replicas`.",
	},
	{
		Name: "llm-scales-late", Severity: metrics.Warning,
		Summary: "A target above `max_num_seqs`, or above what the ingress lets through, so that requests wait and no replica is added.",
	},
	{
		Name: "llm-batch-never-fills", Severity: metrics.Warning,
		Summary: "A `max_ongoing_requests` below `max_num_seqs`, so that the engine never runs a full batch.", Advice: true,
	},
	{
		Name: "llm-waits-in-engine", Severity: metrics.Note,
		Summary: "An autoscaling LLM with `max_num_seqs` and no `max_ongoing_requests`, whose backlog no new replica can take.",
		Advice:  true,
	},
	{
		Name: "llm-single-ingress", Severity: metrics.Warning,
		Summary: "One ingress replica, and so one core, in front of more than four model replicas.", Advice: true,
	},
	{
		Name: "llm-ingress-pins-gpu", Severity: metrics.Warning,
		Summary: "Models that scale to zero, behind an ingress that stays and has only GPU workers to run on.",
	},
	{
		Name: "llm-spans-pods", Severity: metrics.Warning,
		Summary: "A `tensor_parallel_size` above the GPUs of any one pod, so that every layer waits for the network.",
	},
	{
		Name: "accelerator-undeclared", Severity: metrics.Warning,
		Summary: "An `accelerator_type` that no worker group declares, so that the autoscaler adds no worker for it.",
		Cause:   ray.AcceleratorUndeclared.Name,
	},
}

// llmReview looks at one application of ray.serve.llm.
type llmReview struct {
	*lint.Subject
	cluster *view.RayClusterSpec
	ingress *serveconfig.Deployment
	models  []serveconfig.Deployment
}

func checkLLM(s *lint.Subject, cluster *view.RayClusterSpec, app *serveconfig.Application) {
	r := llmReview{s, cluster, &app.Deployments[0], app.Models()}
	for i := range r.models {
		if d := &r.models[i]; !d.LLM.InFile {
			r.checkTarget(d)
			r.checkLimit(d)
			r.checkTensors(d)
			r.checkAccelerator(d)
		}
	}
	r.checkIngressSize()
	r.checkIngressPlace()
}

func (r llmReview) report(d *serveconfig.Deployment, rule, mend, format string, args ...any) {
	r.Report(rule, serveConfigPath, mend, format, args...).Line = r.ServeLine(d.Line)
}

// grows reports whether a deployment is meant to add replicas to those that run.
func grows(d *serveconfig.Deployment) bool {
	return d.Autoscaling != nil && d.Autoscaling.Max > max(d.Autoscaling.Min, 1)
}

func (r llmReview) checkTarget(d *serveconfig.Deployment) {
	if !grows(d) {
		return
	}
	const choose = "set target_ongoing_requests to the number of requests that one replica serves well at once"
	scaling, passed := d.Autoscaling, float64(r.ingress.MaxOngoing)*float64(replicasAtMost(*r.ingress))
	switch least := max(scaling.Min, 1); {
	case scaling.Target >= serveconfig.Unlimited:
		r.report(d, "llm-never-scales", choose, "%s never grows past %s, though its max_replicas is %d: from Ray 2.53, "+
			"target_ongoing_requests is a billion unless it is set", d.Name, diagnose.Counted(least, "replica"), scaling.Max)
	case !scaling.TargetStated:
		r.report(d, "llm-scales-at-once", choose, "%s has Serve's default target_ongoing_requests of %g, so %g requests at once, "+
			"which one engine batches, ask for all of its max_replicas of %d",
			d.Name, scaling.Target, scaling.Target*float64(scaling.Max), scaling.Max)
	case d.LLM.MaxSeqs > 0 && scaling.Target > float64(d.LLM.MaxSeqs):
		r.report(d, "llm-scales-late", "lower target_ongoing_requests below max_num_seqs",
			"%s grows only past %g requests a replica, "+
				"but its engine runs only the max_num_seqs of %d: the rest wait for their first token",
			d.Name, scaling.Target, d.LLM.MaxSeqs)
	case passed <= scaling.Target*float64(least):
		r.report(d, "llm-scales-late", "raise the ingress's max_ongoing_requests, or remove it",
			"%s grows only past %g requests, but the ingress lets only %g through: the rest wait in front of it, where they do not count",
			d.Name, scaling.Target*float64(least), passed)
		r.Mend(in(r.ingress.Name, moreOngoing))
		return
	default:
		return
	}
	r.Mend(in(d.Name, engineTarget))
}

func (r llmReview) checkLimit(d *serveconfig.Deployment) {
	switch seqs := d.LLM.MaxSeqs; {
	case d.MaxOngoing < seqs:
		r.report(d, "llm-batch-never-fills", "raise max_ongoing_requests to max_num_seqs",
			"Serve gives a replica of %s only %d requests at once, so its engine never reaches the max_num_seqs of %d",
			d.Name, d.MaxOngoing, seqs)
		r.Mend(in(d.Name, limitToBatch))
	case seqs > 0 && d.MaxOngoing >= serveconfig.Unlimited && grows(d):
		r.report(d, "llm-waits-in-engine", "set max_ongoing_requests to max_num_seqs, or a little more",
			"requests to %s past the max_num_seqs of %d wait inside an engine, from where a new replica cannot take them", d.Name, seqs)
		r.Mend(in(d.Name, limitToBatch))
	}
}

func (r llmReview) checkTensors(d *serveconfig.Deployment) {
	most := 0.0
	for _, group := range ray.GroupsThatTake(r.cluster, view.RayResources{view.RayGPU: 1}) {
		most = max(most, ray.NodeResources(group)[view.RayGPU])
	}
	tensors := d.LLM.TensorParallel
	if float64(tensors)*d.Bundles[len(d.Bundles)-1][view.RayGPU] > most && groupRoom(r.cluster, d) > 0 && most > 0 {
		r.report(d, "llm-spans-pods", "keep tensor_parallel_size within a pod and raise pipeline_parallel_size, or use larger pods",
			"%s has a tensor_parallel_size of %d, and no pod has more than %g GPU: a replica spans pods, "+
				"and every layer waits for the network", d.Name, tensors, most)
	}
}

func (r llmReview) checkAccelerator(d *serveconfig.Deployment) {
	name := ray.Undeclared(r.cluster, d.Bundles[0])
	if name == "" || groupRoom(r.cluster, d) == 0 {
		return
	}
	mend := fmt.Sprintf(`declare it in the group's rayStartParams, as resources: '"{\"%s\": 1}"', or remove accelerator_type`, name)
	atRest := *r.cluster
	atRest.Autoscaling = false
	switch {
	case !ray.MayDetect(r.cluster, name):
		r.report(d, "replica-never-fits", mend,
			"a replica of %s needs %s, which no group declares and Ray does not find on their machines, "+
				"so it is never placed", d.Name, name)
	case r.cluster.Autoscaling && groupRoom(&atRest, d) < min(groupRoom(r.cluster, d), float64(replicasAtMost(*d))):
		r.report(d, "accelerator-undeclared", mend, "%s needs %s, which Ray finds only on a worker that runs: as no group declares it, "+
			"the autoscaler adds no worker for a replica", d.Name, name)
	default:
		return
	}
	r.Mend(ray.Roomier(d.Bundles[0]))
}

func (r llmReview) checkIngressSize() {
	// More than this many engines stream more tokens than one Python process is likely to pass on. It was not measured.
	const fewReplicas = 4
	behind := 0
	for _, d := range r.models {
		behind += replicasAtMost(d)
	}
	scaling := r.ingress.Autoscaling
	switch stuck := grows(r.ingress) && scaling.Target >= serveconfig.Unlimited; {
	case stuck && r.ingress.Name != "LLMRouter":
		r.report(r.ingress, "llm-never-scales", "set target_ongoing_requests in ingress_deployment_config's autoscaling_config",
			"%s never grows past %s, though its max_replicas is %d: from Ray 2.53, target_ongoing_requests is a billion unless it is set",
			r.ingress.Name, diagnose.Counted(max(scaling.Min, 1), "replica"), scaling.Max)
		r.Mend(in(r.ingress.Name, engineTarget))
	case replicasAtMost(*r.ingress) == 1 && behind > fewReplicas && !streamsDirectly(r.cluster):
		r.report(r.ingress, "llm-single-ingress", "set num_replicas under args.ingress_deployment_config",
			"every token of up to %d model replicas goes through one replica of %s, which is one Python process on one core",
			behind, r.ingress.Name)
		r.Mend(in(r.ingress.Name, moreReplicas))
	}
}

// streamsDirectly is a setting of releases after 2.54, by which tokens go past the ingress.
func streamsDirectly(cluster *view.RayClusterSpec) bool {
	on := func(v corev1.EnvVar) bool {
		return v.Name == "RAY_SERVE_LLM_ENABLE_DIRECT_STREAMING" && (v.Value == "1" || strings.EqualFold(v.Value, "true"))
	}
	return len(cluster.Head.Template.Spec.Containers) > 0 && slices.ContainsFunc(cluster.Head.RayContainer().Env, on)
}

func (r llmReview) checkIngressPlace() {
	stays := func(d serveconfig.Deployment) bool { return d.Autoscaling == nil || d.Autoscaling.Min > 0 }
	if !r.cluster.Autoscaling || !stays(*r.ingress) || slices.ContainsFunc(r.models, stays) {
		return
	}
	hosts := ray.GroupsThatTake(r.cluster, r.ingress.Resources)
	free := func(group *view.RayGroup) bool {
		return group == &r.cluster.Head || group.MinReplicas > 0 || ray.NodeResources(group)[view.RayGPU] == 0
	}
	if len(hosts) > 0 && !slices.ContainsFunc(hosts, free) {
		r.report(r.ingress, "llm-ingress-pins-gpu", "let the head offer a CPU, or add a group without GPUs",
			"the models scale to zero, but the ingress %s keeps a replica, for which only a GPU worker has room: that worker never goes",
			r.ingress.Name)
		r.Mend(ray.HeadTakesWork)
	}
}

package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (t *Target) labOptions() lab.Options {
	t.substitutes = nil
	env, needs := &t.scenario.Environment, needsOf(t.scenario)
	faultsNode := func(step *spec.Step) bool { return touchesNode(actionOf(step)) }
	options := lab.Options{
		Unthrottled: t.options.Unthrottled, Runtime: t.options.Runtime, Pulls: map[string]time.Duration{},
		ExtendedResourceToleration: env.Kubernetes.ExtendedResourceToleration, EveryAPI: t.options.EveryAPI,
		Volcano: needs.volcano, ScaleUp: t.scaleUpOptions(),
		NodeLifecycle: t.options.EveryAPI || slices.ContainsFunc(t.scenario.Steps, faultsNode),
	}
	for name, image := range env.Images {
		options.Pulls[name] = image.Pull.Time.Quantile(0.5)
		if image.Pull.Never {
			options.Pulls[name] = view.Never
		}
	}
	for _, m := range t.scenario.Manifests() {
		options.Kinds = append(options.Kinds, m.GVK.Kind)
	}
	options.Gangs = needs.gangs || env.Kubernetes.Version == spec.KubernetesWithGangs
	if options.Gangs {
		t.installed(lab.KubernetesWithGangs, env.Kubernetes.Version)
	} else {
		t.installed(lab.Kubernetes, env.Kubernetes.Version)
	}
	if needs.kubeRay {
		options.KubeRay = &lab.KubeRayOptions{
			Program: t.installed(lab.KubeRay, env.KubeRay.Version), BatchScheduler: string(env.KubeRay.BatchScheduler),
			FeatureGates: map[string]bool{},
		}
		if env.KubeRay.BatchScheduler == spec.KubernetesGangs {
			options.KubeRay.BatchScheduler, options.KubeRay.FeatureGates["KubernetesWAS"] = "", true
		}
		options.KubeRay.Args, options.KubeRay.Env = operatorSettings(&env.KubeRay)
		for _, gate := range env.KubeRay.FeatureGates {
			options.KubeRay.FeatureGates[gate] = true
		}
	}
	if needs.queues || env.Kueue.ManageJobsWithoutQueueName {
		options.Kueue = &lab.KueueOptions{Program: t.installed(lab.Kueue, env.Kueue.Version), Settings: env.Kueue}
	}
	if len(env.Karpenter.InstanceTypes) > 0 {
		options.Karpenter = &env.Karpenter
	}
	if needs.kai {
		options.KAI = new(env.KAISettings())
	}
	if c := env.Coscheduling; c != nil {
		options.Coscheduling = &lab.CoschedulingOptions{PermitWaitingTime: c.PermitWaitingTime, PodGroupBackoff: c.PodGroupBackoff}
	}
	return options
}

// operatorSettings leaves out the flags that are at their defaults, which an old release may lack.
func operatorSettings(wanted *spec.KubeRay) (args, env []string) {
	flags := func(k *spec.KubeRay) []string {
		return []string{
			fmt.Sprint("--reconcile-concurrency=", k.ReconcileConcurrency), fmt.Sprint("--qps=", k.QPS), fmt.Sprint("--burst=", k.Burst),
			"--watch-namespace=" + k.WatchNamespace,
		}
	}
	defaults := flags(new(spec.DefaultEnvironment(all.Kinds).KubeRay))
	return slices.DeleteFunc(flags(wanted), func(flag string) bool { return slices.Contains(defaults, flag) }), []string{
		fmt.Sprint("ENABLE_RANDOM_POD_DELETE=", wanted.RandomPodDelete), fmt.Sprint("ENABLE_PROBES_INJECTION=", wanted.ProbesInjection),
		fmt.Sprint("ENABLE_GCS_FT_REDIS_CLEANUP=", wanted.RedisCleanup),
		fmt.Sprint("DELETE_RAYJOB_CR_AFTER_JOB_FINISHES=", wanted.DeleteFinishedRayJobs),
	}
}

// installed returns the release that the scenario names if the lab has it, and otherwise the pinned one.
func (t *Target) installed(pinned lab.Program, wanted feature.Version) lab.Program {
	named := lab.Program{Name: pinned.Name, Version: wanted.String()}
	isKubernetes := pinned.Name == lab.Kubernetes.Name
	if named == pinned || named.Check() == nil && !isKubernetes {
		return named
	}
	mend := ""
	if !isKubernetes {
		mend = fmt.Sprintf("; `make lab WITH=%q` adds it", named)
	}
	t.notice("warning: the lab runs %s, not the scenario's %s%s", pinned, named.Version, mend)
	t.substitutes = append(t.substitutes, metrics.Assumption{
		Name: "lab." + pinned.Name, Value: pinned.Version, Message: fmt.Sprintf("The lab ran %s, not the scenario's %s.", pinned, named.Version),
	})
	return pinned
}

// scaleUpOptions is nil unless a pool autoscales.
func (t *Target) scaleUpOptions() *lab.ScaleUpOptions {
	env := &t.scenario.Environment
	options := &lab.ScaleUpOptions{Expander: cmp.Or(env.ClusterAutoscaler.Expander, "least-waste")}
	for _, pool := range env.NodePools {
		if pool.Autoscale {
			template := poolNode(&pool, 0)
			template.Labels[runLabel] = t.run
			options.Pools = append(options.Pools, lab.Pool{Name: pool.Name, Min: pool.Min, Max: pool.Max, Template: template})
		}
	}
	if len(options.Pools) == 0 {
		return nil
	}
	return options
}

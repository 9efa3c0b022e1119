package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// NewLab starts a lab with the components that the scenario needs.
func NewLab(ctx context.Context, scenario *spec.Scenario, options Options) (*Target, error) {
	t := newTarget(scenario, options)
	t.options.Namespace = metav1.NamespaceAll
	err := t.Load(scenario)
	if err != nil {
		return nil, err
	}
	if err := t.startLab(ctx); err != nil {
		return nil, err
	}
	return t, nil
}

// Load gives a lab another scenario for its next trials. One that needs other add-ons than the first needs Options.EveryAPI.
func (t *Target) Load(scenario *spec.Scenario) error {
	t.scenario, t.secrets = scenario, secretsOf(scenario.Manifests())
	for _, provisioning := range all.Provisioning {
		if err := provisioning.Check(scenario); err != nil {
			return err
		}
	}
	return cmp.Or(checkLabEnvironment(&scenario.Environment), t.checkPlayable(t.whyNotInLab))
}

// SchedulerCPU is the CPU time that a lab's kube-scheduler has used so far.
func (t *Target) SchedulerCPU() (time.Duration, error) { return t.lab.SchedulerCPU() }

func checkLabEnvironment(env *spec.Environment) error {
	var lacking string
	autoscales := slices.ContainsFunc(env.NodePools, func(p spec.NodePool) bool { return p.Autoscale })
	switch {
	case len(env.Snapshot) > 0:
		lacking = "start from a snapshot"
	case env.KubeRay.UpdatePodGroups:
		lacking = "have updatePodGroups, which no release of KubeRay does"
	case env.YuniKorn != nil:
		lacking = "run yunikorn"
	case slices.ContainsFunc(env.NodePools, func(p spec.NodePool) bool { return p.StockOut != nil || !p.Lifetime.IsZero() }):
		lacking = "reclaim nodes or run out of them, as a pool with lifetime or stockOut needs"
	case !env.Karpenter.SpotLifetime.IsZero():
		lacking = "reclaim nodes, as karpenter.spotLifetime needs"
	case autoscales && env.ClusterAutoscaler.ScaleDownEnabled:
		lacking = "remove nodes, so a pool with autoscale needs clusterAutoscaler.scaleDownEnabled: false"
	case autoscales && env.ClusterAutoscaler.Expander == "priority":
		lacking = "use the priority expander"
	default:
		return nil
	}
	return input.Errorf("the lab cannot %s", lacking).WithMend("change the environment, or use --target sim")
}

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

func (t *Target) startLab(ctx context.Context) error {
	began := time.Now()
	started, err := lab.Start(ctx, t.labOptions())
	if err != nil {
		return err
	}
	t.conn, err = connect(ctx, started.Config, t.options.RequestTimeout)
	if err != nil {
		started.Close()
		return err
	}
	t.lab, t.watched, t.seesEvents = started, t.conn.modelled(), true
	t.notice("the lab is up after %.0fs; its kubeconfig is %s", time.Since(began).Seconds(), started.Kubeconfig)
	return nil
}

func (t *Target) openLab(ctx context.Context, seed uint64, record trial.Recorder) (*world, error) {
	if err := t.renewLab(ctx); err != nil {
		return nil, err
	}
	w, err := t.watch(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	if err := w.addPools(ctx); err != nil {
		t.kept = w
		return nil, err
	}
	w.begin()
	return w, nil
}

// renewLab empties the lab after a trial. One that cannot be put back as it was is replaced.
func (t *Target) renewLab(ctx context.Context) error {
	if t.kept == nil {
		return nil
	}
	spoilt := slices.Contains(t.kept.written, namespaces)
	err := t.lab.Err()
	if err == nil && !spoilt {
		err = t.kept.clean(ctx)
	}
	if err == nil && !spoilt {
		err = t.lab.Reset(ctx, t.labOptions())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		t.notice("the lab is replaced: %v", err)
	}
	if err != nil || spoilt {
		t.lab.Close()
		if err := t.startLab(ctx); err != nil {
			return err
		}
	}
	t.forgetKept()
	return nil
}

// complete is the lab's alone: on a real cluster, a job's own code decides when it ends.
func (w *world) complete(ctx context.Context, step *spec.Complete) error {
	_, job, err := w.find(ctx, step.Ref)
	if err != nil {
		return err
	}
	w.lab.Complete(job.GetUID(), step.Outcome)
	return nil
}

// endContainer is the lab's alone too.
func (w *world) endContainer(ctx context.Context, step *spec.EndContainer) error {
	known := w.mine(view.Get[*view.Pod](w.state, step.Pod))
	w.lab.EndContainer(ctx, known.GetUID(), step.Container, step.Termination)
	if e := w.inventory.entries[known.GetUID()]; e != nil {
		return w.await(ctx, func() error {
			if e.object == known {
				return fmt.Errorf("no watch has shown the end of a container of pod %s", step.Pod.Name)
			}
			return nil
		})
	}
	return nil
}

// needs are the add-ons that a scenario's objects rely on.
type needs struct{ kubeRay, queues, coscheduling, volcano, kai, gangs bool }

func needsOf(scenario *spec.Scenario) (n needs) {
	n.queues = slices.ContainsFunc(all.Needed(scenario.Manifests()), func(c *model.Component) bool { return c.Queueing != nil })
	n.volcano, n.kai = scenario.Environment.KubeRay.BatchScheduler == "volcano", scenario.Environment.KAI != nil
	n.gangs = scenario.Environment.KubeRay.BatchScheduler == spec.KubernetesGangs
	for _, m := range scenario.Manifests() {
		n.gangs = n.gangs || m.GVK.Group == "scheduling.k8s.io" && m.GVK.Kind != "PriorityClass"
		n.volcano = n.volcano || m.GVK.Group == "scheduling.volcano.sh"
		n.kai = n.kai || m.GVK.Group == "scheduling.run.ai"
		var labels map[string]string
		if m.API != nil {
			labels = m.API.GetLabels()
		}
		n.kubeRay = n.kubeRay || m.GVK.Group == "ray.io"
		n.coscheduling = n.coscheduling || m.GVK.Group == "scheduling.x-k8s.io" ||
			labels[view.RayGangLabel] != "" && scenario.Environment.KubeRay.BatchScheduler == spec.SchedulerPlugins
	}
	return n
}

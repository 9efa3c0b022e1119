package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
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

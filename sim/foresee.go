package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// foreseePods refuses a scenario of which every trial would pass a limit of live pods, as that takes a trial many seconds.
// It follows the steps only while they apply new objects and wait, since anything else may end pods, or the trial.
func foreseePods(scenario *spec.Scenario, limit int) error {
	env := &scenario.Environment
	if !asksForMore(scenario, limit) || !leavesPodsAlone(env) {
		return nil
	}
	f := podForecast{env: env, applied: map[spec.Ref]bool{}, qps: math.Inf(1)}
	for _, pool := range env.NodePools {
		f.slots += pool.Max * int(cmp.Or(pool.Resources.Get(corev1.ResourcePods), view.DefaultMaxPods))
	}
	var crossing *spec.Step
	waited := 0.0
	for _, step := range scenario.Steps {
		if step.UsesVariables() {
			return nil
		}
		switch action := step.Action.(type) {
		case *spec.Apply:
			sure := f.add(action)
			if !sure {
				return nil
			}
			if crossing == nil && f.pods > limit {
				crossing = step
			}
		case *spec.Wait:
			if crossing != nil {
				waited += action.Duration.Least().Seconds()
			}
		default:
			return nil
		}
		if crossing != nil && waited > f.secondsToMake(limit) {
			return crossing.Errorf("with this step the objects ask for %d pods, past the limit of %d live pods", f.pods, limit).
				WithMend("simulate a smaller cluster")
		}
	}
	return nil
}

// asksForMore spares nearly every scenario the closer look.
func asksForMore(scenario *spec.Scenario, limit int) bool {
	for _, step := range scenario.Steps {
		if apply, ok := step.Action.(*spec.Apply); ok {
			for _, m := range apply.Manifests {
				for _, pods := range podSetsAtFirst(m) {
					limit -= pods.Count
				}
			}
		}
	}
	return limit < 0
}

// podSetsAtFirst leaves out a submitter, which waits for its cluster.
func podSetsAtFirst(m *spec.Manifest) []view.PodSet {
	owner, ok := m.Object.(view.PodOwner)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(owner.PodSets(), func(pods view.PodSet) bool { return pods.Role == view.Submitter })
}

func leavesPodsAlone(env *spec.Environment) bool {
	evicts := func(pool spec.NodePool) bool {
		return pool.Autoscale || !pool.Lifetime.IsZero() ||
			slices.ContainsFunc(pool.Taints, func(t corev1.Taint) bool { return t.Effect == corev1.TaintEffectNoExecute })
	}
	return len(env.Snapshot) == 0 && env.KAI == nil && env.YuniKorn == nil && !env.Kueue.ManageJobsWithoutQueueName &&
		!slices.ContainsFunc(env.NodePools, evicts)
}

// podForecast adds up pods that are sure to be made and to stay.
type podForecast struct {
	env         *spec.Environment
	applied     map[spec.Ref]bool
	pods, slots int
	// qps is that of the slowest controller.
	qps float64
}

func (f *podForecast) add(apply *spec.Apply) (sure bool) {
	for _, m := range apply.Manifests {
		if apply.Refused != nil || m.Refusal() != "" {
			return false
		}
		if m.Object == nil {
			continue
		}
		ref, qps := spec.Ref{Kind: m.Object.Kind(), Name: m.Key.Name, Namespace: m.Key.Namespace}, f.keeps(m)
		if qps == 0 || f.applied[ref] || all.Queued(m) {
			return false
		}
		f.applied[ref], f.qps = true, min(f.qps, qps)
		for _, pods := range podSetsAtFirst(m) {
			if !isPlain(pods.Template.Spec, m.Key.Namespace) {
				return false
			}
			f.pods += pods.Count
		}
	}
	return true
}

func (f *podForecast) keeps(m *spec.Manifest) (qps float64) {
	for _, c := range all.Components {
		if c.Keeps != nil {
			qps = max(qps, c.Keeps(m.Object, f.env, f.slots))
		}
	}
	return qps
}

// isPlain reports whether a pod is admitted, and brings about neither its own end nor another's.
func isPlain(pod *view.PodSpec, namespace string) bool {
	return pod.PriorityClassName == "" && pod.NodeName == "" && pod.ActiveDeadlineSeconds == nil &&
		(pod.SchedulerName == "" || pod.SchedulerName == corev1.DefaultSchedulerName) &&
		rules.AdmitPod(&view.State{}, rules.Plugins{}, namespace, pod).Refusal == nil
}

// secondsToMake is ample for some pods: one controller makes them one by one, and has as many other things to write.
func (f *podForecast) secondsToMake(pods int) float64 {
	const writesForAnObject, hops, rare = 20, 10, 0.999
	timing := &f.env.Timing
	write := 2/f.qps + timing.APICall.Quantile(rare).Seconds()
	return float64(pods+writesForAnObject*len(f.applied))*write + (hops*timing.Watch.Quantile(rare) + time.Minute).Seconds()
}

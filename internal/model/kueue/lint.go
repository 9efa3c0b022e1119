package kueue

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{Name: "kueue-webhook", Severity: metrics.Error, Summary: "A queued object that Kueue's webhook refuses."},
	{Name: "missing-local-queue", Severity: metrics.Error, Summary: "A queue name that points at nothing in the job's namespace."},
	{Name: "missing-cluster-queue", Severity: metrics.Error, Summary: "A LocalQueue whose ClusterQueue does not exist."},
	{Name: "missing-flavor", Severity: metrics.Error, Summary: "A flavor that does not exist, which stops its whole ClusterQueue."},
	{
		Name: "missing-priority-class", Severity: metrics.Error,
		Summary: "A priority class that does not exist, so that the job gets no Workload.",
	},
	{Name: "missing-admission-check", Severity: metrics.Error, Summary: "An admission check or its config that does not exist, which stops a ClusterQueue."},
	{Name: "missing-topology", Severity: metrics.Error, Summary: "A Topology that does not exist, which stops a ClusterQueue."},
	{Name: "provisioning-pod-sets", Severity: metrics.Error, Summary: "A job with several pod sets, where its provisioning class takes one."},
	{Name: "no-provisioning-request", Severity: metrics.Error, Summary: "A job in SidecarMode or with an empty group, for which provisioning never begins."},
	{Name: "namespace-not-selected", Severity: metrics.Error, Summary: "A LocalQueue in a namespace that its ClusterQueue does not select."},
	{Name: "never-fits-quota", Severity: metrics.Error, Summary: "A job that asks for more than its queue can ever reach."},
	{Name: "uncovered-resource", Severity: metrics.Error, Summary: "A job that requests a resource which its queue does not cover."},
	{Name: "no-matching-flavor", Severity: metrics.Error, Summary: "A job whose selector or tolerations suit no flavor of its queue."},
	{Name: "invalid-requests", Severity: metrics.Error, Summary: "A queued job whose requests break its limits or a LimitRange."},
	{Name: "invalid-workload", Severity: metrics.Error, Summary: "A job with more pod sets than a Workload can hold."},
	{Name: "cohort-cycle", Severity: metrics.Error, Summary: "Cohorts that are each other's parents."},
	{Name: "no-namespace-selector", Severity: metrics.Warning, Summary: "A ClusterQueue that no namespace may use."},
	{
		Name: "queued-without-start-params", Severity: metrics.Error,
		Summary: "A queued Ray object with a group that leaves out `rayStartParams`, which the CRD then refuses.",
	},
	{
		Name: "queue-annotation", Severity: metrics.Warning,
		Summary: "A queue or priority class given as an annotation, where Kueue reads only labels.",
	},
	{Name: "queue-on-template", Severity: metrics.Warning, Summary: "A queue name on a pod template, and not on the Ray object."},
	{Name: "workers-without-quota", Severity: metrics.Warning, Summary: "A queued group whose `replicas` is below `minReplicas`."},
	{
		Name: "priority-without-preemption", Severity: metrics.Warning, Summary: "Priority classes in a queue that never preempts.", Advice: true,
	},
}

func beginLint(set *lint.Set) func(*lint.Subject) {
	queueing := queueingOf(configOf(set.Env))
	plain := newQueueCheck(set.State, queueing)
	queueing.ElasticJobs = true
	elastic := newQueueCheck(set.State, queueing)
	return func(s *lint.Subject) {
		checkStartParams(s)
		withGate := elastic.Faults(s.InState)
		for _, fault := range plain.Faults(s.InState) {
			gated := !slices.ContainsFunc(withGate, func(other queueFault) bool { return other.Rule == fault.Rule && other.Path == fault.Path })
			reportFault(s, fault, gated)
		}
	}
}

func reportFault(s *lint.Subject, fault queueFault, gated bool) {
	if fault.Missing != "" && !s.State.Holds(fault.Missing) && (!s.Whole || fault.Missing != "ResourceFlavor") {
		return
	}
	f := s.Report(fault.Rule, fault.Path, cmp.Or(fault.Mend, "correct the field named"), "%s", fault.about(s.InState))
	s.Mend(func(scene fix.Scene, _ *spec.Manifest) []fix.Change { return faultChanges(fault)(scene) })
	f.Severity, f.Quote = metrics.Warning, fault.Quote
	if gated && !s.EnvStated {
		f.Message += ", unless its feature gate ElasticJobsViaWorkloadSlices is on"
	} else if fault.Fatal {
		f.Severity = metrics.Error
	}
}

func checkStartParams(s *lint.Subject) {
	if queueName(s.State, s.Object) == "" || !queueable(s.Object) || s.Stored() {
		return
	}
	for _, pods := range s.PodSources() {
		if pods.Group != nil && pods.Group.StartParams == nil {
			s.Report("queued-without-start-params", pods.GroupPath(), "add rayStartParams: {}",
				"Kueue 0.17's webhook writes the missing rayStartParams of %s back as null, which KubeRay's CRD refuses", pods.Whose())
			s.Mend(fix.Field(pods.GroupPath()+".rayStartParams", "{}", fix.Slight))
		}
	}
}

// flavorTolerations gives a queued job the benefit of the doubt where the input holds no flavor.
func flavorTolerations(s *lint.Subject) (tolerations []corev1.Toleration) {
	if queueName(s.State, s.Object) == "" {
		return nil
	}
	if !s.State.Holds("ResourceFlavor") {
		return []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	for flavor := range view.All[*ResourceFlavor](s.State) {
		tolerations = append(tolerations, flavor.Spec.Tolerations...)
	}
	return tolerations
}

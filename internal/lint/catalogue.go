package lint

import (
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Rule is one kind of mistake.
type Rule struct {
	Name string
	// Severity is the highest that the rule gives. It gives less where the input cannot settle the matter.
	Severity metrics.Severity
	Summary  string
	// advice marks what many working manifests do, so that only `lint` itself brings it up.
	advice bool
}

// Rules lists every rule, in the order of the documentation.
var Rules = []Rule{
	{spec.RuleUnknownField, metrics.Error, "A field that the kind does not have, or has at another depth.", false},
	{spec.RuleWrongType, metrics.Error, "A value of the wrong type, such as a number where text is due.", false},
	{spec.RuleInvalid, metrics.Error, "An object that the API server, its CRD or a webhook refuses.", false},
	{spec.RulePlaceholder, metrics.Error, "A placeholder such as `<namespace>` that was never filled in.", false},
	{spec.RuleRaysimValue, metrics.Error, "A faulty `raysim/` annotation, or a size past raysim's limits.", false},
	{spec.RuleDuplicateKey, metrics.Warning, "A key that is there twice; only the last one counts.", false},
	{spec.RuleNotModelled, metrics.Warning, "A field or kind that changes behaviour and that raysim does not model.", false},
	{spec.RuleSkippedKind, metrics.Note, "A kind that raysim has no use for, such as a ConfigMap.", false},
	{"unknown-rule", metrics.Warning, "A name in `raysim/ignore` that is no rule's.", false},

	{"operator-validation", metrics.Error, "A Ray object that the API server stores and KubeRay then refuses.", false},
	{"duplicate-group", metrics.Error, "Two worker groups of one name, on a KubeRay whose CRD lets them through.", false},
	{"ray-start-params", metrics.Error, "A value in `rayStartParams` on which `ray start` exits.", false},
	{"autoscaler-config", metrics.Error, "A group that the autoscaler cannot size, so that it crashes.", false},
	{"head-port", metrics.Error, "The head of a RayJob or RayService that lists ports, but not those that KubeRay needs.", false},
	{"dashboard-hidden", metrics.Error, "A RayJob or RayService whose dashboard is off, or listens only on loopback.", false},
	{"entrypoint-never-fits", metrics.Error, "A RayJob's entrypoint that needs more than any one pod offers.", false},
	{"ray-container-not-first", metrics.Warning, "A sidecar listed before the Ray container.", false},
	{"image-mismatch", metrics.Warning, "Images of different Ray or Python versions within one cluster.", false},
	{"autoscaler-blind-to-gpus", metrics.Warning, "A group whose GPUs the autoscaler does not see, such as MIG slices.", false},
	{"replicas-clamped", metrics.Warning, "`replicas` outside `minReplicas` to `maxReplicas`.", false},
	{"gang-label-false", metrics.Warning, "The gang label set to false, which turns the gang on all the same.", false},
	{"missing-cluster", metrics.Warning, "A `clusterSelector` that names none of the RayClusters given.", false},
	{"shared-name", metrics.Warning, "Two objects that KubeRay gives one Service or Job, as when a RayJob has a RayCluster's name.", false},
	{"cluster-outlives-job", metrics.Warning, "A RayJob that leaves its cluster running when it ends.", true},
	{"cpu-limit", metrics.Warning, "A CPU limit that is fractional or far above the request, so that Ray overfills the pod.", true},
	{"small-head", metrics.Warning, "A head with 2Gi of memory or less.", true},
	{"range-without-autoscaler", metrics.Warning, "A range of replicas that nothing moves within.", true},
	{"unbounded-autoscaling", metrics.Warning, "An autoscaled group without `maxReplicas`.", true},
	{"pinned-replicas", metrics.Warning, "`replicas` written on an autoscaled group, which every re-apply resets.", true},

	{"pod-refused", metrics.Error, "Pods that admission refuses: an invalid spec, a LimitRange, a ResourceQuota, a missing class.", false},
	{"tiny-memory", metrics.Error, "A memory limit too low for any container to start, such as `512m` for `512Mi`.", false},
	{"no-node-fits", metrics.Error, "Pods that none of the Nodes given could take even when empty: taints, selectors or size.", false},

	{"serve-rejected", metrics.Error, "A `serveConfigV2` that Serve refuses whole.", false},
	{"serve-deploy-failed", metrics.Error, "A setting that leaves an application DEPLOY_FAILED.", false},
	{"serve-misplaced", metrics.Error, "A key that Serve ignores where it stands and would follow elsewhere.", false},
	{"replica-never-fits", metrics.Error, "A Serve replica that needs more than any one pod offers.", false},
	{"serve-ignored", metrics.Warning, "A key that Serve does not know.", false},
	{"serve-surprising", metrics.Warning, "A setting that Serve follows, though hardly as meant.", false},
	{"replicas-exceed-cluster", metrics.Warning, "More Serve replicas than the pods can hold at `maxReplicas`.", false},
	{"no-room-to-upgrade", metrics.Warning, "A RayService that fills over half of the Nodes given, so that a second cluster cannot fit.", true},

	{"kueue-webhook", metrics.Error, "A queued object that Kueue's webhook refuses.", false},
	{"missing-local-queue", metrics.Error, "A queue name that points at nothing in the job's namespace.", false},
	{"missing-cluster-queue", metrics.Error, "A LocalQueue whose ClusterQueue does not exist.", false},
	{"missing-flavor", metrics.Error, "A flavor that does not exist, which stops its whole ClusterQueue.", false},
	{"missing-priority-class", metrics.Error, "A priority class that does not exist, so that the job gets no Workload.", false},
	{"namespace-not-selected", metrics.Error, "A LocalQueue in a namespace that its ClusterQueue does not select.", false},
	{"never-fits-quota", metrics.Error, "A job that asks for more than its queue can ever reach, or for a resource that it does not cover.", false},
	{"invalid-workload", metrics.Error, "A job with more pod sets than a Workload can hold.", false},
	{"cohort-cycle", metrics.Error, "Cohorts that are each other's parents.", false},
	{"no-namespace-selector", metrics.Warning, "A ClusterQueue that no namespace may use.", false},
	{"queued-without-start-params", metrics.Warning, "A queued Ray object with a group that leaves out `rayStartParams`, which the CRD may then refuse.", false},
	{"queue-annotation", metrics.Warning, "A queue or priority class given as an annotation, where Kueue reads only labels.", false},
	{"queue-on-template", metrics.Warning, "A queue name on a pod template, and not on the Ray object.", false},
	{"workers-without-quota", metrics.Warning, "A queued group whose `replicas` is below `minReplicas`.", false},
	{"priority-without-preemption", metrics.Warning, "Priority classes in a queue that never preempts.", true},
}

func ruleNamed(name string) (Rule, bool) {
	for _, rule := range Rules {
		if rule.Name == name {
			return rule, true
		}
	}
	return Rule{}, false
}

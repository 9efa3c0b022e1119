package lint

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Rule is one kind of mistake.
type Rule struct {
	Name string
	// Severity is the highest that the rule gives. It gives less where the input cannot settle the matter.
	Severity metrics.Severity
	Summary  string
	// Advice marks what many working manifests do, so that only `lint` itself brings it up.
	Advice bool
	// Cause names the code that the same fault shows as in the simulator, if that is not the rule's own name.
	Cause string
}

// Part is one component's share of the rules.
type Part struct {
	Rules []Rule
	// Begin prepares for one set of manifests, and returns the check of each.
	Begin func(*Set) func(*Subject)
	// Tolerations are those that the component may add to an object's pods.
	Tolerations func(*Subject) []corev1.Toleration
}

// Parts are those of all components.
type Parts []Part

// Rules lists every rule, in the order of the documentation.
func (ps Parts) Rules() []Rule {
	all := slices.Clone(coreRules)
	for _, part := range ps {
		all = append(all, part.Rules...)
	}
	return all
}

// coreRules are about reading a manifest, and about pods of any owner.
var coreRules = []Rule{
	{Name: spec.RuleUnknownField, Severity: metrics.Error, Summary: "A field that the kind does not have, or has at another depth."},
	{Name: spec.RuleWrongType, Severity: metrics.Error, Summary: "A value of the wrong type, such as a number where text is due."},
	{Name: spec.RuleInvalid, Severity: metrics.Error, Summary: "An object that the API server, its CRD or a webhook refuses."},
	{Name: spec.RulePlaceholder, Severity: metrics.Error, Summary: "A placeholder such as `<namespace>` that was never filled in."},
	{Name: spec.RuleRaysimValue, Severity: metrics.Error, Summary: "A faulty `raysim/` annotation, or a size past raysim's limits."},
	{Name: spec.RuleDuplicateKey, Severity: metrics.Warning, Summary: "A key that is there twice; only the last one counts."},
	{Name: spec.RuleNotModelled, Severity: metrics.Warning, Summary: "A field, kind or version that raysim does not model."},
	{Name: spec.RuleNewerField, Severity: metrics.Warning, Summary: "A field that the stated version lacks, so that it has no effect."},
	{Name: spec.RuleSkippedKind, Severity: metrics.Note, Summary: "A kind that raysim has no use for, such as a ConfigMap."},
	{Name: "unknown-rule", Severity: metrics.Warning, Summary: "A name in `raysim/ignore` that is no rule's."},
	{
		Name: "pod-refused", Severity: metrics.Error,
		Summary: "Pods that admission refuses: an invalid spec, a LimitRange, Pod Security, a ResourceQuota, a missing class.",
	},
	{Name: "tiny-memory", Severity: metrics.Error, Summary: "A memory limit too low for any container to start, such as `512m` for `512Mi`."},
	{
		Name: "no-node-fits", Severity: metrics.Error,
		Summary: "Pods that none of the Nodes given could take even when empty: taints, selectors or size.",
	},
}

// CauseOf names the code that a rule's fault shows as in the simulator.
func (ps Parts) CauseOf(name string) string {
	for _, rule := range ps.Rules() {
		if rule.Name == name && rule.Cause != "" {
			return rule.Cause
		}
	}
	return name
}

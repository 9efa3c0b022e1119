package karpenter

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func kinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*apiNodePool, *NodePool]{
			APIVersion: apiVersion, Name: "NodePool", Resource: "nodepools", ClusterScoped: true, Shown: "spec",
			Compile: compilePool,
			Export:  func(p *NodePool, _ *view.State) *apiNodePool { return &apiNodePool{Spec: *p.Spec.api} },
		}),
		convert.Define(convert.Kind[*apiNodeClaim, *NodeClaim]{
			APIVersion: apiVersion, Name: "NodeClaim", Resource: "nodeclaims", ClusterScoped: true,
			Compile: compileClaim, Restore: restoreClaim, Export: exportClaim,
			Shown: "status.nodeName status.conditions[Initialized]",
		}),
	}
}

var (
	templatePath   = convert.SpecPath.Child("template", "spec")
	disruptionPath = convert.SpecPath.Child("disruption")

	durationText = regexp.MustCompile(`^([0-9]+(s|m|h))+$`)
	windowText   = regexp.MustCompile(`^([0-9]+(h|m)|[0-9]+h[0-9]+m)(0s)?$`)
	nodesText    = regexp.MustCompile(`^((100|[0-9]{1,2})%|[0-9]+)$`)
)

const never = "Never"

func compilePool(p *apiNodePool, r *convert.Review) *NodePool {
	template, disruption := &p.Spec.Template.Spec, &p.Spec.Disruption
	r.Require(convert.SpecPath, "template")
	r.Require(convert.SpecPath.Child("template"), "spec")
	r.Require(templatePath, "nodeClassRef", "requirements")
	r.Require(templatePath.Child("nodeClassRef"), "group", "kind", "name")
	r.Require(disruptionPath, "consolidateAfter")
	reviewTemplate(&p.Spec.Template, r)

	template.ExpireAfter = cmp.Or(template.ExpireAfter, "720h")
	disruption.ConsolidateAfter = cmp.Or(disruption.ConsolidateAfter, "0s")
	disruption.ConsolidationPolicy = cmp.Or(disruption.ConsolidationPolicy, whenEmptyOrUnderutilized)
	if disruption.Budgets == nil {
		disruption.Budgets = []apiBudget{{}}
	}
	s := &NodePoolSpec{
		api: &p.Spec, weight: int(ptr.Deref(p.Spec.Weight, 0)), policy: disruption.ConsolidationPolicy,
		terms:            readTerms(template.ExpireAfter, template.TerminationGracePeriod, templatePath, r),
		consolidateAfter: readDuration(disruption.ConsolidateAfter, disruptionPath.Child("consolidateAfter"), r),
	}
	r.Refuse(rules.OneOf(disruptionPath.Child("consolidationPolicy"), s.policy, whenEmpty, whenEmptyOrUnderutilized, balanced)...)
	r.Rule(p.Spec.Weight == nil || s.weight >= 1 && s.weight <= 100, convert.SpecPath.Child("weight"), "must be from 1 to 100")
	r.CheckSizes(p.Spec.Limits, convert.SpecPath.Child("limits"))
	for _, name := range slices.Sorted(maps.Keys(p.Spec.Limits)) {
		s.limits = append(s.limits, view.Amount{Name: name, Value: view.ValueOf(name, p.Spec.Limits[name])})
	}
	for i := range disruption.Budgets {
		s.budgets = append(s.budgets, readBudget(&disruption.Budgets[i], disruptionPath.Child("budgets").Index(i), r))
	}
	hashed := p.Spec.Template
	hashed.Spec.Requirements = nil
	s.hash = convert.HashOf(hashed)
	return &NodePool{Spec: s}
}

func reviewTemplate(t *apiTemplate, r *convert.Review) {
	labels := convert.SpecPath.Child("template", "metadata", "labels")
	r.Refuse(rules.ValidateLabels(t.Metadata.Labels, labels)...)
	for _, key := range slices.Sorted(maps.Keys(t.Metadata.Labels)) {
		r.Rule(!restricted(key) && key != nodePoolLabel, labels, "label "+strconv.Quote(key)+" is restricted")
	}
	for i, taint := range t.Spec.Taints {
		r.Refuse(rules.ValidateTaint(taint, templatePath.Child("taints").Index(i))...)
	}
	for i, req := range t.Spec.Requirements {
		path := templatePath.Child("requirements").Index(i)
		r.Require(path, "key", "operator")
		r.Rule(!restricted(req.Key) && req.Key != nodePoolLabel, path.Child("key"), "label "+strconv.Quote(req.Key)+" is restricted")
		r.Refuse(rules.OneOf(path.Child("operator"), req.Operator, in, notIn, exists, doesNotExist, gt, lt, gte, lte)...)
		r.Rule(req.Operator != in || len(req.Values) > 0, path, "requirements with operator 'In' must have a value defined")
		r.Rule(req.Operator != in || len(req.Values) >= req.MinValues, path,
			"requirements with 'minValues' must have at least that many values specified in the 'values' field")
		if req.numeric() {
			_, err := strconv.ParseUint(strings.Join(req.Values, " "), 10, 63)
			r.Rule(err == nil, path, "requirements operator 'Gt', 'Lt', 'Gte', or 'Lte' must have a single positive integer value")
		}
	}
}

// restricted is IsRestrictedLabel.
func restricted(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	ours := qualified && (domain == "karpenter.sh" || strings.HasSuffix(domain, ".karpenter.sh"))
	return key == corev1.LabelHostname || ours && key != nodePoolLabel && key != capacityTypeLabel
}

func readTerms(expireAfter, gracePeriod string, path *field.Path, r *convert.Review) terms {
	r.Rule(gracePeriod != never, path.Child("terminationGracePeriod"), "must be a duration: leave it out for none")
	return terms{
		expireAfter:            readDuration(cmp.Or(expireAfter, never), path.Child("expireAfter"), r),
		terminationGracePeriod: readDuration(cmp.Or(gracePeriod, never), path.Child("terminationGracePeriod"), r),
	}
}

func readDuration(text string, path *field.Path, r *convert.Review) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	if text == never {
		return view.Never
	}
	duration, err := time.ParseDuration(text)
	if err != nil || !durationText.MatchString(text) {
		r.Refuse(field.Invalid(path, text, "must be whole hours, minutes and seconds, as in 720h or 1m30s, or Never"))
	}
	return min(duration, century)
}

func readBudget(written *apiBudget, path *field.Path, r *convert.Review) budget {
	written.Nodes = cmp.Or(written.Nodes, "10%")
	b := budget{nodes: intstr.Parse(written.Nodes), reasons: written.Reasons}
	r.Rule(nodesText.MatchString(written.Nodes), path.Child("nodes"), "must be a count, or a percentage of at most 100%")
	for i, reason := range b.reasons {
		r.Refuse(rules.OneOf(path.Child("reasons").Index(i), reason, underutilized, empty, drifted)...)
	}
	r.Rule((written.Schedule == "") == (written.Duration == ""), path, "'schedule' must be set with 'duration'")
	if written.Schedule == "" || written.Duration == "" {
		return b
	}
	r.Rule(windowText.MatchString(written.Duration), path.Child("duration"), "must be whole hours and minutes, as in 8h or 1h30m")
	b.duration, _ = time.ParseDuration(written.Duration)
	schedule, err := cron.ParseStandard("TZ=UTC " + written.Schedule)
	if err != nil {
		r.Unusable = append(r.Unusable, convert.Remark{
			Path: path.Child("schedule").String(),
			Text: "Karpenter cannot read the budget's schedule, and would then disrupt no node: " + err.Error(),
		})
	}
	b.schedule = schedule
	return b
}

func compileClaim(c *apiNodeClaim, r *convert.Review) *NodeClaim {
	r.NotModelled(!r.Written(field.NewPath("status")), convert.SpecPath, "only a NodePool launches machines")
	return &NodeClaim{Spec: readTerms(c.Spec.ExpireAfter, c.Spec.TerminationGracePeriod, convert.SpecPath, r), Status: newClaimStatus()}
}

func restoreClaim(c *apiNodeClaim, into *NodeClaim, r *convert.Restorer) {
	since := func(kind string) time.Duration {
		if condition := apimeta.FindStatusCondition(c.Status.Conditions, kind); condition != nil && condition.Status == metav1.ConditionTrue {
			return r.Ended(&condition.LastTransitionTime)
		}
		return view.Never
	}
	into.Status = NodeClaimStatus{
		NodeName: c.Status.NodeName, Initialized: since("Initialized"), DriftedAt: since("Drifted"),
		LastPodEvent: r.At(c.Status.LastPodEventTime),
	}
	into.Waiting = observeClaim(c, r)
}

func exportClaim(c *NodeClaim, _ *view.State) *apiNodeClaim {
	exported := &apiNodeClaim{Status: apiClaimStatus{NodeName: c.Status.NodeName, LastPodEventTime: convert.Timestamp(c.Status.LastPodEvent)}}
	exported.Spec.ExpireAfter = never
	if c.Spec.expireAfter != view.Never {
		exported.Spec.ExpireAfter = c.Spec.expireAfter.String()
	}
	if c.Spec.terminationGracePeriod != view.Never {
		exported.Spec.TerminationGracePeriod = c.Spec.terminationGracePeriod.String()
	}
	add := func(kind string, since time.Duration) {
		if since != view.Never {
			exported.Status.Conditions = append(exported.Status.Conditions,
				metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind, LastTransitionTime: *convert.Timestamp(since)})
		}
	}
	add("Initialized", c.Status.Initialized)
	add("Drifted", c.Status.DriftedAt)
	return exported
}

package karpenter

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{
		Name: "karpenter-evicts", Severity: metrics.Warning,
		Summary: "A Ray head, or a job's pods, that consolidation may evict: no `do-not-disrupt`.",
	},
	{Name: "karpenter-expires", Severity: metrics.Warning, Summary: "A job that runs for longer than its NodePool lets a node live."},
	{Name: "karpenter-spot-head", Severity: metrics.Warning, Advice: true, Summary: "A Ray head that Karpenter may put on a spot node."},
	{
		Name: "no-nodepool", Severity: metrics.Warning, Advice: true,
		Summary: "Pods that no NodePool launches a node for: a taint, a label that none names, or their size.",
	},
}

// linter asks the solver which NodePools would launch a node for a pod.
type linter struct {
	catalog   *catalog
	templates []*template
}

func beginLint(set *lint.Set) func(*lint.Subject) {
	l := linter{catalog: newCatalog(&set.Env.Karpenter)}
	if len(l.catalog.offerings) == 0 {
		l.catalog = anyMachine()
	}
	l.templates = l.catalog.templatesOf(set.State, set.Env.Karpenter.Zones)
	return func(s *lint.Subject) {
		if len(l.templates) > 0 && !s.Stored() {
			l.check(s)
		}
	}
}

// anyMachine stands in for instance types that are not known. It has no labels, so that any may be asked of it.
func anyMachine() *catalog {
	return &catalog{offerings: []*offering{{InstanceType: &spec.InstanceType{}, boundless: true}}}
}

// hostsOf lists the new nodes that would take a pod, one for each NodePool that has any.
func (l linter) hostsOf(s *lint.Subject, pods spec.PodSource) (hosts []*host, refusals []string) {
	pod := &view.Pod{Meta: view.Meta{Key: s.Key, Labels: pods.Template.Labels}, Spec: pods.Spec.With(rules.RequestLimits)}
	admission := rules.AdmitPod(s.State, s.Env.Kubernetes.Plugins(), s.Key.Namespace, pods.Spec)
	if admission.Refusal == nil {
		pod.Spec = admission.Spec
	}
	pod.Spec = pod.Spec.With(func(spec *corev1.PodSpec) {
		spec.Tolerations, spec.TopologySpreadConstraints = slices.Concat(spec.Tolerations, s.AddedTolerations()), nil
		if spec.Affinity != nil {
			spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity = nil, nil
		}
	})
	for _, t := range l.templates {
		none := &fleet{softTaints: softlyTainted([]*template{t}), roomy: map[*view.PodSpec]*roomy{}}
		alone := &solver{fleet: none, catalog: l.catalog, state: &view.State{}, stream: &random.Stream{}, templates: []*template{t}}
		refused := alone.trySchedule(pod)
		if refused == nil {
			hosts = append(hosts, alone.claims[0])
		} else {
			refusals = append(refusals, refused.refusals[0].words())
		}
	}
	return hosts, refusals
}

func (l linter) check(s *lint.Subject) {
	_, isJob := s.Object.(view.Batch)
	warned := false
	for _, pods := range s.PodSources() {
		hosts, refusals := l.hostsOf(s, pods)
		if len(hosts) == 0 {
			l.checkElsewhere(s, pods, refusals)
			continue
		}
		// Karpenter launches from the first that can.
		first := hosts[0]
		if pods.Role == view.Head && mayBeSpot(first) {
			s.Report("karpenter-spot-head", pods.Path()+".nodeSelector", "select "+capacityTypeLabel+": "+onDemand,
				"NodePool %s may put the head pod on a spot node, and the cluster's work is lost with that", first.template.pool.Name)
		}
		if !warned && (pods.Role == view.Head || isJob && pods.Role != view.Submitter) {
			warned = checkConsolidation(s, pods, hosts) || isJob && checkExpiry(s, pods, first.template.pool)
		}
	}
}

func mayBeSpot(h *host) bool {
	if h.offerings[0].boundless {
		return h.open.allow(capacityTypeLabel, spot)
	}
	return h.offerings[0].spot()
}

func (linter) checkElsewhere(s *lint.Subject, pods spec.PodSource, refusals []string) {
	takes := func(node *view.Node) bool { return rules.Eligible(pods.Spec, node) }
	if len(s.Env.NodePools) == 0 && !slices.ContainsFunc(s.Nodes, takes) && pods.Spec.NodeName == "" && s.NodeName() == "" {
		s.Report("no-nodepool", pods.Path(), "make the pods and a NodePool agree, unless they are meant for other nodes",
			"Karpenter launches no node for %s: %s", pods.Whose(), strings.Join(refusals, ", "))
	}
}

func checkConsolidation(s *lint.Subject, pods spec.PodSource, hosts []*host) bool {
	i := slices.IndexFunc(hosts, func(h *host) bool { return consolidates(h.template.pool.Spec) })
	runtime := view.Never
	if lasts := view.RuntimeOf(s.Object); lasts != nil {
		runtime = *lasts
	}
	lasts := protection(pods.Template.Annotations)
	if i < 0 || lasts >= runtime || lasts > 0 && runtime == view.Never || hosts[i].template.pool.Spec.consolidateAfter >= runtime {
		return false
	}
	loss := "the job loses its work"
	if pods.Role == view.Head {
		loss = "the cluster's work is lost with the head"
	}
	mend := "annotate the pod template with " + doNotDisrupt + `: "true", or set consolidationPolicy to WhenEmpty`
	if s.Object.Metadata().Annotations[doNotDisrupt] != "" && pods.Role != view.Bare {
		mend = "move the annotation " + doNotDisrupt + " to the pod templates, as pods do not get the object's own"
	}
	s.Report("karpenter-evicts", annotationPath(pods.PodSet), mend,
		"NodePool %s consolidates nodes that are in use, so Karpenter may evict %s while it runs, and %s: it lacks %s",
		hosts[i].template.pool.Name, pods.Whose(), loss, doNotDisrupt+`: "true"`)
	s.Mend(protect)
	return true
}

// consolidates reports whether a NodePool ever removes a node for being underused.
func consolidates(pool *NodePoolSpec) bool {
	frozen := slices.ContainsFunc(pool.budgets, func(b budget) bool {
		return b.schedule == nil && rules.Scaled(b.nodes, 1, true) == 0 && (b.reasons == nil || slices.Contains(b.reasons, underutilized))
	})
	return pool.policy != whenEmpty && pool.consolidateAfter != view.Never && !frozen &&
		pool.api.Template.Metadata.Annotations[doNotDisrupt] != "true"
}

func checkExpiry(s *lint.Subject, pods spec.PodSource, pool *NodePool) bool {
	runtime, lives := *view.RuntimeOf(s.Object), pool.Spec.expireAfter
	lives = max(lives, min(protection(pods.Template.Annotations), later(lives, pool.Spec.terminationGracePeriod)))
	if runtime == view.Never || runtime <= lives {
		return false
	}
	s.Report("karpenter-expires", annotationPath(pods.PodSet),
		"raise expireAfter, or annotate the pods with "+doNotDisrupt+" and raise terminationGracePeriod",
		"the job runs for %s, and NodePool %s evicts %s at most %s after their node's launch",
		diagnose.Duration(runtime), pool.Name, pods.Whose(), diagnose.Duration(lives))
	return true
}

// Package lint finds what in a set of manifests will not do what its author thinks.
// It asks the same rules as the simulator's models do, and runs nothing.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// IgnoreAnnotation lists the rules that stay quiet about an object.
const IgnoreAnnotation = "raysim/ignore"

// Options say how much is known, and how much is wanted.
type Options struct {
	Env *spec.Environment
	// EnvStated means that Env is the user's. Otherwise what a feature gate would allow is only a warning.
	EnvStated bool
	// Advice includes the rules about what many working manifests do.
	Advice bool
	// allFlavors means that input with a ClusterQueue has its flavors too, as a scenario does.
	allFlavors bool
}

type linter struct {
	Options
	// state holds a copy of every object. People lint one file at a time, so a kind that it lacks proves nothing.
	state  *view.State
	queues *rules.QueueCheck
	// elastic is queues with Kueue's gate for elastic jobs on.
	elastic    *rules.QueueCheck
	emptyNodes []*view.Node
	holders    map[claimedName]holder
}

// subject is one manifest under review.
type subject struct {
	*linter
	*spec.Manifest
	findings []metrics.Finding
}

// Check reviews manifests, each against itself and against the others.
func Check(manifests spec.Manifests, opts Options) []metrics.Finding {
	l := &linter{Options: opts, state: &view.State{}, holders: map[claimedName]holder{}}
	copies := make([]view.Object, len(manifests))
	for i, m := range manifests {
		if m.Object == nil {
			continue
		}
		copies[i] = view.Copy(m.Object)
		if earlier := l.state.Find(m.Object.Kind(), m.Key); earlier != nil {
			l.state.Remove(earlier)
		}
		l.state.Add(copies[i])
	}
	queueing := opts.Env.Kueue.Queueing()
	l.queues = rules.NewQueueCheck(l.state, queueing)
	queueing.ElasticJobs = true
	l.elastic = rules.NewQueueCheck(l.state, queueing)
	l.emptyNodes = slices.Collect(view.All[*view.Node](l.state))

	var findings []metrics.Finding
	for i, m := range manifests {
		s := &subject{linter: l, Manifest: m, findings: slices.Clone(m.Findings)}
		// What a controller made is mended where its owner is written.
		if m.Object != nil && !m.Has("metadata.ownerReferences") {
			s.checkRay()
			s.checkNames()
			s.checkPods()
			s.checkServe()
			s.checkQueues(copies[i])
		}
		s.checkIgnored()
		findings = append(findings, slices.DeleteFunc(s.findings, func(f metrics.Finding) bool {
			rule, _ := ruleNamed(f.Rule)
			return Ignores(m, f.Rule) || rule.advice && !opts.Advice
		})...)
	}
	return findings
}

// Warnings are the findings about a scenario's manifests that reading it did not give. None of them stops a run.
func Warnings(scenario *spec.Scenario) []metrics.Finding {
	// A trial reports what the API server refuses. Whether pods fit depends on the steps, so that is for it to say too.
	leftToTrials := []string{spec.RuleInvalid, spec.RuleUnknownField, spec.RuleWrongType, "no-node-fits", "pod-refused", "missing-cluster"}
	type place struct {
		rule string
		input.Position
	}
	known := map[place]bool{}
	for _, f := range scenario.Findings {
		known[place{f.Rule, input.Position{File: f.File, Line: f.Line}}] = true
	}
	var warnings []metrics.Finding
	for _, f := range Check(scenario.Manifests(), Options{Env: &scenario.Environment, EnvStated: true, allFlavors: true}) {
		if f.Severity == metrics.Error {
			f.Severity = metrics.Warning
		}
		if at := (place{f.Rule, input.Position{File: f.File, Line: f.Line}}); !known[at] && !slices.Contains(leftToTrials, f.Rule) {
			warnings, known[at] = append(warnings, f), true
		}
	}
	return warnings
}

func ignored(m *spec.Manifest) []string {
	return strings.FieldsFunc(strings.ToLower(m.Text(`metadata.annotations["`+IgnoreAnnotation+`"]`)), func(r rune) bool { return r == ',' || r == ';' || r <= ' ' })
}

// Ignores reports whether an object's annotation silences a rule.
func Ignores(m *spec.Manifest, rule string) bool { return slices.Contains(ignored(m), rule) }

func (s *subject) checkIgnored() {
	names := make([]string, len(Rules))
	for i, rule := range Rules {
		names[i] = rule.Name
	}
	for _, name := range ignored(s.Manifest) {
		// `explain` has names of its own, so only a near miss is sure to be a slip.
		if nearest := input.Nearest(name, names); nearest != "" && nearest != name {
			s.report("unknown-rule", "metadata.annotations", fmt.Sprintf("did you mean %q?", nearest), "%s names %q, which is no rule, so it silences nothing", IgnoreAnnotation, name)
		}
	}
}

// report adds a finding at its rule's severity, and returns it so that the caller can lower that.
func (s *subject) report(name, path, mend, format string, args ...any) *metrics.Finding {
	rule, _ := ruleNamed(name)
	at := s.PositionOf(path)
	s.findings = append(s.findings, metrics.Finding{
		Severity: rule.Severity, Rule: name, Object: s.String(), Message: fmt.Sprintf(format, args...), Mend: mend, File: at.File, Line: at.Line,
	})
	return &s.findings[len(s.findings)-1]
}

func (l *linter) holdsNone(kind view.Kind) bool {
	for range l.state.OfKind(kind) {
		return false
	}
	return true
}

func (s *subject) checkQueues(obj view.Object) {
	withGate := s.elastic.Faults(obj)
	for _, fault := range s.queues.Faults(obj) {
		if fault.Missing != "" && s.holdsNone(fault.Missing) && (!s.allFlavors || fault.Missing != "ResourceFlavor") {
			continue
		}
		f := s.report(fault.Rule, fault.Path, cmp.Or(fault.Mend, "correct the field named"), "%s", strings.Replace(fault.Message, s.String()+" ", "it ", 1))
		if f.Severity = metrics.Warning; !strings.Contains(fault.Message, fault.Quote) {
			f.Quote = fault.Quote
		}
		if gated := !slices.ContainsFunc(withGate, func(other rules.QueueFault) bool { return other.Rule == fault.Rule && other.Path == fault.Path }); gated && !s.EnvStated {
			f.Message += ", unless its feature gate ElasticJobsViaWorkloadSlices is on"
		} else if fault.Fatal {
			f.Severity = metrics.Error
		}
	}
}

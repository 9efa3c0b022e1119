// Package lint finds what in a set of manifests will not do what its author thinks.
// It runs nothing. Each model brings its own rules, which ask the code that it simulates with.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/buildinfo"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// ignoreAnnotation lists the rules that stay quiet about an object.
const ignoreAnnotation = "raysim/ignore"

// Options say how much is known, and how much is wanted.
type Options struct {
	Env *spec.Environment
	// EnvStated means that Env is the user's. Otherwise what a feature gate would allow is only a warning.
	EnvStated bool
	// Advice includes the rules about what many working manifests do.
	Advice bool
	// Whole means that the input is all that there is, as a scenario's is.
	Whole bool
	// Offered, if set, is given the changes that might mend each finding.
	Offered func(metrics.Finding, []fix.Change)
}

// Set is the manifests under review.
type Set struct {
	Options
	// State holds a copy of every object. People lint one file at a time, so a kind that it lacks proves nothing.
	State *view.State
	// Nodes are those of the input, with no pod on them.
	Nodes []*view.Node

	parts Parts
	rules []Rule
}

// Subject is one manifest under review.
type Subject struct {
	*Set
	*spec.Manifest
	// InState is the object's copy in the State.
	InState view.Object

	findings []metrics.Finding
	// menders are those of the findings, by index.
	menders map[int][]fix.Mender
}

// Check reviews manifests, each against itself and against the others.
func (ps Parts) Check(manifests spec.Manifests, opts Options) []metrics.Finding {
	l := &Set{Options: opts, State: &view.State{}, parts: ps, rules: ps.Rules()}
	copies := make([]view.Object, len(manifests))
	for i, m := range manifests {
		if m.Object == nil {
			continue
		}
		copies[i] = view.Copy(m.Object)
		if earlier := l.State.Find(m.Object.Kind(), m.Key); earlier != nil {
			l.State.Remove(earlier)
		}
		l.State.Add(copies[i])
	}
	l.Nodes = slices.Collect(view.All[*view.Node](l.State))
	checks := []func(*Subject){(*Subject).checkPods}
	for _, part := range ps {
		checks = append(checks, part.Begin(l))
	}
	var findings []metrics.Finding
	for i, m := range manifests {
		s := &Subject{Set: l, Manifest: m, InState: copies[i], findings: slices.Clone(m.Findings), menders: map[int][]fix.Mender{}}
		// What a controller made is mended where its owner is written.
		if m.Object != nil && !m.Owned() {
			for _, check := range checks {
				check(s)
			}
		}
		s.checkIgnored()
		for j, f := range s.findings {
			if Ignores(m, f.Rule) || l.rule(f.Rule).Advice && !opts.Advice {
				continue
			}
			findings = append(findings, f)
			if opts.Offered != nil {
				opts.Offered(f, s.changesFor(j, manifests))
			}
		}
	}
	return findings
}

// Review checks sets of manifests that may be overlays of one base, and so share its findings.
func (ps Parts) Review(sets []spec.Manifests, env *spec.Environment, envStated bool) *metrics.Review {
	findings := slices.Clone(env.Findings())
	found, objects := map[metrics.Finding]bool{}, 0
	for _, manifests := range sets {
		objects += len(manifests)
		for _, finding := range ps.Check(manifests, Options{Env: env, EnvStated: envStated, Advice: true}) {
			if !found[finding] {
				findings, found[finding] = append(findings, finding), true
			}
		}
	}
	return metrics.NewReview(buildinfo.Version(), objects, findings)
}

// Warnings are the findings about a scenario's manifests that reading it did not give. None of them stops a run.
func (ps Parts) Warnings(scenario *spec.Scenario) []metrics.Finding {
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
	for _, f := range ps.Check(scenario.Manifests(), Options{Env: &scenario.Environment, EnvStated: true, Whole: true}) {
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
	written := strings.ToLower(m.Annotation(ignoreAnnotation))
	return strings.FieldsFunc(written, func(r rune) bool { return r == ',' || r == ';' || r <= ' ' })
}

// Ignores reports whether an object's annotation silences a rule.
func Ignores(m *spec.Manifest, rule string) bool { return slices.Contains(ignored(m), rule) }

func (s *Subject) checkIgnored() {
	for _, name := range ignored(s.Manifest) {
		names := make([]string, len(s.rules))
		for i, rule := range s.rules {
			names[i] = rule.Name
		}
		// `explain` has names of its own, so only a near miss is sure to be a slip.
		if nearest := input.Nearest(name, names); nearest != "" && nearest != name {
			s.Report("unknown-rule", "metadata.annotations", fmt.Sprintf("did you mean %q?", nearest),
				"%s names %q, which is no rule, so it silences nothing", ignoreAnnotation, name)
		}
	}
}

// Add takes in findings that were made elsewhere.
func (s *Subject) Add(findings ...metrics.Finding) { s.findings = append(s.findings, findings...) }

// Report adds a finding at its rule's severity, and returns it so that the caller can lower that.
func (s *Subject) Report(name, path, mend, format string, args ...any) *metrics.Finding {
	at := s.PositionOf(path)
	s.findings = append(s.findings, metrics.Finding{
		Severity: s.rule(name).Severity, Rule: name, Object: s.String(), Message: fmt.Sprintf(format, args...), Mend: mend, File: at.File,
		Line: at.Line,
	})
	return &s.findings[len(s.findings)-1]
}

func (l *Set) rule(name string) Rule {
	if i := slices.IndexFunc(l.rules, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
		return l.rules[i]
	}
	return Rule{}
}

package gitops

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// syncer is an object that asks a controller to keep others as they are written.
type syncer interface {
	view.Object
	policy() *Policy
	program() string
	ignoreField() string
	// treats says what an object's annotations ask of this program.
	treats(annotations map[string]string) treatment
}

// Application is Argo CD's.
type Application struct {
	view.Meta
	Spec struct {
		Policy
		api applicationSpec
	}
}

// Kind implements view.Object.
func (*Application) Kind() view.Kind     { return "Application" }
func (a *Application) policy() *Policy   { return &a.Spec.Policy }
func (*Application) program() string     { return "Argo CD" }
func (*Application) ignoreField() string { return "ignoreDifferences" }

func (*Application) treats(annotations map[string]string) treatment {
	if annotations["argocd.argoproj.io/hook"] != "" {
		return leftAlone
	}
	return kept
}

// Kustomization is Flux's.
type Kustomization struct {
	view.Meta
	Spec struct {
		Policy
		api map[string]json.RawMessage
	}
}

// Kind implements view.Object.
func (*Kustomization) Kind() view.Kind     { return "Kustomization" }
func (k *Kustomization) policy() *Policy   { return &k.Spec.Policy }
func (*Kustomization) program() string     { return "Flux" }
func (*Kustomization) ignoreField() string { return "ignore" }

func (*Kustomization) treats(annotations map[string]string) treatment {
	switch ssa := annotations["kustomize.toolkit.fluxcd.io/ssa"]; {
	case strings.EqualFold(ssa, "Ignore"), strings.EqualFold(annotations["kustomize.toolkit.fluxcd.io/reconcile"], "disabled"):
		return leftAlone
	case strings.EqualFold(ssa, "IfNotPresent"):
		return onlyMade
	}
	return kept
}

func kinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*application, *Application]{
			APIVersion: "argoproj.io/v1alpha1", Name: "Application", Resource: "applications", Compile: compileApplication, Shown: "spec",
			Export: func(a *Application, _ *view.State) *application { return &application{Spec: a.Spec.api} },
		}),
		convert.Define(convert.Kind[*kustomization, *Kustomization]{
			APIVersion: "kustomize.toolkit.fluxcd.io/v1", Name: "Kustomization", Resource: "kustomizations",
			Compile: compileKustomization, Shown: "spec",
			Export: func(k *Kustomization, _ *view.State) *kustomization { return &kustomization{Spec: k.Spec.api} },
		}),
	}
}

var (
	plainJQPath    = regexp.MustCompile(`^(\.\w+(\[\d*\]\??)?)+$`)
	matchesNothing = regexp.MustCompile(`$.`)
	jqIndex        = strings.NewReplacer("[]", ".*", "[", ".", "]", "", "?", "")
)

func compileApplication(a *application, r *convert.Review) *Application {
	auto, options := a.Spec.SyncPolicy.Automated, a.Spec.SyncPolicy.SyncOptions
	respects := slices.Contains(options, "RespectIgnoreDifferences=true")
	policy := Policy{
		Namespace: a.Spec.Destination.Namespace, Heals: auto != nil && auto.SelfHeal && ptr.Deref(auto.Enabled, true),
		keepsIgnored: respects, keepsLists: respects, serverSide: slices.Contains(options, "ServerSideApply=true"),
	}
	glob := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
	}
	for i, rule := range a.Spec.IgnoreDifferences {
		of := selector{glob(rule.Group), glob("*"), glob(rule.Kind), glob(cmp.Or(rule.Namespace, "*")), glob(cmp.Or(rule.Name, "*"))}
		policy.ignorePointers(of, rule.JSONPointers)
		for j, path := range rule.JQPathExpressions {
			plain := plainJQPath.MatchString(path)
			r.NotModelled(!plain, convert.SpecPath.Child("ignoreDifferences").Index(i).Child("jqPathExpressions").Index(j), "it ignores nothing")
			if plain {
				policy.ignored = append(policy.ignored, ignoredField{of, strings.Split(jqIndex.Replace(path[1:]), ".")})
			}
		}
	}
	compiled := &Application{}
	compiled.Spec.Policy, compiled.Spec.api = policy, a.Spec
	return compiled
}

func compileKustomization(k *kustomization, r *convert.Review) *Kustomization {
	var (
		interval  metav1.Duration
		suspended bool
		rules     []ignoreRule
		compiled  = &Kustomization{}
	)
	read := func(name string, into any) {
		text, written := k.Spec[name]
		err := json.Unmarshal(text, into)
		if written && err != nil {
			r.Refuse(field.Invalid(convert.SpecPath.Child(name), string(text), "is of the wrong type or form"))
		}
	}
	r.Require(convert.SpecPath, "interval")
	read("interval", &interval)
	read("suspend", &suspended)
	read("targetNamespace", &compiled.Spec.Namespace)
	read("ignore", &rules)
	for i, rule := range rules {
		compiled.Spec.ignorePointers(rule.Target.compile(r, convert.SpecPath.Child("ignore").Index(i).Child("target")), rule.Paths)
	}
	compiled.Spec.serverSide, compiled.Spec.keepsIgnored = true, true
	compiled.Spec.Heals, compiled.Spec.Interval, compiled.Spec.api = !suspended, max(interval.Duration, time.Second), k.Spec
	return compiled
}

func (t target) compile(r *convert.Review, path *field.Path) (s selector) {
	r.NotModelled(t.LabelSelector+t.AnnotationSelector != "", path, "its selectors of labels and annotations are taken to match")
	for i, pattern := range []string{t.Group, t.Version, t.Kind, t.Namespace, t.Name} {
		var err error
		s[i], err = regexp.Compile("^(?:" + cmp.Or(pattern, ".*") + ")$")
		if err != nil {
			r.Refuse(field.Invalid(path, pattern, "is no regular expression"))
			s[i] = matchesNothing
		}
	}
	return s
}

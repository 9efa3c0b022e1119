package gitops

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// selfHealDelay is Argo CD's --self-heal-timeout-seconds.
const selfHealDelay = 5 * time.Second

// Policy is what a controller does about objects that differ from their manifests.
type Policy struct {
	// Namespace is that of the objects, or "" for all.
	Namespace string
	// Heals is false for a controller that acts only on a new commit.
	Heals bool
	// Interval is 0 for a controller that watches the objects.
	Interval time.Duration

	ignored []ignoredField
	// keepsIgnored means that a sync leaves the ignored fields as they are.
	keepsIgnored bool
}

type ignoredField struct {
	ignoredDifference
	// path has "*" for every item of a list.
	path []string
}

// syncer is an object that asks a controller to keep others as they are written.
type syncer interface {
	view.Object
	policy() *Policy
	program() string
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
func (*Application) Kind() view.Kind   { return "Application" }
func (a *Application) policy() *Policy { return &a.Spec.Policy }
func (*Application) program() string   { return "Argo CD" }

// Kustomization is Flux's.
type Kustomization struct {
	view.Meta
	Spec struct {
		Policy
		api map[string]json.RawMessage
	}
}

// Kind implements view.Object.
func (*Kustomization) Kind() view.Kind   { return "Kustomization" }
func (k *Kustomization) policy() *Policy { return &k.Spec.Policy }
func (*Kustomization) program() string   { return "Flux" }

func kinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*application, *Application]{
			APIVersion: "argoproj.io/v1alpha1", Name: "Application", Resource: "applications", Compile: compileApplication, Shown: "spec",
			Export: func(a *Application, _ *view.State) *application { return &application{Spec: a.Spec.api} },
		}),
		convert.Define(convert.Kind[*kustomization, *Kustomization]{
			APIVersion: "kustomize.toolkit.fluxcd.io/v1", Name: "Kustomization", Resource: "kustomizations", Compile: compileKustomization, Shown: "spec",
			Export: func(k *Kustomization, _ *view.State) *kustomization { return &kustomization{Spec: k.Spec.api} },
		}),
	}
}

var (
	plainJQPath = regexp.MustCompile(`^(\.\w+(\[\d*\]\??)?)+$`)
	jqIndex     = strings.NewReplacer("[]", ".*", "[", ".", "]", "", "?", "")
)

func compileApplication(a *application, r *convert.Review) *Application {
	auto := a.Spec.SyncPolicy.Automated
	policy := Policy{
		Namespace: a.Spec.Destination.Namespace, Heals: auto != nil && auto.SelfHeal && ptr.Deref(auto.Enabled, true),
		keepsIgnored: slices.Contains(a.Spec.SyncPolicy.SyncOptions, "RespectIgnoreDifferences=true"),
	}
	for i, rule := range a.Spec.IgnoreDifferences {
		for _, pointer := range rule.JSONPointers {
			policy.ignored = append(policy.ignored, ignoredField{rule, strings.Split(strings.TrimPrefix(pointer, "/"), "/")})
		}
		for j, path := range rule.JQPathExpressions {
			plain := plainJQPath.MatchString(path)
			r.NotModelled(!plain, convert.SpecPath.Child("ignoreDifferences").Index(i).Child("jqPathExpressions").Index(j), "it ignores nothing")
			if plain {
				policy.ignored = append(policy.ignored, ignoredField{rule, strings.Split(jqIndex.Replace(path[1:]), ".")})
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
	compiled.Spec.Heals, compiled.Spec.Interval, compiled.Spec.api = !suspended, max(interval.Duration, time.Second), k.Spec
	return compiled
}

// heals reports whether the controller would put an object back as its manifest has it. raysim reads no repository, so it goes by
// the namespace.
func (p *Policy) heals(m *spec.Manifest) bool {
	if _, isSyncer := m.Object.(syncer); isSyncer || !p.Heals || m.Stored() || m.Key.Name == "" || m.Key.Namespace == "" {
		return false
	}
	annotations := m.Object.Metadata().Annotations
	exempt := annotations["argocd.argoproj.io/hook"] != "" || annotations["kustomize.toolkit.fluxcd.io/reconcile"] == "disabled"
	return !exempt && (p.Namespace == "" || p.Namespace == m.Key.Namespace)
}

// ignores reports whether a path such as "spec.workerGroupSpecs.0.replicas" may differ.
func (p *Policy) ignores(m *spec.Manifest, path string) bool {
	segments := strings.Split(path, ".")
	suits := func(pattern, name string) bool { return pattern == "*" || pattern == name }
	return slices.ContainsFunc(p.ignored, func(f ignoredField) bool {
		return suits(f.Group, m.GVK.Group) && suits(f.Kind, m.GVK.Kind) && (f.Name == "" || f.Name == m.Key.Name) &&
			(f.Namespace == "" || f.Namespace == m.Key.Namespace) && len(f.path) <= len(segments) && slices.EqualFunc(f.path, segments[:len(f.path)], suits)
	})
}

package cluster

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// descendants are the kinds that controllers make of a kind, and that expectations look at.
var descendants = map[string][]view.Kind{
	"deployments": {"ReplicaSet"},
	"rayjobs":     {"RayCluster", "Job"},
	"rayservices": {"RayCluster"},
}

// variables are those of expectations that read other people's objects.
var variables = func() map[view.Kind]*regexp.Regexp {
	byKind := map[view.Kind]*regexp.Regexp{"Node": regexp.MustCompile(`\bnodes\s*[\[.)]|\bin nodes\b`)}
	for _, kind := range queueKinds(true) {
		byKind[kind] = regexp.MustCompile(`\bqueues\b`)
	}
	return byKind
}()

func queueKinds(clusterScoped bool) []view.Kind {
	return slices.DeleteFunc(convert.KindsWith[view.Queue](all.Kinds), func(kind view.Kind) bool {
		return all.Kinds.Of(kind).ClusterScoped != clusterScoped
	})
}

// permissions asks the cluster what the user may do, and collects what they must be able to do but cannot.
type permissions struct {
	*Target
	needs   needs
	answers map[authorizationv1.ResourceAttributes]bool
	missing []string
	err     error
}

// checkPermissions also settles what is watched: a kind that only adds detail to causes is left out if it must be.
func (t *Target) checkPermissions(ctx context.Context, written []resource, ahead *outlook) error {
	p := &permissions{Target: t, needs: needsOf(t.scenario), answers: map[authorizationv1.ResourceAttributes]bool{}}
	home := t.options.Namespace
	vital := p.requireForSteps(ctx, written)
	p.requireForClaims(ctx, ahead)
	p.requireForTokens(ctx, ahead)
	var unread []string
	for _, kind := range t.conn.modelled() {
		if slices.Contains(vital, kind.mapping.Kind) {
			p.require(ctx, kind.resource, home, "list", "watch")
		}
		if len(p.denied(ctx, kind.resource, home, "list", "watch")) == 0 {
			t.watched = append(t.watched, kind)
		} else if !slices.Contains(counted, kind.mapping.GVK.Kind) && (all.Provider(kind.Group).Queueing == nil || p.needs.queues) {
			unread = append(unread, kind.GroupResource().String())
		}
	}
	t.seesAllPods = t.watches("Node") && len(p.denied(ctx, pods, metav1.NamespaceAll, "list", "watch")) == 0
	t.seesEvents = len(p.denied(ctx, events, home, "list", "watch")) == 0
	if t.scenario.Environment.KeepEvents {
		p.require(ctx, events, home, "list", "watch")
	}
	if slices.Contains(vital, "Node") {
		p.require(ctx, pods, metav1.NamespaceAll, "list", "watch")
	}
	switch {
	case p.err != nil:
		return p.err
	case len(p.missing) > 0:
		return fmt.Errorf("the scenario needs permissions that you lack (docs/examples/rbac.yaml grants the usual ones):%s", listed(p.missing))
	case len(unread) > 0:
		t.notice("warning: you may not list %s, so causes say nothing about them", strings.Join(unread, ", "))
	}
	return nil
}

// requireForSteps returns the kinds without which expectations would be judged wrongly.
func (p *permissions) requireForSteps(ctx context.Context, written []resource) []view.Kind {
	home, vital := p.options.Namespace, []view.Kind{"Pod"}
	seen := map[string]bool{}
	for i, m := range applied(p.scenario) {
		p.require(ctx, written[i], home, "create", "get", "list", "delete")
		if leavesVolumes(m) {
			p.require(ctx, volumeClaims, home, "list", "delete")
		}
		if seen[m.String()] {
			p.require(ctx, written[i], home, "patch")
		}
		seen[m.String()] = true
		vital = append(vital, descendants[written[i].Resource]...)
		if m.Mapping != nil {
			vital = append(vital, m.Mapping.Kind)
		}
	}
	if p.needs.kubeRay {
		vital = append(vital, "RayCluster", "RayJob", "RayService") // Other people's may share a Service with the run's.
	}
	if p.needs.queues {
		vital = slices.Concat(vital, convert.KindsWith[view.Ticket](all.Kinds), queueKinds(false))
	}
	if p.needs.coscheduling {
		vital = append(vital, "PodGroup")
	}
	for _, step := range p.scenario.Steps {
		switch action := actionOf(step).(type) {
		case *spec.Patch:
			vital = append(vital, action.Kind)
			p.requireOfKind(ctx, all.Kinds.Of(action.Kind).GVK.GroupKind(), "get", "patch")
		case *spec.Delete:
			vital = append(vital, action.Kind)
			p.requireOfKind(ctx, all.Kinds.Of(action.Kind).GVK.GroupKind(), "delete")
		case *spec.Fail:
			p.require(ctx, pods, home, "delete")
		case *spec.Load:
			if p.forwards(action) {
				p.require(ctx, portForwards, home, "create")
			}
		case spec.RayWork:
			p.require(ctx, portForwards, home, "create")
		}
		for kind, variable := range variables {
			if slices.ContainsFunc(expressionsOf(step.Action), variable.MatchString) {
				vital = append(vital, kind)
			}
		}
		for _, call := range objectCall.FindAllStringSubmatch(strings.Join(expressionsOf(step.Action), " "), -1) {
			for _, mapping := range all.Kinds.Named(call[1]) {
				vital = append(vital, mapping.Kind)
			}
		}
	}
	return vital
}

var objectCall = regexp.MustCompile(`\bobjects?\s*\(\s*['"](\w+)`)

// requireForClaims leaves no place unseen in which a controller could meet other people's objects.
func (p *permissions) requireForClaims(ctx context.Context, ahead *outlook) {
	for _, kind := range ahead.kinds() {
		p.requireOfKind(ctx, kind, "list")
	}
	for _, prospect := range ahead.possible {
		for _, claim := range prospect.claims {
			if isRead(claim) {
				p.requireSecret(ctx, claim.Name)
			}
		}
	}
}

// requireSecret is content with a role that names the Secret. Without a name it asks for all.
func (p *permissions) requireSecret(ctx context.Context, name string) {
	home := p.options.Namespace
	if !p.allows(ctx, authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets", Namespace: home, Name: name}) {
		p.missing = append(p.missing, "secrets: get in namespace "+home)
	}
}

func expressionsOf(action spec.Action) (texts []string) {
	switch action := action.(type) {
	case *spec.Expect:
		texts = append(texts, action.That.Text)
	case *spec.Require:
		texts = append(texts, action.That.Text)
	case *spec.Let:
		for _, binding := range action.Bindings {
			texts = append(texts, binding.Value.Text)
		}
	}
	return texts
}

// requireOfKind asks nothing for a kind that the cluster lacks.
func (p *permissions) requireOfKind(ctx context.Context, kind schema.GroupKind, verbs ...string) {
	if r, served := p.conn.preferred(kind); served {
		p.require(ctx, r, p.options.Namespace, verbs...)
	}
}

func (p *permissions) require(ctx context.Context, r resource, namespace string, verbs ...string) {
	where := "in namespace " + namespace
	if !r.namespaced || namespace == metav1.NamespaceAll {
		where = "in the whole cluster"
	}
	for _, verb := range p.denied(ctx, r, namespace, verbs...) {
		p.missing = append(p.missing, fmt.Sprintf("%s: %s %s", r.GroupResource(), verb, where))
	}
}

func (p *permissions) denied(ctx context.Context, r resource, namespace string, verbs ...string) []string {
	question := authorizationv1.ResourceAttributes{Group: r.Group}
	question.Resource, question.Subresource, _ = strings.Cut(r.Resource, "/")
	if r.namespaced {
		question.Namespace = namespace
	}
	return slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool {
		question.Verb = verb
		return p.allows(ctx, question)
	})
}

func (p *permissions) allows(ctx context.Context, question authorizationv1.ResourceAttributes) bool {
	if _, asked := p.answers[question]; !asked && p.err == nil {
		p.err = p.conn.call(ctx, func(ctx context.Context) error {
			review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &question}}
			review, err := p.conn.typed.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
			p.answers[question] = err == nil && review.Status.Allowed
			return err
		})
	}
	return p.answers[question]
}

package cluster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// actionOf is what a step asks of the target.
func actionOf(step *spec.Step) spec.Action {
	if faults, ok := step.Action.(*spec.Faults); ok {
		return faults.Fault()
	}
	return step.Action
}

func (t *Target) checkPlayable(whyNot func(spec.Action) string) error {
	for _, step := range t.scenario.Steps {
		if why := cmp.Or(whyNotForReal(actionOf(step)), whyNot(actionOf(step))); why != "" {
			return step.Errorf("this %s step cannot be played here: %s", step.Action.Verb(), why).WithMend("remove it, or use --target sim")
		}
	}
	return t.options.Loads.Check(t.scenario)
}

var countsReplicas = regexp.MustCompile(`\bservices\s*(\[[^]]*\]|\.\w+)\.replicas\b`)

func whyNotForReal(action spec.Action) string {
	if actors, ok := action.(*spec.Actors); ok && actors.Detached {
		return "raysim follows work through its driver, which detached actors do without"
	}
	if slices.ContainsFunc(expressionsOf(action), countsReplicas.MatchString) {
		return "a RayService's status does not count its replicas"
	}
	return ""
}

func endsContainer(action spec.Action) bool {
	fail, fails := action.(*spec.Fail)
	return fails && fail.Chosen()
}

func usesOf(action spec.Action) spec.Uses {
	switch action := action.(type) {
	case *spec.Tasks:
		return action.Uses
	case *spec.Actors:
		return action.Uses
	}
	return spec.Uses{}
}

func touchesNode(action spec.Action) bool {
	fail, fails := action.(*spec.Fail)
	_, drains := action.(*spec.Drain)
	return drains || fails && fail.Head == "" && !fail.Chosen()
}

func (t *Target) whyNotOnCluster(action spec.Action) string {
	ref, changes := refOf(action)
	if _, ok := action.(*spec.Complete); ok {
		return "on a real cluster, a job's own code decides when it ends"
	}
	if _, restarts := action.(*spec.Restart); restarts {
		return "raysim changes only what it created, and that is never a controller"
	}
	if endsContainer(action) {
		return "Kubernetes has no request that ends one container"
	}
	if touchesNode(action) || changes && (ref.Kind == "Node" || ref.Kind == "Namespace") {
		return "raysim changes only what it created, and that is never a node or a namespace"
	}
	if changes && !t.isHome(ref.Namespace) {
		return "it names the namespace " + ref.Namespace + ", and the run stays in " + t.options.Namespace
	}
	return ""
}

func (t *Target) whyNotInLab(action spec.Action) string {
	_, works := action.(spec.RayWork)
	if load, loads := action.(*spec.Load); (works || loads && load.URL == "") && t.options.Runtime == nil {
		return "without --lab-ray, no Ray runs in the lab's pods"
	}
	if fail, fails := action.(*spec.Fail); fails && touchesNode(fail) && t.options.Runtime != nil {
		return "with --lab-ray, all nodes are one machine, which cannot go silent"
	}
	if fail, fails := action.(*spec.Fail); fails && fail.Notice != nil {
		return "the lab has no cloud to take a node back"
	}
	if uses := usesOf(action); !uses.Memory.IsZero() || uses.ObjectStore != nil {
		return "the lab's pods have no memory limits"
	}
	if endsContainer(action) && t.options.Runtime != nil {
		return "with --lab-ray, the lab ends no single container"
	}
	return ""
}

func refOf(action spec.Action) (spec.Ref, bool) {
	switch action := action.(type) {
	case *spec.Patch:
		return action.Ref, true
	case *spec.Delete:
		return action.Ref, true
	}
	return spec.Ref{}, false
}

// isHome reports whether a namespace, as the scenario writes it, stands for the run's.
func (t *Target) isHome(namespace string) bool {
	return namespace == "" || namespace == view.DefaultNamespace || namespace == t.options.Namespace
}

// checkScope refuses an object that would reach beyond the run, whatever the user's permissions.
func (t *Target) checkScope(m *spec.Manifest, r resource) *input.Error {
	switch {
	case slices.Contains([]string{"nodes", "namespaces", "customresourcedefinitions.apiextensions.k8s.io"}, r.GroupResource().String()):
		return m.Errorf("%s cannot be applied on a real cluster, since removing it would take other people's objects along", m).
			WithMend("create it yourself, and leave it out of the scenario")
	case r.Group == "argoproj.io" && strings.HasPrefix(r.Resource, "application"), strings.HasSuffix(r.Group, ".toolkit.fluxcd.io"):
		return m.Errorf("%s cannot be applied on a real cluster, since its controller would write objects that are not this run's", m).
			WithMend("leave it out of the scenario")
	case r.Group == "karpenter.sh":
		return m.Errorf("%s cannot be applied on a real cluster, since other people's pods would land on its nodes and go with them", m).
			WithMend("use the one that the cluster has, and leave it out of the scenario")
	case !r.namespaced && !t.options.AllowClusterScoped:
		return m.Errorf("%s is cluster-scoped", m).WithMend("pass --allow-cluster-scoped, or use the one that the cluster has")
	case r.namespaced && !t.isHome(m.Key.Namespace):
		return m.PositionOf("metadata.namespace").Errorf("%s is not in --namespace %s", m, t.options.Namespace).WithMend("remove its namespace")
	}
	return nil
}

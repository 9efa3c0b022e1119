package cluster

import (
	"slices"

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
		if why := whyNot(actionOf(step)); why != "" {
			return step.Errorf("this %s step cannot be played here: %s", step.Action.Verb(), why).WithMend("remove it, or use --target sim")
		}
	}
	return t.options.Loads.Check(t.scenario)
}

func touchesNode(action spec.Action) bool {
	fail, fails := action.(*spec.Fail)
	_, drains := action.(*spec.Drain)
	return drains || fails && fail.Head == ""
}

func (t *Target) whyNotOnCluster(action spec.Action) string {
	ref, changes := refOf(action)
	if _, ok := action.(*spec.Complete); ok {
		return "on a real cluster, a job's own code decides when it ends"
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
	if touchesNode(action) {
		return "the lab's nodes have no life cycle"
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
	case !r.namespaced && !t.options.AllowClusterScoped:
		return m.Errorf("%s is cluster-scoped", m).WithMend("pass --allow-cluster-scoped, or use the one that the cluster has")
	case r.namespaced && !t.isHome(m.Key.Namespace):
		return m.PositionOf("metadata.namespace").Errorf("%s is not in --namespace %s", m, t.options.Namespace).WithMend("remove its namespace")
	}
	return nil
}

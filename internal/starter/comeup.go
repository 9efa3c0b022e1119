package starter

import (
	"fmt"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func expectation(name, that, within string) string {
	return fmt.Sprintf("- expect: {name: %q, that: %q, within: %s}", name, that, within)
}

// ComeUp gives the steps that expect what the manifests describe to come up.
func (d *Draft) ComeUp() (steps []string) {
	for _, m := range d.Manifests {
		if _, makesPods := m.Object.(view.PodOwner); makesPods && m.Key.Name != "" {
			steps = append(steps, comesUp(m, d.nameOf(m))...)
		}
	}
	return append(steps, expectation("no pod is left waiting", "pods.pending == 0", "15m"))
}

// nameOf has the namespace only where the name alone is ambiguous.
func (d *Draft) nameOf(m *spec.Manifest) string {
	namesake := func(other *spec.Manifest) bool {
		return other.Key.Name == m.Key.Name && other.GVK == m.GVK && other.Key != m.Key
	}
	if slices.ContainsFunc(d.Manifests, namesake) {
		return m.Key.String()
	}
	return m.Key.Name
}

func comesUp(m *spec.Manifest, name string) []string {
	expect := func(words, format string, args ...any) []string {
		return []string{expectation(name+" "+words, fmt.Sprintf(format, args...), "15m")}
	}
	queued := all.Queued(m)
	switch o := m.Object.(type) {
	case *view.RayCluster:
		if !o.Spec.Suspend || queued {
			return expect("is up", "clusters['%s'].readyWorkers >= %d && pods.running > 0", name, steadyWorkers(&o.Spec))
		}
	case *view.RayService:
		if !o.Spec.Suspend {
			return expect("is ready", "services['%s'].ready", name)
		}
	case view.Batch:
		if o.Suspended() && !queued {
			return nil
		}
		if job, ok := o.(*view.RayJob); ok && job.Spec.Mode == rayv1.InteractiveMode {
			return expect("awaits its user", "jobs['%s'].status in ['Waiting', 'Running']", name)
		}
		steps := expect("runs", "jobs['%s'].status in ['Running', 'Complete']", name)
		if queued && m.Object.Metadata().Annotations[view.RuntimeAnnotation] == "" {
			// This frees its quota for the next.
			steps = append(steps, fmt.Sprintf("- complete: {kind: %s, name: %q, namespace: %q}", m.GVK.Kind, m.Key.Name, m.Key.Namespace))
		}
		return steps
	default:
		return expect("has started", "pods.running > 0 && pods.pending == 0")
	}
	return nil
}

// steadyWorkers is how many workers a cluster keeps while it is idle.
func steadyWorkers(cluster *view.RayClusterSpec) int {
	if !cluster.Autoscaling {
		return cluster.DesiredWorkers()
	}
	workers := 0
	for _, group := range cluster.Workers {
		workers += min(group.MinReplicas*group.Hosts, group.DesiredPods())
	}
	return workers
}

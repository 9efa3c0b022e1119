package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// preflight finds out, by reading and by dry runs only, whatever would stop the run half-way.
func (t *Target) preflight(ctx context.Context) error {
	manifests := applied(t.scenario)
	resources, err := t.resourcesOf(manifests)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(manifests, func(m *spec.Manifest) bool { return m.Key.Namespace == view.DefaultNamespace }) {
		t.alias = t.options.Namespace
	}
	ahead := t.foresee()
	err = ahead.checkTokens()
	if err != nil {
		return err
	}
	err = t.checkPermissions(ctx, resources, ahead)
	if err != nil {
		return err
	}
	w, err := t.watch(ctx, 0, nil)
	if err != nil {
		return err
	}
	defer w.stopWatching()
	err = w.checkOutlook(ctx, ahead)
	if err != nil {
		return err
	}
	err = t.dryRuns(ctx, manifests, resources)
	if err != nil {
		return err
	}
	t.lookForOperators(ctx)
	if slices.ContainsFunc(manifests, func(m *spec.Manifest) bool {
		return m.API != nil && m.API.GetAnnotations()[view.RuntimeAnnotation] != ""
	}) {
		t.notice("note: %s is for the simulator; on a real cluster a job runs until its own code ends", view.RuntimeAnnotation)
	}
	t.notice("the dry run passed; what this run creates is labelled %s=%s", runLabel, t.run)
	w.showGPUs()
	return nil
}

// applied leaves out the snapshot, which only the simulator starts from.
func applied(scenario *spec.Scenario) spec.Manifests {
	return scenario.Manifests()[len(scenario.Environment.Snapshot):]
}

func (t *Target) resourcesOf(manifests spec.Manifests) ([]resource, error) {
	var resources []resource
	var missing, unserved []string
	for _, m := range manifests {
		r, found := t.conn.resource(m.GVK)
		versions := t.conn.servedVersions(m.GVK.GroupKind())
		switch {
		case found:
			if err := t.checkScope(m, r); err != nil {
				return nil, err
			}
		case m.Mapping == nil && m.Refusal() != "":
			return nil, m.Errorf("%s", m.Refusal())
		case len(versions) > 0:
			unserved = append(unserved, fmt.Sprintf("%s in %s, not in %s", m.GVK.Kind, strings.Join(versions, " and "), m.GVK.GroupVersion()))
		case all.Provider(m.GVK.Group) != nil:
			missing = append(missing, fmt.Sprintf("%s in %s, which comes with %s", m.GVK.Kind, m.GVK.GroupVersion(), all.Provider(m.GVK.Group).Name))
		default:
			missing = append(missing, fmt.Sprintf("%s in %s", m.GVK.Kind, m.GVK.GroupVersion()))
		}
		resources = append(resources, r)
	}
	var lacks []error
	if len(missing) > 0 {
		lacks = append(lacks, fmt.Errorf("the cluster lacks the CRDs of:%s", listed(missing)))
	}
	if len(unserved) > 0 {
		lacks = append(lacks, fmt.Errorf("the cluster serves:%s\nwrite the manifests for a version that it serves", listed(unserved)))
	}
	return resources, errors.Join(lacks...)
}

func listed(lines []string) string {
	slices.Sort(lines)
	return "\n  " + strings.Join(slices.Compact(lines), "\n  ")
}

// lookForOperators only warns, since a managed cluster runs them out of sight.
func (t *Target) lookForOperators(ctx context.Context) {
	needed := all.Needed(t.scenario.Manifests())
	if needsOf(t.scenario).coscheduling {
		needed = append(needed, &model.Component{Name: "coscheduling", Deployment: spec.CoschedulerName})
	}
	for _, operator := range needed {
		if operator.Deployment == "" {
			continue
		}
		ctx, cancel := t.conn.request(ctx)
		found, err := t.conn.typed.AppsV1().Deployments("").List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + operator.Deployment})
		cancel()
		runs := func(d appsv1.Deployment) bool { return d.Name == operator.Deployment && d.Status.ReadyReplicas > 0 }
		switch {
		case err != nil:
			t.notice("note: cannot tell whether %s runs: listing Deployments gave %s", operator.Name, apierrors.ReasonForError(err))
		case !slices.ContainsFunc(found.Items, runs):
			t.notice("warning: the scenario needs %s, but no Deployment named %s is ready; if it does not run elsewhere, nothing will start",
				operator.Name, operator.Deployment)
		}
	}
}

func (w *world) showGPUs() {
	const mostShown = 20
	nodes := slices.Collect(view.All[*view.Node](w.View()))
	nodes = slices.DeleteFunc(nodes, func(n *view.Node) bool { return n.Spec.Allocatable.GPUs() == 0 })
	free := func(n *view.Node) int64 { return n.Spec.Allocatable.GPUs() - n.Status.Requested.GPUs() }
	slices.SortStableFunc(nodes, func(a, b *view.Node) int { return int(free(b) - free(a)) })
	for _, node := range nodes[:min(len(nodes), mostShown)] {
		remark := ""
		if node.Spec.Unschedulable || !node.Status.Ready {
			remark = ", but it takes no pods"
		} else if !w.seesAllPods {
			remark = ", less what other namespaces use"
		}
		w.notice("node %s has %d of %d GPUs free%s", node.Name, free(node), node.Spec.Allocatable.GPUs(), remark)
	}
	if len(nodes) > mostShown {
		w.notice("%d more nodes have GPUs, none with over %d free", len(nodes)-mostShown, free(nodes[mostShown]))
	}
}

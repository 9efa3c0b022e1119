package cluster

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// dryRun asks the cluster whether it would take an object.
func (t *Target) dryRun(ctx context.Context, m *spec.Manifest, r resource, all spec.Manifests) error {
	step := t.stepOf(m)
	obj, err := t.prepare(&spec.ApplyObject{Manifest: m}, r)
	if err != nil {
		return err
	}
	if _, copied := step.Action.(*spec.Arrivals); copied {
		obj.SetName("raysim-dry-run-" + t.run) // The copies' names are checked apart.
	} else if step.UsesVariables() {
		// Its values are stand-ins. Only its name can be checked, and that again when it is created.
		return t.checkNameFree(ctx, m, r, obj)
	}
	if err := t.checkReach(ctx, m, obj, all); err != nil {
		return err
	}
	err = t.conn.call(ctx, func(ctx context.Context) error {
		_, err := t.conn.client(r, obj.GetNamespace()).Create(ctx, obj, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
		return err
	})
	switch {
	case apierrors.IsAlreadyExists(err):
		return nameTaken(m, obj.GetName())
	case !isRefusal(err):
		return err
	case continuesOnError(step.Action), step.UsesVariables(), lacksAnother(err, m, all):
		return t.checkNameFree(ctx, m, r, obj)
	}
	return m.Errorf("the cluster would refuse %s: %s", m, firstLine(err)).WithMend("nothing was created")
}

func continuesOnError(action spec.Action) bool {
	if arrivals, ok := action.(*spec.Arrivals); ok {
		return arrivals.ContinueOnError
	}
	return action.(*spec.Apply).ContinueOnError
}

func (t *Target) stepOf(m *spec.Manifest) *spec.Step {
	return t.scenario.Steps[slices.IndexFunc(t.scenario.Steps, func(step *spec.Step) bool {
		switch action := step.Action.(type) {
		case *spec.Apply:
			return slices.Contains(action.Manifests, m)
		case *spec.Arrivals:
			return slices.Contains(action.Manifests(), m)
		}
		return false
	})]
}

// lacksAnother reports whether a refusal is for want of an object that the scenario would have created by then.
func lacksAnother(err error, m *spec.Manifest, all spec.Manifests) bool {
	return !apierrors.IsInvalid(err) && slices.ContainsFunc(all[:slices.Index(all, m)], func(earlier *spec.Manifest) bool {
		return earlier.Key.Name != "" && earlier.GVK != m.GVK && strings.Contains(err.Error(), earlier.Key.Name)
	})
}

func nameTaken(m *spec.Manifest, name string) error {
	return m.PositionOf("metadata.name").Errorf("%s %s exists already, and raysim changes only what it created", m.GVK.Kind, name).
		WithMend("choose another name; if an earlier run left it, `raysim clean` removes it")
}

func (t *Target) checkNameFree(ctx context.Context, m *spec.Manifest, r resource, obj *object) error {
	if obj.GetName() == "" {
		return nil
	}
	_, err := t.conn.get(ctx, r, obj.GetNamespace(), obj.GetName())
	switch {
	case err == nil:
		return nameTaken(m, obj.GetName())
	case apierrors.IsNotFound(err):
		return nil
	}
	return err
}

// checkArrivals looks for the names that copies will have.
func (t *Target) checkArrivals(ctx context.Context) error {
	for _, step := range t.scenario.Steps {
		arrivals, ok := step.Action.(*spec.Arrivals)
		if !ok {
			continue
		}
		for _, m := range uniqueKinds(arrivals.Manifests()) {
			r, _ := t.conn.resource(m.GVK)
			existing, err := t.conn.list(ctx, r, t.options.Namespace, "")
			if err != nil {
				return err
			}
			if i := slices.IndexFunc(existing, func(obj object) bool { return isCopy(arrivals, obj.GetName()) }); i >= 0 {
				return nameTaken(m, existing[i].GetName())
			}
		}
	}
	return nil
}

func uniqueKinds(manifests spec.Manifests) (unique spec.Manifests) {
	for _, m := range manifests {
		if !slices.ContainsFunc(unique, func(other *spec.Manifest) bool { return other.GVK == m.GVK }) {
			unique = append(unique, m)
		}
	}
	return unique
}

var copyNumber = regexp.MustCompile(`^-(\d+)(-|$)`)

func isCopy(arrivals *spec.Arrivals, name string) bool {
	if rest, ok := strings.CutPrefix(name, arrivals.Name); ok && copyNumber.MatchString(rest) {
		number, _ := strconv.Atoi(copyNumber.FindStringSubmatch(rest)[1])
		return arrivals.Count == 0 || number < arrivals.Count
	}
	return slices.ContainsFunc(arrivals.Rows, func(row spec.Arrival) bool { return row.Name == name })
}

// checkReach refuses an object through which KubeRay would act on what is somebody else's.
func (t *Target) checkReach(ctx context.Context, m *spec.Manifest, obj *object, all spec.Manifests) error {
	if m.GVK.Group != "ray.io" {
		return nil
	}
	selected, _, _ := unstructured.NestedString(obj.Object, "spec", "clusterSelector", view.RayClusterLabel)
	if selected != "" && !slices.ContainsFunc(all, func(other *spec.Manifest) bool { return other.GVK.Kind == "RayCluster" && other.Key.Name == selected }) {
		return m.PositionOf("spec.clusterSelector").Errorf("%s would run on RayCluster %s, which this run does not create", m, selected).
			WithMend("apply the cluster in the scenario")
	}
	if m.GVK.Kind != "RayCluster" || obj.GetName() == "" {
		return nil
	}
	// The operator counts and deletes a cluster's pods by this label, whoever owns them.
	selector := fmt.Sprintf("%s=%s", view.RayClusterLabel, obj.GetName())
	strays, err := t.conn.list(ctx, pods, obj.GetNamespace(), selector)
	if apierrors.IsBadRequest(err) {
		return nil // No label can hold this name.
	}
	strays = slices.DeleteFunc(strays, func(pod object) bool { return pod.GetDeletionTimestamp() != nil })
	if len(strays) > 0 {
		return m.PositionOf("metadata.name").Errorf("Pod %s has the label %s already, so KubeRay would take it for one of this run's", strays[0].GetName(), selector).
			WithMend("choose another name; if an earlier run left it, `raysim clean` removes it")
	}
	return err
}

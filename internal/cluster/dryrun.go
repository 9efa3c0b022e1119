package cluster

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/spec"
)

// dryRuns asks the cluster whether it would take each object. Resources has the collection of each.
func (t *Target) dryRuns(ctx context.Context, manifests spec.Manifests, resources []resource) error {
	steps := stepsOf(t.scenario)
	for i, m := range manifests {
		err := t.dryRun(ctx, steps[m], m, resources[i], manifests[:i])
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Target) dryRun(ctx context.Context, step *spec.Step, m *spec.Manifest, r resource, earlier spec.Manifests) error {
	obj, err := t.prepare(&spec.ApplyObject{Manifest: m}, r)
	if err != nil {
		return err
	}
	if _, copied := step.Action.(*spec.Arrivals); copied {
		obj.SetName("raysim-dry-run-" + t.run) // The copies' names are checked apart.
	} else if step.UsesVariables() {
		return nil // Its values are stand-ins.
	}
	err = t.conn.call(ctx, func(ctx context.Context) error {
		options := metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict}
		_, err := t.conn.client(r, obj.GetNamespace()).Create(ctx, obj, options)
		return err
	})
	switch {
	case apierrors.IsAlreadyExists(err):
		return nameTaken(m, obj.GetName())
	case !isRefusal(err):
		return err
	case continuesOnError(step.Action), step.UsesVariables(), lacksAnother(err, m, earlier):
		return nil
	}
	return m.Errorf("the cluster would refuse %s: %s", m, firstLine(err)).WithMend("nothing was created")
}

func continuesOnError(action spec.Action) bool {
	if arrivals, ok := action.(*spec.Arrivals); ok {
		return arrivals.ContinueOnError
	}
	apply := action.(*spec.Apply)
	return apply.ContinueOnError || apply.Refused != nil
}

// stepsOf gives the first step that applies each manifest.
func stepsOf(scenario *spec.Scenario) map[*spec.Manifest]*spec.Step {
	steps := map[*spec.Manifest]*spec.Step{}
	for _, step := range slices.Backward(scenario.Steps) {
		var manifests spec.Manifests
		switch action := step.Action.(type) {
		case *spec.Apply:
			manifests = action.Manifests
		case *spec.Arrivals:
			manifests = action.Manifests()
		}
		for _, m := range manifests {
			steps[m] = step
		}
	}
	return steps
}

// lacksAnother reports whether a refusal is for want of an object that the scenario would have created by then.
func lacksAnother(err error, m *spec.Manifest, earlier spec.Manifests) bool {
	return !apierrors.IsInvalid(err) && slices.ContainsFunc(earlier, func(other *spec.Manifest) bool {
		return other.Key.Name != "" && other.GVK != m.GVK && strings.Contains(err.Error(), other.Key.Name)
	})
}

func nameTaken(m *spec.Manifest, name string) error {
	return m.PositionOf("metadata.name").Errorf("%s %s exists already, and raysim changes only what it created", m.GVK.Kind, name).
		WithMend(chooseAnother)
}

package cluster

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/spec"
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
		return nil // Its values are stand-ins.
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
		WithMend(chooseAnother)
}

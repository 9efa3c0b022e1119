// Package model says what a model brings. Each lives in a folder below, and package all lists them.
package model

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Component is all that raysim knows of one program, but for starting it. Any part may be missing.
type Component struct {
	Name string
	// Deployment is the name under which the program is usually installed, if it is an add-on.
	Deployment string
	API        convert.Part

	Features  feature.List
	Codes     diagnose.Codes
	Explainer diagnose.Explainer
	Lint      *lint.Part

	// Claims adds the places at which the real program acts for an object.
	Claims func(*rules.Claims, metav1.Object, feature.Versions)
	// Detect sets an environment up for the program, if a manifest shows that it is installed.
	Detect func(*spec.Manifest, *spec.Environment)
	// Devices adds what a node must have for a template's pods, beyond what they request.
	Devices func(view.Template, *view.Resources)
	// Keeps returns the writes a second with which the program makes all of an object's pods, and keeps them as long as nothing
	// else acts. It is 0 where that is not sure. No more than slots pods can run at once.
	Keeps func(obj view.Object, env *spec.Environment, slots int) (qps float64)
	// Needs are the kinds without which a dump says less.
	Needs []Need
	// Queueing is set for a program that holds jobs back until they have quota.
	Queueing Queueing
	// Provisioning is set for a program that launches nodes from objects of its own.
	Provisioning Provisioning

	// Fact is what recordings say of one of its objects, or nil.
	Fact func(convert.APIObject) *Fact
	// Faults adds those that `survive` can bring on what is up, and says what it cannot.
	Faults func(*Scene)
	// Parts are its share in random scenarios.
	Parts []Part
}

// Need is a kind that a dump should hold, if any of its objects has a label or is of another kind.
type Need struct {
	Kind        view.Kind
	Label       string
	Beside      view.Kind
	Consequence string
}

// Queueing is what `init`, `plan` and the real targets ask of a queueing system.
type Queueing interface {
	// Queued reports whether an object, as it is written, goes to a queue.
	Queued(*spec.Manifest) bool
	// StandIns returns a step's list of objects in YAML, for the queues that manifests name and do not hold. It may be "".
	StandIns(manifests spec.Manifests, resources []string) string
	// Scaled returns the scenario with quotas that follow its nodes, and QuotaChanges what that changes.
	Scaled(*spec.Scenario) (*spec.Scenario, error)
	QuotaChanges(*spec.Scenario) []metrics.QuotaChange
	// Unused words each quota that is below what its nodes have. Scalable is false if none could follow them.
	Unused(*spec.Scenario) (facts []string, scalable bool)
}

// Provisioning is what `run`, `init` and `plan` ask of a program that launches nodes.
type Provisioning interface {
	// Check asks for what the simulator must know of the machines, and the scenario does not say.
	Check(*spec.Scenario) error
	// Stub is that part of an environment, in YAML for the user to fill in. It may be "".
	Stub(spec.Manifests) string
	// Limits are those that `plan` may lower.
	Limits(*spec.Scenario) []Limit
}

// Limit bounds one resource of the nodes that an object launches.
type Limit struct {
	Pool     string
	Resource corev1.ResourceName
	// It is worth setting only to multiples of Step, and now has Steps of them. PricePerHour is the least that one costs.
	Step         int64
	Steps        int
	PricePerHour float64
	// Path leads to it in a manifest, and is "" for any other object's.
	Path func(*spec.Manifest) string
}

package convert

import (
	"fmt"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Settings are the parts of an environment that decide how an object reads.
type Settings struct {
	feature.Versions
	Kinds *Catalog
	// KubeRayGates are the operator's feature gates that are on, beyond the default ones.
	KubeRayGates []string
}

// Review collects what is wrong with one object, and what of it is not modelled.
type Review struct {
	Settings
	// Faults make the API server refuse the object.
	Faults field.ErrorList
	// Unmodelled are the fields that change behaviour on a real cluster, but not here.
	Unmodelled []Remark
	// Unusable are what a cluster would take but raysim cannot: a fault in one of its own annotations, or a size past its limits.
	Unusable []Remark

	written func(path string) bool
}

// Remark is a sentence about one field.
type Remark struct{ Path, Text string }

// Refuse notes faults for which the API server refuses the object.
func (r *Review) Refuse(faults ...*field.Error) { r.Faults = append(r.Faults, faults...) }

// NotModelled notes a field that is modelled only for some values. The consequence says what the simulator does instead.
func (r *Review) NotModelled(inUse bool, path *field.Path, consequence string) {
	if inUse {
		r.Unmodelled = append(r.Unmodelled, NotModelledAt(path.String(), consequence))
	}
}

// NotModelledAt is the remark on a field that is not modelled.
func NotModelledAt(path, consequence string) Remark {
	return Remark{path, path + " is not modelled: " + consequence}
}

// NotNegative checks a value, and returns it.
func (r *Review) NotNegative(path *field.Path, value int) int {
	r.Refuse(apivalidation.ValidateNonnegativeField(int64(value), path)...)
	return value
}

// PodCount checks the number of pods that one object asks for.
func (r *Review) PodCount(path *field.Path, count int) int {
	if count > view.MaxPods {
		text := fmt.Sprintf("%s asks for %d pods, past the limit of %d live pods", path, count, view.MaxPods)
		r.Unusable = append(r.Unusable, Remark{path.String(), text})
	}
	// A dump's object is played even if it is at fault.
	return max(0, r.NotNegative(path, count))
}

// The paths that most faults begin with.
var (
	MetadataPath = field.NewPath("metadata")
	SpecPath     = field.NewPath("spec")
)

func (r *Review) checkMeta(obj metav1.Object, key view.Key) {
	if key.Name == "" && obj.GetGenerateName() == "" {
		r.Refuse(field.Required(MetadataPath.Child("name"), "name or generateName is required"))
	}
	check := func(name, value string, rule apivalidation.ValidateNameFunc, prefix bool) {
		if reasons := rule(value, prefix); value != "" && len(reasons) > 0 {
			// The regular expression that follows helps nobody.
			reason, _, _ := strings.Cut(reasons[0], " (e.g.")
			r.Refuse(field.Invalid(MetadataPath.Child(name), value, reason))
		}
	}
	check("name", key.Name, apivalidation.NameIsDNSSubdomain, false)
	check("generateName", obj.GetGenerateName(), apivalidation.NameIsDNSSubdomain, true)
	check("namespace", key.Namespace, apivalidation.NameIsDNSLabel, false)
	r.Refuse(rules.ValidateLabels(obj.GetLabels(), MetadataPath.Child("labels"))...)
}

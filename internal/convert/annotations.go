package convert

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Runtime reads the annotation that says how long an object runs.
func (r *Review) Runtime(obj metav1.Object) time.Duration {
	return r.duration(obj, view.RuntimeAnnotation, view.Never)
}

// CheckpointEvery is 0 for a program that keeps none.
func (r *Review) CheckpointEvery(obj metav1.Object) time.Duration {
	return r.duration(obj, view.CheckpointAnnotation, 0)
}

func (r *Review) duration(obj metav1.Object, annotation string, absent time.Duration) time.Duration {
	text, set := obj.GetAnnotations()[annotation]
	if !set {
		return absent
	}
	value, err := input.ParseDuration(text)
	if err != nil {
		path := MetadataPath.Child("annotations").Key(annotation)
		r.Unusable = append(r.Unusable, Remark{path.String(), fmt.Sprintf("the annotation %s: %v", annotation, err)})
	}
	return value
}

// Outcome reads how a program ends from the metadata at a path. Every kind can succeed or fail; more are those that it adds.
func (r *Review) Outcome(obj metav1.Object, metadata *field.Path, more ...view.Outcome) view.Outcome {
	path := metadata.Child("annotations").Key(view.OutcomeAnnotation)
	written := OutcomeOf(obj.GetAnnotations())
	for _, fault := range rules.OneOf(path, written, append(more, view.Succeeds, view.Fails)...) {
		r.Unusable = append(r.Unusable, Remark{path.String(), fault.Error()})
	}
	return written
}

// OutcomeOf is Outcome without the check.
func OutcomeOf(annotations map[string]string) view.Outcome {
	if written := annotations[view.OutcomeAnnotation]; written != "" {
		return view.Outcome(strings.ToLower(written))
	}
	return view.Succeeds
}

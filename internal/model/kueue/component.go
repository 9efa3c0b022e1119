package kueue

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Component describes Kueue.
func Component() *model.Component {
	return &model.Component{
		Name: name, Parts: parts, Deployment: "kueue-controller-manager", Codes: codes, Features: features,
		API: convert.Part{
			Kinds: kinds(), Fields: convert.Join(fields, v1beta1Fields), InertKinds: inertKinds,
			Schemes:     []func(*runtime.Scheme) error{kueuev1beta1.AddToScheme, kueueapi.AddToScheme},
			Annotations: []string{"kueue.x-k8s.io"}, Review: review,
			Finalizers: []string{kueueapi.ResourceInUseFinalizerName, "kueue.x-k8s.io/managed"},
		},
		Explainer: diagnose.Explainer{Answer: answer, Stuck: explainStuck, Held: explainHeld, Suspended: explainSuspended},
		Lint:      &lint.Part{Rules: lintRules, Begin: beginLint, Tolerations: flavorTolerations},
		Claims:    claim,
		Detect:    detect,
		Queueing:  queueing{},
		Fact:      fact,
		Faults:    offerFaults,
		Needs: []model.Need{
			{Kind: "LocalQueue", Label: queueLabel, Consequence: "it cannot be said which job is admitted"},
			{Kind: "ClusterQueue", Label: queueLabel, Consequence: "quotas are not known"},
			{Kind: "ResourceFlavor", Beside: "ClusterQueue", Consequence: "the queues count as inactive"},
			{Kind: "Workload", Label: queueLabel, Consequence: "the jobs that run are taken to hold quota"},
		},
	}
}

const prebuiltLabel = "kueue.x-k8s.io/prebuilt-workload-name"

// review notes where an object of any kind asks Kueue for something that the model does not do.
func review(r *convert.Review, api convert.APIObject, obj view.Object) {
	owner, makesPods := obj.(view.PodOwner)
	if !makesPods || len(api.GetOwnerReferences()) > 0 {
		return
	}
	_, queues := obj.(view.Queueable)
	labels := convert.MetadataPath.Child("labels")
	r.NotModelled(api.GetLabels()[queueLabel] != "" && !queues, labels.Key(queueLabel),
		"Kueue's integration for this kind is left out, so its pods run without quota")
	r.NotModelled(api.GetLabels()[prebuiltLabel] != "", labels.Key(prebuiltLabel), "the job gets a Workload of its own")
	for _, set := range owner.PodSets() {
		for _, key := range []string{
			kueueapi.PodSetGroupName, kueueapi.PodSetSliceRequiredTopologyConstraintsAnnotation,
		} {
			if set.Template.Annotations[key] != "" {
				path := field.NewPath(set.TemplatePath() + "metadata").Child("annotations").Key(key)
				r.NotModelled(true, path, oneLevel)
			}
		}
	}
}

func claim(claims *rules.Claims, obj metav1.Object, _ feature.Versions) {
	const groupLabel = "kueue.x-k8s.io/pod-group-name"
	kind := schema.GroupKind{Group: kueueapi.GroupVersion.Group, Kind: "Workload"}
	if _, isPod := obj.(*corev1.Pod); isPod && obj.GetLabels()[groupLabel] != "" {
		group := obj.GetLabels()[groupLabel]
		claims.Name(kind, group, rules.Joins, "metadata.labels")
		claims.Labelled(rules.PodKind, labels.Set{groupLabel: group}, rules.Joins, "metadata.labels")
	}
	claims.Name(kind, obj.GetLabels()[prebuiltLabel], rules.Joins, "metadata.labels")
	claims.Name(kind, obj.GetAnnotations()[prebuiltLabel], rules.Joins, "metadata.annotations")
}

func detect(m *spec.Manifest, env *spec.Environment) {
	if m.Object.Metadata().Annotations[elasticAnnotation] == "true" {
		env.Kueue.FeatureGates.ElasticJobsViaWorkloadSlices = new(true)
	}
}

package convert

import (
	"maps"
	"slices"
	"sync"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueuev1beta2 "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"
	volcano "volcano.sh/apis/pkg/apis/scheduling/v1beta1"
)

var knownGroups = sync.OnceValue(func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, rayv1.AddToScheme, kueuev1beta1.AddToScheme, kueuev1beta2.AddToScheme,
		coscheduling.AddToScheme, volcano.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
})

// KindsOf lists all the kinds of an API version, modelled or not. It is empty for one that raysim does not know.
func KindsOf(version schema.GroupVersion) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(knownGroups().KnownTypes(version))), func(kind string) bool {
		object, _ := knownGroups().New(version.WithKind(kind)) // The kind is known.
		_, stored := object.(metav1.Object)
		return !stored
	})
}

// NewObject returns an empty object of a kind or, if raysim has no type for that, one that holds only metadata.
func NewObject(kind schema.GroupVersionKind) APIObject {
	empty, _ := knownGroups().New(kind)
	if object, known := empty.(APIObject); known {
		return object
	}
	return &metav1.PartialObjectMetadata{}
}

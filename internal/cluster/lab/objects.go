package lab

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// Create creates the objects of some YAML streams, up to the first that fails. A namespaced one must name its namespace.
func (l *Lab) Create(ctx context.Context, streams ...string) error {
	const separator = "\n---\n"
	for manifest := range strings.SplitSeq(strings.Join(streams, separator), separator) {
		obj := &unstructured.Unstructured{}
		err := yaml.Unmarshal([]byte(manifest), obj)
		if err != nil {
			return err
		}
		resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
		_, err = l.dynamic.Resource(resource).Namespace(obj.GetNamespace()).Create(ctx, obj, metav1.CreateOptions{})
		if err != nil {
			return err
		}
	}
	return nil
}

// EnsureNamespace creates a namespace unless it exists.
func (l *Lab) EnsureNamespace(ctx context.Context, name string) error {
	_, err := l.client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	return client.IgnoreAlreadyExists(err)
}

package view

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// API is a target's API server, as `kubectl get` shows it.
type API interface {
	// Get returns an object of the State, or one that Implied gave.
	Get(Object) runtime.Object
	// Implied lists the objects of a kind that controllers keep, and that the State has no need of.
	Implied(Kind) []Object
	// Events are those about an object, oldest first.
	Events(Object) []corev1.Event
	// Shows reports whether a path such as "status.phase", "status.conditions[Ready]" or "events[Scheduled]" is as on a cluster.
	Shows(kind Kind, path string) bool
}

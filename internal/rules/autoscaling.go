package rules

import "github.com/raysim/raysim/internal/view"

// Expendable reports whether a pod's priority is so low that Cluster Autoscaler neither adds nor keeps a node for it.
func Expendable(priority int32) bool { return priority < -10 }

// Suits reports whether a new node of a pool could take the pod, other pods apart.
func Suits(pool *view.Pool, spec *view.PodSpec) bool {
	_, lacking := Lacking(spec, pool.Template)
	return !lacking && Eligible(spec, pool.Template)
}

package past

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Taints are those that a node has for good.
type Taints []corev1.Taint

// Add passes over a taint that tells of a moment: of the node's health, or of its coming removal.
func (t *Taints) Add(taint corev1.Taint) {
	if !strings.HasPrefix(taint.Key, "node.kubernetes.io/") && !strings.HasSuffix(taint.Key, "ClusterAutoscaler") {
		taint.TimeAdded = nil
		*t = append(*t, taint)
	}
}

func (t Taints) String() string {
	written := make([]string, len(t))
	for i := range t {
		written[i] = t[i].ToString()
	}
	return fmt.Sprint(written)
}

package prometheus

import (
	"math"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// resourceNames undoes what kube-state-metrics does to a resource's name. It holds the true names that Kueue has told.
type resourceNames map[string]corev1.ResourceName

var (
	notInLabel = regexp.MustCompile(`\W`)
	withDomain = regexp.MustCompile(`^(\w+?_(?:com|io|ai|org|net|sh|dev))_(\w+)$`)
)

func sanitize(name string) string { return notInLabel.ReplaceAllString(name, "_") }

func (n resourceNames) learn(name string) { n[sanitize(name)] = corev1.ResourceName(name) }

func (n resourceNames) restore(sanitized string) corev1.ResourceName {
	if name, ok := n[sanitize(sanitized)]; ok {
		return name
	}
	if parts := withDomain.FindStringSubmatch(sanitized); parts != nil {
		return corev1.ResourceName(strings.ReplaceAll(parts[1], "_", ".") + "/" + strings.ReplaceAll(parts[2], "_", "-"))
	}
	return corev1.ResourceName(strings.ReplaceAll(sanitized, "_", "-"))
}

// raise makes an amount at least a metric's value, which is in cores, bytes or pieces.
func raise(resources *view.Resources, name corev1.ResourceName, value float64) {
	resources.Raise(name, amount(name, value))
}

func amount(name corev1.ResourceName, value float64) int64 {
	if name == corev1.ResourceCPU {
		value *= 1000
	}
	return int64(math.Round(min(max(value, 0), view.MaxAmount)))
}

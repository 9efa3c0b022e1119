package yunikorn

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// raise offers a higher bound for the queue, where the environment states the queues.
func (o *overMax) raise(s fix.Scene) []fix.Change {
	path := "yunikorn.queues." + strings.ReplaceAll(o.queue, ".", ".queues.")
	field, amounts := "maxapplications", fix.Multiples(corev1.ResourcePods, *view.Quantity(corev1.ResourcePods, o.max))
	if o.resource != "" {
		key := strings.Replace(string(o.resource), string(corev1.ResourceCPU), "vcore", 1)
		field, amounts = fmt.Sprintf("resources.max[%q]", key), fix.Multiples(o.resource, *view.Quantity(o.resource, o.max))
	}
	return fix.Each(amounts, func(amount string) fix.Change {
		return fix.Setting(path+"."+field, amount, fmt.Sprintf("raise %s of queue %s to %s", field, o.queue, amount)).Taking(fix.Capacity)
	})
}

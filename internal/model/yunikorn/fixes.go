package yunikorn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
)

// raiseMax offers higher bounds for the queue of a path such as root.team or, without one, for each queue.
func raiseMax(queue string) fix.Offer {
	return func(s fix.Scene) []fix.Change {
		if s.Env.YuniKorn == nil {
			return nil
		}
		return raiseBelow("yunikorn", s.Env.YuniKorn.Queues, queue[strings.LastIndex(queue, ".")+1:])
	}
}

func raiseBelow(parent string, queues []spec.YuniKornQueue, name string) (changes []fix.Change) {
	for i, queue := range queues {
		path := fmt.Sprintf("%s.queues[%d]", parent, i)
		raise := func(field, what string, now resource.Quantity) {
			changes = append(changes, fix.Each(fix.Multiples(corev1.ResourceName(what), now), func(amount string) fix.Change {
				words := fmt.Sprintf("raise the max of queue %s to %s %s", queue.Name, amount, what)
				return fix.Setting(path+"."+field, amount, words).Taking(fix.Capacity)
			})...)
		}
		if name == "" || strings.EqualFold(name, queue.Name) {
			for _, key := range slices.Sorted(maps.Keys(queue.Resources.Max)) {
				raise(fmt.Sprintf("resources.max[%q]", key), key, queue.Resources.Max[key])
			}
			if queue.MaxApplications > 0 {
				raise("maxapplications", "applications", *resource.NewQuantity(int64(queue.MaxApplications), resource.DecimalSI))
			}
		}
		changes = append(changes, raiseBelow(path, queue.Queues, name)...)
	}
	return changes
}

package kai

import (
	"maps"
	"slices"

	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// shippedClasses are the PriorityClasses that KAI's Helm chart installs.
var shippedClasses = map[string]int32{"train": 50, "build-preemptible": 75, "build": 100, "inference": 125}

// shippedQueues are those of the chart. They have no quota, so only preemptible work runs in them.
func shippedQueues() []*Queue {
	const parent = "default-parent-queue"
	open := apiResource{Limit: -1, OverQuotaWeight: 1}
	queue := func(name, parent string) *Queue {
		written := &apiQueueSpec{ParentQueue: parent, Resources: apiResources{open, open, open}}
		return &Queue{Meta: view.Meta{Key: view.Key{Name: name}}, Spec: newQueueSpec(written)}
	}
	return []*Queue{queue(parent, ""), queue(defaultQueue, parent)}
}

// installChart adds the chart's objects, but for those of a kind that a dump shows.
func installChart(api *kube.API) {
	var objects []view.Object
	for _, name := range slices.Sorted(maps.Keys(shippedClasses)) {
		class := &schedulingv1.PriorityClass{Value: shippedClasses[name]}
		objects = append(objects, &view.PriorityClass{Meta: view.Meta{Key: view.Key{Name: name}}, Spec: class})
	}
	for _, queue := range shippedQueues() {
		objects = append(objects, queue)
	}
	for _, obj := range objects {
		dumped := slices.ContainsFunc(api.Env.Snapshot, func(m *spec.Manifest) bool {
			return m.Object != nil && m.Object.Kind() == obj.Kind() && m.Stored()
		})
		if !dumped && api.State.Find(obj.Kind(), obj.Metadata().Key) == nil {
			api.Restore(obj)
		}
	}
}

package cluster

import (
	"fmt"
	"testing"

	"github.com/raysim/raysim/internal/view"
)

func TestANewPodReplacesTheOneThatItsSetLost(t *testing.T) {
	const (
		deleted   = `, deletionTimestamp: "2026-01-01T00:00:00Z"`
		preempted = `{conditions: [{type: DisruptionTarget, status: "True", reason: PreemptionByScheduler, message: for another}]}`
	)
	member := func(name, owner, group, meta, status string) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {raysim/run: r1, ray.io/group: %s},
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: %s, uid: %[3]s, controller: true}]%s},
  spec: {containers: [{name: a, image: a}]}, status: %s}`, name, group, owner, meta, status)
	}
	api := newStandIn(t)
	w := api.open("{apply: " + pod("name: unused") + "}")
	api.put(member("victim", "a", "gpu", "", "{}"))
	api.put(member("victim", "a", "gpu", deleted, preempted))
	api.put(member("victim", "a", "gpu", deleted, preempted))
	api.put(member("surplus", "a", "cpu", deleted, "{}"))
	origins := []struct{ name, owner, group, want string }{
		{"of-another-owner", "b", "gpu", ""},
		{"after-a-scale-down", "a", "cpu", ""},
		{"replacement", "a", "gpu", "for another"},
		{"one-more", "a", "gpu", ""},
	}
	for _, o := range origins {
		api.put(member(o.name, o.owner, o.group, "", "{}"))
	}
	api.await(w, func() bool { return view.Named[*view.Pod](w.state, "one-more") != nil })
	for _, o := range origins {
		if got := view.Named[*view.Pod](w.state, o.name).Origin.Message(); got != o.want {
			t.Errorf("%s: got the origin %q, want %q", o.name, got, o.want)
		}
	}
}

package cluster

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/view"
)

// churn makes, changes and deletes a few objects that name one another, in any order.
type churn struct {
	*rand.Rand
	t    *testing.T
	live map[objectName]*object
	made int
}

func (c *churn) oneOf(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *churn) manifest() string {
	const template = "{spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}}"
	id := c.oneOf("a", "b")
	meta := "metadata: {namespace: team, name: " + id + c.oneOf(", labels: {raysim/run: r1}", ", labels: {raysim/run: r1}", "") + "}"
	var owner string
	if cluster := c.live[objectName{"RayCluster", "team", id}]; cluster != nil {
		owner = fmt.Sprintf(", ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: %s, uid: %s, controller: true}]",
			id, cluster.GetUID())
	}
	const kueue = "{apiVersion: kueue.x-k8s.io/v1beta2, kind: "
	pod := fmt.Sprintf(`{apiVersion: v1, kind: Pod,
  metadata: {namespace: team, name: %s, labels: {ray.io/node-type: worker, ray.io/group: w}%s},
  spec: {nodeName: %q, containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}, status: %s}`, id+c.oneOf("1", "2"), owner,
		c.oneOf("", "a", "b"), c.oneOf("{phase: Pending}", `{phase: Running, conditions: [{type: Ready, status: "True"}]}`, "{phase: Failed}"))
	return c.oneOf(pod, pod, pod,
		"{apiVersion: v1, kind: Node, metadata: {name: "+id+"}, status: {allocatable: {pods: 9, cpu: "+c.oneOf("4", "8")+"}}}",
		"{apiVersion: ray.io/v1, kind: RayCluster, "+meta+", spec: {headGroupSpec: {template: "+template+"}}}",
		kueue+"ClusterQueue, metadata: {name: "+id+"}, spec: {}}",
		kueue+"LocalQueue, "+meta+", spec: {clusterQueue: "+id+"}}",
		kueue+"Workload, "+meta+", spec: {queueName: "+c.oneOf("a", "b")+", podSets: [{name: main, count: 1, template: "+template+"}]}, status: "+
			c.oneOf("{}", `{admission: {clusterQueue: a, podSetAssignments: [{name: main, count: 1}]},
  conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]}`)+"}")
}

func (c *churn) next() []change {
	obj := labtest.Parse(c.t, c.manifest())
	old := c.live[nameOf(obj)]
	c.made++
	switch {
	case old == nil:
		obj.SetUID(types.UID(fmt.Sprint("u", c.made)))
	case c.IntN(3) == 0:
		return c.remove(old)
	default:
		obj.SetUID(old.GetUID())
	}
	c.live[nameOf(obj)] = obj
	return []change{{object: obj, at: time.Now()}}
}

// remove collects the garbage at once, as a view from scratch cannot know an owner that has gone.
func (c *churn) remove(owner *object) []change {
	delete(c.live, nameOf(owner))
	changes := []change{{object: owner, gone: true, at: time.Now()}}
	for _, name := range []string{"1", "2"} {
		if pod := c.live[objectName{"Pod", "team", owner.GetName() + name}]; pod != nil && metav1.IsControlledBy(pod, owner) {
			changes = append(changes, c.remove(pod)...)
		}
	}
	return changes
}

// sumsOf has what the view adds to the objects: how they are linked, and what they count of one another.
func sumsOf(state *view.State) string {
	lines := map[string]string{}
	for obj := range state.Objects() {
		line := fmt.Sprint(obj.Kind(), " ", obj.Metadata().Name)
		name := line
		if owner := obj.Metadata().Owner; owner != nil && !owner.Metadata().Gone {
			line += " of " + owner.Metadata().Name
		}
		switch obj := obj.(type) {
		case *view.Pod:
			line += fmt.Sprint(" ", obj.Status.Phase, " ", obj.Status.NodeName, " placed=", obj.Status.Node != nil && !obj.Status.Node.Gone)
		case *view.Node:
			line += fmt.Sprint(" free=", obj.Free("cpu"), ",", obj.Free("pods"))
		case *view.RayCluster:
			line += fmt.Sprint(" workers=", obj.Status.Workers.Pods, ",", obj.Status.Workers.Ready)
		case view.Queue:
			line += fmt.Sprint(" workloads=", obj.Counts().Pending, ",", obj.Counts().Admitted)
		}
		lines[name] = line
	}
	return strings.Join(slices.Sorted(maps.Values(lines)), "\n")
}

func TestTheViewThatFollowsEachChangeIsTheOneMadeFromScratch(t *testing.T) {
	target := newStandIn(t).open().Target
	for seed := range uint64(30) {
		c := &churn{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, live: map[objectName]*object{}}
		following, scratch := newInventory(target, nil), newInventory(target, nil)
		kept := newProjection(following)
		for round := range 40 {
			var changes []change
			for range 1 + c.IntN(4) {
				changes = append(changes, c.next()...)
			}
			following.catchUp(&mirror{changes: changes})
			scratch.catchUp(&mirror{changes: changes})
			clear(scratch.stale)
			fresh := newProjection(scratch)
			for _, p := range []*projection{kept, fresh} {
				err := p.refresh()
				if err != nil {
					t.Fatal(err)
				}
			}
			if got, want := sumsOf(kept.state), sumsOf(fresh.state); got != want {
				t.Fatalf("seed %d, round %d: got\n%s\n\nwant\n%s", seed, round, got, want)
			}
		}
	}
}

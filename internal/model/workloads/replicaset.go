package workloads

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

type replicaSets struct {
	api    *kube.API
	client *kube.Client
	queue  *kube.Queue[*view.ReplicaSet]
	stream random.Stream
	// active holds each set's pods that are neither ended nor deleted, so that a pass need not count them.
	active map[*view.ReplicaSet]map[*view.Pod]struct{}
	lost   map[*view.ReplicaSet]*kube.Losses
}

var errSelectorChanged = errors.New("spec.selector: Invalid value: field is immutable")

func startReplicaSets(api *kube.API) {
	const name = "the ReplicaSet controller"
	c := &replicaSets{api: api, client: kube.NewClient(api, name, clientQPS, clientBurst), stream: api.Stream(name, "")}
	c.active, c.lost = map[*view.ReplicaSet]map[*view.Pod]struct{}{}, map[*view.ReplicaSet]*kube.Losses{}
	c.queue = kube.NewQueue(api, name, c.reconcile)
	kube.Admit(api, func(r kube.Request[*view.ReplicaSet]) error {
		if r.Old != nil && r.Old.Spec.Selector.String() != r.Object.Spec.Selector.String() {
			return errSelectorChanged
		}
		return nil
	})
	kube.Watch(api, func(set *view.ReplicaSet, change kube.Change) {
		if change.Has(kube.Added) {
			c.active[set], c.lost[set] = map[*view.Pod]struct{}{}, &kube.Losses{}
		}
		if change.Has(kube.Removed) {
			delete(c.active, set)
			delete(c.lost, set)
		} else {
			c.queue.Add(set)
		}
	})
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		set, ok := pod.Owner.(*view.ReplicaSet)
		if !ok || set.Gone || !change.Has(kube.Added|kube.Terminating|kube.Ended|kube.Removed) {
			return
		}
		if pod.Active() {
			c.active[set][pod] = struct{}{}
		} else if _, counted := c.active[set][pod]; counted {
			delete(c.active[set], pod)
			c.lost[set].Note(pod)
		}
		c.queue.Add(set)
	})
}

func (c *replicaSets) reconcile(set *view.ReplicaSet) kube.Result {
	if set.Deleting {
		return kube.Result{}
	}
	active := len(c.active[set])
	if extra := active - set.Spec.Replicas; extra > 0 {
		why := c.api.Decide(surplus)
		for _, pod := range c.inOrderOfDeletion(set)[:extra] {
			c.api.Delete(pod, why)
		}
	}
	if active >= set.Spec.Replicas {
		*c.lost[set] = nil
	}
	newPod := func() *view.Pod { return view.NewPod(set.Spec.Template, set) }
	return createPods(c.api, c.client, set, set.Spec.Replicas-active, c.lost[set], newPod, func() {})
}

func (c *replicaSets) inOrderOfDeletion(set *view.ReplicaSet) []*view.Pod {
	related := []*view.ReplicaSet{set}
	if set.Owner != nil {
		related = slices.Collect(view.Owned[*view.ReplicaSet](set.Owner))
	}
	crowd := map[string]int{}
	for _, sibling := range related {
		for _, pod := range activePods(sibling) {
			crowd[pod.Status.NodeName]++
		}
	}
	cost := func(p *view.Pod) int {
		value, _ := strconv.Atoi(p.Annotations[corev1.PodDeletionCost])
		return value
	}
	// Ages compare by powers of two, and UIDs settle the rest, so among like pods the choice is random.
	age := func(since time.Duration) int64 { return int64(bits.Len64(uint64(max(0, c.api.Now()-since)))) }
	pods := activePods(set)
	slices.SortStableFunc(random.Pick(&c.stream, pods, len(pods)), func(a, b *view.Pod) int {
		return cmp.Or(leastAdvanced(a, b), cost(a)-cost(b), crowd[b.Status.NodeName]-crowd[a.Status.NodeName], newestFirst(a, b, age))
	})
	return pods
}

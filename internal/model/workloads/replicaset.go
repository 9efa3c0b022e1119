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
}

// setState is what the controller keeps of a set.
type setState struct {
	// active counts the pods that are neither ended nor deleted, so that a pass need not.
	active int
	lost   kube.Losses
}

// counted marks the pods that are in their set's count.
type counted struct{}

var errSelectorChanged = errors.New("spec.selector: Invalid value: field is immutable")

func startReplicaSets(api *kube.API) {
	const name = "the ReplicaSet controller"
	c := &replicaSets{api: api, client: kube.NewClient(api, name, clientQPS, clientBurst), stream: api.Stream(name, "")}
	c.queue = kube.NewQueue(api, name, c.reconcile)
	kube.Admit(api, func(r kube.Request[*view.ReplicaSet]) error {
		if r.Old != nil && r.Old.Spec.Selector.String() != r.Object.Spec.Selector.String() {
			return errSelectorChanged
		}
		return nil
	})
	kube.Watch(api, func(set *view.ReplicaSet, change kube.Change) {
		if change.Has(kube.Added) {
			view.SetNote(set, &setState{})
		}
		if !change.Has(kube.Removed) {
			c.queue.Add(set)
		}
	})
	kube.Watch(api, c.podChanged)
}

func (c *replicaSets) podChanged(pod *view.Pod, change kube.Change) {
	set, ok := pod.Owner.(*view.ReplicaSet)
	if !ok || set.Gone || !change.Has(kube.Added|kube.Terminating|kube.Ended|kube.Removed) {
		return
	}
	switch r, inCount := view.NoteOf[setState](set), view.NoteOf[counted](pod) != nil; {
	case pod.Active() && !inCount:
		view.SetNote(pod, &counted{})
		r.active++
	case !pod.Active() && inCount:
		view.SetNote[counted](pod, nil)
		r.active--
		r.lost.Note(pod)
	}
	c.queue.Add(set)
}

func (c *replicaSets) reconcile(set *view.ReplicaSet) kube.Result {
	if set.Deleting {
		return kube.Result{}
	}
	r := view.NoteOf[setState](set)
	missing := set.Spec.Replicas - r.active
	if missing < 0 {
		why := c.api.Decide(surplus)
		for _, pod := range c.podsToDelete(set, -missing) {
			c.api.Delete(pod, why)
		}
	}
	if missing <= 0 {
		r.lost = nil
	}
	newPod := func() *view.Pod { return view.NewPod(set.Spec.Template, set) }
	return createPods(c.api, c.client, set, missing, &r.lost, newPod, func() {})
}

// podsToDelete is getPodsToDelete.
func (c *replicaSets) podsToDelete(set *view.ReplicaSet, n int) []*view.Pod {
	pods, crowd := activePods(set), map[string]int{}
	for _, pod := range pods {
		crowd[pod.Status.NodeName]++
	}
	if set.Owner != nil {
		for sibling := range view.Owned[*view.ReplicaSet](set.Owner) {
			if sibling == set {
				continue
			}
			for _, pod := range activePods(sibling) {
				crowd[pod.Status.NodeName]++
			}
		}
	}
	// Ages compare by powers of two, and UIDs settle the rest, so among like pods the choice is random.
	age := func(since time.Duration) int64 { return int64(bits.Len64(uint64(max(0, c.api.Now()-since)))) }
	type ranked struct {
		*view.Pod
		cost, crowd int
	}
	order := func(a, b ranked) int {
		if order := cmp.Or(leastAdvanced(a.Pod, b.Pod), a.cost-b.cost, b.crowd-a.crowd); order != 0 {
			return order
		}
		return newestFirst(a.Pod, b.Pod, age)
	}
	all := make([]ranked, len(pods))
	for i, pod := range random.Pick(&c.stream, pods, len(pods)) {
		all[i] = ranked{Pod: pod, crowd: crowd[pod.Status.NodeName]}
		if cost, has := pod.Annotations[corev1.PodDeletionCost]; has {
			all[i].cost, _ = strconv.Atoi(cost)
		}
	}
	for i, r := range firstInOrder(all, n, order) {
		pods[i] = r.Pod
	}
	return pods[:n]
}

// firstInOrder is the first n after a stable sort. A rollout takes a few pods at a time from many, so it sorts only those that may be.
func firstInOrder[T any](items []T, n int, order func(a, b T) int) (first []T) {
	for i, item := range items {
		if i < 2*n || order(item, first[n-1]) < 0 {
			first = append(first, item)
		}
		if len(first) == 2*n || i == len(items)-1 {
			slices.SortStableFunc(first, order)
			first = first[:n]
		}
	}
	return first
}

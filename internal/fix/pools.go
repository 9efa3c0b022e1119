package fix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func poolPath(index int, field string) string { return fmt.Sprintf("nodePools[%d].%s", index, field) }

func (s Scene) indexOf(pool *view.Pool) int {
	return slices.IndexFunc(s.Env.NodePools, func(stated spec.NodePool) bool { return stated.Name == pool.Name })
}

// moreNodes gives a pool more nodes from the start and, if it autoscales, keeps them.
func moreNodes(s Scene, pool *view.Pool) []Change {
	i := s.indexOf(pool)
	if i < 0 {
		return nil
	}
	stated := s.Env.NodePools[i]
	return Each(Above(stated.Count), func(n int) Change {
		c, value := Change{Toll: Capacity, Words: fmt.Sprintf("raise the count of pool %s to %d", pool.Name, n)}, strconv.Itoa(n)
		if pool.Autoscale {
			c.Words = fmt.Sprintf("raise the min of pool %s to %d", pool.Name, n)
			c.Settings = []spec.Edit{{Path: poolPath(i, "min"), Value: value}}
		}
		if !pool.Autoscale || s.Env.Writes(poolPath(i, "count")) {
			c.Settings = append(c.Settings, spec.Edit{Path: poolPath(i, "count"), Value: value})
		}
		if n > stated.Max && s.Env.Writes(poolPath(i, "max")) {
			c.Settings = append(c.Settings, spec.Edit{Path: poolPath(i, "max"), Value: value})
		}
		return c
	})
}

// higherMax lets a pool that autoscales grow further.
func higherMax(s Scene, pool *view.Pool) []Change {
	if s.indexOf(pool) < 0 || !pool.Autoscale || pool.Size() < pool.Max {
		return nil
	}
	return Each(Above(pool.Max), func(n int) Change {
		return Setting(poolPath(s.indexOf(pool), "max"), strconv.Itoa(n),
			fmt.Sprintf("raise the max of pool %s to %d", pool.Name, n)).Taking(Capacity)
	})
}

// Grow offers a pool room to grow, or its nodes before they are needed.
func Grow(s Scene, pool *view.Pool) []Change {
	return append(higherMax(s, pool), moreNodes(s, pool)...)
}

// AnyPool offers more nodes where no pod says which are short.
func AnyPool(s Scene) (changes []Change) {
	for _, pool := range s.State.Pools {
		changes = append(changes, Grow(s, pool)...)
	}
	return changes
}

// largerNodes gives the nodes of a pool more of a resource that they have.
func largerNodes(s Scene, pool *view.Pool, name corev1.ResourceName) []Change {
	has := pool.Template.Spec.Allocatable.Get(name)
	if s.indexOf(pool) < 0 || has == 0 {
		return nil
	}
	return Each(Multiples(name, *view.Quantity(name, has)), func(amount string) Change { return nodesWith(s, pool, name, amount) })
}

func nodesWith(s Scene, pool *view.Pool, name corev1.ResourceName, amount string) Change {
	path := fmt.Sprintf("%s[%q]", poolPath(s.indexOf(pool), "resources"), name)
	return Setting(path, amount, fmt.Sprintf("give each node of pool %s %s %s", pool.Name, amount, name)).Taking(Drastic)
}

// lack is a scheduler's reason that names a resource, or "".
type lack interface {
	view.Reason
	Lacked() corev1.ResourceName
}

// poolChanges offers room for a pod in the pools that it may use.
func poolChanges(s Scene, pod *view.Pod) (changes []Change) {
	suited := false
	for _, pool := range s.State.Pools {
		anyNode := pod.Spec.With(func(spec *corev1.PodSpec) { spec.NodeSelector = withoutHostname(spec.NodeSelector) })
		_, blocked := rules.BlockingTaint(pod.Spec.Tolerations, pool.Template.Spec.Taints)
		if blocked || !rules.Selects(anyNode, pool.Template) || s.indexOf(pool) < 0 {
			continue
		}
		name, lacking := rules.Lacking(pod.Spec, pool.Template)
		if lacking {
			changes = append(changes, largerNodes(s, pool, name)...)
			changes = append(changes, nodesWith(s, pool, name, view.Quantity(name, 2*pod.Spec.Requests.Get(name)).String()))
			continue
		}
		suited = true
		changes = append(changes, Grow(s, pool)...)
		if rejection, known := view.ReasonOf[lack](cmp.Or(pod.Status.Rejected, pod.Waiting)); known {
			changes = append(changes, largerNodes(s, pool, rejection.Lacked())...)
		}
	}
	if suited || len(s.State.Pools) == 0 || len(pod.Spec.NodeSelector) == 0 {
		return changes
	}
	name := fmt.Sprintf("added-%d", len(s.Env.NodePools))
	return append(changes, Each([]int{1, 2, 4, 8}, func(n int) Change {
		pool := fmt.Sprintf("{name: %s, count: %d, resources: %s, labels: %s}", name, n, JSON(pod.Spec.Requests.List()),
			JSON(pod.Spec.NodeSelector))
		words := fmt.Sprintf("add a pool of %d with the labels and the resources that the pod asks for", n)
		return Setting(fmt.Sprintf("nodePools[%d]", len(s.Env.NodePools)), pool, words).Taking(Drastic)
	})...)
}

// withoutHostname is for a pod that is pinned to a node, where the others may go to new ones.
func withoutHostname(selector map[string]string) map[string]string {
	rest := maps.Clone(selector)
	delete(rest, corev1.LabelHostname)
	return rest
}

package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// pools goes on from a pod that found no node to why none has been added for it.
func (q *inquiry) pools(pod *view.Pod) {
	if q.past {
		return
	}
	var kinds, parts []string
	autoscaled := false
	for _, pool := range q.State.Pools {
		autoscaled = autoscaled || pool.Autoscale
		if !rules.Suits(pool, pod.Spec) {
			continue
		}
		switch rule, words := q.poolState(pool, pod); rule {
		case "":
		case "node-coming":
			// Whatever holds the other pools back is beside the point.
			q.add(rule, "%s", words)
			return
		default:
			if parts = append(parts, words); !slices.Contains(kinds, rule) {
				kinds = append(kinds, rule)
			}
		}
	}
	switch {
	case autoscaled && rules.Expendable(pod.Priority()):
		q.add("pod-expendable", "Cluster Autoscaler adds no node for a priority below -10")
	case len(parts) > 0:
		q.add(strings.Join(kinds, ":"), "%s", strings.Join(parts, ", "))
	case autoscaled && !slices.ContainsFunc(q.State.Pools, func(pool *view.Pool) bool { return pool.Autoscale && rules.Suits(pool, pod.Spec) }):
		q.add("no-pool:"+q.Root(), "no pool that autoscales has nodes that could take it")
	}
}

// poolState says where a pool that suits the pod stands. The rule is empty if there is nothing to tell.
func (q *inquiry) poolState(pool *view.Pool, pod *view.Pod) (rule, words string) {
	const firstScaleUp = 40 * time.Second
	switch wait := pool.BackoffUntil - q.State.Now; {
	case pool.Starting == 1:
		return "node-coming", "a node is on its way in pool " + pool.Name
	case pool.Starting > 1:
		return "node-coming", fmt.Sprintf("%d nodes are on their way in pool %s", pool.Starting, pool.Name)
	case pool.Unfilled > 0:
		return "pool-out-of-stock", fmt.Sprintf("pool %s is out of stock", pool.Name)
	case !pool.Autoscale:
	case pool.Size() >= pool.Max:
		return "pool-at-max", fmt.Sprintf("pool %s is at its max of %d", pool.Name, pool.Max)
	case wait > 0:
		return "pool-out-of-stock", fmt.Sprintf("pool %s is out of stock or too slow to start nodes, and Cluster Autoscaler passes it over for %s more", pool.Name, Duration(wait))
	case q.State.Now-pod.Created <= firstScaleUp:
		return "node-coming", "Cluster Autoscaler has yet to grow pool " + pool.Name
	}
	return "", ""
}

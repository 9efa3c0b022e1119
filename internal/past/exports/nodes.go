package exports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/past"
)

var (
	nodeNameRole = newRole("node", "a node's name", false, `sn|hostname|nodename|machine|machineid`)
	modelRole    = newRole("model", "its kind of GPU", false, `model|gpumodel|gputype|gpuproduct`)
)

// readNodes reads a table with a row for each node, as Alibaba's traces come with.
func (s *sheet) readNodes() error {
	s.take(nodeNameRole)
	model, z := s.take(modelRole), s.takeSizes()
	if !z.cpus.found() {
		s.need(cpusRole)
		return s.err
	}
	var nodes []past.Pool
	for _, row := range s.Rows {
		sets, why := z.podSets(row)
		if why != "" {
			s.leaveOut(row, why)
			continue
		}
		node := past.Pool{Allocatable: sets[0].Requests}
		if kind := model.cell(row); kind != "" {
			node.Labels = map[string]string{"nvidia.com/gpu.product": past.Name(kind)}
		}
		nodes = append(nodes, node)
	}
	s.record.Pools = pooled(nodes)
	return s.err
}

// pooled makes a pool of the nodes that are alike.
func pooled(nodes []past.Pool) (pools []past.Pool) {
	places := map[string]int{}
	for _, node := range nodes {
		key := fmt.Sprint(node.Allocatable, node.Labels, node.Taints)
		i, known := places[key]
		if !known {
			i, places[key], pools = len(pools), len(pools), append(pools, node)
		}
		pools[i].Min++
		pools[i].Max++
	}
	slices.SortStableFunc(pools, func(a, b past.Pool) int { return cmp.Compare(b.Max, a.Max) })
	for i := range pools {
		pools[i].Name = fmt.Sprint("pool-", i+1)
	}
	return pools
}

package starter

import (
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Setup returns a scenario that only brings up manifests or a dump, and says what it had to make up for that.
// Stated is the user's environment, or nil. The source must be able to read standard input again.
func Setup(source input.Source, paths []string, stated *spec.Environment) (text []byte, madeUp []metrics.Assumption, err error) {
	// One node may be lost while another takes a new worker.
	const spareNodes = 2
	inputs, err := read(source, paths)
	if err != nil {
		return nil, nil, err
	}
	given := slices.Concat(inputs...)
	if stated != nil {
		given = append(given, stated.Snapshot...)
	}
	s := survey(given, 0)
	for i, path := range paths {
		if slices.ContainsFunc(inputs[i], (*spec.Manifest).Stored) {
			s.Dumps = append(s.Dumps, strconv.Quote(path))
		} else {
			s.Applies = append(s.Applies, strconv.Quote(path))
		}
	}
	if stated != nil {
		s.BatchScheduler = ""
	}
	if stated != nil && len(stated.NodePools)+len(stated.Karpenter.InstanceTypes) > 0 {
		s.Pools, s.Stubs = nil, nil
	}
	nodes := 0
	for _, p := range s.Pools {
		p.Count += spareNodes
		nodes += p.Count
	}
	assume := func(applies bool, name, value, message string) {
		if applies {
			madeUp = append(madeUp, metrics.Assumption{Name: name, Value: value, Message: message})
		}
	}
	assume(nodes > 0, "nodePools", diagnose.Counted(nodes, "node"),
		"the input has no nodes, so these are made up, with room to spare; give yours with --env, or in a scenario")
	assume(s.BatchScheduler != "", "kuberay.batchScheduler", string(s.BatchScheduler),
		"that is what the manifests point to; state it with --env")
	assume(len(s.StandIns) > 0, "queues", "stand-ins",
		"the manifests name queues that they do not hold, so one that admits everything stands in")
	text, err = s.Text()
	return text, madeUp, err
}

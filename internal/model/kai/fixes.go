package kai

import (
	"fmt"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
)

// createQueue is a mender that adds a queue with no quota and no limit.
func createQueue(name string) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		const open = "{quota: 0, limit: -1, overQuotaWeight: 1}"
		const resources = "{cpu: " + open + ", memory: " + open + ", gpu: " + open + "}"
		queue := fmt.Sprintf("{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: %q}, spec: {resources: %s}}", name, resources)
		return []fix.Change{{Words: "create KAI's Queue " + name, Target: m, Added: []string{queue}, Toll: fix.Capacity}}
	}
}

// countsNone gives a suspended group no replicas, which KAI would wait for.
func countsNone(_ fix.Scene, m *spec.Manifest) []fix.Change {
	c := fix.Change{Words: "give the suspended groups of " + m.String() + " no replicas", Target: m}
	for _, pods := range m.PodSources() {
		if pods.Group != nil && pods.Group.Suspend {
			c.Edits = append(c.Edits, spec.Edit{Path: pods.CountPath(), Value: "0"}, spec.Edit{Path: pods.GroupPath() + ".minReplicas", Value: "0"})
		}
	}
	return []fix.Change{c}
}

package spec

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/metrics"
)

// readEvidence reads an object of a kind that is not modelled, as far as it tells of those that are.
func (m *Manifest) readEvidence() {
	if slices.Contains(convert.EvidenceKinds, m.GVK) && (m.stored || m.GVK.Kind == "Event") {
		m.evidence, m.stored = m.settings.Kinds.NewObject(m.GVK), true
		err := json.Unmarshal(m.JSON(), m.evidence)
		if err == nil {
			return
		}
		m.evidence = nil
		m.note(metrics.Warning, RuleWrongType, m.Position, "it cannot be read, and is skipped: "+err.Error(), saveWhole)
		return
	}
	m.noteUnknownKind()
}

// Evidence gathers the Events and the claims of a dump.
func (ms Manifests) Evidence() *convert.Evidence {
	evidence := &convert.Evidence{}
	for _, m := range ms {
		if m.evidence != nil {
			evidence.Add(m.evidence.DeepCopyObject())
		}
	}
	return evidence
}

// LatestTime is the last time at which a stored object is known to have changed.
func (m *Manifest) LatestTime() time.Time { return m.latest }

func (m *Manifest) latestTime() time.Time {
	latest := m.API.GetCreationTimestamp().Time
	later := func(written *node) {
		if written == nil {
			return
		}
		if at, err := time.Parse(time.RFC3339, written.scalar()); err == nil && at.After(latest) {
			latest = at
		}
	}
	status := m.doc().get("status")
	later(status.get("endTime"))
	later(status.get("lastUpdateTime"))
	for _, container := range slices.Concat(status.get("initContainerStatuses").list(), status.get("containerStatuses").list()) {
		later(container.get("state").get("running").get("startedAt"))
		later(container.get("state").get("terminated").get("finishedAt"))
		later(container.get("lastState").get("terminated").get("finishedAt"))
	}
	for _, condition := range status.get("conditions").list() {
		later(condition.get("lastTransitionTime"))
		later(condition.get("lastHeartbeatTime"))
	}
	return latest
}

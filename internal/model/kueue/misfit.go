package kueue

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// misfit is a pod set for which a topology has too little room.
type misfit struct {
	topology, level, set string
	index                int
	required, sliced     bool
	// hopeless means that it would not fit with all other workloads gone either.
	hopeless           bool
	fit, needed, nodes int
	excluded           map[string]int
	// observed is the whole message, where a cluster gave it.
	observed string
}

func (m *misfit) unit() string {
	if m.sliced {
		return "slice"
	}
	return "pod"
}

func (m *misfit) String() string {
	text := fmt.Sprintf("topology %q allows to fit only %d out of %d %s(s)", m.topology, m.fit, m.needed, m.unit())
	switch {
	case m.observed != "":
		return m.observed
	case m.nodes == 0:
		return noDomains + m.level
	case m.fit == 0:
		text = fmt.Sprintf("topology %q doesn't allow to fit any of %d %s(s)", m.topology, m.needed, m.unit())
	}
	var reasons []string
	for _, why := range slices.Sorted(maps.Keys(m.excluded)) {
		reasons = append(reasons, fmt.Sprint(why, ": ", m.excluded[why]))
	}
	if len(reasons) > 0 {
		text += fmt.Sprintf(". Total nodes: %d; excluded: %s", m.nodes, strings.Join(reasons, ", "))
	}
	return text
}

func (m *misfit) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = m.String()
	if m.nodes == 0 {
		q.Add(codeNoDomain, "no ready node has its flavor's labels and all those of its topology, such as %s", m.level)
		q.Offer(fix.AnyPool)
		if slices.ContainsFunc(q.State.Pools, func(pool *view.Pool) bool { return pool.Autoscale }) {
			q.Advice = "give the queue a provisioning admission check: without one there is no pod, and so no autoscaler adds a node"
		}
		return
	}
	where, even := "Topology "+m.topology, ""
	if m.required {
		where = "the best " + m.level + " of " + where
	}
	if m.hopeless {
		even = ", and too little even with no other workload"
	}
	q.Add(codeNoDomain, "%s has room for %d of the %s of pod set %s%s", where, m.fit, diagnose.Counted(m.needed, m.unit()), m.set, even)
	q.Offer(fix.AnyPool)
}

const noDomains = "no topology domains at level: "

var misfitText = regexp.MustCompile(`pod set ([^:]+): (?:topology "([^"]+)" (?:allows to fit only (\d+) out of|doesn't allow to fit any of) (\d+) (pod|slice)|` +
	noDomains + `([^\s;,]+))`)

// observeMisfit is nil for a message that is about something else.
func observeMisfit(message string) *misfit {
	found := misfitText.FindStringSubmatch(message)
	if found == nil {
		return nil
	}
	m := &misfit{set: found[1], topology: found[2], sliced: found[5] == "slice", level: found[6], observed: message}
	m.fit, _ = strconv.Atoi(found[3])
	m.needed, _ = strconv.Atoi(found[4])
	if m.level == "" {
		m.nodes = 1
	}
	return m
}

// hostOf is the name by which an assignment knows a node.
func hostOf(node *view.Node) string { return cmp.Or(node.Labels[corev1.LabelHostname], node.Name) }

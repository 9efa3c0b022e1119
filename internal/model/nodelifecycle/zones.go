package nodelifecycle

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// zones counts the nodes, and those that are down, in each zone and in all.
type zones struct {
	all    zoneHealth
	byName map[string]*zone
}

type zoneHealth struct{ nodes, down int }

type zone struct {
	zoneHealth
	// lastTainted is when it last had a node tainted NoExecute.
	lastTainted time.Duration
}

// standing is a node as it was counted.
type standing struct {
	zone *zone
	down bool
}

func (zs *zones) count(node *view.Node) {
	s := view.NoteOf[standing](node)
	if s == nil {
		s = &standing{}
		view.SetNote(node, s)
	} else {
		zs.add(s, -1)
	}
	if node.Gone {
		view.SetNote[standing](node, nil)
	} else {
		s.zone, s.down = zs.named(node.Labels[corev1.LabelTopologyZone]), !node.Status.Ready
		zs.add(s, +1)
	}
}

func (zs *zones) named(name string) *zone {
	if zs.byName == nil {
		zs.byName = map[string]*zone{}
	}
	if zs.byName[name] == nil {
		zs.byName[name] = &zone{lastTainted: view.Never}
	}
	return zs.byName[name]
}

func (zs *zones) add(s *standing, sign int) {
	for _, health := range [...]*zoneHealth{&zs.all, &s.zone.zoneHealth} {
		health.nodes += sign
		if s.down {
			health.down += sign
		}
	}
}

// evictionGap is the least time between two nodes of a zone getting NoExecute.
func (z zoneHealth) evictionGap() time.Duration {
	const smallZone = 50
	switch {
	case z.down == z.nodes || z.down <= 2 || 100*z.down < 55*z.nodes:
		return 10 * time.Second
	case z.nodes > smallZone:
		return 100 * time.Second
	}
	return view.Never
}

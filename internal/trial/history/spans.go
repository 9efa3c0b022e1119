package history

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	// Each role has its own bound, so that other tenants' pods cannot crowd out Ray's.
	mostOpenPerRole = 300
	mostClosed      = 2000
)

type spans struct {
	open      map[uint64]*openSpan
	perRole   map[metrics.Role]int
	closed    []metrics.Span
	dropped   int
	untracked int
	round     int
}

type openSpan struct {
	metrics.Span
	// round is the latest sample that saw the object.
	round int
}

func (t *spans) sample(s *view.State) (changed bool) {
	if t.open == nil {
		t.open, t.perRole = map[uint64]*openSpan{}, map[metrics.Role]int{}
	}
	t.round++
	now, untracked := s.Now.Seconds(), 0
	for obj := range s.Objects() {
		role, state, node := doing(obj)
		if state == "" {
			continue
		}
		span := t.open[obj.Metadata().UID]
		switch {
		case span == nil && t.perRole[role] >= mostOpenPerRole:
			untracked++
			continue
		case span == nil:
			span = &openSpan{Span: metrics.Span{Object: view.Describe(obj), Role: role, From: now}}
			t.open[obj.Metadata().UID] = span
			t.perRole[role]++
		case span.State != state || span.Node != node:
			t.close(span.Span, now)
			span.From = now
		}
		changed = changed || span.State != state || span.Node != node
		span.State, span.Node, span.round = state, node, t.round
	}
	t.untracked = max(t.untracked, untracked)
	return t.closeUnseen(now) || changed
}

func (t *spans) closeUnseen(now float64) (changed bool) {
	var ended []uint64
	for uid, span := range t.open {
		if span.round != t.round {
			ended = append(ended, uid)
		}
	}
	slices.Sort(ended)
	for _, uid := range ended {
		t.close(t.open[uid].Span, now)
		t.perRole[t.open[uid].Role]--
		delete(t.open, uid)
	}
	return len(ended) > 0
}

// close keeps the latest spans, since a trial ends with its failure.
func (t *spans) close(span metrics.Span, now float64) {
	span.To = now
	if span.To == span.From {
		return
	}
	t.closed = append(t.closed, span)
	if len(t.closed) > mostClosed {
		t.closed = t.closed[1:]
		t.dropped++
	}
}

func (t *spans) fill(detail *metrics.Detail, now float64) {
	all := slices.Clone(t.closed)
	for _, span := range t.open {
		span.To = now
		all = append(all, span.Span)
	}
	slices.SortStableFunc(all, func(a, b metrics.Span) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Object, b.Object))
	})
	detail.Spans, detail.DroppedSpans, detail.Untracked = all, t.dropped, t.untracked
}

// doing returns an empty state for an object that has ended or is not drawn.
func doing(obj view.Object) (role metrics.Role, state metrics.State, node string) {
	switch o := obj.(type) {
	case *view.Pod:
		role = metrics.RolePlainPod
		if _, ofRay := o.Owner.(*view.RayCluster); ofRay {
			role = metrics.RoleRayPod
		}
		return role, podState(o), o.Status.NodeName
	case *view.RayService:
		return metrics.RoleService, serviceState(o), ""
	case view.Batch:
		// A RayJob's submitter is no job of the user's.
		if o.Metadata().Owner == nil {
			return metrics.RoleJob, jobState(o), ""
		}
	}
	return "", "", ""
}

func podState(pod *view.Pod) metrics.State {
	switch {
	case pod.Ended():
		return ""
	case pod.Deleting:
		return metrics.StateStopping
	case !pod.Bound():
		return metrics.StatePending
	case !pod.Status.Ready:
		return metrics.StateStarting
	}
	return metrics.StateRunning
}

func jobState(job view.Batch) metrics.State {
	switch phase := job.Phase(); {
	case phase.Final():
		return ""
	case phase == view.JobSuspending || phase == view.JobRetrying:
		return metrics.StateStopping
	case job.Suspended():
		return metrics.StatePending
	case phase == view.JobRunning:
		return metrics.StateRunning
	}
	return metrics.StateStarting
}

func serviceState(service *view.RayService) metrics.State {
	switch status := &service.Status; {
	case status.Suspended:
		return metrics.StatePending
	case status.RollingBack:
		return metrics.StateRollingBack
	case status.Upgrading():
		return metrics.StateUpgrading
	case status.Ready:
		return metrics.StateRunning
	}
	return metrics.StateStarting
}

package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func (s *sideBySide) timelines() page.Pictures {
	return picturesOf("Jobs, and pods by node", s.captions, func(i int, width float64) *chart.Chart {
		trial := s.trials[i]
		c := chart.Timeline(width, s.time, lanesOf(withoutBlips(trial.Spans, s.time.High/width)), momentsOf(trial)...)
		if trial.DroppedSpans > 0 {
			c.Note += fmt.Sprintf(" The %d earliest bars were not kept.", trial.DroppedSpans)
		}
		if trial.Untracked > 0 {
			c.Note += fmt.Sprintf(" Up to %d objects at a time were not followed.", trial.Untracked)
		}
		return c
	})
}

// withoutBlips drops the moment that every pod spends before it has a node, unless the trial ends in it.
func withoutBlips(spans []metrics.Span, pixel float64) []metrics.Span {
	end := 0.0
	for _, span := range spans {
		end = max(end, span.To)
	}
	return slices.DeleteFunc(slices.Clone(spans), func(span metrics.Span) bool {
		return span.State == metrics.StatePending && span.To-span.From < pixel && span.To < end
	})
}

// place is a lane. The picture may not have room for all, so they rank by how much they tell.
type place struct {
	rank int
	name string
}

func lanesOf(spans []metrics.Span) []chart.Lane {
	withRay := map[string]bool{}
	for _, span := range spans {
		withRay[span.Node] = withRay[span.Node] || span.Role == metrics.RoleRayPod
	}
	type trackID struct {
		place
		object string
	}
	var places []place
	tracks, index := map[place][]chart.Track{}, map[trackID]int{}
	for _, span := range spans {
		at := placeOf(span, withRay[span.Node])
		if tracks[at] == nil {
			places = append(places, at)
		}
		id := trackID{at, span.Object}
		if _, known := index[id]; !known {
			_, name, _ := strings.Cut(span.Object, " ")
			added := chart.Track{Name: name[strings.LastIndex(name, "/")+1:], Minor: span.Role == metrics.RolePlainPod}
			index[id], tracks[at] = len(tracks[at]), append(tracks[at], added)
		}
		track := &tracks[at][index[id]]
		track.Bars = append(track.Bars, barOf(span))
	}
	slices.SortFunc(places, func(a, b place) int {
		// By length first, so that node-2 comes before node-10.
		return cmp.Or(a.rank-b.rank, len(a.name)-len(b.name), cmp.Compare(a.name, b.name))
	})
	lanes := make([]chart.Lane, len(places))
	for i, at := range places {
		lanes[i] = chart.Lane{Name: at.name, Tracks: tracks[at]}
	}
	return lanes
}

func placeOf(span metrics.Span, nodeHasRay bool) place {
	switch {
	case span.Role == metrics.RoleService:
		return place{0, "services"}
	case span.Role == metrics.RoleJob:
		return place{1, "jobs"}
	case span.Node == "":
		return place{2, "no node"}
	case nodeHasRay:
		return place{3, span.Node}
	}
	return place{4, span.Node}
}

func barOf(span metrics.Span) chart.Bar {
	classes := map[metrics.State]string{
		metrics.StatePending: "waiting", metrics.StateStarting: "starting", metrics.StateRunning: "running",
		metrics.StateStopping: "stopping", metrics.StateUpgrading: "upgrade", metrics.StateRollingBack: "rollback",
	}
	bar := chart.Bar{
		From: span.From, To: span.To, Class: cmp.Or(classes[span.State], "other"), State: string(span.State),
		Tip: fmt.Sprintf("%s: %s from %s to %s", joinPresent(" on ", span.Object, span.Node), span.State, chart.Clock(span.From),
			chart.Clock(span.To)),
	}
	if span.Role == metrics.RolePlainPod && span.Node != "" {
		bar.Class, bar.State = "other", "other pod"
	}
	return bar
}

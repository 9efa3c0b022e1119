package chart

import (
	"fmt"
	"slices"
)

// Lane is a group of tracks with one name, such as the pods of a node.
type Lane struct {
	Name   string
	Tracks []Track
}

// Track is the life of one object. It has at least one bar, and its bars are in order.
type Track struct {
	Name string
	Bars []Bar
	// Minor tracks give way to the others when a lane is full.
	Minor bool
}

// Bar is a stretch of time in one state. Class and State are its entry in the legend.
type Bar struct {
	From, To          float64
	Class, State, Tip string
}

const (
	rowHeight, laneGap      = 15, 6
	mostRows, mostRowsInOne = 60, 12
)

// Timeline draws lanes from the top until the picture is full, and notes how many tracks did not fit.
func Timeline(width float64, x Axis, lanes []Lane, moments ...Moment) *Chart {
	c := &Chart{Width: width}
	top, rowsLeft, leftOut := float64(headroom), mostRows, 0
	for _, lane := range lanes {
		rows := 0
		for _, minor := range []bool{false, true} {
			// ends holds the time from which each row is free.
			var ends []float64
			for _, track := range lane.Tracks {
				if track.Minor != minor {
					continue
				}
				row := slices.IndexFunc(ends, func(end float64) bool { return end <= track.Bars[0].From })
				if row < 0 && rows+len(ends) >= min(rowsLeft, mostRowsInOne) {
					leftOut++
					continue
				}
				if row < 0 {
					row, ends = len(ends), append(ends, 0)
				}
				ends[row] = track.Bars[len(track.Bars)-1].To
				c.track(x, track, top+laneGap/2+float64(rows+row)*rowHeight)
			}
			rows += len(ends)
		}
		if rows > 0 {
			c.rule("grid", 0, top, width-margin, top)
			c.label("end lane", c.gutter()-8, top+(laneGap+rowHeight)/2.0, clip(lane.Name, c.gutter()-8))
			top += float64(rows)*rowHeight + laneGap
			rowsLeft -= rows
		}
	}
	c.markAxis(x, top)
	c.markMoments(x, top, moments)
	c.Height = top + axisHeight
	if leftOut > 0 {
		c.Note = fmt.Sprintf("%d more do not fit the picture.", leftOut)
	}
	return c
}

func (c *Chart) track(x Axis, track Track, top float64) {
	const shortestName = 9 * letterWidth
	across := func(at float64) float64 { return x.position(at, c.gutter(), c.Width-margin) }
	longest := track.Bars[0]
	for _, bar := range track.Bars {
		c.box("bar "+bar.Class, across(bar.From), top+1, across(bar.To)-0.5, top+rowHeight-1, bar.Tip)
		c.key("bar "+bar.Class, bar.State, "")
		if bar.To-bar.From > longest.To-longest.From {
			longest = bar
		}
	}
	if room := across(longest.To) - across(longest.From) - 8; room >= shortestName && track.Name != "" {
		c.label("name", across(longest.From)+4, top+rowHeight/2.0, clip(track.Name, room))
	}
}

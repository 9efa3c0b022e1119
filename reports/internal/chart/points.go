package chart

import (
	"cmp"
	"slices"
)

// Shape is the outline of a mark, as a path that starts at its centre.
type Shape string

// The shapes, which tell marks apart without their colour.
const (
	Disc    Shape = "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z"
	Cross   Shape = "m-3.5-5.5l3.5 3.5 3.5-3.5 2 2-3.5 3.5 3.5 3.5-2 2-3.5-3.5-3.5 3.5-2-2 3.5-3.5-3.5-3.5z"
	Diamond Shape = "m0-5l5 5-5 5-5-5z"
	Star    Shape = "m0-9l2.6 5.6 6.1.8-4.5 4.2 1.2 6-5.4-3-5.4 3 1.2-6-4.5-4.2 6.1-.8z"
	Wedge   Shape = "m-4-3.5h8l-4 7z"
)

func (s Shape) at(x, y float64) string {
	var p pen
	p.to("M", x, y)
	return p.String() + string(s)
}

// Style is how a kind of point looks, and what the legend calls it.
type Style struct {
	Shape       Shape
	Class, Kind string
}

// Point is a mark, with a whisker along each axis on which the ends of its range differ.
type Point struct {
	X, Y           float64
	XRange, YRange [2]float64
	Style
	Tip string
	// Label is written beside it if there is room. Those of the highest Rank come first, and are drawn on top.
	Label string
	Rank  int
}

// Stairs joins points, in order from the left, as the best that can be had for each amount.
func (p *Plot) Stairs(name string, points []Point) {
	if len(points) == 0 {
		return
	}
	var line pen
	line.to("M", p.across(points[0].X), p.down(points[0].Y))
	for i, point := range points {
		y, next := p.down(point.Y), p.right
		if i+1 < len(points) {
			next = p.across(points[i+1].X)
		}
		line.to("V", y)
		line.to("H", next)
		p.taken = append(p.taken, area{p.across(point.X), y - 1, next, y + 1})
	}
	p.Paths = append(p.Paths, Path{Data: line.String(), Class: "line joint"})
	p.key("line joint", name, sampleLine)
}

// Reserve keeps the labels that are added from now on off these points.
func (p *Plot) Reserve(points []Point) {
	const radius = 6
	for _, point := range points {
		x, y := p.across(point.X), p.down(point.Y)
		p.taken = append(p.taken, area{x - radius, y - radius, x + radius, y + radius})
	}
}

// Points adds marks that were reserved.
func (p *Plot) Points(points []Point) {
	points = slices.Clone(points)
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(b.Rank, a.Rank) })
	var whiskers, marks []Path
	for _, point := range points {
		x, y := p.across(point.X), p.down(point.Y)
		var line pen
		if r := point.XRange; r[0] != r[1] {
			line.to("M", p.across(r[0]), y)
			line.to("H", p.across(r[1]))
		}
		if r := point.YRange; r[0] != r[1] {
			line.to("M", x, p.down(r[0]))
			line.to("V", p.down(r[1]))
		}
		whiskers = merged(whiskers, Path{Data: line.String(), Class: "whisker " + point.Class})
		mark := Path{Data: point.Shape.at(x, y), Class: "mark " + point.Class}
		if len(points) <= mostTips || point.Rank > 0 {
			mark.Tip = point.Tip
		}
		marks = merged(marks, mark)
		if point.Label != "" {
			p.labelPoint(point, x, y)
		}
		p.key(mark.Class, point.Kind, point.Shape.at(10, 7))
	}
	slices.Reverse(marks)
	p.Paths = slices.Concat(p.Paths, whiskers, marks)
}

// mostTips is the number of points above which a pointer could not pick one out, and an element for each would weigh the page down.
const mostTips = 200

// merged adds a path to the one of its class, unless either has a tip.
func merged(paths []Path, next Path) []Path {
	i := slices.IndexFunc(paths, func(p Path) bool { return p.Class == next.Class && p.Tip+next.Tip == "" })
	if i >= 0 {
		paths[i].Data += next.Data
	} else if next.Data != "" {
		paths = append(paths, next)
	}
	return paths
}

// labelPoint tries the places around a point. One with a rank may get a place further off. A line leads there.
func (p *Plot) labelPoint(point Point, x, y float64) {
	const near = 9
	text, farthest := clip(point.Label, p.right-p.left-8), near
	if point.Rank > 0 {
		farthest = int(p.bottom - p.top)
	}
	width := widthOf(text)
	var places []area
	for off := float64(near); off <= float64(farthest); off += lineHeight {
		centred := min(max(x-width/2, p.left+2), p.right-width)
		places = append(places,
			textAt(x+off+2, y-off, text), textAt(x+off+2, y, text), textAt(x-off-2-width, y+off, text), textAt(x-off-2-width, y, text),
			textAt(x+off+2, y+off, text), textAt(x-off-2-width, y-off, text), textAt(centred, y-off-6, text), textAt(centred, y+off+6, text))
	}
	at, found := p.place("point "+point.Class, text, places)
	if found {
		p.rule("leader", x, y, min(max(x, at.left), at.right), min(max(y, at.top), at.bottom))
	}
}

type area struct{ left, top, right, bottom float64 }

func textAt(x, y float64, text string) area {
	return area{x, y - lineHeight/2.0, x + widthOf(text), y + lineHeight/2.0}
}

func (a area) overlaps(b area) bool {
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

// place writes text at the first of some places that is free and within the plot, or not at all.
func (p *Plot) place(class, text string, places []area) (at area, found bool) {
	for _, at := range places {
		if at.left >= p.left && at.right <= p.Width && at.top >= 0 && at.bottom <= p.bottom && !slices.ContainsFunc(p.taken, at.overlaps) {
			p.label(class, at.left, (at.top+at.bottom)/2, text)
			p.taken = append(p.taken, area{at.left - letterWidth, at.top - 1, at.right + letterWidth, at.bottom + 1})
			return at, true
		}
	}
	return area{}, false
}

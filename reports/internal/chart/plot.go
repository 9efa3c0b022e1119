package chart

import "strconv"

// Plot is a chart with two axes, to which lines and points are added.
type Plot struct {
	*Chart
	x, y                     Axis
	left, right, top, bottom float64
	lines                    int
}

// NewPlot draws the axes.
func NewPlot(width float64, x, y Axis) *Plot {
	const height = 176
	p := &Plot{Chart: &Chart{Width: width, Height: height}, x: x, y: y, left: gutter, right: width - margin, top: 10, bottom: height - axisHeight}
	for _, tick := range y.Ticks {
		p.rule("grid", p.left, p.down(tick.At), p.right, p.down(tick.At))
		p.label("end", p.left-8, p.down(tick.At), tick.Text)
	}
	p.markAxis(x, p.bottom)
	return p
}

// All charts keep the same margins, so that one time stands at one place down the page.
const gutter, margin, axisHeight = 92, 18, 24

func (c *Chart) markAxis(x Axis, at float64) {
	c.rule("axis", gutter, at, c.Width-margin, at)
	for _, tick := range x.Ticks {
		across := x.position(tick.At, gutter, c.Width-margin)
		c.rule("axis", across, at, across, at+4)
		c.label("middle", across, at+14, clip(tick.Text, (c.Width-gutter)/float64(len(x.Ticks))))
	}
}

func (p *Plot) across(x float64) float64 { return p.x.position(x, p.left, p.right) }
func (p *Plot) down(y float64) float64   { return p.y.position(y, p.bottom, p.top) }

func (p *Plot) nextClass(name string) string {
	const colours = 6
	p.lines++
	class := "series" + strconv.Itoa(1+(p.lines-1)%colours)
	p.key(class, name)
	return class
}

// Steps adds a line on which each value holds until the next, and the last until end.
func (p *Plot) Steps(name string, at, values []float64, end float64) {
	class := p.nextClass(name)
	if len(at) == 0 {
		return
	}
	var line pen
	line.to("M", p.across(at[0]), p.down(values[0]))
	for i := 1; i < len(at); i++ {
		line.to("H", p.across(at[i]))
		line.to("V", p.down(values[i]))
	}
	line.to("H", p.across(end))
	p.Paths = append(p.Paths, Path{line.String(), "line " + class})
}

// Point is a dot, with a whisker from Low to High if they differ.
type Point struct {
	X, Y, Low, High float64
	// Class and Kind are the point's entry in the legend.
	Class, Kind, Tip string
}

// Join adds a line through points.
func (p *Plot) Join(points []Point) {
	if len(points) < 2 {
		return
	}
	var line pen
	command := "M"
	for _, point := range points {
		line.to(command, p.across(point.X), p.down(point.Y))
		command = "L"
	}
	p.Paths = append(p.Paths, Path{line.String(), "line joint"})
}

// Points adds dots.
func (p *Plot) Points(points []Point) {
	for _, point := range points {
		x := p.across(point.X)
		if point.Low != point.High {
			p.rule("whisker "+point.Class, x, p.down(point.Low), x, p.down(point.High))
		}
		p.Dots = append(p.Dots, Dot{round(x), round(p.down(point.Y)), point.Class, point.Tip})
		p.key(point.Class, point.Kind)
	}
}

// Threshold adds a level that matters.
func (p *Plot) Threshold(y float64, text string) {
	p.rule("threshold", p.left, p.down(y), p.right, p.down(y))
	p.label("threshold", p.left+4, p.down(y)-8, text)
}

// Band shades a stretch of the horizontal axis.
func (p *Plot) Band(from, to float64, class, name, tip string) {
	p.box("band "+class, p.across(from), p.top, p.across(to), p.bottom, tip)
	p.key("band "+class, name)
}

// Gauge shows a rate within its interval and, if limit is not nil, against that.
func Gauge(rate float64, interval [2]float64, limit *float64, format func(float64) string) *Chart {
	const width, line, edge = 420, 30, 20
	c, high := &Chart{Width: width, Height: 62}, interval[1]
	if limit != nil {
		high = max(high, *limit)
	}
	axis := Amounts(min(high, 0.9), false, format)
	across := func(v float64) float64 { return axis.position(v, edge, width-edge) }
	c.box("track", edge, line-5, width-edge, line+5, "")
	c.box("interval", across(interval[0]), line-5, across(interval[1]), line+5, "95% interval")
	c.Dots = append(c.Dots, Dot{round(across(rate)), line, "rate", format(rate)})
	for _, tick := range axis.Ticks {
		c.label("middle", across(tick.At), line+22, tick.Text)
	}
	if limit != nil {
		c.rule("threshold", across(*limit), line-14, across(*limit), line+12)
		c.label("middle threshold", min(max(across(*limit), 2*edge), width-2*edge), line-22, "limit "+format(*limit))
	}
	return c
}

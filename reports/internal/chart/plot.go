package chart

import (
	"math"
	"strconv"
)

// Plot is a chart with two axes, to which lines and points are added.
type Plot struct {
	*Chart
	x, y                     Axis
	left, right, top, bottom float64
	lines                    int
	// taken are the places that a label must keep clear of.
	taken []area
}

const margin, axisHeight, headroom = 18, 24, 12

// NewPlot draws the axes.
func NewPlot(width, height float64, x, y Axis) *Plot {
	p := &Plot{Chart: &Chart{Width: width, Height: height}, x: x, y: y, right: width - margin, top: headroom, bottom: height - axisHeight}
	p.left = p.gutter()
	below := math.Inf(1)
	for _, tick := range y.Ticks {
		if at := p.down(tick.At); below-at > lineHeight+2 {
			p.rule("grid", p.left, at, p.right, at)
			p.label("end", p.left-6, at, clip(tick.Text, p.left-6))
			below = at
		}
	}
	p.markAxis(x, p.bottom)
	return p
}

// markAxis names every tick if there is room, and otherwise every second, every third and so on.
func (c *Chart) markAxis(x Axis, at float64) {
	const longestName = 14 * letterWidth
	c.rule("axis", c.gutter(), at, c.Width-margin, at)
	across := func(tick Tick) float64 { return x.position(tick.At, c.gutter(), c.Width-margin) }
	room := max(longestName, (c.Width-c.gutter())/float64(len(x.Ticks)+1)-letterWidth)
	placed := func(tick Tick) (text string, from, to float64) {
		text = clip(tick.Text, room)
		from = min(max(across(tick)-widthOf(text)/2, 0), c.Width-widthOf(text))
		return text, from, from + widthOf(text)
	}
	every := 1
	for i := every; i < len(x.Ticks); i += every {
		_, _, before := placed(x.Ticks[i-every])
		if _, from, _ := placed(x.Ticks[i]); from < before+letterWidth {
			every, i = every+1, 0
		}
	}
	for i := 0; i < len(x.Ticks); i += every {
		text, from, _ := placed(x.Ticks[i])
		c.rule("axis", across(x.Ticks[i]), at, across(x.Ticks[i]), at+4)
		c.label("", from, at+14, text)
	}
}

// Name writes below the horizontal axis what that shows.
func (p *Plot) Name(x string) {
	p.Height += lineHeight + 4
	p.label("middle", (p.left+p.right)/2, p.bottom+axisHeight+lineHeight/2.0, clip(x, p.right-p.left))
}

func (p *Plot) across(x float64) float64 { return p.x.position(x, p.left, p.right) }
func (p *Plot) down(y float64) float64   { return p.y.position(y, p.bottom, p.top) }

// sampleLine stands for a line in a legend.
const sampleLine = "M0 7H20"

func (p *Plot) nextClass(name string) string {
	const colours = 6
	p.lines++
	class := "line series" + strconv.Itoa(1+(p.lines-1)%colours)
	p.key(class, name, sampleLine)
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
	p.Paths = append(p.Paths, Path{Data: line.String(), Class: class})
}

// Slopes adds a line that runs straight from each value to the next.
func (p *Plot) Slopes(name string, at, values []float64) {
	class, command := p.nextClass(name), "M"
	var line pen
	for i := range at {
		line.to(command, p.across(at[i]), p.down(values[i]))
		command = "L"
	}
	if len(at) > 0 {
		p.Paths = append(p.Paths, Path{Data: line.String(), Class: class})
	}
}

// Threshold adds a level that matters.
func (p *Plot) Threshold(y float64, text string) {
	at := p.down(y)
	p.rule("threshold", p.left, at, p.right, at)
	p.key("threshold", "an expectation's bound", sampleLine)
	text = clip(text, p.right-p.left-8)
	var places []area
	for from := p.left + 4; from+widthOf(text) <= p.right; from += 20 {
		places = append(places, textAt(from, at-8, text), textAt(from, at+9, text))
	}
	p.place("threshold", text, places)
	p.taken = append(p.taken, area{p.left, at - 1, p.right, at + 1})
}

// Upright is Threshold for the horizontal axis.
func (p *Plot) Upright(x float64, text string) {
	at := p.across(x)
	p.rule("threshold", at, p.top, at, p.bottom)
	var places []area
	for y := p.top + lineHeight; y < p.bottom; y += lineHeight {
		places = append(places, textAt(at+4, y, text), textAt(at-4-widthOf(text), y, text))
	}
	p.place("threshold", text, places)
}

// Moment is a time at which a fault struck.
type Moment struct {
	At  float64
	Tip string
}

// Moments marks each with a line down the plot. They are in order.
func (p *Plot) Moments(moments []Moment) { p.markMoments(p.x, p.bottom, moments) }

// markMoments gives one mark to those that fall within a few pixels.
func (c *Chart) markMoments(x Axis, bottom float64, moments []Moment) {
	const nearest, many = 3, 12
	class := "moment"
	if len(moments) > many {
		class += " faint"
	}
	for i := 0; i < len(moments); {
		across := func(m Moment) float64 { return x.position(m.At, c.gutter(), c.Width-margin) }
		at, tip, first := across(moments[i]), moments[i].Tip, i
		for i < len(moments) && across(moments[i]) < at+nearest {
			i++
		}
		if i > first+1 {
			tip += ", and " + strconv.Itoa(i-first-1) + " more"
		}
		c.rule(class, at, headroom-3, at, bottom)
		c.Paths = append(c.Paths, Path{Wedge.at(at, headroom-6), "mark fault", tip})
		c.key("mark fault", "a fault", Wedge.at(10, 7))
	}
}

// Band shades a stretch of the horizontal axis.
func (p *Plot) Band(from, to float64, class, name, tip string) {
	p.box("band "+class, p.across(from), p.top, p.across(to), p.bottom, tip)
	p.key("band "+class, name, "")
}

// Gauge shows a rate within its interval and, if limit is not nil, against that.
func Gauge(rate float64, interval [2]float64, limit *float64, format func(float64) string) *Chart {
	const width, line, edge = 360, 30, 20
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

// Package chart lays out pictures as plain shapes, which a template writes as SVG.
// Colours and fonts are left to the page's style sheet, by class.
package chart

import (
	"math"
	"strconv"
	"strings"
)

// Chart is a picture. Its shapes are drawn in the order of the fields.
type Chart struct {
	Width, Height float64
	Boxes         []Box
	Paths         []Path
	Dots          []Dot
	Labels        []Label
	Legend        []Key
	// Note says what was left out.
	Note string
}

// Box is a rectangle. Like a Dot's, its Tip shows under the pointer.
type Box struct {
	X, Y, Width, Height float64
	Class, Tip          string
}

// Path is a line in SVG's path syntax.
type Path struct{ Data, Class, Tip string }

// Dot is a point.
type Dot struct {
	X, Y       float64
	Class, Tip string
}

// Label is text.
type Label struct {
	X, Y        float64
	Class, Text string
}

// Key is an entry of a legend. Its Sample is a path within 20 by 14 pixels, or else empty for a patch of colour.
type Key struct{ Class, Text, Sample string }

// letterWidth is that of all text in a chart. Its font is monospaced, so that what fits here fits on any reader's machine.
const letterWidth, lineHeight = 6.7, 13

func widthOf(text string) float64 {
	cells := 0
	for _, letter := range text {
		cells++
		// From here on come the scripts and pictures that take two cells.
		if letter >= 0x2600 {
			cells++
		}
	}
	return letterWidth * float64(cells)
}

// gutter is the room at the left. All charts of a width keep the same, so that one time stands at one place down the page.
func (c *Chart) gutter() float64 {
	if c.Width < 400 {
		return 64
	}
	return 92
}

func (c *Chart) rule(class string, x1, y1, x2, y2 float64) {
	var p pen
	p.to("M", x1, y1)
	p.to("L", x2, y2)
	c.Paths = append(c.Paths, Path{Data: p.String(), Class: class})
}

func (c *Chart) label(class string, x, y float64, text string) {
	c.Labels = append(c.Labels, Label{round(x), round(y), class, text})
}

func (c *Chart) box(class string, x1, y1, x2, y2 float64, tip string) {
	c.Boxes = append(c.Boxes, Box{round(x1), round(y1), round(max(x2-x1, 1)), round(y2 - y1), class, tip})
}

func (c *Chart) key(class, text, sample string) {
	for _, key := range c.Legend {
		if key.Class == class {
			return
		}
	}
	c.Legend = append(c.Legend, Key{class, text, sample})
}

type pen struct{ strings.Builder }

func (p *pen) to(command string, coordinates ...float64) {
	p.WriteString(command)
	for _, v := range coordinates {
		p.WriteString(strconv.FormatFloat(round(v), 'f', -1, 64) + " ")
	}
}

func round(pixels float64) float64 { return math.Round(10*pixels) / 10 }

// clip shortens text to a width by taking out its middle, since generated names differ at the end.
func clip(text string, width float64) string {
	letters := []rune(text)
	for room := min(len(letters)-1, int(width/letterWidth)); widthOf(text) > width && room >= 2; room-- {
		tail := room * 2 / 3
		text = string(letters[:room-tail]) + "…" + string(letters[len(letters)-tail:])
	}
	return text
}

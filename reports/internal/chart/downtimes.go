package chart

// Downtime is what one fault cost, in seconds. Endless means that there was no recovery.
type Downtime struct {
	Name             string
	Recovery, Outage float64
	Endless          bool
}

// Downtimes draws a row for each, under its name. Bound, if above 0, is the longest outage that is allowed.
func Downtimes(x Axis, rows []Downtime, bound float64) *Chart {
	const width, height = 900, 32
	c := &Chart{Width: width}
	gutter := c.gutter()
	across := func(at float64) float64 { return x.position(at, gutter, width-margin) }
	for i, row := range rows {
		top := float64(i)*height + 16
		c.label("name", gutter, top-7, clip(row.Name, width-gutter-margin))
		class, state, tip := "bar starting", "until all was ready again", "never"
		if row.Endless {
			class, state = "bar pending", "never ready again"
		} else {
			tip = Clock(row.Recovery)
		}
		if row.Recovery > 0 {
			c.box(class, gutter, top, across(row.Recovery), top+6, tip)
			c.key(class, state, "")
		}
		if row.Outage > 0 {
			c.box("bar outage", gutter, top+7, across(row.Outage), top+13, Clock(row.Outage))
			c.key("bar outage", "outage", "")
		}
	}
	bottom := float64(len(rows))*height + 4
	if bound > 0 {
		c.rule("threshold", across(bound), 0, across(bound), bottom)
		c.key("threshold", "longest outage allowed", sampleLine)
	}
	c.markAxis(x, bottom)
	c.Height = bottom + axisHeight
	return c
}

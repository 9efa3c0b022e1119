package chart

// Downtime is what one fault cost, in seconds. Endless means that there was no recovery.
type Downtime struct {
	Number, Name     string
	Recovery, Outage float64
	Endless          bool
}

// Downtimes draws a row for each, under its name. Bound, if above 0, is the longest outage that is allowed.
func Downtimes(width float64, x Axis, rows []Downtime, bound float64) *Chart {
	const height = 34
	c := &Chart{Width: width}
	gutter := c.gutter()
	across := func(at float64) float64 { return x.position(at, gutter, width-margin) }
	for i, row := range rows {
		top := float64(i)*height + 18
		c.label("end lane", gutter-8, top-8, row.Number)
		c.label("name", gutter, top-8, clip(row.Name, width-gutter-margin))
		bar := func(class, meaning string, seconds, top float64, tip string) {
			c.box("bar "+class, gutter, top, across(seconds), top+6, tip)
			c.key("bar "+class, meaning, "")
		}
		if row.Endless {
			bar("bad", "not ready again in time", x.High, top, "no recovery")
		} else if row.Recovery > 0 {
			bar("series2", "until all was ready again", row.Recovery, top, Clock(row.Recovery))
		}
		if row.Outage > 0 {
			bar("series3", "outage", row.Outage, top+7, Clock(row.Outage))
		}
		if bound > 0 {
			c.rule("threshold", across(bound), top+3, across(bound), top+16)
			c.key("threshold", "longest outage allowed", sampleLine)
		}
	}
	bottom := float64(len(rows))*height + 4
	c.markAxis(x, bottom)
	c.Height = bottom + axisHeight
	return c
}

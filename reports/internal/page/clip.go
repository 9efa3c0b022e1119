package page

import "strings"

// Clip cuts each text to a number of bytes. A longer command is dropped, as a part of one would do something else.
func (p *Page) Clip(most int) {
	clip := func(text string) string {
		if len(text) <= most {
			return text
		}
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	clipAll := func(texts []string) []string {
		clipped := make([]string, len(texts))
		for i, text := range texts {
			clipped[i] = clip(text)
		}
		return clipped
	}
	p.Title, p.Subtitle = clip(p.Title), clip(p.Subtitle)
	p.Verdict.Headline, p.Verdict.Lines = clip(p.Verdict.Headline), clipAll(p.Verdict.Lines)
	for i, block := range p.Blocks {
		switch b := block.(type) {
		case List:
			p.Blocks[i] = List(clipAll(b))
		case Table:
			for row, cells := range b.Rows {
				b.Rows[row] = clipAll(cells)
			}
		case Cause:
			b.Chain, b.Quote, b.Where = clipAll(b.Chain), clip(b.Quote), clip(b.Where)
			if len(b.Command) > most {
				b.Command = ""
			}
			p.Blocks[i] = b
		}
	}
}

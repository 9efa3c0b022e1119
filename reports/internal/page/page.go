// Package page writes one description of a report as text, Markdown or HTML.
// Every string in a block is plain text, and each writer escapes it for its own format.
package page

import "github.com/raysim/raysim/reports/internal/chart"

// Page is a report.
type Page struct {
	Title string
	// Subtitle says where the report comes from.
	Subtitle string
	Verdict  Verdict
	Blocks   []Block
}

// Add appends blocks.
func (p *Page) Add(blocks ...Block) { p.Blocks = append(p.Blocks, blocks...) }

// Tone colours a verdict.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Bad     Tone = "bad"
	Unclear Tone = "unclear"
)

// Verdict is the answer, which comes first.
type Verdict struct {
	Tone Tone
	// Word is the answer in short, such as "Holds".
	Word, Headline string
	Lines          []string
	Gauge          *chart.Chart
}

// Block is a part of a page.
type Block interface {
	// Template names the part of the HTML template that draws the block.
	Template() string
}

// Heading starts a section.
type Heading string

// Paragraph is prose.
type Paragraph string

// List is a list of remarks.
type List []string

// Table is rows under a header.
type Table struct {
	Header []string
	// Words is how many columns at the left hold words. The others hold numbers.
	Words int
	Rows  [][]string
	// Folded, if set, is a caption behind which HTML and Markdown keep the table until it is opened.
	Folded string
	// Open has HTML show it from the start all the same, scrolled to its last row.
	Open bool
}

// Cause is a reason for failures.
type Cause struct {
	// Count and Share say how often it struck.
	Count, Share string
	// Chain leads down to the root cause.
	Chain []string
	// Quote is someone else's message, Where is its place, and Command brings it about again.
	Quote, Where, Command string
}

// Patch is a unified diff. Every format keeps its lines as they are, so that it can be copied and applied.
type Patch string

// Template implements Block.
func (Patch) Template() string { return "patch" }

// Illustration is blocks that only HTML shows.
type Illustration []Block

// Template implements Block.
func (Illustration) Template() string { return "illustration" }

// Pictures is a row of charts side by side, which only HTML shows.
type Pictures struct {
	Title    string
	Captions []string
	Charts   []*chart.Chart
	// Narrow, if set, has the same charts laid out for a small screen.
	Narrow []*chart.Chart
}

// Template implements Block.
func (Heading) Template() string { return "heading" }

// Template implements Block.
func (Paragraph) Template() string { return "paragraph" }

// Template implements Block.
func (List) Template() string { return "list" }

// Template implements Block.
func (Table) Template() string { return "table" }

// Template implements Block.
func (Cause) Template() string { return "cause" }

// Template implements Block.
func (Pictures) Template() string { return "pictures" }

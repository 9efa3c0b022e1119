package page

import (
	"embed"
	"html/template"
	"io"
	"slices"

	"github.com/raysim/raysim/reports/internal/chart"
)

//go:embed page.html page.css
var files embed.FS

// HTML writes the page as one file that runs no script and loads nothing.
func (p *Page) HTML(w io.Writer) error {
	// Parsing here keeps it out of the start of every other command.
	parsed, err := template.ParseFS(files, "page.html", "page.css")
	if err != nil {
		return err
	}
	return parsed.Execute(w, p)
}

// Legend joins the legends of the charts.
func (p Pictures) Legend() []chart.Key {
	var keys []chart.Key
	for _, c := range p.Charts {
		for _, key := range c.Legend {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

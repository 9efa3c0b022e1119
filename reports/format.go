// Package reports writes what raysim found out as text, JSON, Markdown, HTML, CSV, JUnit XML or Prometheus metrics.
package reports

import (
	"fmt"
	"io"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// Format is a way to write a report.
type Format string

// The formats. Only a Result can be written as JUnit or Prometheus, only a Review as SARIF, and only a table as CSV.
const (
	FormatText       Format = "text"
	FormatJSON       Format = "json"
	FormatMarkdown   Format = "markdown"
	FormatHTML       Format = "html"
	FormatCSV        Format = "csv"
	FormatJUnit      Format = "junit"
	FormatPrometheus Format = "prometheus"
	FormatSARIF      Format = "sarif"
)

// Report is what a command found out.
type Report interface {
	*metrics.Result | *metrics.Review | *metrics.Study | *metrics.FlakeReport | *metrics.Comparison | *metrics.Diff |
		*metrics.Calibration | *metrics.Survival
}

// Formats lists those in which a kind of report can be written.
func Formats[R Report]() []Format {
	formats := []Format{FormatText, FormatJSON, FormatMarkdown, FormatHTML}
	if csvOf(R(nil)) != nil {
		formats = append(formats, FormatCSV)
	}
	if _, isResult := any(R(nil)).(*metrics.Result); isResult {
		formats = append(formats, FormatJUnit, FormatPrometheus)
	}
	if _, isReview := any(R(nil)).(*metrics.Review); isReview {
		formats = append(formats, FormatSARIF)
	}
	return formats
}

// Write renders a report in one of its formats.
func Write[R Report](w io.Writer, format Format, report R) error {
	result, isResult := any(report).(*metrics.Result)
	review, isReview := any(report).(*metrics.Review)
	switch {
	case format == FormatSARIF && isReview:
		return writeSARIF(w, review)
	case format == FormatJSON:
		return output.JSON(w, report)
	case format == FormatText:
		return pageOf(report).Text(w)
	case format == FormatMarkdown:
		return pageOf(report).Markdown(w)
	case format == FormatHTML:
		return pageOf(report).HTML(w)
	case format == FormatCSV && csvOf(report) != nil:
		return csvOf(report)(w)
	case format == FormatJUnit && isResult:
		return writeJUnit(w, result)
	case format == FormatPrometheus && isResult:
		return writePrometheus(w, result)
	}
	return fmt.Errorf("cannot write a %T as %q", report, format)
}

// csvOf is nil for a kind of report that is no table.
func csvOf[R Report](report R) func(io.Writer) error {
	switch r := any(report).(type) {
	case *metrics.Study:
		return func(w io.Writer) error { return writeCSV(w, candidateColumns(r), r.Candidates) }
	case *metrics.Survival:
		return func(w io.Writer) error { return writeCSV(w, faultColumns(), r.Faults) }
	default:
		return nil
	}
}

func pageOf[R Report](report R) *page.Page {
	switch r := any(report).(type) {
	case *metrics.Result:
		return resultPage(r)
	case *metrics.Review:
		return reviewPage(r)
	case *metrics.Study:
		return studyPage(r)
	case *metrics.FlakeReport:
		return flakesPage(r)
	case *metrics.Comparison:
		return comparisonPage(r)
	case *metrics.Diff:
		return diffPage(r)
	case *metrics.Calibration:
		return calibrationPage(r)
	case *metrics.Survival:
		return survivalPage(r)
	}
	panic("a kind of report has no page")
}

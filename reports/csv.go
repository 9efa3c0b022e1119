package reports

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"strconv"

	"github.com/raysim/raysim/metrics"
)

// column is one of a CSV file whose rows are Ts.
type column[T any] struct {
	header string
	cell   func(T) string
}

var unitNames = map[metrics.Unit]string{
	metrics.Seconds: "s", metrics.Milliseconds: "ms", metrics.PerSecond: "1/s", metrics.Fraction: "0 to 1", metrics.Hours: "h",
	metrics.Money: "currency",
}

// numberColumn has its unit in the header, and an empty cell where of returns nil.
func numberColumn[T any](name string, unit metrics.Unit, of func(T) *float64) column[T] {
	if unitNames[unit] != "" {
		name += " (" + unitNames[unit] + ")"
	}
	return column[T]{name, func(row T) string {
		value := of(row)
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(math.Round(*value*1e6)/1e6, 'f', -1, 64)
	}}
}

func countColumn[T any](name string, of func(T) int) column[T] {
	return column[T]{name, func(row T) string { return strconv.Itoa(of(row)) }}
}

func flagColumn[T any](name string, of func(T) bool) column[T] {
	return column[T]{name, func(row T) string { return strconv.FormatBool(of(row)) }}
}

func writeCSV[T any](w io.Writer, columns []column[T], rows []T) error {
	records := make([][]string, 1+len(rows))
	for _, c := range columns {
		records[0] = append(records[0], inert(c.header))
		for i, row := range rows {
			records[1+i] = append(records[1+i], inert(c.cell(row)))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

var (
	plainNumber = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	// In some countries a spreadsheet splits at semicolons and not at commas, so a cell may start in the middle of ours.
	formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[-=+@])`)
)

// inert puts an apostrophe before what a spreadsheet would take for a formula.
func inert(cell string) string {
	if plainNumber.MatchString(cell) {
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

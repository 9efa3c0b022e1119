package replay

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func indented(by int, lines ...string) []string {
	moved := make([]string, len(lines))
	for i, line := range lines {
		moved[i] = strings.Repeat(" ", by) + line
	}
	return moved
}

// separator finds the commas and colons of JSON, and passes over its strings.
var separator = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[,:]`)

// inline writes a value on one line.
func inline[T any](value T) string {
	text, _ := json.Marshal(value) // All are maps of text, or Kubernetes' own types.
	return separator.ReplaceAllStringFunc(string(text), func(token string) string {
		if len(token) == 1 {
			return token + " "
		}
		return token
	})
}

// numbered leaves the first of a kind without a number.
func numbered(name string, index int) string {
	if index == 0 {
		return name
	}
	return fmt.Sprint(name, index+1)
}

func inSeconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(time.Microsecond)/time.Microsecond)/1e6, 'f', -1, 64)
}

// short has four significant digits, and no exponent.
func short(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 4, 64), 64) // It was a number a moment ago.
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// table writes CSV. Its cells are numbers, quantities and the names of objects.
func table(rows, columns int, header func(column int) string, cell func(row, column int) string) []byte {
	var text bytes.Buffer
	w, cells := csv.NewWriter(&text), make([]string, columns)
	for row := -1; row < rows; row++ {
		for c := range cells {
			if row < 0 {
				cells[c] = header(c)
			} else {
				cells[c] = cell(row, c)
			}
		}
		_ = w.Write(cells) // A buffer takes all.
	}
	w.Flush()
	return text.Bytes()
}

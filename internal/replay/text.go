package replay

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"time"
)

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
func table[T any](header []string, rows []T, cells func(T) []string) []byte {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	_ = w.Write(header) // A buffer takes all.
	for _, row := range rows {
		_ = w.Write(cells(row))
	}
	w.Flush()
	return text.Bytes()
}

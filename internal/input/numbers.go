package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	numeral   = regexp.MustCompile(`^[-+]?[\d.,]*\d[\d.,]*([eE][-+]?\d+)?$`)
	oneGroup  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouping  = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")
	wellGroup = regexp.MustCompile(`^[-+]?\d{1,3}([.,]\d{3})+$`)
)

// IsNumber reports whether a cell is written as a number, in any of the forms that Number reads.
func IsNumber(cell string) bool { return isDigits(cell) || numeral.MatchString(grouping.Replace(cell)) }

// isDigits is a short cut for most cells of a long table.
func isDigits(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// Number reads a cell with either decimal mark, and with or without groups of thousands.
func (t *Table) Number(row Row, column int) (float64, error) {
	cell, name := row.Cells[column], t.Header.Cells[column]
	if whole, err := strconv.ParseUint(cell, 10, 64); err == nil {
		return float64(whole), nil
	}
	digits := grouping.Replace(cell)
	if oneGroup.MatchString(digits) && (t.decimalComma || strings.Contains(digits, ",")) {
		return 0, row.Errorf("%s is %q, which may be a fraction or thousands", name, cell).twoWays().
			WithMend("write it without a thousands mark, or with other than three decimals")
	}
	if mark := strings.LastIndexAny(digits, ".,"); mark >= 0 {
		whole, fraction := digits[:mark], "."+digits[mark+1:]
		if strings.Contains(whole, digits[mark:mark+1]) {
			whole, fraction = digits, ""
		}
		if wellGroup.MatchString(whole) {
			whole = strings.NewReplacer(".", "", ",", "").Replace(whole)
		}
		digits = whole + fraction
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || !IsNumber(cell) || math.IsInf(value, 0) {
		return 0, row.Errorf("%s is %q, which is not a number", name, cell).WithMend("write a number, or remove the row")
	}
	if value < 0 {
		return 0, row.Errorf("%s is %s, and cannot be negative", name, cell).WithMend("write 0 or more")
	}
	return value, nil
}

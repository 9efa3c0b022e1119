package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
)

var clockTime = regexp.MustCompile(`^(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$`)

// cellDuration reads "90s", "1:30:00", or a number in the column's unit, which is seconds unless the header says otherwise.
func cellDuration(t *input.Table, row input.Row, column int, unit string) (time.Duration, error) {
	cell, name := row.Cells[column], t.Header.Cells[column]
	if parts := clockTime.FindStringSubmatch(cell); parts != nil {
		if parts[3] == "" {
			return 0, row.Errorf("%s is %q, which may be hours or minutes", name, cell).WithMend("write it as H:MM:SS, or like 90m")
		}
		cell = parts[1] + "h" + parts[2] + "m" + parts[3] + "s"
	}
	if !input.IsNumber(cell) {
		value, err := rules.ParseDuration(strings.Replace(cell, ",", ".", 1))
		if err != nil {
			return 0, row.Errorf("%s: %v", name, err)
		}
		return value, nil
	}
	value, err := t.Number(row, column)
	// This leaves room for seconds since 1970, and for days since 1900.
	const latest = 200 * float64(MaxElapsed)
	if value *= float64(unitOfTime(unit)); value > latest {
		return 0, row.Errorf("%s is %s, past the limit of 365 days for one trial", name, cell).WithMend("give the unit in the header, as in %q", name+" (ms)")
	}
	return time.Duration(value), err
}

func unitOfTime(unit string) time.Duration {
	switch {
	case unit == "ms":
		return time.Millisecond
	case strings.HasPrefix(unit, "m"):
		return time.Minute
	case strings.HasPrefix(unit, "h"):
		return time.Hour
	case strings.HasPrefix(unit, "d"):
		return 24 * time.Hour
	}
	return time.Second
}

// columnOffsets reads a column of times. Dates, and seconds since 1970, count from the earliest.
func columnOffsets(t *input.Table, column int, unit string) ([]time.Duration, error) {
	if dated.MatchString(withMonthAsNumber(t.Rows[0].Cells[column])) {
		return dateOffsets(t, column)
	}
	offsets := make([]time.Duration, len(t.Rows))
	for i, row := range t.Rows {
		var err error
		if offsets[i], err = cellDuration(t, row, column, unit); err != nil {
			return nil, err
		}
	}
	// A spreadsheet's dates from 2000 to 2100, where they have lost their format.
	const firstSerial, lastSerial = 36526 * time.Second, 73050 * time.Second
	earliest, latest := slices.Min(offsets), slices.Max(offsets)
	if first := t.Rows[0]; unit == "" && input.IsNumber(first.Cells[column]) && earliest >= firstSerial && latest <= lastSerial && latest-earliest <= 365*time.Second {
		name := t.Header.Cells[column]
		return nil, first.Errorf("%s is %s, which may be seconds or a spreadsheet's date", name, first.Cells[column]).WithMend("name the column %q or %q", name+" (s)", name+" (days)")
	}
	if earliest > 20*MaxElapsed {
		for i := range offsets {
			offsets[i] -= earliest
		}
	}
	return withinTrial(t, column, offsets)
}

func withinTrial(t *input.Table, column int, offsets []time.Duration) ([]time.Duration, error) {
	if i := slices.IndexFunc(offsets, func(at time.Duration) bool { return at > MaxElapsed }); i >= 0 {
		return nil, t.Rows[i].Errorf("%s is %s, past the limit of 365 days for one trial", t.Header.Cells[column], t.Rows[i].Cells[column]).WithMend("shorten the table")
	}
	return offsets, nil
}

var (
	dated      = regexp.MustCompile(`^(\d{1,4})([-/.])(\d{1,2})[-/.](\d{1,4})(?:[T ,]+(.*))?$`)
	timesOfDay = []string{"", "15:04", "15:04:05", "15:04:05Z07:00", "15:04:05 Z07:00", "15:04:05 -0700", "15:04:05 UTC", "3:04 PM", "3:04:05 PM"}
)

// dateOffsets tries both orders of day and month, and takes one only if the other is impossible or makes no difference.
func dateOffsets(t *input.Table, column int) ([]time.Duration, error) {
	dayFirst, dayErr := datesAs(t, column, true)
	monthFirst, monthErr := datesAs(t, column, false)
	if dayErr != nil {
		return monthFirst, monthErr
	}
	if monthFirst == nil || slices.Equal(dayFirst, monthFirst) {
		return dayFirst, nil
	}
	return nil, t.Rows[0].Errorf("%s is %q, which may have the day or the month first", t.Header.Cells[column], t.Rows[0].Cells[column]).
		WithMend("write dates as 2026-01-31")
}

func datesAs(t *input.Table, column int, dayFirst bool) ([]time.Duration, error) {
	times := make([]time.Time, len(t.Rows))
	for i, row := range t.Rows {
		var ok bool
		if times[i], ok = parseDate(row.Cells[column], dayFirst); !ok {
			return nil, row.Errorf("%s is %q, which is not a date and time", t.Header.Cells[column], row.Cells[column]).WithMend("write it as 2026-01-31 14:05:00")
		}
	}
	earliest := slices.MinFunc(times, time.Time.Compare)
	offsets := make([]time.Duration, len(times))
	for i, at := range times {
		offsets[i] = at.Sub(earliest)
	}
	return withinTrial(t, column, offsets)
}

var monthByName = regexp.MustCompile(`^(?:(\d{1,2})[ -]([A-Za-z]{3})[a-z]*|([A-Za-z]{3})[a-z]* (\d{1,2}),?)[ -](\d{4})`)

// withMonthAsNumber rewrites "14 Mar 2026" and "March 14, 2026" as "2026-3-14".
func withMonthAsNumber(cell string) string {
	if parts := monthByName.FindStringSubmatch(cell); parts != nil {
		if month, err := time.Parse("Jan", parts[2]+parts[3]); err == nil {
			return parts[5] + month.Format("-1-") + parts[1] + parts[4] + cell[len(parts[0]):]
		}
	}
	return cell
}

func parseDate(cell string, dayFirst bool) (time.Time, bool) {
	parts := dated.FindStringSubmatch(withMonthAsNumber(cell))
	if parts == nil {
		return time.Time{}, false
	}
	year, month, day := parts[4], parts[1], parts[3]
	if len(parts[1]) == 4 {
		year, month, day = parts[1], parts[3], parts[4]
	} else if dayFirst || parts[2] == "." {
		month, day = day, month
	}
	if short, _ := strconv.Atoi(year); short < 100 {
		year = strconv.Itoa(2000 + short)
	}
	for _, layout := range timesOfDay {
		if at, err := time.Parse("2006-1-2|"+layout, year+"-"+month+"-"+day+"|"+strings.ToUpper(parts[5])); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

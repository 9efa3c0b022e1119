package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
)

// clockTime has its days as Slurm writes them ("1-"), or as Postgres, pandas and Python do ("1 day, ").
var clockTime = regexp.MustCompile(`^(?:(\d{1,4})(?:-| days?,? ))?(\d{1,4}):([0-5]\d)(?::([0-5]\d))?(\.\d+)?$`)

// cellDuration reads "90s", "1:30:00", "1-02:00:00", or a number in the column's unit, which is seconds unless the header says otherwise.
func cellDuration(t *input.Table, row input.Row, column int, unit string) (time.Duration, error) {
	cell, name := row.Cells[column], t.Header.Cells[column]
	if parts := clockTime.FindStringSubmatch(cell); parts != nil {
		days, first, second, third, fraction := parts[1], parts[2], parts[3], parts[4], parts[5]
		switch {
		case third != "" || days != "" && fraction == "":
			cell = cmp.Or(days, "0") + "d" + first + "h" + second + "m" + cmp.Or(third, "0") + fraction + "s"
		case days == "" && (fraction != "" || name == "Elapsed"):
			// sacct leaves out hours that are zero, and never the seconds.
			cell = first + "m" + second + fraction + "s"
		default:
			return 0, row.Errorf("%s is %q, which may be hours or minutes", name, cell).WithMend("write it as H:MM:SS, or like 90m")
		}
	}
	if days, whole := strings.CutSuffix(strings.TrimSuffix(cell, "s"), " day"); whole {
		cell = days + "d"
	}
	if !input.IsNumber(cell) {
		value, err := rules.ParseDuration(strings.Replace(cell, ",", ".", 1))
		if err != nil {
			return 0, row.Errorf("%s: %v", name, err)
		}
		return value, nil
	}
	value, err := t.Number(row, column)
	value *= float64(unitOfTime(unit))
	if value > float64(latestEpoch) {
		return 0, row.Errorf("%s is %s, past the limit of 365 days for one trial", name, cell).WithMend("give the unit in the header, as in %q", name+" (ms)")
	}
	return time.Duration(value), err
}

func unitOfTime(unit string) time.Duration {
	switch {
	case strings.HasPrefix(unit, "n"):
		return time.Nanosecond
	case unit == "us", unit == "µs", strings.HasPrefix(unit, "micro"):
		return time.Microsecond
	case unit == "ms", strings.HasPrefix(unit, "milli"):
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

// A time between these counts from 1970, or in a spreadsheet's days from 1900.
const earliestEpoch, latestEpoch = 20 * MaxElapsed, 200 * MaxElapsed

// rounded is a long number as a spreadsheet saves it, having kept only the digits that it showed.
var rounded = regexp.MustCompile(`^\d[.,]\d{1,5}E\+(?:09|1\d)$`)

// epochUnit tells by its size what a time since 1970 is counted in. It is "" for seconds, and for any other cell.
func epochUnit(t *input.Table, column int) string {
	value, err := t.Number(t.Rows[0], column)
	for _, unit := range []string{"ms", "us", "ns"} {
		if at := value * float64(unitOfTime(unit)); err == nil && at > float64(earliestEpoch) && at < float64(latestEpoch) {
			return unit
		}
	}
	return ""
}

// columnOffsets reads a column of times. Dates, and times since 1970, count from the earliest.
func columnOffsets(t *input.Table, column int, unit string) ([]time.Duration, error) {
	if dated.MatchString(withMonthAsNumber(t.Rows[0].Cells[column])) {
		return dateOffsets(t, column)
	}
	offsets := make([]time.Duration, len(t.Rows))
	unit = cmp.Or(unit, epochUnit(t, column))
	for i, row := range t.Rows {
		if cell := row.Cells[column]; rounded.MatchString(cell) {
			return nil, row.Errorf("%s is %s, which a spreadsheet has rounded", t.Header.Cells[column], cell).
				WithMend("export the table again, with all of its digits")
		}
		var err error
		offsets[i], err = cellDuration(t, row, column, unit)
		if err != nil {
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
	if earliest > earliestEpoch {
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

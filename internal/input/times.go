package input

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// clockTime has its days as Slurm writes them ("1-"), or as Postgres, pandas and Python do ("1 day, ").
var clockTime = regexp.MustCompile(`^(?:(\d{1,4})(?:-| days?,? ))?(\d{1,4}):([0-5]\d)(?::([0-5]\d))?(\.\d+)?$`)

// Duration reads "90s", "1:30:00", "1-02:00:00", or a number in the column's unit, which is seconds unless the header says otherwise.
func (t *Table) Duration(row Row, column int, unit string) (time.Duration, error) {
	cell, name := row.Cells[column], t.Header.Cells[column]
	var parts []string
	if strings.Contains(cell, ":") {
		parts = clockTime.FindStringSubmatch(cell)
	}
	if parts != nil {
		days, first, second, third, fraction := parts[1], parts[2], parts[3], parts[4], parts[5]
		switch {
		case third != "" || days != "" && fraction == "":
			cell = cmp.Or(days, "0") + "d" + first + "h" + second + "m" + cmp.Or(third, "0") + fraction + "s"
		case days == "" && (fraction != "" || name == "Elapsed"):
			// sacct leaves out hours that are zero, and never the seconds.
			cell = first + "m" + second + fraction + "s"
		default:
			return 0, row.Errorf("%s is %q, which may be hours or minutes", name, cell).twoWays().
				WithMend("write it as H:MM:SS, or like 90m")
		}
	}
	if days, whole := strings.CutSuffix(strings.TrimSuffix(cell, "s"), " day"); whole {
		cell = days + "d"
	}
	if !IsNumber(cell) {
		value, err := ParseDuration(strings.Replace(cell, ",", ".", 1))
		if err != nil {
			return 0, row.Errorf("%s: %v", name, err)
		}
		return value, nil
	}
	value, err := t.Number(row, column)
	value *= float64(UnitOfTime(unit))
	if value > float64(latestEpoch) {
		return 0, row.Errorf("%s is %s, past the limit of 365 days for one trial", name, cell).
			WithMend("give the unit in the header, as in %q", name+" (ms)")
	}
	return time.Duration(value), err
}

// UnitOfTime is the length of a unit that Column gave. None means seconds.
func UnitOfTime(unit string) time.Duration {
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
const earliestEpoch, latestEpoch = 20 * 365 * 24 * time.Hour, 200 * 365 * 24 * time.Hour

// rounded is a long number as a spreadsheet saves it, having kept only the digits that it showed.
var rounded = regexp.MustCompile(`^\d[.,]\d{1,5}E\+(?:09|1\d)$`)

// Field is a column, and the unit of time that its header or the user gives it.
type Field struct {
	Index int
	Unit  string
}

// Time is a cell that holds a moment, or else says why it holds none.
type Time struct {
	// At counts from 1970, or from wherever a table of plain numbers begins.
	At time.Duration
	// Dated is false for such a number.
	Dated bool
	Err   error
}

// Times reads columns of moments, and gives a list for each. The error is for a table that can be read in two ways.
func (t *Table) Times(fields ...Field) ([][]Time, error) {
	times := make([][]Time, len(fields))
	var dates []int
	for i, field := range fields {
		first := t.firstWithTime(field.Index)
		if dated.MatchString(withMonthAsNumber(first.Cells[field.Index])) {
			dates = append(dates, field.Index)
			continue
		}
		var err error
		times[i], err = t.counted(field, first)
		if err != nil {
			return nil, err
		}
	}
	read, err := t.dates(dates)
	if err != nil {
		return nil, err
	}
	for i := range times {
		if times[i] == nil {
			times[i], read = read[0], read[1:]
		}
	}
	return times, nil
}

func (t *Table) firstWithTime(column int) Row {
	return t.Rows[max(0, slices.IndexFunc(t.Rows, func(row Row) bool { return timeLike.MatchString(row.Cells[column]) }))]
}

// epochUnit tells by its size what a time since 1970 is counted in. It is "" for seconds, and for any other cell.
func (t *Table) epochUnit(row Row, column int) string {
	value, err := t.Number(row, column)
	for _, unit := range []string{"ms", "us", "ns"} {
		if at := value * float64(UnitOfTime(unit)); err == nil && at > float64(earliestEpoch) && at < float64(latestEpoch) {
			return unit
		}
	}
	return ""
}

// counted reads a column of numbers or lengths.
func (t *Table) counted(field Field, first Row) ([]Time, error) {
	times, name := make([]Time, len(t.Rows)), t.Header.Cells[field.Index]
	unit := cmp.Or(field.Unit, t.epochUnit(first, field.Index))
	earliest, latest := latestEpoch, time.Duration(0)
	for i, row := range t.Rows {
		if cell := row.Cells[field.Index]; rounded.MatchString(cell) {
			return nil, row.Errorf("%s is %s, which a spreadsheet has rounded", name, cell).
				WithMend("export the table again, with all of its digits")
		}
		times[i].At, times[i].Err = t.Duration(row, field.Index, unit)
		if times[i].Err == nil {
			times[i].Dated = times[i].At > earliestEpoch
			earliest, latest = min(earliest, times[i].At), max(latest, times[i].At)
		}
	}
	// A spreadsheet's dates from 2000 to 2100, where they have lost their format.
	const firstSerial, lastSerial = 36526 * time.Second, 73050 * time.Second
	serial := earliest >= firstSerial && earliest <= latest && latest <= lastSerial && latest-earliest <= 365*time.Second
	if cell := first.Cells[field.Index]; unit == "" && IsNumber(cell) && serial {
		return nil, first.Errorf("%s is %s, which may be seconds or a spreadsheet's date", name, cell).
			WithMend("name the column %q or %q", name+" (s)", name+" (days)")
	}
	return times, nil
}

package input

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A trace reads the same on a machine that has no zones of its own.
)

var (
	dated      = regexp.MustCompile(`^(\d{1,4})([-/.])(\d{1,2})[-/.](\d{1,4})(?:[T ,]+(.*))?$`)
	timesOfDay = []string{"", "15:04", "15:04:05", "3:04 PM", "3:04:05 PM", "3:04PM", "3:04:05PM"}
	// zoned splits a time of day from its offset and the name of its zone, as in "09:00:01.5 +0100 CET".
	zoned = regexp.MustCompile(`^([\d:.,]*(?: ?[AaPp][Mm]\b)?) ?(?:Z|(?:UTC|GMT)?([+-]\d\d?)(?::?(\d\d))?)? ?\[?([A-Za-z][\w/+-]*)?\]?$`)
)

// dates tries both orders of day and month, and takes one only if it reads more cells than the other, or makes no difference.
func (t *Table) dates(columns []int) ([][]Time, error) {
	dayFirst, err := t.datesAs(columns, true)
	if err != nil || !dayFirst.yearLast {
		return dayFirst.times, err
	}
	monthFirst, err := t.datesAs(columns, false)
	switch {
	case err != nil, monthFirst.unread < dayFirst.unread:
		return monthFirst.times, err
	case dayFirst.unread < monthFirst.unread:
		return dayFirst.times, nil
	}
	shifts := map[time.Duration]bool{}
	for c := range columns {
		for i, at := range dayFirst.times[c] {
			if other := monthFirst.times[c][i]; at.Err == nil && other.Err == nil {
				shifts[at.At-other.At] = true
			}
		}
	}
	if len(shifts) <= 1 {
		return dayFirst.times, nil
	}
	first := t.firstWithTime(columns[0])
	return nil, first.Errorf("%s is %q, which may have the day or the month first", t.Header.Cells[columns[0]], first.Cells[columns[0]]).
		WithMend("write dates as 2026-01-31")
}

// A Duration holds the time between any dates of these years. Programs write others, such as 0001 and 9999, for no time at all.
const firstYear, lastYear = 1900, 2170

// reading is some columns of dates, in one order of day and month.
type reading struct {
	times  [][]Time
	unread int
	// yearLast means that the order mattered.
	yearLast bool
}

func (t *Table) datesAs(columns []int, dayFirst bool) (r reading, err error) {
	zones := zones{}
	for _, column := range columns {
		times, name := make([]Time, len(t.Rows)), t.Header.Cells[column]
		for i, row := range t.Rows {
			cell := row.Cells[column]
			at, ok := parseISO(cell, zones)
			if !ok {
				at, ok = parseDate(cell, dayFirst, zones)
				r.yearLast = r.yearLast || timeLike.MatchString(cell) && strings.IndexAny(cell, "-/.") != len("2006")
			}
			switch {
			case !ok:
				times[i].Err = row.Errorf("%s is %q, which is not a date and time", name, cell).WithMend("write it as 2026-01-31 14:05:00")
				r.unread++
			case at.Year() < firstYear || at.Year() > lastYear:
				times[i].Err = row.Errorf("%s is %q, which is not between %d and %d", name, cell, firstYear, lastYear).
					WithMend("remove the row, if that stands for no time")
			default:
				times[i] = Time{At: at.Sub(time.Unix(0, 0)), Dated: true}
			}
			if len(zones) > 1 && zones.hasUnknown() {
				return r, row.Errorf("%s is %q, in another zone than the rows before, "+
					"and an abbreviation does not tell how far apart they are",
					name, cell).WithMend("write the times in UTC, or with offsets such as -08:00")
			}
		}
		r.times = append(r.times, times)
	}
	return r, nil
}

// parseISO is a short cut for the forms in which programs write long tables.
func parseISO(cell string, zones zones) (time.Time, bool) {
	for _, layout := range []string{time.DateTime, "2006-01-02T15:04:05", time.RFC3339} {
		at, err := time.Parse(layout, cell)
		if err == nil {
			zones["UTC"] = time.UTC
			return at, true
		}
	}
	return time.Time{}, false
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

func parseDate(cell string, dayFirst bool, zones zones) (time.Time, bool) {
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
	if short, _ := strconv.Atoi(year); len(year) <= len("06") {
		year = strconv.Itoa(2000 + short)
	}
	clock := zoned.FindStringSubmatch(parts[5])
	if clock == nil {
		return time.Time{}, false
	}
	zone := zones.find(clock[2], clock[3], clock[4])
	for _, layout := range timesOfDay {
		at, err := time.ParseInLocation("2006-1-2|"+layout, year+"-"+month+"-"+day+"|"+strings.ToUpper(clock[1]), zone)
		if err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

// zones are those that a column has named so far. An abbreviation such as CST stands for several, and is nil:
// times count from the earliest, so any will do for as long as the column names no other.
type zones map[string]*time.Location

func (z zones) find(hours, minutes, name string) *time.Location {
	if hours != "" {
		offset, _ := time.ParseDuration(hours + "h" + cmp.Or(minutes, "0") + "m")
		z["UTC"] = time.UTC
		return time.FixedZone("", int(offset.Seconds()))
	}
	if name == "" || strings.EqualFold(name, "UTC") || name == "GMT" {
		z["UTC"] = time.UTC
		return time.UTC
	}
	zone, known := z[name]
	if !known && strings.Contains(name, "/") {
		zone, _ = time.LoadLocation(name)
	}
	z[name] = zone
	return cmp.Or(zone, time.UTC)
}

func (z zones) hasUnknown() bool { return slices.Contains(slices.Collect(maps.Values(z)), nil) }

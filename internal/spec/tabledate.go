package spec

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A trace reads the same on a machine that has no zones of its own.

	"github.com/raysim/raysim/internal/input"
)

var (
	dated      = regexp.MustCompile(`^(\d{1,4})([-/.])(\d{1,2})[-/.](\d{1,4})(?:[T ,]+(.*))?$`)
	timesOfDay = []string{"", "15:04", "15:04:05", "3:04 PM", "3:04:05 PM", "3:04PM", "3:04:05PM"}
	// zoned splits a time of day from its offset and the name of its zone, as in "09:00:01.5 +0100 CET".
	zoned = regexp.MustCompile(`^([\d:.,]*(?: ?[AaPp][Mm]\b)?) ?(?:Z|(?:UTC|GMT)?([+-]\d\d?)(?::?(\d\d))?)? ?\[?([A-Za-z][\w/+-]*)?\]?$`)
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
	zones := zones{}
	for i, row := range t.Rows {
		var ok bool
		times[i], ok = parseDate(row.Cells[column], dayFirst, zones)
		if !ok {
			return nil, row.Errorf("%s is %q, which is not a date and time", t.Header.Cells[column], row.Cells[column]).
				WithMend("write it as 2026-01-31 14:05:00")
		}
		if len(zones) > 1 && zones.hasUnknown() {
			return nil, row.Errorf("%s is %q, in another zone than the rows before, and an abbreviation does not tell how far apart they are",
				t.Header.Cells[column], row.Cells[column]).WithMend("write the times in UTC, or with offsets such as -08:00")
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
	if short, _ := strconv.Atoi(year); short < 100 {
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

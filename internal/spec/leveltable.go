package spec

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/loadgen"
)

var (
	timeColumns = []string{"time", "at", "elapsed", "offset", "timestamp", "t", "seconds", "second", "date", "datetime"}
	rateColumns = []string{"rate", "rps", locustRate, "requests per second", "req/s", "qps", "level", "value"}
	userColumns = []string{"users", locustUsers, "level", "value"}
)

// The columns of Locust's history. Its rate is a trailing mean, which starts at 0 and lags by some seconds.
const locustRate, locustCount, locustUsers = "Requests/s", "Total Request Count", "User Count"

// readTable reads rows of a time and a level. Each level holds until the next row's time, and before the first there is no load.
func (l *Level) readTable(d *decoder, path *node, users bool) error {
	text, file, err := d.file(path, "csv")
	if err != nil {
		return err
	}
	table, err := input.ReadTable(file, text, timeColumns...)
	if err != nil {
		return err
	}
	rows, err := LevelRows(table, users)
	if err != nil {
		return err
	}
	l.Shape, l.remarks = loadgen.Stairs(rows...), table.Remarks
	return nil
}

// LevelRows reads the users or the rate of a history of load, in order of time.
func LevelRows(table *input.Table, ofUsers bool) ([]loadgen.Point, error) {
	_, err := requiredColumn(table, timeColumns)
	if err != nil {
		return nil, err
	}
	names := rateColumns
	if ofUsers {
		names = userColumns
	}
	levels, per := table.Column(names...)
	lagging, _ := table.Column(locustRate)
	counts, _ := table.Column(locustCount)
	users, _ := table.Column(locustUsers)
	wantsLocustRate := slices.Contains(names, locustRate) && (levels < 0 || levels == lagging)
	fromLocust := keepAggregated(table) || counts >= 0
	switch {
	case wantsLocustRate && counts >= 0:
		totals, err := timedValues(table, counts, fromLocust)
		if err == nil && len(totals) < 2 {
			err = table.Rows[0].Errorf("one %s gives no rate", locustCount).WithMend("give the history of a longer run")
		}
		return ratesOf(totals), err
	case levels < 0:
		return nil, noColumn(table, names)
	case wantsLocustRate && users >= 0:
		table.Remark(table.Header.Errorf("Locust's %s is a trailing mean, which lags behind what was sent", locustRate).
			WithMend("keep the column %q, which gives the true rate", locustCount))
	}
	rows, err := timedValues(table, levels, fromLocust)
	for i := range rows {
		rows[i].Level /= input.UnitOfTime(per).Seconds()
	}
	return rows, err
}

// keepAggregated drops the row for each endpoint that Locust's --csv-full-history adds, since their sum is there too.
func keepAggregated(table *input.Table) (found bool) {
	name, _ := table.Column("name")
	method, _ := table.Column("type")
	times, _ := table.Column(timeColumns...)
	isSum := func(row input.Row) bool { return name >= 0 && strings.EqualFold(row.Cells[name], "Aggregated") }
	summed := map[string]bool{}
	for _, row := range table.Rows {
		if isSum(row) {
			summed[row.Cells[times]] = true
		}
	}
	if len(summed) == 0 {
		return false
	}
	table.Rows = slices.DeleteFunc(table.Rows, func(row input.Row) bool {
		return !isSum(row) && (summed[row.Cells[times]] || method >= 0 && row.Cells[method] != "")
	})
	return true
}

// timedValues reads a column in order of time. Locust stamps whole seconds, so of two of its rows with one time the later stands.
func timedValues(table *input.Table, column int, fromLocust bool) ([]loadgen.Point, error) {
	times, unit := table.Column(timeColumns...)
	offsets, err := columnOffsets(table, times, unit)
	if err != nil {
		return nil, err
	}
	name, _ := table.Column("name")
	var points []loadgen.Point
	type earlier struct {
		input.Row
		point int
	}
	seen := map[time.Duration]earlier{}
	for i, row := range table.Rows {
		value, err := table.Number(row, column)
		if err != nil {
			return nil, err
		}
		first, taken := seen[offsets[i]]
		switch {
		case !taken:
			seen[offsets[i]] = earlier{row, len(points)}
			points = append(points, loadgen.Point{At: offsets[i], Level: value})
		case !fromLocust:
			return nil, row.Errorf("the time %s is also on line %d", row.Cells[times], first.Line).WithMend("keep one row for each time")
		case name >= 0 && row.Cells[name] != first.Cells[name]:
			return nil, row.Errorf("the history is of several endpoints, and lacks their sum").WithMend("keep Locust's Aggregated rows")
		default:
			points[first.point].Level = value
		}
	}
	slices.SortFunc(points, func(a, b loadgen.Point) int { return cmp.Compare(a.At, b.At) })
	return points, nil
}

// ratesOf turns running totals into the rate from each to the next. A total that falls was reset, as --reset-stats does.
func ratesOf(totals []loadgen.Point) []loadgen.Point {
	var rates []loadgen.Point
	for i := 1; i < len(totals); i++ {
		from, to := totals[i-1], totals[i]
		sent := to.Level - from.Level
		if sent < 0 {
			sent = to.Level
		}
		rates = append(rates, loadgen.Point{At: from.At, Level: sent / (to.At - from.At).Seconds()})
	}
	return rates
}

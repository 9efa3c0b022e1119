package exports

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
)

// mostFailuresOfUsers is the share of failures past which a closed loop is replayed by its rate. A user who is refused at once
// sends again at once, so the share would tell how quick a refusal is, and not how much the service can do.
const mostFailuresOfUsers = 0.05

// locustFile is one of those that `locust --csv NAME` writes: the end of its name, and two columns that tell it.
type locustFile struct{ suffix, column, beside string }

var (
	locustHistory = locustFile{"_stats_history.csv", "Total Request Count", "User Count"}
	locustStats   = locustFile{"_stats.csv", "Request Count", "Failure Count"}
	locustFiles   = []locustFile{
		locustHistory, locustStats, {"_failures.csv", "Occurrences", "Method"}, {"_exceptions.csv", "Traceback", "Count,Message"},
	}
)

// kindOfLocustFile goes by the header alone, as the list of failures is often empty.
func kindOfLocustFile(text []byte) (kind locustFile, ok bool) {
	const enough = 4 << 10
	head := input.ColumnKey(string(text[:min(len(text), enough)]))
	i := slices.IndexFunc(locustFiles, func(kind locustFile) bool {
		return strings.Contains(head, input.ColumnKey(kind.column)) && strings.Contains(head, input.ColumnKey(kind.beside))
	})
	return locustFiles[max(i, 0)], i >= 0
}

func (f locustFile) read(source input.Source, path string) (*input.Table, error) {
	text, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	table, err := input.ReadTable(input.Name(path), text, "Timestamp", f.column)
	if err != nil {
		return nil, err
	}
	if count, _ := table.Column(f.column); count < 0 {
		return nil, table.Header.Errorf("no column is called %s", f.column).WithMend("give NAME%s as Locust wrote it", f.suffix)
	}
	return table, nil
}

// locustRun is the files of one run. A table is nil where the file is not there.
type locustRun struct {
	record         *past.Record
	history, stats *input.Table
	load           past.Load
}

// readLocust reads the other files of the run too, where they lie beside this one. It gives their paths.
func readLocust(source input.Source, path string, given locustFile, record *past.Record) (read []string, err error) {
	run := &locustRun{record: record}
	prefix, named := strings.CutSuffix(path, given.suffix)
	open := func(kind locustFile) (*input.Table, error) {
		switch beside := prefix + kind.suffix; {
		case kind == given:
			return kind.read(source, path)
		case named && source.OnDisk(beside):
			return kind.read(source, beside)
		}
		return nil, nil
	}
	run.history, err = open(locustHistory)
	if err != nil {
		return nil, err
	}
	run.stats, err = open(locustStats)
	if err != nil {
		return nil, err
	}
	for _, kind := range locustFiles {
		if named {
			read = append(read, prefix+kind.suffix)
		}
	}
	if run.history == nil && run.stats == nil {
		return nil, input.Position{File: input.Name(path)}.Errorf("this lists what failed in a run of Locust, and not its load").
			WithMend("give NAME%s or NAME%s, or keep them beside it", locustHistory.suffix, locustStats.suffix)
	}
	err = run.readStats()
	if err == nil {
		err = run.readHistory()
	}
	if err == nil && (run.load.Sent == 0 || run.load.Duration <= 0) {
		err = cmp.Or(run.history, run.stats).Header.Errorf("Locust sent no request").WithMend("give the files of a longer run")
	}
	if !run.load.TellsLatency() {
		record.Missed = append(record.Missed, "the latencies of the successes alone: Locust's include the failures")
	}
	record.Loads = append(record.Loads, run.load)
	return read, err
}

// total reads the cells of the last row that sums up all endpoints.
type total struct {
	*input.Table
	row input.Row
	err error
}

func totalOf(t *input.Table) *total {
	name, _ := t.Column("Name")
	count, _ := t.Column(locustHistory.column, locustStats.column)
	sums := slices.DeleteFunc(slices.Clone(t.Rows), func(row input.Row) bool {
		return name < 0 || !strings.EqualFold(row.Cells[name], "Aggregated")
	})
	if len(sums) == 0 {
		sums = t.Rows
	}
	// The rows may have been sorted, and the last is the one that has counted most.
	last := slices.MaxFunc(sums, func(a, b input.Row) int {
		first, _ := t.Number(a, count)
		second, _ := t.Number(b, count)
		return cmp.Compare(first, second)
	})
	return &total{Table: t, row: last}
}

// of is 0 for a column that is not there, or has no value yet.
func (t *total) of(name string) float64 {
	column := slices.IndexFunc(t.Header.Cells, func(header string) bool { return strings.EqualFold(header, name) })
	if column < 0 {
		column, _ = t.Column(name)
	}
	if column < 0 || absent.MatchString(t.row.Cells[column]) {
		return 0
	}
	value, err := t.Number(t.row, column)
	t.err = cmp.Or(t.err, err)
	return value
}

func (r *locustRun) took(t *input.Table, what string) {
	r.record.Taken = append(r.record.Taken, fmt.Sprintf("%s, of %s", what, filepath.Base(t.Header.File)))
}

func (r *locustRun) readStats() error {
	if r.stats == nil {
		return nil
	}
	t := totalOf(r.stats)
	r.load = past.Load{Sent: t.of("Request Count"), Failed: t.of("Failure Count"), LatencyOfAll: true}
	r.load.Latency.Mean = t.of("Average Response Time") / 1000
	for _, percent := range []float64{50, 95, 99} {
		if value := t.of(fmt.Sprint(percent, "%")); value > 0 {
			r.load.Latency.Quantiles = append(r.load.Latency.Quantiles, past.Quantile{P: percent / 100, Value: value / 1000})
		}
	}
	r.took(r.stats, "Average Response Time, 50%, 95%, 99%: the latencies")
	rate := t.of("Requests/s")
	if r.history == nil && rate > 0 {
		r.load.Levels, r.load.Duration = []past.Level{{Value: rate}}, seconds(r.load.Sent/rate)
		r.took(r.stats, "Request Count, Failure Count, Requests/s: a steady rate, and the failures")
		r.record.Missed = append(r.record.Missed,
			"NAME"+locustHistory.suffix+" beside it: the users are not known, nor how the load changed")
	}
	return t.err
}

func (r *locustRun) readHistory() error {
	if r.history == nil {
		return nil
	}
	t := totalOf(r.history)
	if r.stats == nil {
		r.load.Latency, r.load.LatencyOfAll = past.Spread{Mean: t.of("Total Average Response Time") / 1000}, true
		r.load.Latency.Quantiles = []past.Quantile{{P: 0.5, Value: t.of("Total Median Response Time") / 1000}}
		r.took(r.history, "Total Average Response Time, Total Median Response Time: the latencies")
		r.record.Missed = append(r.record.Missed,
			"NAME"+locustStats.suffix+" beside it: the latencies' tail over the whole run is not known")
	}
	rates, err := spec.LevelRows(r.history, false)
	if err != nil {
		return err
	}
	users, err := spec.LevelRows(r.history, true)
	if err != nil {
		return err
	}
	share := t.of("Total Failure Count") / max(1, t.of("Total Request Count"))
	r.load.Levels, r.load.Duration = levelsOf(rates), users[len(users)-1].At-users[0].At
	r.load.Sent = r.load.Area()
	r.load.Failed = share * r.load.Sent
	r.took(r.history, "Timestamp, Total Request Count, Total Failure Count: the rate and the failures")
	if share < mostFailuresOfUsers {
		// A row has the users that were at work until its time.
		for i := range users[1:] {
			users[i].Level = users[i+1].Level
		}
		r.load.Levels, r.load.Closed = levelsOf(users[:len(users)-1]), true
		r.took(r.history, "User Count: the users")
	}
	return t.err
}

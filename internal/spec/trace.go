package spec

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/input"
)

var (
	arrivalColumns = []string{
		"at", "arrival", "arrival time", "submit", "submit time", "submitted", "submitted at", "time", "timestamp",
		"submission time", "creation time", "created", "created at", "start", "start time", "started at",
	}
	runtimeColumns = []string{"runtime", "duration", "elapsed", "elapsed raw", "elapsed time"}
)

// traceReader turns the rows of a table into arrivals. Rows that agree in the columns which the template uses share one compiled copy.
type traceReader struct {
	*decoder
	arrivals *Arrivals
	table    *input.Table
	// columns are those that the template refers to, by the names that it uses. Those are in order.
	columns map[string]int
	names   []string
	// unmatched are the names that have no column. They may be meant for a shell.
	unmatched []string
	copies    map[string]rowCopy
	resizer   resizer
	// used are the columns that something reads.
	used map[int]bool
	// runtimes is -1 if the trace has no such column.
	runtimes    int
	runtimeUnit string
}

type rowCopy struct {
	manifests Manifests
	resized   *resized
}

func (d *decoder) trace(a *Arrivals) ([]Arrival, error) {
	text, path, err := d.file(a.Trace, "trace")
	if err != nil {
		return nil, err
	}
	// That leaves room for empty lines, and for the steps of jobs.
	if bytes.Count(text, []byte("\n")) > 2*MaxArrivals {
		return nil, input.Position{File: path, Line: 1}.
			Errorf("the trace is past the limit of %d arrivals, in twice as many lines", MaxArrivals).WithMend("shorten it")
	}
	table, err := input.ReadTable(path, text, arrivalColumns...)
	if err != nil {
		return nil, err
	}
	table.RemarkOn(DropJobSteps(table), "left out, as a step of a job that has its own row", "sacct -X lists only the jobs")
	if len(table.Rows) > MaxArrivals {
		return nil, table.Header.Errorf("the trace is past the limit of %d arrivals", MaxArrivals).WithMend("shorten it")
	}
	r := &traceReader{
		decoder: d, arrivals: a, table: table,
		columns: map[string]int{}, copies: map[string]rowCopy{}, used: map[int]bool{},
	}
	err = r.findColumns()
	if err != nil {
		return nil, err
	}
	r.runtimes, r.runtimeUnit = r.use(runtimeColumns...)
	column, unit := r.use(arrivalColumns...)
	offsets, err := columnOffsets(table, column, unit)
	if err != nil {
		return nil, err
	}
	rows := make([]Arrival, len(table.Rows))
	for i, row := range table.Rows {
		rows[i], err = r.arrival(i, row)
		if err != nil {
			return nil, err
		}
		rows[i].At = offsets[i]
	}
	r.resizer.restoreLargest(rows)
	if err := r.readNames(rows); err != nil {
		return nil, err
	}
	r.remarkOnUnused()
	a.remarks = table.Remarks
	slices.SortStableFunc(rows, func(a, b Arrival) int { return cmp.Compare(a.At, b.At) })
	return rows, nil
}

// DropJobSteps takes out the row that sacct, without -X, adds for each step of a job, as in "17.batch" below "17".
func DropJobSteps(table *input.Table) (steps []input.Row) {
	column, _ := table.Column("job id", "job id raw")
	if column < 0 {
		return nil
	}
	jobs := map[string]bool{}
	for _, row := range table.Rows {
		jobs[row.Cells[column]] = true
	}
	table.Rows = slices.DeleteFunc(table.Rows, func(row input.Row) bool {
		job, _, dotted := strings.Cut(row.Cells[column], ".")
		if dotted && jobs[job] {
			steps = append(steps, row)
		}
		return dotted && jobs[job]
	})
	return steps
}

// use is the table's Column, and notes that something reads it.
func (r *traceReader) use(names ...string) (column int, unit string) {
	column, unit = r.table.Column(names...)
	r.used[column] = true
	return column, unit
}

func (r *traceReader) remarkOnUnused() {
	var unused []string
	for column, name := range r.table.Header.Cells {
		if name != "" && !r.used[column] {
			unused = append(unused, name)
		}
	}
	if len(unused) > 0 {
		r.table.Remark(r.table.Header.Errorf("nothing uses these columns of the trace: %s", strings.Join(unused, ", ")).
			WithMend("write ${COLUMN} in the template or in set for one that sizes or places a job"))
	}
}

// findColumns matches the references that parameters left over with the table's columns.
func (r *traceReader) findColumns() error {
	objects, err := r.objects(r.arrivals.Apply, "apply")
	if r.arrivals.Set != nil {
		objects = append(objects, r.arrivals.Set)
	}
	for _, object := range objects {
		for _, match := range reference.FindAllStringSubmatch(object.whole().String(), -1) {
			column, _ := r.use(match[1])
			if column >= 0 {
				r.columns[match[1]] = column
			} else {
				r.unmatched = append(r.unmatched, match[1])
			}
		}
	}
	r.names = slices.Sorted(maps.Keys(r.columns))
	r.resizer = resizer{compile: r.compiler(r.arrivals, r.names), isSize: sizesAmong(r.names, objects), families: map[string]*family{}}
	for _, name := range slices.Sorted(maps.Keys(r.scope.params)) {
		if column, _ := r.table.Column(name); column >= 0 {
			return r.table.Header.Errorf("%q is both a column and a parameter", name).WithMend("rename one")
		}
	}
	return err
}

// compiler returns what compiles a template with values for some names. It outlives the table.
func (d *decoder) compiler(a *Arrivals, names []string) func(values []string) (Manifests, error) {
	return func(values []string) (Manifests, error) {
		variables := map[string]*node{}
		for i, name := range names {
			variables[name] = parseValue(a.Trace.Position, values[i])
		}
		return d.withVariables(variables).template(a)
	}
}

func (r *traceReader) arrival(index int, row input.Row) (Arrival, error) {
	var arrival Arrival
	var err error
	if r.runtimes >= 0 && (row.Cells[r.runtimes] != "" || r.arrivals.Runtime.IsZero()) {
		arrival.Runtime, err = r.table.Duration(row, r.runtimes, r.runtimeUnit)
		if err != nil {
			return arrival, err
		}
		arrival.Runtime = max(arrival.Runtime, 1)
	}
	var key []byte
	for _, name := range r.names {
		key = append(append(key, row.Cells[r.columns[name]]...), 0)
	}
	made, known := r.copies[string(key)]
	if !known {
		made, err = r.copyFor(index, row)
		r.copies[string(key)] = made
	}
	arrival.Manifests, arrival.resized = made.manifests, made.resized
	return arrival, err
}

// copyFor compiles the template with a row's values.
func (r *traceReader) copyFor(index int, row input.Row) (made rowCopy, _ error) {
	values := make([]string, len(r.names))
	for i, name := range r.names {
		column := r.columns[name]
		cell := row.Cells[column]
		if cell == "" {
			return made, row.Errorf("%s is empty, but the template uses ${%s}", r.table.Header.Cells[column], name).
				WithMend("fill it in, or remove the row")
		}
		if input.IsNumber(cell) && strings.Count(cell, ".") < 2 {
			number, err := r.table.Number(row, column)
			if err != nil {
				return made, err
			}
			cell = strconv.FormatFloat(number, 'f', -1, 64)
		}
		values[i] = strings.Clone(cell)
	}
	manifests, err := r.resizer.compile(values)
	if err != nil {
		return made, row.Errorf("with this row's values: %v", err)
	}
	for _, m := range manifests {
		err := r.checkFilled(m)
		if err != nil {
			return made, err
		}
		if refusal := m.Refusal(); refusal != "" && len(values) > 0 && !r.arrivals.ContinueOnError {
			return made, row.Errorf("with this row's values: %s", refusal)
		}
	}
	made.manifests, made.resized = r.resizer.keep(index, values, manifests)
	return made, nil
}

// checkFilled refuses a copy that cannot be applied for want of a column.
func (r *traceReader) checkFilled(m *Manifest) error {
	unusable := m.Unusable()
	for _, name := range r.unmatched {
		if unusable != nil && strings.Contains(unusable.Error(), "${"+name+"}") {
			return r.table.Header.Errorf("no column is called %s, but %s uses ${%[1]s}", name, m).WithMend("add the column, or a parameter")
		}
	}
	return nil
}

func (r *traceReader) readNames(rows []Arrival) error {
	column, _ := r.use("name")
	if column < 0 {
		return nil
	}
	lines := map[string]int{}
	for i, row := range r.table.Rows {
		name := strings.ToLower(row.Cells[column])
		if line, taken := lines[name]; name != "" && taken {
			return row.Errorf("the name %q is also on line %d", name, line).WithMend("give each row a name of its own, or remove the column")
		}
		if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
			return row.Errorf("%q cannot name an object", row.Cells[column]).WithMend("use letters, digits and -, or remove the column")
		}
		rows[i].Name, lines[name] = name, row.Line
	}
	return nil
}

package spec

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/input"
)

var (
	arrivalColumns = []string{"at", "arrival", "arrival time", "submit", "submit time", "submitted", "submitted at", "time", "timestamp", "start", "start time"}
	runtimeColumns = []string{"runtime", "duration"}
)

// traceReader turns the rows of a table into arrivals. Rows that agree in the columns which the template uses share one compiled copy.
type traceReader struct {
	*decoder
	arrivals *Arrivals
	table    *input.Table
	// columns are those that the template refers to, by the name that it uses.
	columns   map[string]int
	templates map[string]Manifests
}

func (d *decoder) trace(a *Arrivals) ([]Arrival, error) {
	text, path, err := d.file(a.Trace, "trace")
	if err != nil {
		return nil, err
	}
	table, err := input.ReadTable(path, text, arrivalColumns...)
	if err != nil {
		return nil, err
	}
	if len(table.Rows) > MaxArrivals {
		return nil, table.Header.Errorf("the trace is past the limit of %d arrivals", MaxArrivals).WithMend("shorten it")
	}
	r := &traceReader{decoder: d, arrivals: a, table: table, columns: map[string]int{}, templates: map[string]Manifests{}}
	if err := r.findColumns(); err != nil {
		return nil, err
	}
	column, unit := table.Column(arrivalColumns...)
	offsets, err := columnOffsets(table, column, unit)
	if err != nil {
		return nil, err
	}
	rows := make([]Arrival, len(table.Rows))
	for i, row := range table.Rows {
		if rows[i], err = r.arrival(row); err != nil {
			return nil, err
		}
		rows[i].At = offsets[i]
	}
	if err := r.readNames(rows); err != nil {
		return nil, err
	}
	slices.SortStableFunc(rows, func(a, b Arrival) int { return cmp.Compare(a.At, b.At) })
	return rows, nil
}

// findColumns matches the references that parameters left over with the table's columns.
func (r *traceReader) findColumns() error {
	objects, err := r.objects(r.arrivals.Apply, "apply")
	if r.arrivals.Set != nil {
		objects = append(objects, r.arrivals.Set)
	}
	for _, object := range objects {
		for _, match := range reference.FindAllStringSubmatch(object.String(), -1) {
			if column, _ := r.table.Column(match[1]); column >= 0 {
				r.columns[match[1]] = column
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.scope.params)) {
		if column, _ := r.table.Column(name); column >= 0 {
			return r.table.Header.Errorf("%q is both a column and a parameter", name).WithMend("rename one")
		}
	}
	return err
}

func (r *traceReader) arrival(row input.Row) (Arrival, error) {
	var arrival Arrival
	var err error
	if column, unit := r.table.Column(runtimeColumns...); column >= 0 && (row.Cells[column] != "" || r.arrivals.Runtime.IsZero()) {
		if arrival.Runtime, err = cellDuration(r.table, row, column, unit); err != nil {
			return arrival, err
		}
		arrival.Runtime = max(arrival.Runtime, 1)
	}
	key, values := "", map[string]*node{}
	for _, name := range slices.Sorted(maps.Keys(r.columns)) {
		cell := row.Cells[r.columns[name]]
		if cell == "" {
			return arrival, row.Errorf("%s is empty, but the template uses ${%s}", r.table.Header.Cells[r.columns[name]], name).WithMend("fill it in, or remove the row")
		}
		if input.IsNumber(cell) && strings.Count(cell, ".") < 2 {
			number, err := r.table.Number(row, r.columns[name])
			if err != nil {
				return arrival, err
			}
			cell = strconv.FormatFloat(number, 'f', -1, 64)
		}
		key, values[name] = key+strconv.Quote(cell), parseValue(row.Position, cell)
	}
	if r.templates[key] == nil {
		if r.templates[key], err = r.withVariables(values).template(r.arrivals); err != nil {
			return arrival, row.Errorf("with this row's values: %v", err)
		}
		for _, m := range r.templates[key] {
			if refusal := m.Refusal(); refusal != "" && len(values) > 0 && !r.arrivals.ContinueOnError {
				return arrival, row.Errorf("with this row's values: %s", refusal)
			}
		}
	}
	arrival.Manifests = r.templates[key]
	return arrival, nil
}

func (r *traceReader) readNames(rows []Arrival) error {
	column, _ := r.table.Column("name")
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

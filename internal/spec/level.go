package spec

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/loadgen"
)

// Level is a number of users or a rate, over time.
type Level struct {
	loadgen.Shape
	// Poisson spaces a rate's requests at random, rather than evenly.
	Poisson bool
}

// levelForms are the ways to write a Level that is no plain number.
type levelForms struct {
	Poisson *Level `json:"poisson"`
	Ramp    *struct {
		From float64       `json:"from"`
		To   float64       `json:"to" want:"required"`
		Over time.Duration `json:"over" want:"required positive"`
	} `json:"ramp"`
	Steps []levelStep `json:"steps"`
	Wave  *struct {
		Low    float64       `json:"low"`
		High   float64       `json:"high" want:"required"`
		Period time.Duration `json:"period" want:"positive"`
	} `json:"wave"`
	CSV *node `json:"csv"`
}

// levelStep ramps to a level over some time, and holds it for some more.
type levelStep struct {
	Level float64       `json:"level" want:"required"`
	Over  time.Duration `json:"over"`
	For   time.Duration `json:"for"`
}

func (l *Level) decode(d *decoder, n *node, name string) error {
	if n.kind != mapNode {
		level, err := decodeNumber(n, name)
		l.Shape = loadgen.Constant(level)
		return err
	}
	var form levelForms
	if err := d.into(&form, n, name); err != nil {
		return err
	}
	if len(n.keys) != 1 {
		return n.Errorf("%s must be a number or one shape", name).WithMend("write one of poisson, ramp, steps, wave and csv; poisson can hold another, as in {poisson: {ramp: ...}}")
	}
	var err error
	switch {
	case form.Poisson != nil:
		*l = Level{Shape: form.Poisson.Shape, Poisson: true}
	case form.Ramp != nil:
		l.Shape = loadgen.Through(loadgen.Point{Level: form.Ramp.From}, loadgen.Point{At: form.Ramp.Over, Level: form.Ramp.To})
	case form.Wave != nil:
		l.Shape = loadgen.Wave(form.Wave.Low, form.Wave.High, cmp.Or(form.Wave.Period, 24*time.Hour))
	case form.CSV != nil:
		l.Shape, err = d.levelTable(form.CSV, name == "users")
	default:
		l.Shape, err = stepsShape(form.Steps, n.items[0])
	}
	return err
}

func stepsShape(steps []levelStep, n *node) (loadgen.Shape, error) {
	if len(steps) == 0 {
		return loadgen.Shape{}, n.Errorf("there are no steps").WithMend("write them like [{level: 10, for: 1m}, {level: 50}]")
	}
	points, at := []loadgen.Point{{}}, time.Duration(0)
	for i, step := range steps {
		if step.Over+step.For == 0 && i < len(steps)-1 {
			return loadgen.Shape{}, n.items[i].Errorf("the step takes no time").WithMend("add for, or over")
		}
		points = append(points, loadgen.Point{At: at + step.Over, Level: step.Level}, loadgen.Point{At: at + step.Over + step.For, Level: step.Level})
		if at += step.Over + step.For; at > MaxElapsed {
			return loadgen.Shape{}, n.items[i].Errorf("the steps add up past the limit of 365 days for one trial").WithMend("shorten them")
		}
	}
	return loadgen.Through(points...), nil
}

var (
	timeColumns = []string{"time", "at", "elapsed", "offset", "timestamp", "t", "seconds", "second", "date", "datetime"}
	rateColumns = []string{"rate", "rps", "requests/s", "requests per second", "req/s", "qps", "level", "value"}
	userColumns = []string{"users", "user count", "level", "value"}
)

// levelTable reads rows of a time and a level. Each level holds until the next row's time, and before the first there is no load.
func (d *decoder) levelTable(path *node, users bool) (loadgen.Shape, error) {
	text, file, err := d.file(path, "csv")
	if err != nil {
		return loadgen.Shape{}, err
	}
	table, err := input.ReadTable(file, text, timeColumns...)
	if err != nil {
		return loadgen.Shape{}, err
	}
	names := rateColumns
	if users {
		names = userColumns
	}
	rows, err := levelRows(table, names)
	if err != nil {
		return loadgen.Shape{}, err
	}
	slices.SortStableFunc(rows, func(a, b loadgen.Point) int { return cmp.Compare(a.At, b.At) })
	points, level := make([]loadgen.Point, 0, 2*len(rows)), 0.0
	for _, row := range rows {
		points, level = append(points, loadgen.Point{At: row.At, Level: level}, row), row.Level
	}
	return loadgen.Through(points...), nil
}

func levelRows(table *input.Table, names []string) ([]loadgen.Point, error) {
	levels, per := table.Column(names...)
	if levels < 0 {
		return nil, table.Header.Errorf("no column is called %s", names[0]).WithMend("name one of these: %s", strings.Join(names, ", "))
	}
	times, unit := table.Column(timeColumns...)
	offsets, err := columnOffsets(table, times, unit)
	if err != nil {
		return nil, err
	}
	rows, lines := make([]loadgen.Point, len(table.Rows)), map[time.Duration]int{}
	for i, row := range table.Rows {
		if line, taken := lines[offsets[i]]; taken {
			return nil, row.Errorf("the time %s is also on line %d", row.Cells[times], line).WithMend("keep one row for each time")
		}
		level, err := table.Number(row, levels)
		if err != nil {
			return nil, err
		}
		rows[i], lines[offsets[i]] = loadgen.Point{At: offsets[i], Level: level / unitOfTime(per).Seconds()}, row.Line
	}
	return rows, nil
}

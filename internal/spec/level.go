package spec

import (
	"cmp"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/loadgen"
)

// Level is a number of users or a rate, over time.
type Level struct {
	loadgen.Shape
	// Poisson spaces a rate's requests at random, rather than evenly.
	Poisson bool
	// remarks are about its table.
	remarks []*input.Error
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
		return n.Errorf("%s must be a number or one shape", name).
			WithMend("write one of poisson, ramp, steps, wave and csv; poisson can hold another, as in {poisson: {ramp: ...}}")
	}
	var err error
	switch {
	case form.Poisson != nil:
		*l = *form.Poisson
		l.Poisson = true
	case form.Ramp != nil:
		l.Shape = loadgen.Through(loadgen.Point{Level: form.Ramp.From}, loadgen.Point{At: form.Ramp.Over, Level: form.Ramp.To})
	case form.Wave != nil:
		l.Shape = loadgen.Wave(form.Wave.Low, form.Wave.High, cmp.Or(form.Wave.Period, 24*time.Hour))
	case form.CSV != nil:
		err = l.readTable(d, form.CSV, name == "users")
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
		points = append(points, loadgen.Point{At: at + step.Over, Level: step.Level},
			loadgen.Point{At: at + step.Over + step.For, Level: step.Level})
		at += step.Over + step.For
		if at > MaxElapsed {
			return loadgen.Shape{}, n.items[i].Errorf("the steps add up past the limit of 365 days for one trial").WithMend("shorten them")
		}
	}
	return loadgen.Through(points...), nil
}

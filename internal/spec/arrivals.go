package spec

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// Arrivals applies a stream of copies, named NAME-0 and so on, and moves on at once.
type Arrivals struct {
	// Name defaults to that of the object.
	Name  string `json:"name"`
	Apply *node  `json:"apply" want:"required"`
	Set   *node  `json:"set"`
	// Count and Duration end the stream; with neither it runs until it is stopped.
	Count    int           `json:"count" want:"positive"`
	Duration time.Duration `json:"duration" want:"positive"`
	// Every is the time before each copy. Without it, all come at once.
	Every random.Delay `json:"every"`
	// Runtime is how long each copy runs. A kind that cannot finish is deleted after it.
	Runtime random.Delay `json:"runtime" want:"positive"`
	// Trace is a CSV file with a row for each copy.
	Trace *node `json:"trace"`
	// ContinueOnError reports a copy that is rejected and goes on without it.
	ContinueOnError bool `json:"continueOnError"`

	// Template is what each copy is made of, unless there are Rows.
	Template Manifests `json:"-"`
	Rows     []Arrival `json:"-"`
	// remarks are about the trace.
	remarks []*input.Error
}

// Arrival is one row of a trace.
type Arrival struct {
	// At counts from the step.
	At time.Duration
	// Name and Runtime are unset where the trace has no such column.
	Name    string
	Runtime time.Duration
	// Manifests, in Rows, may be those of another row, and differ in what their pods request. Copy gives the row's own.
	Manifests Manifests
	resized   *resized
}

// Copy is the arrival of a number, from 0, with its name.
func (a *Arrivals) Copy(number int) Arrival {
	arrival := a.Named(number)
	if arrival.resized != nil {
		arrival.Manifests = arrival.resized.manifests()
	}
	return arrival
}

// Named is Copy for whoever needs only the kinds and names of its objects.
func (a *Arrivals) Named(number int) Arrival {
	arrival := Arrival{Manifests: a.Template}
	if a.Rows != nil {
		arrival = a.Rows[number]
	}
	if arrival.Name == "" {
		arrival.Name = a.Name + "-" + strconv.Itoa(number)
	}
	return arrival
}

// NameOf is the name that one of the copy's objects gets.
func (a Arrival) NameOf(m *Manifest) string {
	if len(a.Manifests) > 1 {
		return a.Name + "-" + m.Key.Name
	}
	return a.Name
}

// annotatedRuntime is the longest that the copy's own objects state, or 0.
func (a Arrival) annotatedRuntime() time.Duration {
	var longest time.Duration
	for _, m := range a.Manifests {
		if runtime := view.RuntimeOf(m.Object); runtime != nil && *runtime != view.Never {
			longest = max(longest, *runtime, 1)
		}
	}
	return longest
}

// neverEnd reports whether the copies are of a kind that can finish, and nothing says when.
func (a *Arrivals) neverEnd() bool {
	all := Arrival{Manifests: a.Manifests()}
	canFinish := slices.ContainsFunc(all.Manifests, func(m *Manifest) bool { return view.RuntimeOf(m.Object) != nil })
	timed := slices.ContainsFunc(a.Rows, func(row Arrival) bool { return row.Runtime > 0 })
	return canFinish && !timed && a.Runtime.IsZero() && all.annotatedRuntime() == 0
}

// Verb implements Action.
func (*Arrivals) Verb() string { return "arrivals" }

// ActivityName implements Activity.
func (a *Arrivals) ActivityName() string { return a.Name }

// Manifests lists the distinct objects that copies are made of.
func (a *Arrivals) Manifests() Manifests {
	all := slices.Clone(a.Template)
	seen := map[*Manifest]bool{}
	for _, row := range a.Rows {
		if first := row.Manifests[0]; !seen[first] {
			all, seen[first] = append(all, row.Manifests...), true
		}
	}
	return all
}

func (a *Arrivals) decode(d *decoder, n *node, name string) error {
	err := d.fields(reflect.ValueOf(a).Elem(), n, name)
	switch {
	case err != nil:
		return err
	case a.Trace != nil:
		if err := atMostOne(n, "trace", "every"); err != nil {
			return err
		}
		a.Rows, err = d.trace(a)
	case a.Count > MaxArrivals:
		return n.at("count").Errorf("count is %d, past the limit of %d arrivals", a.Count, MaxArrivals).WithMend("lower it")
	case a.Every.IsZero() && a.Count == 0:
		return n.Errorf("arrivals has no count and no time between copies, so it would never leave one instant").
			WithMend("add count, every or trace")
	case a.Every.IsZero() && a.Count > MaxPods:
		return n.at("count").Errorf("%d copies at once are past the limit of %d live pods", a.Count, MaxPods).
			WithMend("add every, or lower count")
	default:
		a.Template, err = d.template(a)
	}
	if err == nil && a.Name == "" {
		first := a.Manifests()[0]
		a.Name = first.Key.Name
		if a.Name == "" {
			a.Name = first.GenerateName + "copy"
		}
	}
	return err
}

// template compiles what one copy is made of, in the decoder's scope.
func (d *decoder) template(a *Arrivals) (Manifests, error) {
	empty := &node{Position: a.Apply.Position, kind: mapNode}
	written, err := d.scope.replace(empty.set("apply", a.Apply).set("set", a.Set))
	if err != nil {
		return nil, err
	}
	var apply Apply
	if err := apply.decode(d, written, "arrivals"); err != nil {
		return nil, err
	}
	if len(apply.Manifests) == 0 {
		return nil, a.Apply.Errorf("arrivals has no object to copy")
	}
	return apply.Manifests, nil
}

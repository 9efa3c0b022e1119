package spec

import "slices"

// Meanwhile plays steps beside those that follow it. In a scenario's list they come right after it; see Step.Beside.
type Meanwhile struct{}

// Verb implements Action.
func (*Meanwhile) Verb() string { return "meanwhile" }

func (*Meanwhile) decode(_ *decoder, n *node, name string) error {
	if n.kind != listNode || len(n.items) == 0 {
		return wrongKind(n, name, "a list of steps").WithMend(`begin each with "- "`)
	}
	return nil
}

// sequence reads a list of steps, with those of each meanwhile after it.
func (d *decoder) sequence(list []*node, variables []string, beside bool) ([]*Step, error) {
	var steps []*Step
	for _, written := range list {
		step, err := d.step(written, variables)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
		switch action := step.Action.(type) {
		case *Let:
			for _, binding := range action.Bindings {
				variables = append(slices.Clip(variables), binding.Name)
			}
		case *Meanwhile:
			inner := step.written.get("meanwhile")
			if beside || inner.kind != listNode {
				return nil, step.Errorf("a meanwhile must be written out among the scenario's own steps").WithMend("move it there")
			}
			within, err := d.sequence(inner.items, variables, true)
			if err != nil {
				return nil, err
			}
			step.Beside, step.uses, steps = len(within), nil, append(steps, within...)
		}
	}
	return steps, nil
}

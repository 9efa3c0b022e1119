package spec

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/raysim/raysim/internal/input"
)

// actions has an empty value of every step that a scenario can write.
var actions = []Action{
	&Apply{}, &Patch{}, &Delete{}, &Complete{},
	&Wait{}, &Await{}, &Stop{}, &Expect{}, &Require{}, &Let{}, &Meanwhile{},
	&Tasks{}, &Actors{}, &PlacementGroup{}, &Train{}, &RequestResources{},
	&Load{}, &Arrivals{}, &Fail{}, &Drain{}, &Faults{}, &Restart{},
}

// Activity is an action that goes on in the background, under a name that `await` and `stop` can use.
type Activity interface {
	Action
	ActivityName() string
}

// Step is one entry of a scenario's steps.
type Step struct {
	input.Position
	// ID names the step in the key of a cause: what it states, or else "step" and its position.
	ID string
	// Draws keys its random streams, so that other steps can come and go without changing what it draws.
	Draws string
	// Action holds stand-in values if the step uses variables; Bind gives the real one.
	Action Action
	// Beside is how many of the next steps belong to this one, which is a Meanwhile.
	Beside int

	statedID string
	// uses are the variables that the step refers to.
	uses    []string
	written *node
	decoder *decoder
	bound   sync.Map // the values of uses, joined, to Action
}

// Value is what a `let` gave a variable.
type Value struct {
	Text string
	// Plain means that Text reads as it would in YAML, as a number or a boolean, rather than as text.
	Plain bool
}

// UsesVariables reports whether Action holds stand-in values.
func (s *Step) UsesVariables() bool { return len(s.uses) > 0 }

// Bind returns the step's action for the variables' values in one trial.
func (s *Step) Bind(variables map[string]Value) (Action, error) {
	if len(s.uses) == 0 {
		return s.Action, nil
	}
	key, values := "", map[string]*node{}
	for _, name := range s.uses {
		value := variables[name]
		key += strconv.Quote(value.Text) + strconv.FormatBool(value.Plain)
		values[name] = textNode(s.Position, value.Text)
		if value.Plain {
			values[name] = parseValue(s.Position, value.Text)
		}
	}
	if known, ok := s.bound.Load(key); ok {
		return known.(Action), nil
	}
	action, err := s.decoder.withVariables(values).action(s.written)
	if err == nil {
		s.bound.Store(key, action)
	}
	return action, err
}

// standIns lists values for variables whose types are not known yet: the likely types first, in every combination up to a bound.
func standIns(names []string) iter.Seq[map[string]Value] {
	const mostCombinations = 256
	types := []string{"x", "1", "1s", "true"}
	return func(yield func(map[string]Value) bool) {
		for combination := range mostCombinations {
			values, rest := map[string]Value{}, combination
			for _, name := range names {
				values[name], rest = Value{Text: types[rest%len(types)], Plain: true}, rest/len(types)
			}
			if rest > 0 || !yield(values) {
				return
			}
		}
	}
}

func (d *decoder) withVariables(values map[string]*node) *decoder {
	return &decoder{loader: d.loader, scope: d.scope.with(values)}
}

func (d *decoder) steps(root *node) ([]*Step, error) {
	list := root.get("steps")
	if list == nil || list.kind == nullNode {
		return nil, root.at("steps").Errorf("the scenario has no steps").WithMend("add a list of them under steps")
	}
	if list.kind != listNode {
		return nil, wrongKind(list, "steps", "a list").WithMend(`begin each step with "- "`)
	}
	steps, err := d.sequence(list.items, nil, false)
	if err != nil {
		return nil, err
	}
	return steps, identify(steps)
}

// with returns a step that is the same but for its action.
func (s *Step) with(action Action) *Step {
	return &Step{
		Position: s.Position, ID: s.ID, Draws: s.Draws, Action: action, Beside: s.Beside,
		statedID: s.statedID, uses: s.uses, written: s.written, decoder: s.decoder,
	}
}

// step checks a step before any trial runs.
func (d *decoder) step(written *node, variables []string) (*Step, error) {
	values := map[string]*node{}
	for _, name := range variables {
		values[name] = textNode(written.Position, "x")
	}
	probe := d.withVariables(values)
	probe.configures = d.configures
	id, written, err := takeID(written)
	if err != nil {
		return nil, err
	}
	action, err := probe.action(written)
	step := &Step{
		Position: written.Position, Action: action,
		statedID: id, uses: slices.Sorted(maps.Keys(probe.scope.used)), written: written, decoder: d,
	}
	if len(step.uses) == 0 {
		return step, err
	}
	for action := range step.Foresee(nil) {
		if apply, ok := action.(*Apply); !ok || !slices.ContainsFunc(apply.Manifests, func(m *Manifest) bool { return m.Unusable() != nil }) {
			step.Action = action
			return step, nil
		}
	}
	return step, err
}

func (d *decoder) action(written *node) (Action, error) {
	n, err := d.scope.replace(written)
	if err != nil {
		return nil, err
	}
	verbs := make([]string, len(actions))
	for i, action := range actions {
		verbs[i] = action.Verb()
	}
	if len(n.keys) == 0 {
		return nil, wrongKind(n, "a step", "a mapping").WithMend("write it like `- wait: 30s`")
	}
	if n.repeated != nil {
		return nil, n.repeated.Errorf("the step has %q twice", n.repeated.text).WithMend(`begin each step with "- "`)
	}
	at := slices.IndexFunc(n.keys, func(key *node) bool { return slices.Contains(verbs, key.text) })
	if at < 0 {
		return nil, n.keys[0].Errorf("%q is not a step", n.keys[0].text).WithChoices(n.keys[0].text, verbs)
	}
	verb, body := n.keys[at].text, n.items[at]
	value := withDefaults(reflect.TypeOf(actions[slices.Index(verbs, verb)]).Elem())
	for _, key := range n.keys {
		if key.text != verb && slices.Contains(verbs, key.text) {
			return nil, key.Errorf("the step has both %s and %s", verb, key.text).WithMend(`begin each step with "- "`)
		}
	}
	// Only apply has its options beside it, and a patch may have `refused` there too.
	if refused := n.get("refused"); verb == "patch" && refused != nil && body.kind == mapNode {
		body, n = body.with(textNode(n.at("refused"), "refused"), refused), n.without("refused")
		at = n.indexOf(verb)
	}
	if verb == "apply" {
		body = n
	} else if len(n.keys) > 1 {
		stray := n.keys[(at+1)%len(n.keys)]
		return nil, stray.Errorf("%q does not belong beside %s", stray.text, verb).WithMend("indent it under %s, or remove it", verb)
	}
	return value.Addr().Interface().(Action), d.value(value, body, verb)
}

// Foresee lists what the step's action may be, given the variables whose values are known before a trial.
// The others get stand-ins, so what all the actions have in common does not depend on them.
func (s *Step) Foresee(known map[string]Value) iter.Seq[Action] {
	unknown := slices.DeleteFunc(slices.Clone(s.uses), func(name string) bool { _, ok := known[name]; return ok })
	return func(yield func(Action) bool) {
		for values := range standIns(unknown) {
			maps.Copy(values, known)
			action, err := s.Bind(values)
			if err == nil && !yield(action) {
				return
			}
		}
	}
}

// Written is what a step says, with its parameters filled in. Layout and comments make no difference to it.
func (s *Step) Written() string {
	n, _ := s.decoder.scope.with(nil).replace(s.written) // The step was read, so this has worked before.
	return n.String()
}

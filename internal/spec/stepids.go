package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/random"
)

var stepID = regexp.MustCompile(`^[\w.-]+$`)

// takeID returns the id beside a step's verb, if any, and the step without it.
func takeID(written *node) (id string, rest *node, err error) {
	stated := written.get("id")
	if stated == nil {
		return "", written, nil
	}
	if !stepID.MatchString(stated.text) {
		return "", nil, written.at("id").Errorf("%q is no id for a step", stated.text).
			WithMend("use letters, digits, dots and dashes, as in `id: lose-a-node`")
	}
	return stated.text, written.without("id"), nil
}

// timeline checks what can be checked across steps before they run.
type timeline struct {
	// activities are all that have a name, and known those that the present step can be sure to have begun.
	activities, known []string
	// ids are those of the steps so far, and unnamed counts by verb those that draw and have no name.
	ids     map[string]bool
	unnamed map[string]int
}

// identify gives each step its ID and its Draws, and checks the names by which steps refer to each other.
func identify(steps []*Step) error {
	t := timeline{ids: map[string]bool{}, unnamed: map[string]int{}}
	for i := 0; i < len(steps); i += 1 + steps[i].Beside {
		known := t.known
		for _, step := range steps[i : i+1+steps[i].Beside] {
			err := t.add(step)
			if err != nil {
				return err
			}
		}
		if steps[i].Beside > 0 {
			t.known = known
		}
	}
	return nil
}

func (t *timeline) identify(step *Step) error {
	verb := step.Action.Verb()
	activity, _ := step.Action.(Activity)
	wait, _ := step.Action.(*Wait)
	switch {
	case step.statedID != "":
		step.Draws = step.statedID
	case activity != nil && activity.ActivityName() != "":
		step.Draws = verb + " " + activity.ActivityName()
	case wait == nil || wait.Duration.Family != random.Constant:
		t.unnamed[verb]++
		step.Draws = verb + " #" + strconv.Itoa(t.unnamed[verb])
	}
	step.ID = cmp.Or(step.statedID, "step"+strconv.Itoa(len(t.ids)+1))
	if t.ids[step.ID] {
		return step.Errorf("an earlier step has the id %q too", step.ID).WithMend("give each an id of its own")
	}
	t.ids[step.ID] = true
	return nil
}

func (t *timeline) add(step *Step) error {
	err := t.identify(step)
	if err != nil {
		return err
	}
	refersTo := func(name string) error {
		if slices.Contains(t.known, name) || len(step.uses) > 0 {
			return nil
		}
		if slices.Contains(t.activities, name) {
			return step.Errorf("%q begins within a meanwhile, so it may not have begun by this step", name).WithMend("move this step there")
		}
		return step.Errorf("no earlier step is named %q", name).WithMend("give that step a name").WithChoices(name, t.activities)
	}
	switch action := step.Action.(type) {
	case *Await:
		return refersTo(action.Name)
	case *Stop:
		return refersTo(action.Name)
	case Activity:
		if name := action.ActivityName(); slices.Contains(t.activities, name) {
			return step.Errorf("an earlier step is named %q too", name).WithMend("give each a name of its own")
		} else if name != "" {
			t.activities, t.known = append(t.activities, name), append(slices.Clip(t.known), name)
		}
	}
	return nil
}

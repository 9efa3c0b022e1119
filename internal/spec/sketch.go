package spec

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/input"
)

// Sketch is a scenario as a document from which parts can be left out. It never changes.
type Sketch struct {
	file *File
	// head is all but the steps, with the parameters as they were set.
	head     *node
	snapshot []*node
	steps    []sketchedStep
	// scope gives the value of a count that is a parameter.
	scope *scope
}

type sketchedStep struct {
	// index is its place in the scenario that was sketched.
	index   int
	written *node
	id      string
	// beside means that it belongs to the last meanwhile before it.
	beside bool
	// objects are what it applies, as they are played. They are nil where only a trial knows.
	objects []*node
}

// Sketch holds all that the command line has set, so that it plays the same without.
func (s *Scenario) Sketch() *Sketch {
	k := &Sketch{file: s.file, scope: s.decoder.scope, snapshot: documentsOf(s.Environment.Snapshot)}
	k.head = s.file.root.without("steps").without("description").without("maxFlakeRate").without("trials").without("seed")
	k.head = k.head.without("recorded")
	if params := k.head.get("params"); params != nil {
		for _, key := range params.keys {
			params = params.with(key, k.scope.params[key.text])
		}
		k.head = k.head.set("params", params)
	}
	if !k.lasts(s.Environment.Snapshot) {
		k = k.withSnapshot(k.snapshot)
	}
	last := -1
	for i, step := range s.Steps {
		k.steps = append(k.steps, k.sketch(step))
		k.steps[i].index, k.steps[i].beside = i, i <= last
		last = max(last, i+step.Beside)
	}
	return k
}

// documentsOf may give stubs.
func documentsOf(manifests Manifests) (docs []*node) {
	for _, m := range manifests {
		docs = append(docs, m.kept)
	}
	return docs
}

// lasts is false for objects that a path will not lead to again: those of a pipe, or of a scenario that is shipped.
func (k *Sketch) lasts(manifests Manifests) bool {
	return !slices.ContainsFunc(manifests, func(m *Manifest) bool {
		inline := m.File == input.Name(k.file.path) || m.File == Inserted
		return !inline && !k.file.source.OnDisk(m.File)
	})
}

func (k *Sketch) sketch(step *Step) sketchedStep {
	s, applied, settings := sketchedStep{written: step.written, id: step.statedID}, step.applied(), step.decoder.scope.settings
	if arrivals, _ := step.Action.(*Arrivals); !step.UsesVariables() && (arrivals == nil || arrivals.Rows == nil) {
		s.objects = listOf(documentsOf(applied)).unshelved().items
	}
	if s.objects != nil && (!k.lasts(applied) || len(settings) > 0 && len(applied) > 1) {
		return s.applying(s.objects)
	}
	for _, setting := range settings {
		s = s.editing(func(body *node) *node {
			set := cmp.Or(body.get("set"), &node{Position: body.Position, kind: mapNode})
			return body.set("set", set.set(joinPath(setting.indexed), applied[setting.object].valueAt(setting)))
		})
	}
	return s
}

// valueAt is what a setting has put in the object.
func (m *Manifest) valueAt(s setting) *node {
	found, _, rest := m.doc().find(s.indexed)
	if len(rest) > 0 {
		return parseValue(m.Position, s.text)
	}
	return found
}

// editing changes the mapping that has the step's apply and set.
func (s sketchedStep) editing(edit func(body *node) *node) sketchedStep {
	if body := s.written.get("arrivals"); body != nil {
		s.written = s.written.set("arrivals", edit(body))
	} else {
		s.written = edit(s.written)
	}
	return s
}

func (s sketchedStep) applying(objects []*node) sketchedStep {
	s.objects = objects
	return s.editing(func(body *node) *node { return body.set("apply", listOf(objects)).without("set") })
}

func (k *Sketch) withSnapshot(objects []*node) *Sketch {
	changed := k.withEnvironment("snapshot", listOf(objects).unshelved())
	changed.snapshot = objects
	return changed
}

// withEnvironment leaves out the key for an empty list.
func (k *Sketch) withEnvironment(key string, list *node) *Sketch {
	if len(list.items) == 0 {
		list = nil
	}
	changed := *k
	changed.head = k.head.set("environment", k.head.get("environment").set(key, list))
	return &changed
}

func (k *Sketch) withSteps(steps []sketchedStep) *Sketch {
	changed := *k
	changed.steps = steps
	return &changed
}

// Without leaves out the steps that had some indexes in the scenario that was sketched.
func (k *Sketch) Without(indexes []int) *Sketch {
	return k.withSteps(slices.DeleteFunc(slices.Clone(k.steps), func(s sketchedStep) bool { return slices.Contains(indexes, s.index) }))
}

// document is the scenario for one trial of a seed.
func (k *Sketch) document(seed uint64) *node {
	var steps, beside []*node
	for _, step := range slices.Backward(k.steps) {
		written := step.written
		if step.id != "" {
			written = written.set("id", textNode(written.Position, step.id))
		}
		switch {
		case step.beside:
			beside = slices.Insert(beside, 0, written)
		case !step.isMeanwhile():
			steps = append(steps, written)
		case len(beside) > 0:
			steps, beside = append(steps, written.set("meanwhile", listOf(beside))), nil
		}
	}
	slices.Reverse(steps)
	root := k.head.without("environment").set("seed", &node{kind: intNode, text: strconv.FormatUint(seed, 10)})
	return root.set("environment", k.head.get("environment")).set("steps", listOf(steps))
}

func (s sketchedStep) isMeanwhile() bool { return s.written.get("meanwhile") != nil }

// Compile keeps each part's position in the files that it came from.
func (k *Sketch) Compile() (*Scenario, error) {
	file := *k.file
	file.root = k.document(1)
	return file.Compile(nil)
}

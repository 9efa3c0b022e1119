package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// Part is something that a random scenario may be about.
type Part struct {
	// Name is empty for a part that every scenario has.
	Name string
	// Leads weighs how often a scenario is built around it, and Joins is the percentage of the others that have it too.
	Leads, Joins int
	// Slot is shared by the parts of which a scenario has at most one.
	Slot string
	// Apart is for one whose real program the lab runs only when asked. A scenario that is to settle has it only by name.
	Apart bool
	// OnlySimulated is for one that the lab cannot play. No scenario that is to settle has it.
	OnlySimulated bool
	// With, if set, are the only parts that may join a scenario which it leads, and which is to settle.
	With []string
	// Calm is how long its real program may seem to rest before it acts, where that is more than a few seconds.
	Calm time.Duration
	Add  func(*Draft)
}

// Draft is a random scenario in the making. All of its text is YAML in flow style, and a field is "key: value".
type Draft struct {
	Draws *random.Stream
	// Settles asks only for what the lab can play, and after which a cluster comes to rest.
	Settles bool
	// Parts are those that it has, the leading one first.
	Parts []string

	// Environment has the fields under each key.
	Environment map[string][]string
	Pools       []*Pool
	// Objects are applied first.
	Objects []string

	// Kinds are those of workload, each of which is Favoured so many times over.
	Kinds    []WorkloadKind
	Favoured map[string]int
	// Marks see each workload before it is written, and PodMarks each of its templates.
	Marks    []func(*Workload)
	PodMarks []func(*Workload, *Pod)
	// Workloads are those so far, and Crowded asks for more of them than of other steps.
	Workloads []*Workload
	Crowded   bool
	Moves     []Move
}

// Pool is one of nodePools.
type Pool struct {
	Name           string
	Count          int
	Labels, Fields []string
}

// WorkloadKind is a kind that makes pods. Spec gives the fields of one, and may add moves for it.
type WorkloadKind struct {
	APIVersion, Kind string
	Weight           int
	Spec             func(*Workload) []string
}

// Workload is one object that makes pods.
type Workload struct {
	Kind, Name          string
	Labels, Annotations []string
	// Queued means that a queue suspends and resumes it, and Elastic that the queue lets it change its size.
	Queued, Elastic bool
	// Beside are the objects that are applied with it.
	Beside []string
}

// OfRay reports whether KubeRay makes its pods.
func (w *Workload) OfRay() bool { return strings.HasPrefix(w.Kind, "Ray") }

// WorkloadLabel has the name of a generated workload, on each of its pods.
const WorkloadLabel = "app"

// Pod is a template's metadata and spec.
type Pod struct{ Labels, Annotations, Fields, Tolerations, Requests []string }

// Move is a step that may follow. Its subject is a workload's name, or empty.
type Move struct {
	Weight  int
	Subject string
	Step    func() string
}

// OneOf draws one of some choices.
func (d *Draft) OneOf(choices ...string) string { return choices[d.Draws.IntN(len(choices))] }

// Between draws a number, both ends included.
func (d *Draft) Between(least, most int) int { return least + d.Draws.IntN(most-least+1) }

// Chance is true so many times in a hundred.
func (d *Draft) Chance(percent int) bool { return d.Draws.IntN(100) < percent }

// Maybe is one of some choices so many times in a hundred, and otherwise empty.
func (d *Draft) Maybe(percent int, choices ...string) string {
	if d.Chance(percent) {
		return d.OneOf(choices...)
	}
	return ""
}

// Has reports whether the scenario has a part.
func (d *Draft) Has(part string) bool { return slices.Contains(d.Parts, part) }

// Set adds fields under a key of the environment.
func (d *Draft) Set(key string, fields ...string) {
	d.Environment[key] = append(d.Environment[key], fields...)
}

// Node draws one of those that are there from the start.
func (d *Draft) Node() string {
	var names []string
	for _, pool := range d.Pools {
		for i := range pool.Count {
			names = append(names, fmt.Sprint(pool.Name, "-", i))
		}
	}
	return d.OneOf(names...)
}

// Move offers a step about no one workload.
func (d *Draft) Move(weight int, step func() string) {
	d.Moves = append(d.Moves, Move{Weight: weight, Step: step})
}

// MoveFor offers a step about a workload.
func (d *Draft) MoveFor(w *Workload, weight int, step func() string) {
	d.Moves = append(d.Moves, Move{weight, w.Name, step})
}

// Disturb offers the steps that suit any workload: its deletion, and the loss of one of its pods.
func (d *Draft) Disturb(w *Workload) {
	d.MoveFor(w, 3, func() string {
		d.Moves = slices.DeleteFunc(d.Moves, func(m Move) bool { return m.Subject == w.Name })
		return fmt.Sprintf("delete: {kind: %s, name: %s}", w.Kind, w.Name)
	})
	d.MoveFor(w, 2, func() string {
		return fmt.Sprintf("delete: {kind: Pod, selector: %s=%s, count: 1}", WorkloadLabel, w.Name)
	})
}

// Suspend offers to turn spec.suspend, unless that is a queue's to do. It returns the field as it is at first.
func (d *Draft) Suspend(w *Workload) string {
	if w.Queued {
		return ""
	}
	suspended := d.Chance(10)
	d.MoveFor(w, 4, func() string {
		suspended = !suspended
		return Patch(w.Kind, w.Name, fmt.Sprint("spec.suspend: ", suspended))
	})
	if suspended {
		return "suspend: true"
	}
	return ""
}

// Pod draws the labels and the spec of a workload's pods.
func (d *Draft) Pod(w *Workload, image string, fields ...string) (pod *Pod, spec []string) {
	pod = &Pod{Labels: []string{WorkloadLabel + ": " + w.Name}, Fields: fields}
	pod.Requests = []string{"cpu: " + d.OneOf("500m", "1", "1", "1", "2", "2"), d.Maybe(40, "memory: 2Gi", "memory: 5Gi")}
	for _, mark := range d.PodMarks {
		mark(w, pod)
	}
	container := Mapping("name: c", "image: "+image, Field("resources", Field("limits", pod.Requests...)))
	return pod, append(pod.Fields, List("tolerations", pod.Tolerations...), List("containers", container))
}

// Template is Pod as the field of that name.
func (d *Draft) Template(w *Workload, image string, fields ...string) string {
	pod, spec := d.Pod(w, image, fields...)
	return Field("template", Field("metadata", Field("labels", pod.Labels...), Field("annotations", pod.Annotations...)), Field("spec", spec...))
}

func joined(items []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" }), ", ")
}

// Mapping joins the fields that are not empty.
func Mapping(fields ...string) string { return "{" + joined(fields) + "}" }

// Field is a mapping under a key, or empty if it would have nothing.
func Field(key string, fields ...string) string {
	if joined(fields) == "" {
		return ""
	}
	return key + ": " + Mapping(fields...)
}

// List is Field for a sequence.
func List(key string, items ...string) string {
	if joined(items) == "" {
		return ""
	}
	return key + ": [" + joined(items) + "]"
}

// Object is a manifest that has only a name in its metadata.
func Object(apiVersion, kind, name string, fields ...string) string {
	return Mapping(append([]string{"apiVersion: " + apiVersion, "kind: " + kind, Field("metadata", "name: "+name)}, fields...)...)
}

// Patch is that step.
func Patch(kind, name string, set ...string) string {
	return Field("patch", "kind: "+kind, "name: "+name, Field("set", set...))
}

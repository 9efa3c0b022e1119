package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
)

// Scenario is a generated scenario, in pieces that can be dropped. Each is one line of YAML.
type Scenario struct {
	Environment string
	// Objects are applied first, in one step.
	Objects []string
	Steps   []string
	// Parts are those of the components that it has, the leading one first, and then its kinds of workload.
	Parts []string
}

// AllSteps begins with the one that applies the Objects.
func (s Scenario) AllSteps() []string {
	return append([]string{cmp.Or(model.List("apply", s.Objects...), "wait: 0s")}, s.Steps...)
}

func (s Scenario) String() string {
	return "apiVersion: raysim/v1\nkind: Scenario\nenvironment: " + s.Environment + "\nsteps:\n  - " + strings.Join(s.AllSteps(), "\n  - ") + "\n"
}

// labTiming is as uneven as a lab that shares its cores, so that the simulator's seeds go through the races that it has.
const labTiming = "timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, " +
	"containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}"

// GenerateSettling has only steps that the lab can play. None waits: the cluster is to be left to settle after each.
// It is built around the part that is named or, without a name, any that is not apart.
func GenerateSettling(seed uint64, lead string) Scenario {
	g := newGenerator(seed, true, lead)
	s := Scenario{Environment: g.environment(labTiming), Objects: g.Objects}
	for range g.Between(4, 7) {
		s.Steps = append(s.Steps, g.step())
	}
	s.Parts = g.Parts
	return s
}

// Generate mixes every kind of step, without regard to whether the result makes sense.
func Generate(seed uint64) Scenario {
	g := newGenerator(seed, false, "")
	s := Scenario{Environment: g.environment("timing: " + g.OneOf("instant", "default"))}
	g.Move(2, func() string { return `expect: {that: "elapsed > duration('2m') || pods.pending == 0", within: 3m}` })
	for range g.Between(3, 11) {
		s.Steps = append(s.Steps, g.step(), "wait: {uniform: [0s, 2m]}")
	}
	s.Objects, s.Steps, s.Parts = g.Objects, append(s.Steps, "wait: 20m", "expect: pods.pending == 0"), g.Parts
	return s
}

// LabParts are those that a scenario which is to settle may have.
func LabParts() []model.Part {
	return slices.DeleteFunc(all.Parts(), func(p model.Part) bool { return p.OnlySimulated })
}

type generator struct{ *model.Draft }

func newGenerator(seed uint64, settles bool, named string) generator {
	g := generator{&model.Draft{
		Draws: new(random.New(seed, "generator", "")), Settles: settles, Environment: map[string][]string{}, Favoured: map[string]int{},
	}}
	parts := all.Parts()
	if settles {
		parts = slices.DeleteFunc(LabParts(), func(p model.Part) bool { return p.Apart && p.Name != named })
	}
	lead := weighted(g.Draws, parts, func(p model.Part) int {
		if named != "" && p.Name != named {
			return 0
		}
		return p.Leads
	})
	g.Parts = []string{lead.Name}
	chosen, slots := []model.Part{lead}, []string{lead.Slot}
	var always []model.Part
	for _, part := range parts {
		switch {
		case part.Name == "":
			always = append(always, part)
		case settles && lead.With != nil && !slices.Contains(lead.With, part.Name):
		case part.Name != lead.Name && g.Chance(part.Joins) && (part.Slot == "" || !slices.Contains(slots, part.Slot)):
			g.Parts, chosen, slots = append(g.Parts, part.Name), append(chosen, part), append(slots, part.Slot)
		}
	}
	for _, part := range slices.Concat(always, chosen) {
		part.Add(g.Draft)
	}
	return g
}

func weighted[T any](draws *random.Stream, choices []T, weight func(T) int) T {
	total := 0
	for _, choice := range choices {
		total += weight(choice)
	}
	left := draws.IntN(total)
	return choices[slices.IndexFunc(choices, func(choice T) bool {
		left -= weight(choice)
		return left < 0
	})]
}

func (g generator) environment(timing string) string {
	fields := []string{timing}
	for _, key := range slices.Sorted(maps.Keys(g.Environment)) {
		fields = append(fields, model.Field(key, g.Environment[key]...))
	}
	var pools []string
	for _, pool := range g.Pools {
		pools = append(pools, model.Mapping("name: "+pool.Name, fmt.Sprint("count: ", pool.Count), model.Field("labels", pool.Labels...), strings.Join(pool.Fields, ", ")))
	}
	return model.Mapping(append(fields, model.List("nodePools", pools...))...)
}

func (g generator) step() string {
	// The chance of one more workload, by how many there are.
	chances := []int{100, 50, 30, 10}
	if g.Crowded {
		chances = []int{100, 100, 80, 60, 40, 20}
	}
	if len(g.Moves) == 0 || len(g.Workloads) < len(chances) && g.Chance(chances[len(g.Workloads)]) {
		return g.workload()
	}
	return weighted(g.Draws, g.Moves, func(m model.Move) int { return m.Weight }).Step()
}

func (g generator) workload() string {
	kind := weighted(g.Draws, g.Kinds, func(k model.WorkloadKind) int { return k.Weight * max(1, g.Favoured[k.Kind]) })
	w := &model.Workload{Kind: kind.Kind, Name: fmt.Sprint("w", len(g.Workloads))}
	name := w.Name
	streamed := !g.Settles && slices.Contains([]string{"Pod", "Job", "RayJob"}, w.Kind) && g.Chance(50)
	if streamed {
		// Later steps are about the first of the copies.
		w.Name += "-0"
	}
	g.Workloads = append(g.Workloads, w)
	if !g.Has(w.Kind) {
		g.Parts = append(g.Parts, w.Kind)
	}
	for _, mark := range g.Marks {
		mark(w)
	}
	g.Disturb(w)
	spec := model.Field("spec", kind.Spec(w)...)
	if streamed {
		w.Annotations = append(w.Annotations, g.Maybe(30, "raysim/checkpoint-every: 15s"))
	}
	metadata := model.Field("metadata", "name: "+name, model.Field("labels", w.Labels...), model.Field("annotations", w.Annotations...))
	object := model.Mapping("apiVersion: "+kind.APIVersion, "kind: "+w.Kind, metadata, spec)
	if streamed {
		const stream = "arrivals: {name: %s, count: %d, every: {exponential: 40s}, runtime: {uniform: [20s, 5m]}, apply: %s}"
		g.Objects = append(g.Objects, w.Beside...)
		return fmt.Sprintf(stream, name, g.Between(1, 5), object)
	}
	return model.List("apply", append(w.Beside, object)...)
}

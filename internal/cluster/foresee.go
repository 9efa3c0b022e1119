package cluster

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
)

// outlook is what can be known before a trial about the objects that its steps will write.
type outlook struct {
	*Target
	// certain have only the claims that no trial can change. Possible have those of every stand-in.
	certain, possible []prospect
	streams           []*spec.Arrivals
	// latest is each object as the steps so far leave it.
	latest map[objectName]*spec.Manifest
}

func (t *Target) foresee() *outlook {
	o := &outlook{Target: t, latest: map[objectName]*spec.Manifest{}}
	constants := map[string]spec.Value{}
	for _, step := range t.scenario.Steps {
		actions := slices.Collect(step.Foresee(constants))
		if let, ok := step.Action.(*spec.Let); ok {
			noteConstants(let, actions, constants)
		}
		if len(actions) > 0 {
			o.add(actions)
		}
	}
	return o
}

func noteConstants(let *spec.Let, actions []spec.Action, constants map[string]spec.Value) {
	for i, binding := range let.Bindings {
		delete(constants, binding.Name)
		varies := func(action spec.Action) bool {
			return action.(*spec.Let).Bindings[i] != actions[0].(*spec.Let).Bindings[i]
		}
		if len(actions) == 0 || slices.ContainsFunc(actions, varies) {
			continue
		}
		value, constant := expect.Constant(actions[0].(*spec.Let).Bindings[i].Value)
		if constant {
			constants[binding.Name] = value
		}
	}
}

// add takes one step's action for each stand-in, and keeps what they agree on.
func (o *outlook) add(actions []spec.Action) {
	agreed := o.prospectsOf(actions[0])
	o.possible = append(o.possible, agreed...)
	stream, _ := actions[0].(*spec.Arrivals)
	for _, action := range actions[1:] {
		others := o.prospectsOf(action)
		o.possible = append(o.possible, others...)
		if len(others) != len(agreed) {
			return
		}
		if other, ok := action.(*spec.Arrivals); ok && stream != nil && other.Name != stream.Name {
			stream = nil
		}
		for i := range agreed {
			p := &agreed[i]
			p.claims = slices.DeleteFunc(slices.Clone(p.claims), func(claim rules.ObjectClaim) bool { return !hasClaim(others[i].claims, claim) })
			if p.api.GetName() != others[i].api.GetName() {
				p.api.SetName("")
			}
		}
	}
	if stream != nil {
		o.streams = append(o.streams, stream)
	}
	for _, p := range agreed {
		o.latest[objectName{kind: p.GVK.Kind, name: p.api.GetName()}] = p.Manifest
	}
	o.certain = append(o.certain, agreed...)
}

func (o *outlook) prospectsOf(action spec.Action) (prospects []prospect) {
	switch action := action.(type) {
	case *spec.Apply:
		for _, m := range action.Manifests {
			prospects = append(prospects, o.newProspect(m, "", nil))
		}
	case *spec.Arrivals:
		// The rows of a trace differ in more than their names.
		for i := range max(1, len(action.Rows)) {
			prospects = append(prospects, o.copies(action, i)...)
		}
	case *spec.Patch:
		before := o.find(string(action.Kind), action.Name)
		if before == nil {
			return nil
		}
		update, err := before.Patch(action.Set)
		if err == nil { // Otherwise the step reports it, if the live object too has no such path.
			prospects = append(prospects, o.newProspect(update.Manifest, action.Name, before))
		}
	}
	return prospects
}

// find returns the object of a name, if the scenario applies it or a stream makes it.
func (o *outlook) find(kind, name string) *spec.Manifest {
	if m := o.latest[objectName{kind: kind, name: name}]; m != nil {
		return m
	}
	for _, stream := range o.streams {
		for _, p := range o.numberedCopies(stream, name) {
			if p.GVK.Kind == kind && p.api.GetName() == name {
				return p.Manifest
			}
		}
	}
	return nil
}

// checkSelected refuses a RayJob that would wait for a cluster, and run on whoever's comes to have that name.
func (o *outlook) checkSelected(p prospect) error {
	const kind = "RayCluster"
	for _, claim := range p.claims {
		// One whose name a variable decides may be the one.
		if claim.Kind.Kind == kind && claim.Effect == rules.Joins && o.find(kind, claim.Name) == nil && o.find(kind, "") == nil {
			return p.reaches(claim, claim.Name)
		}
	}
	return nil
}

// copies are the objects of one arrival, under the names that the player gives them.
func (t *Target) copies(stream *spec.Arrivals, number int) (prospects []prospect) {
	if stream.Count > 0 && number >= stream.Count {
		return nil
	}
	arrival := stream.Copy(number)
	for _, m := range arrival.Manifests {
		prospects = append(prospects, t.newProspect(m, arrival.NameOf(m), nil))
	}
	return prospects
}

var digits = regexp.MustCompile(`\d+`)

// numberedCopies are those of a stream without a trace whose numbers occur in a text. Such a stream may have no end.
func (t *Target) numberedCopies(stream *spec.Arrivals, text string) (prospects []prospect) {
	written := digits.FindAllString(text, -1)
	slices.Sort(written)
	for _, word := range slices.Compact(written) {
		number, err := strconv.Atoi(word)
		if err == nil && number < spec.MaxArrivals && stream.Rows == nil {
			prospects = append(prospects, t.copies(stream, number)...)
		}
	}
	return prospects
}

package expect

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Blank is something that a true condition rests on, and that is not there to be looked at.
type Blank struct {
	Degree Degree
	// Kinds are those of the objects that would fill it.
	Kinds []view.Kind
	// Text says what is missing, as in "there is no job".
	Text string
}

// Degree says how much of a condition's subject is missing.
type Degree uint8

// Whether the last three spoil a condition depends on what is still to come, which only the player knows.
const (
	// Empty is a claim about all of nothing, or a figure without a single sample.
	Empty Degree = iota
	// Absent is a count of objects of which there are none.
	Absent
	// Partial is a claim about all the objects that are there so far.
	Partial
	// Unended is a bound on waits of which some go on, and may yet pass it.
	Unended
)

// members says what each collection lists.
var members = map[string]struct {
	noun  string
	kinds []view.Kind
}{
	"clusters":  {"cluster", []view.Kind{"RayCluster", "RayJob", "RayService"}},
	"jobs":      {"job", view.BatchKinds},
	"services":  {"service", []view.Kind{"RayService"}},
	"queues":    {"queue", convert.KindsWith[view.Queue](all.Kinds)},
	"podGroups": {"pod group", convert.KindsWith[view.Gang](all.Kinds)},
	"podNodes":  {"pod", []view.Kind{"Pod"}},
	"nodes":     {"node", []view.Kind{"Node"}},
	"loads":     {noun: "load"},
	"work":      {noun: "named work"},
}

var ticketKinds = convert.KindsWith[view.Ticket](all.Kinds)

// Blank finds why a condition that is true has not been earned. Spoils says which blanks count just now.
func (e *Expression) Blank(state *view.State, spoils func(Blank) bool) (Blank, bool) {
	if !e.loops && !slices.ContainsFunc(e.reads, reading.canBeBlank) {
		return Blank{}, false
	}
	s := &blankSearch{Expression: e, state: state, spoils: spoils}
	// Most conditions have no blank anywhere, and then need no trace to tell which of their parts decided.
	if root := e.checked.Expr(); s.within(root, false) != nil {
		if blank := s.behind(root); blank != nil {
			return *blank, true
		}
	}
	return Blank{}, false
}

type blankSearch struct {
	*Expression
	state  *view.State
	spoils func(Blank) bool
	traced *trace
}

func (s *blankSearch) trace() *trace {
	if s.traced == nil {
		s.traced = s.traceOn(s.state)
	}
	return s.traced
}

// behind returns the blank that a part's value rests on, or nil.
func (s *blankSearch) behind(part ast.Expr) *Blank {
	args := part.AsCall().Args()
	switch operator := part.AsCall().FunctionName(); operator {
	case operators.LogicalNot:
		return s.behind(args[0])
	case operators.Conditional:
		if s.trace().valueOf(args[0]) == types.True {
			return s.behindAll(args[0], args[1])
		}
		return s.behindAll(args[0], args[2])
	case operators.LogicalAnd, operators.LogicalOr:
		decisive := types.Bool(operator == operators.LogicalOr)
		if s.trace().valueOf(part) != decisive {
			return s.behindAll(args...)
		}
		// One side that decides, and is earned, is enough.
		var blank *Blank
		for _, arg := range args {
			if s.trace().valueOf(arg) != decisive {
				continue
			}
			blank = s.behind(arg)
			if blank == nil {
				break
			}
		}
		return blank
	}
	return s.within(part, false)
}

func (s *blankSearch) behindAll(parts ...ast.Expr) *Blank {
	for _, part := range parts {
		if blank := s.behind(part); blank != nil {
			return blank
		}
	}
	return nil
}

// within returns the first blank anywhere in a part. A loop within a loop may well be empty on some turns.
func (s *blankSearch) within(part ast.Expr, inLoop bool) *Blank {
	var blank *Blank
	children := ast.NavigateExpr(s.checked, part).Children()
	if part.Kind() == ast.ComprehensionKind {
		loop := part.AsComprehension()
		blank = s.within(loop.IterRange(), inLoop)
		if blank == nil && !inLoop {
			blank = s.ofLoop(part)
		}
		if blank != nil {
			return blank
		}
		return s.within(loop.LoopStep(), true)
	}
	if read, ok := s.readingOf(part); ok {
		blank = s.ofReading(read)
	}
	for i := 0; blank == nil && i < len(children); i++ {
		blank = s.within(children[i], inLoop)
	}
	return blank
}

func (s *blankSearch) ifSpoiling(degree Degree, text string, kinds ...view.Kind) *Blank {
	if blank := (Blank{degree, kinds, text}); s.spoils(blank) {
		return &blank
	}
	return nil
}

func (s *blankSearch) ofLoop(part ast.Expr) *Blank {
	over := part.AsComprehension().IterRange()
	source := over
	for source.Kind() == ast.ComprehensionKind {
		source = source.AsComprehension().IterRange()
	}
	macro, _ := s.checked.SourceInfo().GetMacroCall(part.ID())
	name := macro.AsCall().FunctionName()
	if function := source.AsCall().FunctionName(); name == operators.All && (function == objectsFunction || function == eventsFunction) {
		if list, ok := s.trace().valueOf(over).(traits.Sizer); ok && list.Size() == types.IntZero {
			return s.ifSpoiling(Empty, s.trace().textOf(over)+" is empty")
		}
	}
	of, known := members[source.AsIdent()]
	if !known {
		return nil
	}
	none := variables[source.AsIdent()].read(s.state).(*lazyMap).empty()
	switch {
	case none && name == operators.All:
		return s.ifSpoiling(Empty, "there is no "+of.noun)
	case none:
		return s.ifSpoiling(Absent, "there is no "+of.noun+" yet", of.kinds...)
	case name == operators.All && over.ID() != source.ID():
		if list, ok := s.trace().valueOf(over).(traits.Sizer); ok && list.Size() == types.IntZero {
			return s.ifSpoiling(Empty, "no "+of.noun+" passes the filter")
		}
	}
	// A loop that found what it looked for needs to see no more.
	blank := s.ifSpoiling(Partial, "more are to arrive", of.kinds...)
	if blank != nil && (name == operators.All || name == operators.Exists) && s.trace().valueOf(part) == types.Bool(name == operators.Exists) {
		return nil
	}
	return blank
}

func (r reading) canBeBlank() bool {
	return r.variable == "loads" || r.variable == "queues" || r.variable == "pods" || r.variable == "objects" || r.field == "wait"
}

func (s *blankSearch) ofReading(r reading) *Blank {
	switch {
	case r.variable == "loads":
		return s.ofLoads(r)
	case r.variable == "pods" && view.Count[*view.Pod](s.state) == 0:
		return s.ifSpoiling(Absent, "no pod has been made yet", "Pod")
	case r.variable == "objects":
		return s.ofObjects(r.field)
	case r.field == "waitP95", r.field == "waitMax":
		return s.ofQueueWaits(r)
	case r.variable == "queues" && view.CountEvery[view.Ticket](s.state) == 0:
		return s.ifSpoiling(Absent, "no job has been queued yet", ticketKinds...)
	case r.field == "wait":
		return s.ofJobWaits(r)
	}
	return nil
}

func (s *blankSearch) ofObjects(name string) *Blank {
	var kinds []view.Kind
	for _, m := range all.Kinds.Named(name) {
		if s.state.Holds(m.Kind) || len(s.state.API.Implied(m.Kind)) > 0 {
			return nil
		}
		kinds = append(kinds, m.Kind)
	}
	return s.ifSpoiling(Absent, "there is no "+name+" yet", kinds...)
}

func (s *blankSearch) ofLoads(r reading) *Blank {
	for _, name := range slices.Sorted(maps.Keys(s.state.Loads)) {
		switch load := s.state.Loads[name]; {
		case r.name != "" && r.name != name:
		case load.Total.RPS == 0 && load.Total.Errors == 0:
			return s.ifSpoiling(Empty, "no request of load "+name+" has been answered")
		case r.isLatency() && !r.total && load.Window.RPS == 0:
			return s.ifSpoiling(Empty, "no request of load "+name+" was answered in its last window")
		case r.lacksTokens(load):
			return s.ifSpoiling(Empty, "no reply to load "+name+" had tokens to time")
		}
	}
	return nil
}

func (s *blankSearch) ofQueueWaits(r reading) *Blank {
	var waits, open int
	for name := range r.names(distinctNamesOf[view.Queue](s.state)) {
		if queue := s.state.NamedQueue(name); queue != nil {
			kept := s.state.WaitsIn(queue)
			waits, open = waits+kept.Len(), open+kept.Open()
		}
	}
	if waits == 0 {
		return s.ifSpoiling(Empty, "no job has come to "+r.describe("queue"))
	}
	return s.ofWaits(waits, open)
}

func (s *blankSearch) ofJobWaits(r reading) *Blank {
	var waits, open int
	for name := range r.names(jobNames(s.state)) {
		found := namedJob(s.state, name)
		if found.exists {
			waits++
		}
		if found.exists && !found.begun {
			open++
		}
		// All that counts is whether none, some or all are open.
		if 0 < open && open < waits {
			break
		}
	}
	return s.ofWaits(waits, open)
}

// ofWaits finds a condition that is true only as long as the open waits are young.
func (s *blankSearch) ofWaits(waits, open int) *Blank {
	if open == 0 {
		return nil
	}
	blank := s.ifSpoiling(Unended, "a job is still waiting")
	if open == waits {
		blank = s.ifSpoiling(Empty, "no job has begun, so no wait has ended")
	}
	later := *s.state
	later.Now += spec.MaxElapsed
	if blank == nil || s.holdsOn(&later) {
		return nil
	}
	return blank
}

func (s *blankSearch) holdsOn(state *view.State) bool {
	holds, _ := s.Holds(state) // An error is the same as now, where there was none.
	return holds
}

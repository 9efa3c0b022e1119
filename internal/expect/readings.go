package expect

import (
	"iter"
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"

	"github.com/raysim/raysim/internal/view"
)

// reading is a field that an expression names, such as the p99 of loads.main.total.
type reading struct {
	variable, field string
	// name is empty where the object is worked out, as in a loop.
	name  string
	total bool
}

// variableOf has the variable that offers each record.
var variableOf = map[*record]string{
	clusterRecord: "clusters", jobRecord: "jobs", queueRecord: "queues", serviceRecord: "services",
	loadRecord: "loads", totalRecord: "loads", podsRecord: "pods",
}

func (e *Expression) readingOf(part ast.Expr) (reading, bool) {
	if call := part.AsCall(); call.FunctionName() == objectsFunction {
		kind, _ := literalOf(call.Args()[1])
		return reading{variable: "objects", field: kind}, true
	}
	if part.Kind() != ast.SelectKind {
		return reading{}, false
	}
	of := records[e.checked.GetType(part.AsSelect().Operand().ID()).TypeName()]
	r := reading{variable: variableOf[of], field: part.AsSelect().FieldName(), total: of == totalRecord}
	if path := pathOf(part); len(path) > 2 && path[0] == r.variable {
		r.name = path[1]
	}
	return r, r.variable != "" && r.field != "total"
}

// names lists the objects that the field may be read from, out of all that there are.
func (r reading) names(all iter.Seq[string]) iter.Seq[string] {
	if r.name == "" {
		return all
	}
	return slices.Values([]string{r.name})
}

func (r reading) describe(noun string) string {
	if r.name == "" {
		return "any " + noun
	}
	return noun + " " + r.name
}

// Unhandled lists the deployments without a handler that lie behind the rates and latencies that the expression reads.
func (e *Expression) Unhandled(state *view.State) []string {
	var deployments []string
	for _, r := range e.reads {
		if r.variable != "loads" || !r.isRate() && !r.isLatency() {
			continue
		}
		for name := range r.names(maps.Keys(state.Loads)) {
			if load := state.Loads[name]; load != nil {
				deployments = append(deployments, load.Unhandled...)
			}
		}
	}
	slices.Sort(deployments)
	return slices.Compact(deployments)
}

// totals are the fields that sum up a whole trial, so that their values at its end tell trials apart.
var totals = []string{"wait", "waitP95", "waitMax", "preemptions", "restarts", "outage", "peakWorkers", "upgrades", "errors", "errorShare"}

// Totals has an expression for each such field that this one reads of a named object.
func (e *Expression) Totals() []string {
	var texts []string
	for _, r := range e.reads {
		if r.name == "" || !slices.Contains(totals, r.field) {
			continue
		}
		text := member(r.variable, r.name) + "."
		if r.variable == "loads" {
			text += "total."
		}
		texts = append(texts, text+r.field)
	}
	return texts
}

// ReadsEveryWait reports whether it is about the waits of jobs that it does not name.
func (e *Expression) ReadsEveryWait() bool {
	return slices.Contains(e.reads, reading{variable: "jobs", field: "wait"})
}

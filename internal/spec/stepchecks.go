package spec

import (
	"maps"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// The rules of findings about a trace or a load's table, and about copies that never end.
const ruleTable, ruleNoRuntime = "table", "no-runtime"

// checkSteps refuses what no trial could play or judge, and notes what the steps leave out of their tables.
func (s *Scenario) checkSteps() error {
	warnOf := func(object, rule string, remarks ...*input.Error) {
		for _, r := range remarks {
			f := metrics.Finding{
				Severity: metrics.Warning, Rule: rule, Object: object,
				File: r.File, Line: r.Line, Message: r.Cause, Mend: r.Mend,
			}
			if !slices.Contains(s.Findings, f) {
				s.Findings = append(s.Findings, f)
			}
		}
	}
	warn := func(of Activity, rule string, remarks ...*input.Error) {
		warnOf(of.Verb()+" "+of.ActivityName(), rule, remarks...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Environment.Serve.Handlers)) {
		if llm := s.Environment.Serve.Handlers[name].LLM; llm != nil {
			warnOf("handler "+name, ruleTable, llm.Measurements.Remarks...)
		}
	}
	for i, step := range s.Steps {
		err := s.checkContainer(step)
		if err != nil {
			return err
		}
		switch action := step.Action.(type) {
		case *Load:
			warn(action, ruleTable, action.remarks()...)
		case *Arrivals:
			warn(action, ruleTable, action.remarks...)
			if !action.neverEnd() {
				continue
			}
			awaited, judged := judgedOnArrival(action.Name, s.Steps[i:])
			const endless = "the jobs of %s have no runtime, so they never end, and an await waits only until the last has arrived"
			problem := step.Errorf(endless, action.Name).WithMend("add runtime to the step")
			if action.Rows != nil {
				problem.Mend = `name a column of the trace "runtime", or ` + problem.Mend
			}
			if judged != nil && action.Rows != nil {
				problem.Cause += ": " + judged.String() + " would judge them before they have waited or run"
				return problem
			}
			if awaited || action.Rows != nil {
				warn(action, ruleNoRuntime, problem)
			}
		}
	}
	return checkLimits(s.Steps)
}

// accrued finds the variables that grow as jobs wait and run, and so are within any limit at first.
var accrued = regexp.MustCompile(`\.wait|\.preemptions\b|\bcost\b|\belapsed\b`)

// judgedOnArrival finds an await of the stream, and an expectation about what accrues that follows with no time between.
func judgedOnArrival(stream string, steps []*Step) (awaited bool, judged *Step) {
	justArrived := false
	for _, step := range steps {
		switch action := step.Action.(type) {
		case *Await:
			justArrived = justArrived || action.Name == stream
			awaited = awaited || justArrived
		case *Expect:
			justArrived = justArrived && action.For == 0
			if justArrived && accrued.MatchString(action.That.Text) {
				return true, step
			}
		case *Let:
		default:
			justArrived = false
		}
	}
	return awaited, nil
}

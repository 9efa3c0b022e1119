package exports

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/input"
)

// findTable takes as the header the first row that names a time. Where none does, any that names a role will do, or the first.
func (r *reader) findTable(file string, text []byte) (*input.Table, error) {
	naming := func(roles ...*role) func(*input.Table) int {
		return func(t *input.Table) int {
			s := &sheet{Table: t, answers: r.answers}
			for _, role := range roles {
				if fields := s.fieldsOf(role); len(fields) > 0 {
					return fields[0].Index
				}
			}
			return -1
		}
	}
	anyWords := func(t *input.Table) int {
		if len(t.Header.Cells) < 2 || slices.ContainsFunc(t.Header.Cells, input.IsNumber) {
			return -1
		}
		return 0
	}
	for _, anchor := range []func(*input.Table) int{naming(submitRole, startRole, sentRole), naming(roles...), anyWords} {
		table, err := input.FindTable(file, text, anchor)
		if table != nil {
			return table, err
		}
	}
	return nil, input.Position{File: file, Line: 1}.Errorf("this is no table with a header, and no log or result that raysim knows").
		WithMend("give a CSV or JSON Lines of jobs or requests, a dump of finished jobs, or the results of Locust, k6, vegeta or vLLM")
}

func (r *reader) readTable(s *sheet) error {
	r.headers = append(r.headers, s.Header.Cells...)
	if columns, ok := columnsOfK6(s.Table); ok {
		return s.readK6(columns)
	}
	defer s.finish()
	answered := func(roles ...*role) bool {
		return slices.ContainsFunc(roles, func(role *role) bool { return r.answers[role] != nil && s.has(role) })
	}
	sized := s.has(nodesRole, cpusRole, gpusRole, memoryRole, tresRole)
	timed := s.has(submitRole, startRole, sentRole, answeredRole)
	switch {
	case answered(runtimeRole, submitRole, startRole):
		return s.readJobs()
	case answered(latencyRole), s.has(inputRole, outputRole, ttftRole):
		return s.readRequests(false)
	case !timed && s.has(nodeNameRole) && s.has(cpusRole):
		return s.readNodes()
	case timed && !sized && s.has(rateRole, usersRole):
		return s.readLevels()
	}
	jobs, requests := s.count(ofJobs), s.count(ofRequests)
	switch {
	case jobs > requests, !timed, jobs == requests && sized:
		return s.readJobs()
	case requests > jobs, !s.has(runtimeRole, endRole):
		return s.readRequests(false)
	}
	either := "--column runtime=COLUMN for jobs, or --column latency=COLUMN for requests"
	if fields := s.fieldsOf(runtimeRole); len(fields) > 0 {
		either = fmt.Sprintf("%s for jobs, or %s for requests", s.flag(runtimeRole, fields[0].Index, ""),
			s.flag(latencyRole, fields[0].Index, ""))
	} else if s.has(startRole) {
		return s.readJobs()
	}
	return s.Header.Errorf("are the rows jobs or requests?").WithMend("say so with %s", either)
}

// These match the headers that speak for a table of jobs, and for one of requests.
var (
	ofJobs = regexp.MustCompile(`job|submi|arrival|creation|queue|partition|runtime|^wall|gpu|cpus|cpumilli|nodes|tres$|^wait|` +
		`^(?:start|end)$|^(?:duration|elapsed)(?:min|minutes|h|hours)$`)
	ofRequests = regexp.MustCompile(`latency|^response|^request(?:time|id|uri|duration)|^http|statuscode|` +
		`(?:path|url|uri|route|method|endpoint)$|^(?:duration|elapsed|took)(?:ms|us|ns)$`)
)

func (s *sheet) count(signs *regexp.Regexp) (count int) {
	for _, header := range s.Header.Cells {
		if signs.MatchString(input.ColumnKey(header)) {
			count++
		}
	}
	return count
}

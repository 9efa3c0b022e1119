// Package exports reads the files in which other programs tell what really happened. A file is known by its content.
package exports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
)

// roles are all that --column can name.
var roles = []*role{
	submitRole, startRole, endRole, runtimeRole, waitRole, queueRole, priorityRole, stateRole,
	nodesRole, cpusRole, gpusRole, memoryRole, tresRole,
	sentRole, answeredRole, latencyRole, statusRole, inputRole, outputRole, ttftRole, firstTokenRole, tpotRole,
}

// Read gives a record for each file. Files of one run of Locust give one together.
func Read(source input.Source, paths []string, columns Columns) ([]*past.Record, error) {
	r := &reader{source: source.Remembering(), answers: columns, done: map[string]bool{}}
	var records []*past.Record
	for _, path := range paths {
		if r.done[source.Identity(path)] {
			continue
		}
		r.done[source.Identity(path)] = true
		record := &past.Record{Source: input.Name(path)}
		err := cmp.Or(r.read(path, record), nothingIn(record))
		if err != nil {
			return nil, cmp.Or(r.unmetAnswer(err), err)
		}
		records = append(records, record)
	}
	return records, r.unmetAnswer(nil)
}

type reader struct {
	source  input.Source
	answers Columns
	done    map[string]bool
	// headers are those of the tables so far.
	headers []string
}

// unmetAnswer is for a --column that names what no table has. That explains a question better than the question does.
func (r *reader) unmetAnswer(question error) error {
	for _, role := range roles {
		answer := r.answers[role]
		if answer == nil || answer.used {
			continue
		}
		if answer.find(&input.Table{Header: input.Row{Cells: r.headers}}).Index < 0 && (question == nil || len(r.headers) > 0) {
			return input.Errorf("--column %s: there is no such column", answer.written).WithChoices(answer.column, r.headers)
		}
		if question == nil {
			return input.Errorf("--column %s: a table of this kind has no use for %s", answer.written, role.name).
				WithMend("remove the flag")
		}
	}
	return nil
}

func nothingIn(record *past.Record) error {
	if len(record.Jobs)+len(record.Loads)+len(record.Pools)+len(record.Handlers)+len(record.Manifests) > 0 {
		return nil
	}
	at := input.Position{File: record.Source}
	if len(record.Unused) == 0 {
		return at.Errorf("it holds no job, node or request").WithMend("for a cluster's, save kubectl get rayjobs,jobs,workloads -A -o json")
	}
	most := slices.MaxFunc(record.Unused, func(a, b past.Unused) int { return a.Count - b.Count })
	return at.Errorf("nothing in it can be replayed: it has %s", most).WithMend("export what has run and ended")
}

var kubernetesYAML = regexp.MustCompile(`(?m)^(?:- )?apiVersion: *\S`)

func (r *reader) read(path string, record *past.Record) error {
	raw, err := r.source.ReadBytes(path)
	if err != nil {
		return err
	}
	if isGob(raw) {
		readVegetaGob(raw, record)
		return nil
	}
	text, err := r.source.With(path, raw).Read(path)
	if err != nil {
		return err
	}
	err = r.foresee(record.Source, text)
	if err != nil {
		return err
	}
	s := &sheet{answers: r.answers, record: record, taken: map[int]bool{}}
	head := bytes.TrimSpace(text[:min(len(text), 64<<10)])
	locust, fromLocust := kindOfLocustFile(head)
	switch {
	case len(head) == 0:
		return input.Position{File: record.Source, Line: 1}.Errorf("the file is empty").WithMend("export it again")
	case input.IsRecords(text):
		return r.readJSON(path, text, s)
	case kubernetesYAML.Match(head):
		return readDump(r.source, path, record)
	case vegetaCSV.Match(head):
		readVegetaLines(text, vegeta.NewCSVDecoder, record)
		return nil
	case fromLocust:
		siblings, err := readLocust(r.source, path, locust, record)
		for _, sibling := range siblings {
			r.done[r.source.Identity(sibling)] = true
		}
		return err
	}
	if format := formatOfLog(text); format != nil {
		return s.readLog(record.Source, text, format)
	}
	s.Table, err = r.findTable(record.Source, text)
	if err != nil {
		return err
	}
	if users, _ := s.Column("concurrency", "max concurrency"); users >= 0 && s.has(ttftRole) && !s.has(sentRole) {
		return readBenchmarks(record.Source, text, record)
	}
	return r.readTable(s)
}

// foresee refuses a table that is too long from its first rows, which tell whether it has jobs or requests.
// Whatever else is wrong with it is for the whole reading to say.
func (r *reader) foresee(file string, text []byte) error {
	s := &sheet{answers: r.answers, record: &past.Record{Source: file}, taken: map[int]bool{}, foreseen: input.SureRows(text)}
	if s.foreseen <= min(spec.MaxArrivals, spec.MaxRequests) {
		return nil
	}
	head := text[:bytes.LastIndexByte(text[:64<<10], '\n')+1]
	format := formatOfLog(head)
	var err error
	switch {
	case input.IsRecords(head):
		s.Table, _, err = input.ReadRecords(file, head)
	case format == nil:
		s.Table, err = r.findTable(file, head)
	default:
		_ = s.readLog(file, head, format)
	}
	if err == nil && format == nil {
		_ = r.readTable(s)
	}
	return s.tooLong
}

func (s *sheet) checkLength(most int, noun string) error {
	if rows := max(len(s.Rows), s.foreseen); rows > most {
		s.tooLong = s.Header.Errorf("%d rows are past the limit of %d million %s", rows, most/1e6, noun).WithMend("export a shorter time")
	}
	return s.tooLong
}

func (r *reader) readJSON(path string, text []byte, s *sheet) error {
	var first map[string]json.RawMessage
	_ = json.NewDecoder(bytes.NewReader(text)).Decode(&first) // What is wrong with it, the reader of its kind will say.
	has := func(keys ...string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return first[key] == nil })
	}
	file := s.record.Source
	switch {
	case has("apiVersion", "kind"), first == nil && bytes.Contains(text[:min(len(text), 256)], []byte(`"apiVersion"`)):
		return readDump(r.source, path, s.record)
	case has("latencies", "requests", "success"):
		return readVegetaReport(file, text, s.record)
	case has("seq", "code", "timestamp", "latency"):
		readVegetaLines(text, vegeta.NewJSONDecoder, s.record)
		return nil
	case has("metrics", "root_group"), has("metrics") && bytes.Contains(first["metrics"], []byte(k6Latency)):
		return readK6Summary(file, text, s.record)
	case has("mean_ttft_ms", "completed"), first == nil && bytes.Contains(text, []byte(`"mean_ttft_ms"`)):
		return readBenchmarks(file, text, s.record)
	case has("jobs") && bytes.HasPrefix(first["jobs"], []byte("[")):
		text = slurmRecords(first["jobs"])
	}
	table, broken, err := input.ReadRecords(file, text)
	if err != nil {
		return err
	}
	s.Table = table
	for _, at := range broken {
		s.leaveOut(input.Row{Position: at}, "lines that are no JSON object")
	}
	return r.readTable(s)
}

package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing/fstest"
	"text/template"
)

// workloads are templates of scenarios, in which .Size says how large. The files NAME.* beside NAME.yaml go with it.
//
//go:embed workloads
var workloads embed.FS

var arithmetic = template.FuncMap{
	"add": func(a, b int) int { return a + b }, "mul": func(a, b int) int { return a * b },
	"div": func(a, b int) int { return a / b }, "mod": func(a, b int) int { return a % b },
}

// render writes out the files of a workload.
func render(name string, size int) (fs.FS, error) {
	templates, err := template.New("").Funcs(arithmetic).ParseFS(workloads, "workloads/"+name+".*")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, t := range templates.Templates() {
		if !strings.HasPrefix(t.Name(), name+".") {
			continue
		}
		var text bytes.Buffer
		if t.Name() == name+".yaml" {
			text.WriteString("apiVersion: raysim/v1\nkind: Scenario\n")
		}
		err := t.Execute(&text, struct{ Size int }{size})
		if err != nil {
			return nil, err
		}
		files[t.Name()] = &fstest.MapFile{Data: text.Bytes()}
	}
	return files, nil
}

// axis is a workload whose first line gives its usual size, and the words for its row.
type axis struct {
	name, work string
	size       int
}

var axisLine = regexp.MustCompile(`^# tenfold (\d+): (.+)`)

func axes() (all []axis, err error) {
	names, _ := fs.Glob(workloads, "workloads/*.yaml") // The pattern is well formed.
	for _, name := range names {
		text, err := workloads.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if parts := axisLine.FindSubmatch(text); parts != nil {
			size, _ := strconv.Atoi(string(parts[1]))
			all = append(all, axis{strings.TrimSuffix(path.Base(name), ".yaml"), string(parts[2]), size})
		}
	}
	return all, nil
}

func growthRows() (rows []row, err error) {
	all, err := axes()
	for _, a := range all {
		rows = append(rows, row{a.work, func(m *meter) (string, string, string) {
			// The usual size runs ten times over, since a short run is likelier than a long one to meet no noise and no collection.
			usual := m.time(job{Scenario: a.name, Size: a.size, Repeats: 10})
			return growth(a.size, usual, m.time(job{Scenario: a.name, Size: 10 * a.size}))
		}})
	}
	rows = append(rows, dumpGrowthRows...)
	return append(rows, row{"Trials of `gang-scale-down.yaml`", func(m *meter) (string, string, string) {
		const trials = 5000
		return growth(trials, m.time(job{Scenario: "gang-scale-down", Trials: trials}), m.time(job{Scenario: "gang-scale-down", Trials: 10 * trials}))
	}}), err
}

// growth has the cells of a row of that table.
func growth(size int, usual, large timing) (string, string, string) {
	return fmt.Sprintf("%s: %s", digits(float64(size)), cost(usual)), cost(large),
		ratio(large.CPU, usual.CPU) + ", " + ratio(large.PeakMiB, usual.PeakMiB)
}

package flakes

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
)

// goEvents reads `go test -json`.
type goEvents struct {
	packages map[string]*goPackage
	// buildErrors holds the compiler's first complaint, by import path.
	buildErrors map[string]string
	// partial holds a line that test2json has split over events, until its end comes.
	partial map[testID]string
	done    job
}

type goEvent struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
	Elapsed                       float64
}

// read reports whether the line is an event.
func (r *goEvents) read(line string) bool {
	var e goEvent
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "{") {
		return false
	}
	if err := json.Unmarshal([]byte(line), &e); err != nil || !e.known() {
		if err != nil && strings.Contains(line, `"Action":`) {
			r.done.damaged++
		}
		return false
	}
	if r.packages == nil {
		r.packages, r.buildErrors, r.partial = map[string]*goPackage{}, map[string]string{}, map[testID]string{}
	}
	if r.packages[e.Package] == nil {
		r.packages[e.Package] = &goPackage{}
	}
	r.apply(r.packages[e.Package], e)
	return true
}

// known tells an event from a line of some structured log that has an action too.
func (e goEvent) known() bool {
	actions := []string{"start", "run", "pause", "cont", "output", "pass", "fail", "skip", "bench", "attr", "build-output", "build-fail"}
	return slices.Contains(actions, e.Action) && e.Package+e.Test+e.ImportPath+e.Output != ""
}

func (r *goEvents) apply(p *goPackage, e goEvent) {
	outcome, ends := goOutcomes[e.Action]
	switch {
	case e.Action == "build-output":
		if r.buildErrors[e.ImportPath] == "" && !strings.HasPrefix(e.Output, "#") {
			r.buildErrors[e.ImportPath] = "build failed: " + e.Output
		}
	case e.Action == "run":
		p.start(e.Test)
	case e.Action == "cont":
		p.active = e.Test
	case e.Action == "output":
		id := testID{e.Package, e.Test}
		text := r.partial[id] + e.Output
		if !strings.HasSuffix(text, "\n") && len(text) < longestLine {
			r.partial[id] = text
			return
		}
		delete(r.partial, id)
		for line := range strings.Lines(withoutEscapes(text)) {
			if m := goPackageResult.FindStringSubmatch(line); m != nil && e.Test == "" {
				p.cached = m[3] == goCached
			}
			p.print(e.Test, strings.TrimRight(line, " \r\n"))
		}
	case ends && e.Test != "":
		p.end(e.Test, outcome, e.Elapsed)
	case ends:
		if e.FailedBuild != "" {
			p.remark = r.buildErrors[e.FailedBuild]
		}
		p.finish(&r.done, e.Package, outcome)
	}
}

func (r *goEvents) finish(j *job) {
	j.attempts, j.damaged = append(j.attempts, r.done.attempts...), r.done.damaged
	for _, name := range slices.Sorted(maps.Keys(r.packages)) {
		r.packages[name].finish(j, name, metrics.Broken)
	}
}

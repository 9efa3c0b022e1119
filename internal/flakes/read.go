package flakes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/metrics"
)

var (
	extensions   = []string{".json", ".jsonl", ".ndjson", ".xml", ".log", ".txt", ".out"}
	looksLikeXML = regexp.MustCompile(`^\s*<(?:\?xml|!--|testsuite)`)
	isResult     = regexp.MustCompile(`^\s*\{(?s:.*?)"apiVersion":\s*"raysim/`)
)

// History is a set of CI jobs.
type History struct {
	jobs     []*job
	results  []*metrics.Result
	warnings []string
	// seeds holds the trials read so far, since shards may overlap.
	seeds map[trialID]bool
	// routine holds the masked messages that passing tests print too, which therefore explain no failure.
	routine map[string]bool
}

type trialID struct {
	digest, target, version string
	seed                    uint64
}

// Read reads files and folders. A damaged file is bad input if it is named, and a warning if a folder holds it.
func Read(source input.Source, paths ...string) (*History, error) {
	h := &History{warnings: []string{}, seeds: map[trialID]bool{}}
	files, err := source.ExpandAll(paths, extensions...)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		err := h.readFile(source, file)
		if err != nil && slices.Contains(paths, file) {
			return nil, err
		} else if err != nil {
			h.warnf("left out %v", err)
		}
	}
	if !slices.ContainsFunc(h.jobs, func(j *job) bool { return j.terse || len(j.attempts) > 0 }) {
		at := input.Position{File: input.Name(strings.Join(paths, ", "))}
		return nil, at.Errorf("%s", strings.Join(append(h.warnings, "found no test results"), "; ")).
			WithMend("give the output of `go test -json`, `go test -v` or `pytest -v`, JUnit XML, or a raysim result")
	}
	h.nameSuites()
	h.dropTwins()
	h.dropReplays()
	h.review()
	return h, nil
}

func (h *History) warnf(format string, args ...any) {
	h.warnings = append(h.warnings, fmt.Sprintf(format, args...))
}

func (h *History) readFile(source input.Source, path string) error {
	content, err := source.Read(path)
	if err != nil {
		return err
	}
	name, text := input.Name(path), string(content)
	var j *job
	switch {
	case looksLikeXML.MatchString(text):
		j, err = readJUnit(name, text)
		if err != nil {
			return err
		}
	case isResult.MatchString(text[:min(len(text), longestLine)]):
		results, err := saved.Parse(name, content)
		for _, result := range results {
			h.addResult(result)
		}
		return err
	default:
		j = readLog(text)
	}
	j.file = name
	h.jobs = append(h.jobs, j)
	return nil
}

func (h *History) addResult(r saved.File) {
	h.results = append(h.results, r.Result)
	causes := r.CauseOfEach()
	for i, trial := range r.Outcomes {
		id := trialID{r.InputDigest, r.Target, r.Version, trial.Seed}
		// On a real cluster, the same seed is a new draw.
		if h.seeds[id] && r.Simulated() {
			continue
		}
		h.seeds[id] = true
		a := &attempt{testID: testID{"raysim", r.Scenario}, outcome: trial.Outcome}
		if cause := causes[i]; cause != nil {
			a.key, a.messages = cause.Key, []string{cause.Cause}
		}
		h.jobs = append(h.jobs, &job{file: r.Name, format: raysimResult, attempts: []*attempt{a}})
	}
}

// nameSuites gives a log that ends before it names its package the only one that is known to have the test.
func (h *History) nameSuites() {
	suites := map[string][]string{}
	for _, j := range h.jobs {
		for _, a := range j.attempts {
			if known := suites[a.name]; a.suite != "" && len(known) < 2 && !slices.Contains(known, a.suite) {
				suites[a.name] = append(known, a.suite)
			}
		}
	}
	for _, j := range h.jobs {
		for _, a := range j.attempts {
			if a.suite == "" && a.name != "" && len(suites[a.name]) == 1 {
				a.suite = suites[a.name][0]
			}
		}
	}
}

func (h *History) review() {
	h.routine = map[string]bool{}
	for _, j := range h.jobs {
		if j.format == raysimResult {
			continue
		}
		j.markInherited()
		for _, a := range j.attempts {
			if a.outcome == metrics.Passed {
				for _, message := range a.messages {
					h.routine[mask(shorten(message))] = true
				}
			}
		}
		if j.outcome() == metrics.Broken {
			h.warnf("%s reaches no verdict, and is counted apart: the job died in set-up or in mid-test, or the file is no test result",
				j.file)
		}
		if j.damaged > 0 {
			h.warnf("%s has damaged events, which are left out: %d", j.file, j.damaged)
		}
		if j.terse {
			h.warnf("%s does not name the tests that passed, so the rates of single tests are too high; run the tests with -v", j.file)
		}
	}
}

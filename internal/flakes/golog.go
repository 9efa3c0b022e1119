package flakes

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/raysim/raysim/metrics"
)

// KubeRay's CI rewrites a top-level "=== RUN" as "--- RUN", and the "---" of results as "###".
var (
	goTurn          = regexp.MustCompile(`^\s*(?:===|---) (RUN|PAUSE|CONT|NAME)(?:\s+(\S+))?$`)
	goResult        = regexp.MustCompile(`(?:---|###) (PASS|FAIL|SKIP): (\S+) \(([\d.]+) ?s(?:econds)?\)$`)
	goPackageResult = regexp.MustCompile(`^(ok|FAIL)\s+(\S+)\s+(\(cached\)|[\d.]+s|\[(?:build|setup) failed\])(.*)`)
	goCompileError  = regexp.MustCompile(`^\S+\.go:\d+:\d+: `)
)

// goCached stands in place of the time in the summary line of a package that was not run again.
const goCached = "(cached)"

// goLog reads what `go test` prints, with or without -v.
type goLog struct {
	current goPackage
	// speaker is the test that the next line belongs to.
	speaker    string
	buildError string
	verbose    bool
	done       job
}

func (r *goLog) read(line string) {
	if strings.Contains(line, "=== ") || strings.Contains(line, "--- ") || strings.Contains(line, "### ") {
		isFrame := r.readFrame(line)
		if isFrame {
			return
		}
	}
	if m := goPackageResult.FindStringSubmatch(line); m != nil {
		r.endPackage(m[2], m[1] == "ok", m[3]+m[4])
		return
	}
	if r.buildError == "" && goCompileError.MatchString(line) {
		r.buildError = ": " + line
	}
	if line == "PASS" || line == "FAIL" {
		r.speaker = ""
	}
	// Before the first test, a line that speaks of a panic is some other program's.
	if len(r.current.tests) > 0 || !goCrash.MatchString(line) {
		r.current.print(r.speaker, line)
	}
}

func (r *goLog) readFrame(line string) bool {
	if m := goTurn.FindStringSubmatch(line); m != nil {
		r.speaker, r.verbose = m[2], true
		switch m[1] {
		case "RUN":
			r.current.start(m[2])
		case "CONT":
			r.current.active = m[2]
		}
		return true
	}
	m := goResult.FindStringSubmatch(line)
	if m == nil {
		return false
	}
	seconds, _ := strconv.ParseFloat(m[3], 64)
	r.current.end(m[2], goOutcomes[strings.ToLower(m[1])], seconds)
	// Without -v, and for a panic, the messages come after the result.
	r.speaker = m[2]
	r.done.terse = r.done.terse || !r.verbose && m[1] == "FAIL"
	return true
}

func (r *goLog) endPackage(name string, ok bool, rest string) {
	outcome := metrics.Failed
	switch {
	case ok && strings.HasPrefix(rest, goCached):
		outcome, r.current.cached = metrics.Passed, true
	case ok:
		outcome = metrics.Passed
		r.done.terse = r.done.terse || len(r.current.tests) == 0 && !strings.Contains(rest, "no tests to run")
	case strings.HasPrefix(rest, "["):
		r.current.remark, r.buildError = "build failed"+r.buildError, ""
	}
	r.current.finish(&r.done, name, outcome)
	r.speaker = ""
}

func (r *goLog) finish(j *job) {
	r.current.finish(&r.done, "", metrics.Broken)
	j.attempts, j.terse = append(j.attempts, r.done.attempts...), j.terse || r.done.terse
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The results are as the first release wrote them, before and after a change that halves the throughput.
const resultBefore, resultAfter = "testdata/compare/main.json", "testdata/compare/change.json"

func TestCompareFailsAHalvedThroughput(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html"} {
		out, _ := mustExit(t, exitFails, "", "compare "+resultBefore+" "+resultAfter+" -o "+format)
		mustHold(t, out, "load main rps", "load main p99Ms", "30.3/s", "13.1/s", "56.9%")
	}
	out, _ := mustExit(t, exitFails, "", "compare "+resultBefore+" "+resultAfter+" -o json")
	mustHold(t, strings.Join(strings.Fields(out), ""),
		`"verdict":"worse"`, `"name":"loadmainrps","unit":"perSecond","a":30.28333333333333,"b":13.066666666666666`, `"worse":true`)
	mustExit(t, exitHolds, "", "compare "+resultAfter+" "+resultBefore)
	mustExit(t, exitHolds, "", "compare "+resultBefore+" "+resultAfter+" --tolerance 500%")
	out, _ = mustExit(t, exitHolds, "", "compare "+resultBefore+" 0/8")
	mustHold(t, out, "Not compared, as B lacks them: load main errorShare")
	for _, bad := range []string{"10", "-1%", "NaN", "much"} {
		_, errs := mustExit(t, exitBadInput, "", "compare 1/5 1/5 --tolerance="+bad)
		mustHold(t, errs, "is not a share")
	}
}

func TestARealResultCountsOnceForEachFile(t *testing.T) {
	result := strings.Replace(contentOf(t, resultBefore), `"target": "sim"`, `"target": "cluster"`, 1)
	t.Chdir(t.TempDir())
	for _, name := range []string{"monday.json", "tuesday.json"} {
		err := os.WriteFile(name, []byte(result), 0o600)
		if err != nil {
			t.Fatal(err)
		}
	}
	err := os.Symlink("tuesday.json", "latest.json")
	if err != nil {
		t.Fatal(err)
	}
	again, _ := filepath.Abs("monday.json")
	for _, command := range []string{"report", "flakes"} {
		out, _ := mustExit(t, exitHolds, "", command+" . monday.json "+again)
		mustHold(t, out, "0 of 16 ")
	}
}

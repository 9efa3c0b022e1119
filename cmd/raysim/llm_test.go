package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// The command is that of the scenario and the guide, on fewer trials.
func TestOnePlanSizesALanguageModel(t *testing.T) {
	const command = "plan scenarios/llm-burst.yaml --vary maxOngoing=24,48,96 --vary target=8,16,32"
	for _, file := range []string{"../../scenarios/llm-burst.yaml", "../../docs/llm.md"} {
		mustHold(t, contentOf(t, file), "raysim "+command+"\n")
	}
	stdout, _ := mustExit(t, exitHolds, "", command+" --max-flake-rate 30% -o json")
	study := decoded[metrics.Study](t, stdout)
	if got := fmt.Sprint(study.Best.Params, study.Best.NodePools["gpu"]); got != "map[maxOngoing:96 target:8] 4" {
		t.Errorf("the answer is %s", got)
	}
	if ttft := study.Best.Loads["main"].TTFTP99Ms; ttft < 500 || ttft > 2000 {
		t.Errorf("its p99 time to first token is %g ms", ttft)
	}
	mustHold(t, study.Limits[0].Message, "gpu=3", "for room in a KV cache")
	dearer := func(c metrics.Candidate) bool { return c.NodePools["gpu"] == 6 && c.Verdict.Status == metrics.Unproven }
	if !slices.ContainsFunc(study.Candidates, dearer) {
		t.Error("a candidate that is clearly dearer has played all of its trials")
	}
}

func TestEveryReportHasTheTokens(t *testing.T) {
	enter(t, "llm.txtar")
	for line, parts := range map[string][]string{
		"run chat":                             {"ttftP99Ms", "tpotMeanMs", "tokensPerSecond", "a step's time is fitted to made-up.csv"},
		"run chat -o markdown":                 {"ttftP99Ms", "tpotP50Ms"},
		"tune chat --vary ongoing=8,64 -o csv": {"ttftP99", "TPOT p50: main"},
		"run chat -o prometheus":               {`name="ttftP99Ms"`, `name="tpotP50Ms"`},
		"run chat -o html": {
			"Time to first token: main", "Time per output token: main", "Output tokens: main",
			"bound on p99 of the load so far",
		},

		"tune chat --vary ongoing=4,8,64 --minimize loads.main.total.tpotMean":        {"HOLDS  ongoing=8", "TPOT p50: main"},
		"tune chat --vary ongoing=4,8,64 --minimize loads.main.total.ttftP99 -o json": {`"ttftP99Ms"`},
		"run chat --sensitivity": {"llm.measurements (with steps 10% shorter, or with steps 10% longer)"},
	} {
		stdout, _ := mustExit(t, exitHolds, "", line)
		mustHold(t, stdout, parts...)
	}
	mustExit(t, exitHolds, "", "run chat -o json=a.json")
	mustExit(t, exitHolds, "", "run chat --set ongoing=8 -o json=b.json")
	stdout, _ := mustExit(t, exitFails, "", "compare a.json b.json -o json")
	var worse []string
	for _, figure := range decoded[metrics.Comparison](t, stdout).Figures {
		if figure.Worse {
			worse = append(worse, figure.Name)
		}
	}
	if all := strings.Join(worse, " "); !strings.Contains(all, "ttftP99Ms") || strings.Contains(all, "tpot") {
		t.Errorf("with smaller batches, these are worse: %s", all)
	}
}

func TestAScenarioThatIsWrittenElsewhereFindsItsLogAndItsMeasurements(t *testing.T) {
	enter(t, "llm.txtar")
	for _, measurements := range []string{"made-up.csv", strconv.Quote(contentOf(t, "made-up.csv"))} {
		save(t, "late.yaml", strings.NewReplacer("5s", "1ms", "made-up.csv", measurements).Replace(contentOf(t, "replayed")))
		small := filepath.Join(t.TempDir(), "small.yaml")
		mustExit(t, exitFails, "", "run late.yaml --shrink "+small)
		stdout, _ := mustExit(t, exitFails, "", "run "+small)
		mustHold(t, stdout, "the engine's own steps")
	}
}

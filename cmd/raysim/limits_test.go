package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/spec"
)

// everyWayToPlay takes a scenario's path.
var everyWayToPlay = []string{
	"run %s", "run %s --mend --sensitivity --shrink small.yaml", "run %s --shard 1/2", "tune %s --vary x=1,2",
	"tune %s --vary x=1,2 --shard 1/2",
	"plan %s", "survive %s --mend --out found", "survive %s --shard 1/2", "compare %s --base HEAD --or-alone",
}

func saveLongTables(t *testing.T) {
	save(t, "log.csv", "time,latency_ms\n"+strings.Repeat("1,5\n", spec.MaxRequests+1))
	save(t, "jobs.jsonl", strings.Repeat(`{"submit":1,"runtime":5}`+"\n", spec.MaxArrivals+1))
	save(t, "benchmarks.csv", "concurrency,input_tokens,output_tokens,ttft_ms,tpot_ms\n"+strings.Repeat("1,100,10,50,10\n", 201))
}

func TestEveryCommandRefusesAScenarioPastALimit(t *testing.T) {
	files := enter(t, "limits.txtar")
	saveLongTables(t)
	git(t, "init")
	git(t, "commit", "--allow-empty", "-m", "Begin")
	for _, file := range files {
		for _, want := range directives(file, "# want: ") {
			save(t, file.Name, scenarioHead+"params: {x: 1}\n"+string(file.Data))
			for _, line := range everyWayToPlay {
				stdout, stderr := mustExit(t, exitBadInput, "", fmt.Sprintf(line, file.Name))
				mustHold(t, stderr, want)
				if stdout != "" {
					t.Errorf("%s left output: %s", file.Name, stdout)
				}
			}
		}
	}
}

func TestFlagsAndOtherFilesPastALimitAreRefused(t *testing.T) {
	enter(t, "limits.txtar")
	saveLongTables(t)
	save(t, "huge.json", "")
	err := os.Truncate("huge.json", 1<<40)
	if err != nil {
		t.Fatal(err)
	}
	for want, lines := range map[string][]string{
		"limit of 1 million": {
			"run fine --trials 1000001", "run fine --max-flake-rate 0.0001% --shard 1/2", "tune fine --vary x=1,2 --max-flake-rate 0.0001%",
			"plan fine --trials 1000001", "calibrate fine log.csv --out p.yaml --trials 1000001", "init cluster.yaml --from jobs.jsonl",
			"survive aliases.yaml", "explain aliases.yaml --mend", "lint aliases.yaml", "init aliases.yaml",
		},
		"limit of 2 million requests": {"init service.yaml --from log.csv", "calibrate fine log.csv --out p.yaml"},
		"limit of 1,000 candidates": {"tune fine --vary x=1..1000000000000", "tune fine --vary x=1..40 --vary replicas=1..40",
			"plan fine --vary x=1..1001"},
		"limit of 500000 live pods": {"tune fine --vary replicas=1..999,500001", "plan fine --vary replicas=1..999,500001"},
		"over the limit of": {
			"survive huge.json", "init huge.json", "init cluster.yaml --from huge.json", "calibrate fine huge.json --out p.yaml",
			"diff huge.json huge.json", "compare huge.json 1/2", "survive cluster.yaml --env huge.json",
		},
		"limit of 200":     {"init service.yaml --from benchmarks.csv"},
		"limit of 10000":   {"survive fine --trials 10001"},
		"from 1 to 4":      {"survive fine --depth 5"},
		"up to 10000":      {"survive fine --effort 10001"},
		"from 1s to 30d":   {"survive fine --within 31d"},
		"from 1 to 100000": {"run fine --shard 1/100001", "tune fine --vary x=1 --shard 1/100001", "survive fine --shard 1/100001"},
	} {
		for _, line := range lines {
			_, stderr := mustExit(t, exitBadInput, "", line)
			mustHold(t, line+": "+stderr, want)
		}
	}
}

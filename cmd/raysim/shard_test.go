package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/survive"
	"github.com/raysim/raysim/metrics"
)

// said is all that a command leaves behind.
type said struct {
	Exit         exitCode
	Stdout, JSON string
	Files        map[string]string
}

func saidBy(t *testing.T, line string) said {
	t.Helper()
	var stdout, stderr strings.Builder
	s := said{Files: map[string]string{}}
	s.Exit = execute(t.Context(), strings.Fields(line+" -o json=said.json"), nil, &stdout, &stderr)
	if s.Exit > exitFails {
		t.Fatalf("raysim %s: %v\n%s%s", line, s.Exit, &stdout, &stderr)
	}
	s.Stdout, s.JSON = stdout.String(), contentOf(t, "said.json")
	found, _ := filepath.Glob("found/*")
	for _, path := range found {
		s.Files[path] = contentOf(t, path)
	}
	err := os.RemoveAll("found")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// playShards returns their files, the last first.
func playShards(t *testing.T, line string, count int) (files []string) {
	t.Helper()
	for i := range count {
		files = append(files, fmt.Sprintf("shard-%d.json", i+1))
		mustExit(t, exitHolds, "", fmt.Sprintf("%s --shard %d+1/%d -o json=%s", line, i, count, files[i]))
	}
	slices.Reverse(files)
	return files
}

func TestMergedShardsSayWhatOneProcessDoes(t *testing.T) {
	enter(t, "survive.txtar")
	mustExit(t, exitHolds, "", "scenarios gang-scale-down --copy scenarios")
	save(t, "luck", scenarioHead+luck)
	const gang = "survive scenarios/manifests/gang-cluster.yaml --env env.yaml --trials 2 "
	for _, c := range []struct {
		line   string
		counts []int
		// shows is in the JSON only if the case covers what it is here for.
		shows string
	}{
		{"run luck --trials 40 --details", []int{1, 2, 3, 7}, `"details"`},
		{"run luck --trials 1100 --max-flake-rate 70%", []int{3}, `"holds"`},
		{"run luck --trials 2 --seed 3 --details", []int{2, 5}, `"details"`},
		{"run luck --trials 1 --seed 4 --set limit=99 --max-flake-rate 1%", []int{3}, `"replay": true`},
		{"run luck --set limit=99 --max-flake-rate 10%", []int{4, 50}, `"total": 35`},
		{"run busy --trials 5", []int{2}, `"assumptions"`},
		{"tune luck --vary limit=2,5,20,30 --trials 12", []int{1, 2, 3, 6}, `"tied": true`},
		{"tune luck --vary limit=5..13 --trials 3 --seed 3 --minimize limit", []int{2, 3, 9}, `"unconfirmed"`},
		{"tune luck --vary limit=2,20 --vary cpu=1,2 --max-flake-rate 20%", []int{3}, `"total": 16`},
		{"tune luck --vary limit=1,2 --trials 4", []int{2}, `"best": null`},
		{"survive too-small --trials 2", []int{2}, "without any fault"},
		{"survive cluster.yaml --depth 1 --trials 2 --within 20s --out found", []int{3, 30}, `"scenario": "found`},
		{gang + "--effort 0.03 --out found", []int{1, 2, 5}, `"scenario": "found`},
		{gang + "--effort 0.02 --depth 3", []int{3}, "sequences of 3, as that would take long"},
	} {
		t.Run(c.line, func(t *testing.T) {
			whole := saidBy(t, c.line)
			mustHold(t, whole.JSON, c.shows)
			for _, count := range c.counts {
				merged := saidBy(t, "report "+strings.Join(playShards(t, c.line, count), " "))
				if diff := cmp.Diff(whole, merged); diff != "" {
					t.Errorf("in %d shards (-whole +merged):\n%s", count, diff)
				}
			}
		})
	}
}

// luck fails in two ways, each on some seeds, and strikes other pods from one seed to the next.
const luck = `
params: {limit: 6, cpu: 1}
environment:
  nodePools: [{name: n, count: 2, resources: {cpu: 8, memory: 32Gi}}]
steps:
  - apply: cluster.yaml
  - wait: {uniform: [1s, 10s]}
  - delete: {kind: Pod, selector: ray.io/cluster=plain, count: 1}
  - expect: elapsed < duration('${limit}s')
  - wait: {uniform: [0s, 3s]}
  - expect: elapsed < duration('${limit}s') && ${cpu} > 0
`

func TestAShardPlaysOnlyItsShare(t *testing.T) {
	enter(t, "survive.txtar")
	stdout, _ := mustExit(t, exitHolds, "", "run too-small --trials 10 --shard 2/3")
	result := decoded[metrics.Result](t, stdout)
	if len(result.Outcomes) != 3 || result.Verdict.Status != metrics.Incomplete {
		t.Errorf("got %d trials, and %v", len(result.Outcomes), result.Verdict)
	}
	merged, err := metrics.Merge(&result)
	if err != nil || merged.Verdict.Status != metrics.Incomplete {
		t.Errorf("one shard of three merges into %v, %v", merged.Verdict, err)
	}
	stdout, _ = mustExit(t, exitHolds, "", "tune cluttered --vary cpu=1..7 --trials 1 --shard 2/3 -o text")
	mustHold(t, stdout, "shard 2 of 3: 2 candidates")
	const line = "cluster.yaml --trials 1 --effort 0.05"
	stdout, _ = mustExit(t, exitHolds, "", "survive --shard 2/4 "+line)
	if share, whole := decoded[survive.Share](t, stdout), survival(t, exitHolds, line); share.Own == 0 || 2*share.Played > whole.Played {
		t.Errorf("a quarter played %d trials of %d, and %d of its own", share.Played, whole.Played, share.Own)
	}
}

func TestShardsThatDoNotAddUpAreNamed(t *testing.T) {
	enter(t, "survive.txtar")
	save(t, "luck", scenarioHead+luck)
	save(t, "other", scenarioHead+luck+"  - wait: 1s\n")
	for command, flag := range map[string]string{
		"run luck": "--details", "tune luck --vary cpu=1,2": "--minimize cpu", "survive luck --depth 1": "--within 5m",
	} {
		line := command + " --trials 2 --set limit=9999"
		playShards(t, line, 3)
		const two = "report shard-1.json shard-3.json "
		mustExit(t, exitHolds, "", two+"shard-2.json")
		for changed, want := range map[string]string{
			line + " --shard 2/4":                                      "it is one of 4 shards, not of 3",
			line + " --shard 3/3":                                      "shard 3 of 3 is repeated: shard-3.json has it too",
			line + " --shard 2/3 --seed 9":                             `its --seed is "9", not "1"`,
			line + " --shard 2/3 --trials 3":                           `its --trials is "3", not "2"`,
			line + " --shard 2/3 --max-flake-rate 90%":                 "its --max-flake-rate is",
			line + " --shard 2/3 --set limit=9998":                     `limit is "9998", not "9999"`,
			line + " --shard 2/3 " + flag:                              "its " + strings.Fields(flag)[0] + " is",
			strings.Replace(line, "luck", "other", 1) + " --shard 2/3": `the scenario "other"`,
			"run luck --trials 2 --set limit=9999":                     "cannot be merged with shard-1.json",
		} {
			mustExit(t, exitHolds, "", changed+" -o json=odd.json")
			_, stderr := mustExit(t, exitBadInput, "", two+"odd.json")
			mustHold(t, stderr, "odd.json: ", want)
		}
		_, stderr := mustExit(t, exitBadInput, "", two+"shard-3.json")
		mustHold(t, stderr, "shard 2 of 3 is missing")
		_, stderr = mustExit(t, exitBadInput, "", "report shard-1.json")
		mustHold(t, stderr, "2 of 3 shards are missing: 2 to 3")

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		got := execute(ctx, strings.Fields(line+" --shard 2/3 -o json=shard-2.json"), nil, io.Discard, io.Discard)
		if got != exitBroken {
			t.Errorf("%s: an interrupted shard ended with %v", command, got)
		}
		mustExit(t, exitBroken, "", two+"shard-2.json")
	}
}

func TestWhatCannotBeShardedIsRefused(t *testing.T) {
	enter(t, "survive.txtar")
	playShards(t, "tune cluttered --vary cpu=1,2 --trials 1", 1)
	mustExit(t, exitHolds, "", "run busy --trials 2 --shard 1/2 -o json=half.json")
	for line, want := range map[string]string{
		"run busy --shard 0/4": "INDEX+1/4", "run busy --shard 5/4": "no shard 5 of 4", "run busy --shard 4+1/4": "no shard 5 of 4",
		"run busy --shard 1/0": "from 1 to 100000", "run busy --shard 2": "like 2/8", "run busy --shard=-1/2": "like 2/8",
		"run busy --shard 1/2 --mend": "--mend needs the whole", "run busy --shard 1/2 --shrink s.yaml": "--shrink needs",
		"run busy --shard 1/2 --sensitivity": "--sensitivity needs", "run busy --shard 1/2 --state s.json": "--state needs",
		"run busy --shard 1/2 --timeline": "--timeline needs", "survive busy --shard 1/2 --mend": "--mend needs",
		"run busy --shard 1/2 -o junit=r.xml": "no verdict to write as junit", "plan busy --shard 1/2": "unknown flag",
		"report shard-1.json --max-flake-rate 5%": "cannot be changed afterwards",
		"report shard-1.json -o junit":            "cannot be written as junit",
		"compare half.json 0/50":                  "shard 2 of 2 is missing",
	} {
		_, stderr := mustExit(t, exitBadInput, "", line)
		mustHold(t, stderr, want)
	}
}

// The example is played as Kubernetes would, but for its size.
func TestTheIndexedJobGivesAVerdict(t *testing.T) {
	var jobs []batchv1.Job
	for document := range strings.SplitSeq(contentOf(t, "../../docs/examples/indexed-job.yaml"), "\n---\n") {
		var job batchv1.Job
		err := yaml.Unmarshal([]byte(document), &job)
		if err == nil && job.Kind == "Job" {
			jobs = append(jobs, job)
		}
	}
	line := func(job batchv1.Job) string { return strings.Join(job.Spec.Template.Spec.Containers[0].Args, " ") }
	t.Chdir(t.TempDir())
	for index := range *jobs[0].Spec.Completions {
		mustExit(t, exitHolds, "", strings.ReplaceAll(line(jobs[0]), "$(JOB_COMPLETION_INDEX)", fmt.Sprint(index))+" --trials=300")
	}
	mustExit(t, exitHolds, "", line(jobs[1]))
	mustHold(t, contentOf(t, "report.html"), "of 300 trials")
}

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestStudies(t *testing.T) {
	const queue = " testdata/study/queue.yaml "
	for _, test := range []struct {
		command string
		exit    exitCode
		// best is the winner's values, and says is a part of the text report or of the error.
		best, says string
	}{
		{"plan" + queue, exitHolds, "map[]map[large:1 small:1]", "with large=1 small=0: expected a p95 wait of under 1h30m"},
		{"plan" + queue + "--set quota=2", exitFails, "", "flavor gpu has quota for 2 of its nodes' 18 nvidia.com/gpu"},
		{"plan" + queue + "--set quota=2 --scale-quota", exitHolds, "map[]map[large:1 small:1]", "frontier"},
		{"plan" + queue + "--set wait=1ms", exitFails, "", "with every pool at its max (large=4 small=6)"},
		{"plan" + queue + "--set budget=75", exitHolds, "map[]map[large:1 small:1]", "Cost 70"},
		{"plan" + queue + "--set budget=65 --trials 1", exitFails, "", "with large=1 small=1: expected"},
		{"plan" + queue + "--max-flake-rate 2%", exitFails, "", "it takes 189"},
		{"plan scenarios/scale-up-stuck.yaml", exitBadInput, "", "no node pool to size"},

		{"tune" + queue + "--vary quota=2,4,100", exitHolds, "map[quota:100]map[]", "cannot be told apart on so many trials: quota=4, quota=100"},
		{"tune" + queue + "--vary quota=6,1..5", exitHolds, "map[quota:6]map[]", "quota=3: expected a p95 wait"},
		{"tune" + queue + "--vary quota=6,1..5 --minimize quota", exitHolds, "map[quota:4]map[]", "On fresh seeds, 0 of 3"},
		{"tune" + queue + "--vary quota=2,4 --vary wait=30m,4h --set budget=101 --minimize queues.team.waitP95", exitHolds,
			"map[quota:4 wait:4h]map[]", ""},
		{"tune" + queue + "--vary quota=1,2", exitFails, "", "no candidate holds"},
		{"tune" + queue + "--vary qouta=1", exitBadInput, "", `did you mean "quota"?`},
		{"tune" + queue + "--vary wait=1h,soon", exitBadInput, "", "queue.yaml:38"},
		{"tune" + queue + "--vary quota=9 --minimize costs", exitBadInput, "", `did you mean "cost"?`},
		{"tune" + queue + "--vary quota=9 --minimize cost>1", exitBadInput, "", "not a finite number or a duration"},
		{"tune" + queue + "--vary quota=9 --minimize queues.other.pending", exitBadInput, "", "has no value"},
		{"tune" + queue, exitBadInput, "", `"vary" not set`},
	} {
		t.Run(test.command, func(t *testing.T) {
			var text, data bytes.Buffer
			exit := execute(t.Context(), strings.Fields(test.command), nil, &text, &text)
			if exit != test.exit || !strings.Contains(text.String(), test.says) {
				t.Fatalf("got %v, want %v and %q in:\n%s", exit, test.exit, test.says, &text)
			}
			if exit == exitBadInput {
				return
			}
			_ = execute(t.Context(), strings.Fields(test.command+" -o json"), nil, &data, &text)
			var result metrics.Study
			if err := json.Unmarshal(data.Bytes(), &result); err != nil || len(result.Candidates) == 0 {
				t.Fatalf("%v in:\n%s", err, &data)
			}
			best := ""
			if result.Best != nil {
				best = fmt.Sprintf("%v%v", result.Best.Params, result.Best.NodePools)
			}
			if best != test.best {
				t.Errorf("the best is %q, want %q", best, test.best)
			}
		})
	}
}

func TestScaledQuotaGivesOneAnswerAskedOrNot(t *testing.T) {
	const plan = "plan testdata/study/queue.yaml -o json --set quota=2"
	unasked, _ := mustExit(t, exitFails, "", plan)
	asked, _ := mustExit(t, exitHolds, "", plan+" --scale-quota")
	got, want := decoded[metrics.Study](t, unasked).WithScaledQuota, decoded[metrics.Study](t, asked).Best
	if !reflect.DeepEqual(got, want) || len(want.Quotas) == 0 {
		t.Errorf("unasked it is %+v, and asked %+v", got, want)
	}
}

// A job that no quota has room for comes first, so under StrictFIFO nothing starts, however many nodes there are.
func TestPlanSearchesQuotaPolicyAndPoolsTogether(t *testing.T) {
	const policy = "ClusterQueue.team.spec.queueingStrategy"
	const plan = "plan testdata/study/blocked.yaml --vary nominalQuota=2,4 --vary " + policy + "=StrictFIFO,BestEffortFIFO -o "
	data, _ := mustExit(t, exitHolds, "", plan+"json")
	study := decoded[metrics.Study](t, data)
	got := fmt.Sprint(study.Best.Params, study.Best.NodePools, *study.Best.Cost)
	if got != "map["+policy+":BestEffortFIFO nominalQuota:4] map[gpu:4] 80" {
		t.Errorf("the best is %s", got)
	}
	within, beyond := 0, 0
	for _, c := range study.Candidates {
		wait := c.Figure("jobs['train-7'].wait")
		if *c.Cost != float64(20*c.NodePools["gpu"]) || *wait.AtMost != 5400 || (wait.Median < 5400) != (c.Verdict.Status == metrics.Holds) {
			t.Errorf("%v %v: %s at a cost of %v, with %+v", c.Params, c.NodePools, c.Verdict.Status, *c.Cost, wait)
		}
		if wait.Median < 5400 {
			within++
		} else {
			beyond++
		}
	}
	if within < 4 || beyond < 4 {
		t.Errorf("%d candidates are within the bound, and %d beyond it", within, beyond)
	}
	table, _ := mustExit(t, exitHolds, "", plan+"csv")
	if !strings.Contains(table, "\nBestEffortFIFO,4,4,holds,true,true,") || strings.Count(table, "\n") != 1+len(study.Candidates) {
		t.Errorf("got:\n%s", table)
	}
}

func TestABoundedFigureIsTakenWhenItIsJudged(t *testing.T) {
	data, _ := mustExit(t, exitHolds, "", "tune testdata/study/early.yaml --vary limit=30m,2h -o json")
	var got []string
	for _, c := range decoded[metrics.Study](t, data).Candidates {
		got = append(got, fmt.Sprint("cut short: ", c.CutShort))
		for _, f := range c.Figures {
			got = append(got, fmt.Sprintf("%s %.0f <= %.0f", f.Name, f.Median, *f.AtMost))
		}
	}
	want := []string{
		"cut short: true", "Longest wait 3600 <= 9000", "jobs['first'].wait 3600 <= 1800",
		"cut short: false", "Longest wait 3600 <= 9000", "Longest wait at step 12 10800 <= 14400", "jobs['first'].wait 3600 <= 7200",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

package main

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/metrics"
)

var update = flag.Bool("update", false, "rewrite the docs' tables")

func TestTheDocsCompareTheGangSchedulers(t *testing.T) {
	const (
		page       = "../../docs/gang-schedulers.md"
		schedulers = "scheduler-plugins,volcano,kai-scheduler,yunikorn,kubernetes"
		command    = "tune scenarios/gang-schedulers.yaml --vary scheduler=" + schedulers + " --vary workers=2,6 --vary suspend=false,true"
		header     = "| Scheduler | Scale-down | Scale-down while suspended | Scale-up | Scale-up while suspended |\n|---|---|---|---|---|\n"
	)
	mustHold(t, contentOf(t, page), command)
	stdout, _ := mustExit(t, exitHolds, "", command+" -o json")
	cells := map[string]string{}
	for _, c := range decoded[metrics.Study](t, stdout).Candidates {
		cells[c.Params["scheduler"]+" "+c.Params["workers"]+" "+c.Params["suspend"]] = fateOfGang(c)
	}
	var rows strings.Builder
	for name := range strings.SplitSeq(schedulers, ",") {
		fmt.Fprintf(&rows, "| `%s` | %s | %s | %s | %s |\n",
			name, cells[name+" 2 false"], cells[name+" 2 true"], cells[name+" 6 false"], cells[name+" 6 true"])
	}
	checktest.WantTable(t, page, header, rows.String(), *update)
}

func fateOfGang(c metrics.Candidate) string {
	held := c.Figures[0]
	switch {
	case c.Trials.Failed > 0:
		return fmt.Sprintf("**Deadlocks** in %d of %d", c.Trials.Failed, c.Trials.Total)
	case held.Median > 0:
		return fmt.Sprintf("**Wastes GPUs** for %.0f min", held.Median/time.Minute.Seconds())
	case held.P95 > 0:
		return fmt.Sprintf("**Wastes GPUs** for %.0f min, in under half the trials", held.P95/time.Minute.Seconds())
	}
	return "Whole, no waste"
}

// `make dumps` takes each from the real program, by the scenario beside it.
func TestExplainNamesARealProgramsOwnReason(t *testing.T) {
	for name, want := range map[string][]string{
		"karpenter":          {"nodepool-at-limits", "exceed limits for nodepool", "raise that limit"},
		"kai":                {"kai-over-limit", "quota has reached the allowable limit"},
		"kubernetes-gangs":   {"4 pods fit together", "minCount (4) cannot be satisfied"},
		"kueue-topology":     {"no-topology-domain", "allows to fit only 2 out of 3"},
		"kueue-provisioning": {"provisioner-says", "admission check nodes", "no node is large enough"},
	} {
		t.Run(name, func(t *testing.T) {
			stdout, _ := mustExit(t, exitFails, "", "explain testdata/real/"+name+".json")
			mustHold(t, strings.Join(strings.Fields(stdout), " "), want...)
		})
	}
}

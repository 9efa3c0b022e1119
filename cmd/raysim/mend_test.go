package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

func TestTheQuotaOfAMendHoldsThoseWhoWaitAhead(t *testing.T) {
	const jobs = 7
	manifests := `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: team}, spec: {namespaceSelector: {},
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}]}}
`
	for i := range jobs {
		manifests += fmt.Sprintf(`---
{apiVersion: batch/v1, kind: Job, metadata: {name: job-%d, labels: {kueue.x-k8s.io/queue-name: team}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]}}}}
`, i)
	}
	out, _ := mustExit(t, exitFails, manifests, "explain -")
	for quota := 2; quota <= jobs; quota++ {
		mustHold(t, out, fmt.Sprintf("Mend: raise the nominalQuota of cpu to %d in flavor any of ClusterQueue team (tried", quota))
	}
}

// mustMend runs a command that fails with --mend, and returns what it found. Each patch must apply, and make the command hold.
func mustMend(t *testing.T, line string) metrics.Mends {
	t.Helper()
	out, _ := mustExit(t, exitFails, "", line+" --mend -o json")
	mends := decoded[metrics.Mends](t, out)
	for _, fix := range mends.Fixes {
		if fix.Trials.Total == 0 {
			t.Errorf("%s: no trial confirmed it", fix.Summary)
		}
		patch := filepath.Join(t.TempDir(), "patch")
		save(t, patch, fix.Patch)
		git(t, "-C", fix.Directory, "apply", patch)
		mustExit(t, exitHolds, "", line)
		git(t, "-C", fix.Directory, "apply", "--reverse", patch)
	}
	return mends
}

func TestMends(t *testing.T) {
	for _, file := range enter(t, "mend.txtar") {
		for _, line := range directives(file, "# mend: ") {
			t.Run(file.Name, func(t *testing.T) {
				// A patch's context would hold what is looked for.
				save(t, file.Name, regexp.MustCompile(`(?m)^# \w+: .*`).ReplaceAllString(contentOf(t, file.Name), "#"))
				review, best := &metrics.Review{Mends: mustMend(t, line)}, ""
				if len(review.Fixes) > 0 {
					best = review.Fixes[0].Summary + "\n" + review.Fixes[0].Patch
				}
				var report strings.Builder
				err := reports.Write(&report, reports.FormatText, review)
				if err != nil {
					t.Fatal(err)
				}
				mustHold(t, best, directives(file, "# fix: ")...)
				mustHold(t, report.String(), directives(file, "# says: ")...)
				for _, unwanted := range directives(file, "# never: ") {
					if strings.Contains(report.String(), unwanted) {
						t.Errorf("%q is in the report", unwanted)
					}
				}
				if t.Failed() {
					t.Log(&report)
				}
			})
		}
	}
}

func TestFailingShippedScenariosAreMended(t *testing.T) {
	t.Chdir(t.TempDir())
	out, _ := mustExit(t, exitFails, "", "run scenarios/gang-scale-down.yaml --mend")
	mustHold(t, out, "raysim scenarios gang-scale-down --copy scenarios", "which no release of KubeRay has", "+  mended: true")
	for _, name := range []string{
		"gang-scale-down", "gang-scale-up", "gang-suspend", "karpenter-training", "kueue-preemption-as-published", "scale-up-stuck",
		"volcano-suspend",
	} {
		t.Chdir(t.TempDir())
		mustExit(t, exitHolds, "", "scenarios "+name+" --copy scenarios")
		if mends := mustMend(t, "run scenarios/"+name+".yaml"); len(mends.Fixes) == 0 {
			t.Errorf("%s: %s", name, mends.Search.Outcome)
		}
	}
}

func TestMendingFilesAsPeopleSaveThem(t *testing.T) {
	enter(t, "mend.txtar")
	const line = "run the-least-that-holds"
	cluster := contentOf(t, "cluster.yaml")
	first, _ := mustExit(t, exitFails, "", line+" --mend")
	if again, _ := mustExit(t, exitFails, "", line+" --mend"); again != first || contentOf(t, "cluster.yaml") != cluster {
		t.Errorf("a second search differs, or the file has changed:\n%s", again)
	}

	save(t, "cluster.yaml", "\ufeff"+strings.ReplaceAll(strings.TrimSpace(cluster), "\n", "\r\n"))
	mustHold(t, fmt.Sprint(mustMend(t, line).Fixes), "+      maxReplicas: 3   # keeps the bill low\r\n", "No newline at end of file")

	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cluster)
	save(t, "cluster.yaml", wide)
	mustHold(t, fmt.Sprint(mustMend(t, line).Search.Notes), "raise maxReplicas of group cpu to 3", "cluster.yaml is not in UTF-8")

	out, _ := mustExit(t, exitFails, contentOf(t, "slips.yaml"), "explain - --mend")
	mustHold(t, out, "rename replica to replicas", "(standard input) is no file")

	save(t, "cluster.yaml", cluster)
	t.Chdir("plain")
	if fixes := mustMend(t, "run ../the-least-that-holds").Fixes; len(fixes) == 0 || fixes[0].Directory == "" {
		t.Errorf("no folder is named for files outside the working directory: %+v", fixes)
	}
}

func TestOnlyAFailingRunSpeaksOfMending(t *testing.T) {
	enter(t, "mend.txtar")
	out, _ := mustExit(t, exitFails, "", "run a-parameter")
	mustHold(t, out, "--mend")
	out, _ = mustExit(t, exitHolds, "", "run a-parameter --set most=3 --mend -o json")
	mustHold(t, out, `"fixes": []`, "nothing to mend")
}

func TestOfManyLikeJobsOnlyTheFirstHaveTriesOfTheirOwn(t *testing.T) {
	const job = "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: j%d}, spec: {suspend: true, template: " +
		"{spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}\n"
	var jobs strings.Builder
	for i := range 12 {
		fmt.Fprintf(&jobs, job, i)
	}
	stdout, _ := mustExit(t, exitFails, jobs.String(), "explain -")
	if strings.Count(stdout, "(tried in the simulator)") != 10 || strings.Count(stdout, "see Job j0, which is stuck in the same way") != 2 {
		t.Error(stdout)
	}
}

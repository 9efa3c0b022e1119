package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/metrics"
)

var (
	changeCount = flag.Int("changes", 5, "how many harmless changes, and how many losses, `compare --base` is measured on")
	changeSeed  = flag.Uint64("changes-seed", 1, "the seed of those changes and of their trials")
)

// changes are those of testdata/changes.txtar, made to a repository that has its files.
type changes struct {
	files []txtar.File
	draws random.Stream
}

func newChanges(t *testing.T) *changes {
	files := enter(t, "changes.txtar")
	commit(t)
	return &changes{files, random.New(*changeSeed, "changes", t.Name())}
}

func (c *changes) scenariosWith(prefix string) []txtar.File {
	return slices.DeleteFunc(slices.Clone(c.files), func(file txtar.File) bool { return len(directives(file, prefix)) == 0 })
}

// compare makes one to four harmless edits beside those given, and runs the command on a seed of its own.
func (c *changes) compare(t *testing.T, scenario txtar.File, edits ...string) (exitCode, metrics.Comparison) {
	edits = append(edits, random.Pick(&c.draws, directives(scenario, "# harmless: "), 1+c.draws.IntN(4))...)
	git(t, "checkout", "--", ".")
	for _, file := range c.files {
		text := contentOf(t, file.Name)
		for _, edit := range edits {
			before, after, _ := strings.Cut(edit, " => ")
			text = strings.ReplaceAll(text, before, after)
		}
		save(t, file.Name, text)
	}
	var out, errs strings.Builder
	args := []string{"compare", "--base", "main", scenario.Name, "-o", "json", "--seed", strconv.FormatUint(c.draws.Uint64(), 10)}
	exit := execute(t.Context(), args, nil, &out, &errs)
	if exit > exitFails {
		t.Fatalf("%s with %q: %v\n%s%s", scenario.Name, edits, exit, &out, &errs)
	}
	comparison := decoded[metrics.Comparison](t, out.String())
	if comparison.Base.Unchanged {
		t.Fatalf("%q change nothing in %s", edits, scenario.Name)
	}
	return exit, comparison
}

func TestHarmlessChangesRaiseFewAlarms(t *testing.T) {
	c := newChanges(t)
	scenarios := c.scenariosWith("# harmless: ")
	alarms, moved := 0, 0
	for i := range *changeCount {
		scenario := scenarios[i%len(scenarios)]
		exit, comparison := c.compare(t, scenario)
		if !comparison.Base.Alike {
			moved++
		}
		if exit == exitFails {
			alarms++
			t.Logf("%s: an alarm, with %d failures in A and %d in B", scenario.Name, comparison.A.Failed, comparison.B.Failed)
		}
	}
	t.Logf("%d alarms in %d changes, of which %d changed some trial", alarms, *changeCount, moved)
	// Among a few changes, one alarm may be chance.
	if moved == 0 || alarms > max(1, *changeCount/20) {
		t.Error("want changes that move the draws, and alarms on at most 5%")
	}
}

func TestALossOfAFifthIsCaught(t *testing.T) {
	c := newChanges(t)
	scenarios := c.scenariosWith("# loss: ")
	caught, named, losses := 0, 0, map[string][]float64{}
	for i := range *changeCount {
		scenario := scenarios[i%len(scenarios)]
		edits := directives(scenario, "# loss: ")
		edit := edits[i/len(scenarios)%len(edits)]
		exit, comparison := c.compare(t, scenario, edit)
		throughput := comparison.Figures[slices.IndexFunc(comparison.Figures, func(f metrics.Change) bool {
			return strings.HasSuffix(f.Name, " "+directives(scenario, "# throughput: ")[0])
		})]
		if exit == exitFails {
			caught++
		}
		if throughput.Worse {
			named++
		}
		kind := fmt.Sprintf("%s, %s", scenario.Name, edit)
		losses[kind] = append(losses[kind], 1 - *throughput.MeanB / *throughput.MeanA)
	}
	for kind, seen := range losses {
		slices.Sort(seen)
		t.Logf("%s: a median loss of %s", kind, metrics.Percent(seen[len(seen)/2]))
	}
	t.Logf("%d of %d losses caught, and %d by the throughput's own figure", caught, *changeCount, named)
	if named*20 < *changeCount*19 {
		t.Error("want at least 95%")
	}
}

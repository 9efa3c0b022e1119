package sim_test

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// upstreamSuites are the archives in testdata/upstream, with the number of tests that each suite has.
var upstreamSuites = []struct {
	archive, name string
	tests         int
}{
	{"raycluster", "KubeRay: RayCluster", 26},
	{"autoscaler", "KubeRay: autoscaler", 18},
	{"rayjob", "KubeRay: RayJob and its submitter", 51},
	{"rayservice", "KubeRay: RayService", 21},
	{"upgrade", "KubeRay: incremental upgrade", 6},
	{"kueue", "Kueue: Ray's kinds", 24},
	{"codeflare", "CodeFlare SDK", 18},
}

// Each story restates one of upstream's tests, or as many as its line "# tests: N" says. It is a list of steps, which follow the
// archive's header.yaml, unless it brings an environment of its own. It must hold with the parameters of each line "# case: a=1 b=2".
func TestUpstreamsOwnTestsHold(t *testing.T) {
	rows, restated, total := "", 0, 0
	for _, suite := range upstreamSuites {
		archive, files := readArchive(t, filepath.Join("testdata", "upstream", suite.archive+".txtar"))
		count := 0
		for _, file := range archive.Files {
			if !isStory(file) {
				continue
			}
			s := story{file.Name, file.Data, files}
			tests, _ := strconv.Atoi(append(s.notes("tests"), "1")[0])
			count += tests
			t.Run(suite.archive+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				s.holdsInEachCase(t)
			})
		}
		rows += fmt.Sprintf("| %s | %d | %d |\n", suite.name, count, suite.tests)
		restated, total = restated+count, total+suite.tests
	}
	rows += fmt.Sprintf("| All | %d | %d |\n", restated, total)
	checktest.WantTable(t, "../docs/fidelity.md", "| Suite | Restated, and holding | Tests |\n|---|---|---|\n", rows, *update)
}

func (s story) holdsInEachCase(t *testing.T) {
	header, text := string(s.files["header.yaml"].Data), string(s.text)
	if strings.Contains(text, "\nsteps:") {
		header, _, _ = strings.Cut(header, "environment:")
	} else {
		text = "steps:\n" + text
	}
	files := maps.Clone(s.files)
	files["scenario.yaml"] = &fstest.MapFile{Data: []byte("apiVersion: raysim/v1\nkind: Scenario\n" + header + text)}
	cases := s.notes("case")
	if len(cases) == 0 {
		cases = []string{""}
	}
	for _, written := range cases {
		params := map[string]string{}
		for pair := range strings.FieldsSeq(written) {
			name, value, _ := strings.Cut(pair, "=")
			params[name] = value
		}
		result, err := sim.Run(t.Context(), "scenario.yaml", sim.Options{FS: files, Trials: *upstreamSeeds, Params: params})
		if err != nil {
			t.Fatal(err)
		}
		if result.Verdict.Status == metrics.Holds {
			continue
		}
		t.Errorf("%s: %s: %s", written, result.Verdict.Status, result.Verdict.Reason)
		for _, cause := range result.Causes {
			t.Logf("%d at %s: %s", cause.Count, cause.Step, cause.Cause)
		}
	}
}

var upstreamSeeds = flag.Int("upstream-seeds", 4, "how many seeds each of upstream's tests is played with")

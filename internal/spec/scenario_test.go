package spec

import (
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/input"
)

func TestDeletingWhatKueueKeepsGetsAWarning(t *testing.T) {
	for step, warned := range map[string]bool{
		"delete: {kind: ClusterQueue, name: team}":                                   true,
		"delete: {kind: resourceflavor, name: spot}":                                 true,
		"faults: {every: 1m, count: 1, delete: {kind: ClusterQueue, selector: a=b}}": true,
		"faults: {every: 1m, count: 1, delete: {kind: Pod, selector: a=b}}":          false,
		"delete: {kind: LocalQueue, name: team}":                                     false,
	} {
		text := "apiVersion: raysim/v1\nkind: Scenario\nsteps:\n- " + step + "\n"
		scenario, err := LoadScenario(TestKinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml", nil)
		if err != nil {
			t.Errorf("%s: %v", step, err)
			continue
		}
		f := scenario.Findings
		if warned && (len(f) != 1 || f[0].Rule != RuleNotModelled || f[0].Line != 4) || !warned && len(f) > 0 {
			t.Errorf("%s: got %+v", step, f)
		}
	}
}

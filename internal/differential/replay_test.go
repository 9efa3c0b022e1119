package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/raysim/raysim/internal/check"
)

func readRecordings(t *testing.T, pattern string) (all []*recording) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		for decoder := yaml.NewDecoder(strings.NewReader(string(text))); err == nil; {
			r := &recording{}
			err = decoder.Decode(r)
			if err == nil {
				all = append(all, r)
			}
		}
		if !errors.Is(err, io.EOF) {
			t.Fatal(path, err)
		}
	}
	return all
}

func gapOf(t *testing.T, r *recording) *gap {
	t.Helper()
	found, err := r.judge(t.Context())
	if err != nil {
		t.Fatalf("seed %d: %v", r.Seed, err)
	}
	return found
}

func TestTheSimulatorGoesThroughWhatTheLabDid(t *testing.T) {
	least := map[string]int{mended + "/*": 1}
	for name := range suites {
		least[name] = suiteSize
	}
	for name, count := range least {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			recordings := readRecordings(t, name+".yaml")
			if len(recordings) < count {
				t.Errorf("got %d recordings, want at least %d", len(recordings), count)
			}
			for _, r := range recordings {
				if found := gapOf(t, r); found != nil {
					t.Errorf("seed %d disagrees %v", r.Seed, found)
				}
			}
		})
	}
}

func TestTheKnownDifferencesStillStand(t *testing.T) {
	for _, r := range readRecordings(t, known+"/*.yaml") {
		if gapOf(t, r) == nil {
			t.Errorf("seed %d agrees now: move it to testdata/%s, and take it off the list in docs/fidelity.md", r.Seed, mended)
		}
	}
}

func TestAFactThatTheSimulatorNeverComesToIsADisagreement(t *testing.T) {
	r := readRecordings(t, "rayjob.yaml")[0]
	const extra = "Pod nobody Running"
	r.Steps[1].Then += "+ " + extra + "\n"
	if found := gapOf(t, r); found == nil || found.Step != 1 || !slices.Equal(found.Real, []string{extra}) || len(found.Simulated) > 0 {
		t.Errorf("got %+v, want only %q after the second step", found, extra)
	}
}

func TestARecordingGivesBackTheFactsOfEachStep(t *testing.T) {
	seen := []check.Lines{{"Pod a", "Pod a"}, {"Job b", "Pod a"}, {"Job b", "Pod a"}, nil}
	r := newRecording(check.Scenario{Steps: []string{"one", "two", "three", "four"}}, seen)
	var lines check.Lines
	for i, step := range r.Steps {
		lines = step.applyTo(lines)
		if !slices.Equal(lines, seen[i]) {
			t.Errorf("step %d: got %q, want %q", i, lines, seen[i])
		}
	}
	if !slices.Equal(r.Unplayed, []string{"four"}) {
		t.Errorf("got %q unplayed", r.Unplayed)
	}
}

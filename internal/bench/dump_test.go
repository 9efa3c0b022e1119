package main

import (
	"path/filepath"
	"testing"

	"github.com/raysim/raysim/sim"
)

func TestTheDumpRunsItsPodsAndQueuesItsJobs(t *testing.T) {
	const pods, queued = 600, 20
	for extension := range listFormats {
		path := filepath.Join(t.TempDir(), "dump"+extension)
		err := writeDump(path, pods)
		if err != nil {
			t.Fatal(err)
		}
		review, err := sim.Explain(t.Context(), []string{path}, sim.ReviewOptions{})
		if err != nil {
			t.Fatal(err)
		}
		fates := map[string]int{}
		for _, fate := range review.Fates {
			fates[fate.State]++
		}
		if fates["runs"] != pods || fates["stuck"] != queued || review.Findings[queued-1].Rule != "quota-held" {
			t.Errorf("%s: %v, %s", extension, fates, review.Verdict.Reason)
		}
		if _, err := decodeDump(path, pods); (err == nil) != (extension == ".json") {
			t.Errorf("%s: decoding gave %v", extension, err)
		}
	}
}

package cluster_test

import (
	"os"
	"regexp"
	"testing"
)

// OpenShift's restricted-v2 refuses a user or a group from outside the namespace's own range.
func TestShippedPodsChooseNoUser(t *testing.T) {
	chosen := regexp.MustCompile(`(?m)^[^#\n]*\b(runAsUser|runAsGroup|fsGroup):`)
	for _, path := range []string{"docs/examples/job.yaml", "docs/examples/indexed-job.yaml", "scenarios/manifests/first-run-cluster.yaml"} {
		content, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		if found := chosen.Find(content); found != nil {
			t.Errorf("%s has %s", path, found)
		}
	}
}

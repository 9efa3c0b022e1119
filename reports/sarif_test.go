package reports

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"codeberg.org/chavacava/garif"

	"github.com/raysim/raysim/metrics"
)

func sarifOf(t *testing.T, finding metrics.Finding) (log garif.LogFile) {
	t.Helper()
	err := json.Unmarshal([]byte(render(t, FormatSARIF, metrics.NewReview("v1", 1, []metrics.Finding{finding}))), &log)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestSARIFRulesHaveTheirTexts(t *testing.T) {
	for rule, want := range map[string]string{"small-head": "A head with 2Gi of memory or less.", "quota-held": "Quota held."} {
		log := sarifOf(t, metrics.Finding{Rule: rule})
		got := log.Runs[0].Tool.Driver.Rules[0]
		if log.Schema == "" || got.ShortDescription.Text != want || got.FullDescription.Text == "" || got.Help.Text == "" {
			t.Errorf("%s: got %+v in a log of the schema %q", rule, got, log.Schema)
		}
	}
}

func TestSARIFLocations(t *testing.T) {
	outside := t.TempDir()
	repository := filepath.Join(outside, "repository")
	for _, dir := range []string{".git", "deploy"} {
		err := os.MkdirAll(filepath.Join(repository, dir), 0o700)
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(repository, "deploy"))
	for file, want := range map[string]string{
		"./ray.yaml":                 "deploy/ray.yaml",
		"../base/my ray#1.yaml":      "base/my%20ray%231.yaml",
		repository + "/ray.yaml":     "ray.yaml",
		"../../ray.yaml":             "file://" + outside + "/ray.yaml",
		outside + "/repository2/a b": "file://" + outside + "/repository2/a%20b",
		"(standard input)":           "",
		"":                           "",
	} {
		got := ""
		for _, location := range sarifOf(t, metrics.Finding{Rule: "r", File: file, Line: 3}).Runs[0].Results[0].Locations {
			got = location.PhysicalLocation.ArtifactLocation.Uri
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

package main

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestShippedManifestsAreFoundFromAnyFolder(t *testing.T) {
	const service = "scenarios/manifests/search-service.yaml"
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"lint ./" + service, "explain " + service + " --env scenarios/serve-gate.yaml", "init " + service + " --out first.yaml",
	} {
		_, stderr := mustExit(t, exitHolds, "", line)
		mustHold(t, stderr, "there is no "+service+" here, so this is the one that is shipped with raysim")
	}
	mustHold(t, contentOf(t, "first.yaml"), "RayService")
	mustExit(t, exitHolds, "", "run first.yaml --trials 1")

	for _, line := range []string{"lint first.yaml " + service, "survive " + service + " --env first.yaml"} {
		_, stderr := mustExit(t, exitBadInput, "", line)
		mustHold(t, stderr, "cannot be read beside first.yaml", "raysim scenarios --copy scenarios")
	}
}

func TestAPatchToAShippedManifestSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	stdout, _ := mustExit(t, exitFails, "", "survive scenarios/manifests/search-service.yaml --depth 1 --trials 2 --mend -o json")
	notes := decoded[metrics.Survival](t, stdout).Search.Notes
	mustHold(t, strings.Join(notes, " "), "The patches are to shipped files, which `raysim scenarios --copy scenarios` writes out.")
}

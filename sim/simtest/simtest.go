// Package simtest makes a scenario a Go test.
package simtest

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
	"github.com/raysim/raysim/sim"
)

// Holds plays a scenario. Unless it holds, the test fails with the report that `raysim run` would print.
func Holds(t testing.TB, path string) *metrics.Result {
	t.Helper()
	result, err := sim.Run(t.Context(), path, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	err = reports.Write(&report, reports.FormatText, result)
	if err != nil {
		t.Fatal(err)
	}
	// What was assumed or not modelled stands beside a good verdict too.
	if result.Verdict.Status == metrics.Holds {
		t.Log(report.String())
	} else {
		t.Error(report.String())
	}
	return result
}

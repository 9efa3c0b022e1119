// Package checktest is for the tests that play a scenario and read its result, or hold a table in the docs.
package checktest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// Play is sim.Run for input that is good.
func Play(t testing.TB, path string, opts sim.Options) *metrics.Result {
	t.Helper()
	result, err := sim.Run(t.Context(), path, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Account is all that a result says in words.
func Account(result *metrics.Result) string {
	var text strings.Builder
	for _, cause := range result.Causes {
		fmt.Fprintln(&text, strings.Join(cause.Chain, "; "), cause.Quote, cause.Step)
	}
	for _, finding := range result.Findings {
		fmt.Fprintln(&text, finding.Message)
	}
	return text.String()
}

// WantWords wants every trial to fail and the account to hold the words or, with no words, every trial to pass.
func WantWords(t *testing.T, result *metrics.Result, words ...string) {
	t.Helper()
	trials, wantFailed := result.Trials, result.Trials.Total
	if len(words) == 0 {
		wantFailed = 0
	}
	if trials.Failed != wantFailed || trials.Total == 0 {
		t.Errorf("%d of %d trials failed:\n%s", trials.Failed, trials.Total, Account(result))
	}
	for _, want := range words {
		if !strings.Contains(Account(result), want) {
			t.Errorf("%q is not in:\n%s", want, Account(result))
		}
	}
}

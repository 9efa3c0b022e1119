// Package seeded runs property tests from a fixed seed, so that a run fails only for a change in the code.
// The flag -rapid.seed=0 draws afresh.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // Package rapid has declared it.
}

// Check is rapid.Check.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

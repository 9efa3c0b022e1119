package sim

import (
	"flag"
	"os"
	"testing"
)

// TestMain seeds the property tests, so that a run fails only for a change in the code. -rapid.seed=0 draws afresh.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

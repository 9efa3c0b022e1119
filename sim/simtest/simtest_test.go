package simtest_test

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"

	_ "github.com/raysim/raysim/loadgen"
	"github.com/raysim/raysim/sim/simtest"
)

// A flag that programs for Kubernetes often have. It would panic if an import had declared it.
var _ = flag.String("kubeconfig", "", "the caller's own")

// recorder takes the failure that a test would have had.
type recorder struct {
	*testing.T
	failure string
}

func (r *recorder) Error(args ...any) { r.failure = fmt.Sprint(args...) }

func TestHolds(t *testing.T) {
	if result := simtest.Holds(t, "../../scenarios/kueue-preemption.yaml"); result.Trials.Total == 0 {
		t.Error("no trial was played")
	}
	failing := &recorder{T: t}
	simtest.Holds(failing, "../../scenarios/gang-scale-down.yaml")
	if !strings.Contains(failing.failure, "minMember is stale") {
		t.Errorf("the test failed with %q", failing.failure)
	}
}

func TestTheAPILeavesNoFlagAndNoBallast(t *testing.T) {
	flag.VisitAll(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") && f.Usage != "the caller's own" {
			t.Errorf("an import added the flag -%s", f.Name)
		}
	})
	simtest.Holds(t, "../../scenarios/kueue-preemption.yaml")
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if memory.HeapAlloc > 16<<20 {
		t.Errorf("%d MiB stay on the heap after a run", memory.HeapAlloc>>20)
	}
}

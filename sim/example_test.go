package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// In a test of your own, fail with result.Causes where the status is not metrics.Holds.
func ExampleRun() {
	for _, mended := range []string{"false", "true"} {
		result, err := sim.Run(context.Background(), "../scenarios/gang-scale-down.yaml", sim.Options{
			Trials: 20,
			Params: map[string]string{"mended": mended},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("mended=%s: %d of %d trials failed\n", mended, result.Trials.Failed, result.Trials.Total)
		if result.Verdict.Status != metrics.Holds {
			chain := result.Causes[0].Chain
			fmt.Println(chain[len(chain)-1])
		}
	}
	// Output:
	// mended=false: 20 of 20 trials failed
	// minMember is stale: it is still 3 though the cluster now has 2 pods, as KubeRay never updates a PodGroup
	// mended=true: 0 of 20 trials failed
}

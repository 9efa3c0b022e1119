package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/raysim/raysim/internal/check"
)

// summarize reports whether all agreed.
func summarize(w io.Writer, entries []*entry) bool {
	var steps, races, restless, single int
	for _, e := range entries {
		steps, races, restless = steps+len(e.Steps)+len(e.Unplayed), races+e.Races, restless+e.Restless
		if e.Races == 0 {
			single++
		}
		if e.Gap != nil {
			fmt.Fprintf(w, "seed %d%s disagrees %v", e.Seed, e.standing(), e.Gap)
		}
	}
	fmt.Fprint(w, "\n| Scenarios with | Played | Agree at every step |\n|---|---|---|\n")
	for _, part := range check.LabParts() {
		if part.Name != "" {
			having := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !slices.Contains(e.Parts, part.Name) })
			fmt.Fprintf(w, "| %s | %d | %d |\n", part.Name, len(having), agreeing(having))
		}
	}
	fmt.Fprintf(w, "| All | %d | %d |\n\n", len(entries), agreeing(entries))
	fmt.Fprintf(w, "On its first %d seeds the simulator had only one outcome in %d of %d scenarios, and after %d of %d steps.\n",
		firstSeeds, single, len(entries), steps-races, steps)
	fmt.Fprintf(w, "%d more steps were dropped, as it did not come to rest within %v of them.\n", restless, longest)
	reportUnreached(w, entries)
	return agreeing(entries) == len(entries)
}

func agreeing(entries []*entry) (count int) {
	for _, e := range entries {
		if e.Gap == nil {
			count++
		}
	}
	return count
}

func (e *entry) standing() string {
	switch {
	case e.Noise:
		return ", though not when it was played again,"
	case e.Shrunk != nil:
		return fmt.Sprintf(", shrunk to %d objects and %d steps,", len(e.Shrunk.Objects), len(e.Shrunk.Steps)-1)
	}
	return ""
}

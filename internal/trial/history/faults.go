package history

import "github.com/raysim/raysim/metrics"

const mostFaults = 1000

// reclaimed is the event of a spot node that the cloud takes back, which no step need have asked for.
const reclaimed = "Reclaimed"

type faults struct {
	kept    []metrics.FaultMark
	dropped int
}

// add keeps the latest, since a trial ends with its failure.
func (f *faults) add(fault metrics.FaultMark) {
	f.kept = append(f.kept, fault)
	if len(f.kept) > mostFaults {
		f.kept, f.dropped = f.kept[1:], f.dropped+1
	}
}

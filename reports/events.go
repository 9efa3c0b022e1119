package reports

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
)

// WriteEvents prints a trial's timeline, an event a line.
func WriteEvents(w io.Writer, trial metrics.Detail) error {
	const widest = 48
	width := 0
	for _, event := range trial.Events {
		width = min(widest, max(width, len(event.Object)))
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "Timeline of seed %d (%s)\n", trial.Seed, trial.Outcome)
	for _, event := range trial.Events {
		at := time.Duration(event.At * float64(time.Second)).Round(time.Millisecond)
		clock := fmt.Sprintf("%d:%02d:%06.3f", at/time.Hour, at%time.Hour/time.Minute, (at % time.Minute).Seconds())
		fmt.Fprintf(out, "%s  %-*s  %s\n", clock, width, event.Object,
			joinPresent(": ", event.Reason, strings.Join(strings.Fields(event.Message), " ")))
	}
	if trial.DroppedEvents > 0 {
		fmt.Fprintf(out, "%s from the middle were not kept.\n", diagnose.Counted(trial.DroppedEvents, "event"))
	}
	fmt.Fprintln(out)
	return out.Flush()
}

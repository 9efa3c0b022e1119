package reports

import (
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

// ownEvents stand open: those of the objects that the failure is about, and of what they own.
func ownEvents(caption string, d metrics.Detail) []page.Block {
	const mostOpen = 200
	own := slices.DeleteFunc(slices.Clone(d.Events), func(e metrics.Event) bool {
		return !slices.Contains(d.About, e.Object) && !slices.Contains(d.About, e.Owner)
	})
	if len(own) == 0 {
		return nil
	}
	title := fmt.Sprintf("%s: the %s of %s, out of %d", caption, diagnose.Counted(len(own), "event"), some(d.About, 3),
		len(d.Events)+d.DroppedEvents)
	if d.DroppedEvents > 0 {
		title += "; some from the middle were not kept"
	}
	table := eventTable(title, own, mostOpen)
	table.Open = true
	return []page.Block{table}
}

func allEvents(caption string, d metrics.Detail) []page.Block {
	const mostFolded = 500
	if len(d.Events) == 0 {
		return nil
	}
	title := caption + ": all " + diagnose.Counted(len(d.Events)+d.DroppedEvents, "event")
	return []page.Block{eventTable(title, d.Events, mostFolded)}
}

// eventTable keeps the latest, since a trial ends with its failure.
func eventTable(title string, events []metrics.Event, most int) page.Table {
	table := page.Table{Header: []string{"At", "Object", "Reason", "Message"}, Words: 4, Folded: title}
	if len(events) > most {
		table.Folded += fmt.Sprintf("; the last %d are listed", most)
	}
	for _, e := range events[max(0, len(events)-most):] {
		table.Rows = append(table.Rows, []string{chart.Clock(e.At), e.Object, e.Reason, e.Message})
	}
	return table
}

func markedFaults(caption string, d metrics.Detail) []page.Block {
	if len(d.Faults) == 0 {
		return nil
	}
	table := page.Table{Header: []string{"At", "Fault", "Struck"}, Words: 3}
	table.Folded = caption + ": " + diagnose.Counted(len(d.Faults)+d.DroppedFaults, "fault")
	if d.DroppedFaults > 0 {
		table.Folded += fmt.Sprintf("; the last %d are marked and listed", len(d.Faults))
	}
	for _, f := range d.Faults {
		table.Rows = append(table.Rows, []string{chart.Clock(f.At), f.Fault, f.Struck})
	}
	return []page.Block{table}
}

package spec

import (
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
)

// columnOffsets reads a column in which every row has a time. Dates, and times since 1970, count from the earliest.
func columnOffsets(t *input.Table, column int, unit string) ([]time.Duration, error) {
	columns, err := t.Times(input.Field{Index: column, Unit: unit})
	if err != nil {
		return nil, err
	}
	times := columns[0]
	earliest := times[0]
	for _, at := range times {
		if at.Err != nil {
			return nil, at.Err
		}
		if at.At < earliest.At {
			earliest = at
		}
	}
	if !earliest.Dated {
		earliest.At = 0
	}
	offsets := make([]time.Duration, len(times))
	for i, row := range t.Rows {
		offsets[i] = times[i].At - earliest.At
		if offsets[i] > MaxElapsed {
			return nil, row.Errorf("%s is %s, past the limit of 365 days for one trial", t.Header.Cells[column], row.Cells[column]).
				WithMend("shorten the table")
		}
	}
	return offsets, nil
}

func requiredColumn(table *input.Table, names []string) (int, error) {
	column, _ := table.Column(names...)
	if column < 0 {
		return 0, noColumn(table, names)
	}
	return column, nil
}

func noColumn(table *input.Table, names []string) error {
	return table.Header.Errorf("no column is called %s", names[0]).WithMend("name one of these: %s", strings.Join(names, ", "))
}

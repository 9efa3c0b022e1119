package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/past/exports"
)

// columnFlag answers the questions that a table of another program's may raise.
type columnFlag struct{ written []string }

func addColumnFlag(cmd *cobra.Command) *columnFlag {
	f := &columnFlag{}
	cmd.Flags().StringArrayVar(&f.written, "column", nil,
		"say which column of a table holds what, as `ROLE=COLUMN[:UNIT]`: runtime=Elapsed or latency=took:ms; can be repeated")
	return f
}

func (f *columnFlag) read(source input.Source, paths []string) ([]*past.Record, error) {
	columns, err := exports.ParseColumns(f.written)
	if err != nil {
		return nil, err
	}
	return exports.Read(source, paths, columns)
}

// tell prints what was taken from each source, and what was not.
func tell(cmd *cobra.Command, account []string) {
	for _, line := range account {
		fmt.Fprintln(cmd.ErrOrStderr(), output.OneLine(line))
	}
}

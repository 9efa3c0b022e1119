package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/past/exports"
	"github.com/raysim/raysim/internal/past/prometheus"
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

// historyFlags name the sources of `init --from`.
type historyFlags struct {
	from         []string
	columns      *columnFlag
	server       prometheus.Server
	since, until string
}

func addHistoryFlags(cmd *cobra.Command) *historyFlags {
	f := &historyFlags{columns: addColumnFlag(cmd)}
	cmd.Flags().StringArrayVar(&f.from, "from", nil,
		"replay the history in this file, or at this URL of a Prometheus; `SOURCE` can be repeated")
	cmd.Flags().StringVar(&f.since, "since", "1d", "read so far back from a Prometheus, as a `DURATION` such as 7d")
	cmd.Flags().StringVar(&f.until, "until", "", "read from a Prometheus up to this `TIME`, such as 2026-03-02T09:00:00Z (default now)")
	cmd.Flags().StringVar(&f.server.TokenFile, "token-file", "", "send Prometheus the bearer token in `FILE`")
	cmd.Flags().StringVarP(&f.server.Namespace, "namespace", "n", "",
		"read from a Prometheus only the jobs and services of this `NAMESPACE`")
	return f
}

func isURL(source string) bool { return strings.Contains(source, "://") }

// check refuses a flag that would do nothing, and reads the times.
func (f *historyFlags) check(cmd *cobra.Command) (err error) {
	for _, name := range []string{"since", "until", "token-file", "namespace"} {
		if cmd.Flags().Changed(name) && !slices.ContainsFunc(f.from, isURL) {
			return input.Errorf("--%s is for a Prometheus, and no --from is a URL", name).
				WithMend("remove it, or write the URL with http://")
		}
	}
	if len(f.columns.written) > 0 && len(f.from) == 0 {
		return input.Errorf("--column is for a table after --from").WithMend("add one, or remove the flag")
	}
	f.server.Since, err = durationFlag("--since", f.since)
	if err != nil {
		return err
	}
	if f.until == "" {
		return nil
	}
	f.server.Until, err = time.Parse(time.RFC3339, f.until)
	if err != nil {
		f.server.Until, err = time.Parse(time.DateOnly, f.until)
	}
	if err != nil {
		return input.Errorf("--until: %q is no time", f.until).WithMend("write it like 2026-03-02 or 2026-03-02T09:00:00Z")
	}
	return nil
}

func (f *historyFlags) read(cmd *cobra.Command, source input.Source) ([]*past.Record, error) {
	records, err := f.columns.read(source, slices.DeleteFunc(slices.Clone(f.from), isURL))
	if err != nil {
		return nil, err
	}
	for _, from := range f.from {
		if !isURL(from) {
			continue
		}
		f.server.URL = from
		record, err := prometheus.Read(cmd.Context(), f.server)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/survive"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

type reportFlags struct {
	scenarioFlags
	to *formatFlag
}

func newReportCommand() *cobra.Command {
	f := &reportFlags{}
	cmd := &cobra.Command{
		Use:   "report RESULT...",
		Short: "Merge shards or saved results, judge them together, and write them in any format",
		Example: `  raysim report result.json -o html=report.html
  raysim report shards/ --max-flake-rate 2% -o junit=junit.xml
  cat shard-*.json | raysim report -`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.maxFlakeRate, "max-flake-rate", "",
		"highest failure `RATE` that passes, such as 2% (default: the strictest of the results')")
	f.to = addFormatFlag(cmd, append(reports.Formats[*metrics.Result](), reports.FormatCSV))
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, paths []string) error {
	opts, err := f.options(cmd)
	if err != nil {
		return err
	}
	files, err := saved.ReadWithShares(sourceOf(cmd), paths, study.KindShare, survive.KindShare)
	if err != nil {
		return err
	}
	kind := files[0].Kind
	if opts.MaxFlakeRate != nil && slices.Contains([]string{study.KindShare, survive.KindShare}, kind) {
		return input.Errorf("the flake limit decides what tune and survive play, and cannot be changed afterwards").
			WithMend("give --max-flake-rate to the shards")
	}
	switch kind {
	case study.KindShare:
		shares, err := saved.Shares[study.Share](files)
		if err != nil {
			return err
		}
		chosen := study.Choose(shares...)
		return conclude(f.to, chosen, &chosen.Findings, chosen.Verdict)
	case survive.KindShare:
		shares, err := saved.Shares[survive.Share](files)
		if err != nil {
			return err
		}
		found := survive.Report(shares...)
		return conclude(f.to, found, &found.Findings, found.Verdict)
	}
	return f.results(cmd, files, (*float64)(opts.MaxFlakeRate))
}

func (f *reportFlags) results(cmd *cobra.Command, files []saved.File, limit *float64) error {
	if limit != nil {
		for _, file := range files {
			file.MaxFlakeRate = limit
		}
	}
	result, err := saved.Merge(files)
	if err != nil {
		return err
	}
	if files[0].Shard != nil {
		return conclude(f.to, result, &result.Findings, result.Verdict)
	}
	return outputs[*metrics.Result]{f.to}.end(result, result.Verdict)
}

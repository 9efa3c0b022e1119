package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// reviewFlags are those of lint and explain.
type reviewFlags struct {
	env     string
	outputs *outputs[*metrics.Review]
}

func addReviewFlags(cmd *cobra.Command) *reviewFlags {
	f := &reviewFlags{outputs: addOutputFlag[*metrics.Review](cmd)}
	cmd.Flags().StringVar(&f.env, "env", "", "take versions and settings from `FILE`: a scenario, or only its environment")
	return f
}

func (f *reviewFlags) report(cmd *cobra.Command, review *metrics.Review) error {
	if err := f.outputs.write(cmd, review); err != nil {
		return err
	}
	return exitFor(review.Verdict)
}

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Find what in these manifests will not do what its author thinks",
		Example: `  raysim lint scenarios/manifests/gang-cluster.yaml
  helm template my-chart | raysim lint -
  raysim lint manifests/ -o sarif=raysim.sarif`,
		Args: cobra.MinimumNArgs(1),
	}
	f := addReviewFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		env, err := spec.ReadEnvironment(all.Kinds, sourceOf(cmd), f.env)
		if err != nil {
			return err
		}
		sets, err := spec.ReadAlternatives(sourceOf(cmd), env, paths)
		if err != nil {
			return err
		}
		return f.report(cmd, all.Lint.Review(sets, env, f.env != ""))
	}
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/buildinfo"
	"github.com/raysim/raysim/internal/lint"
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

func (f *reviewFlags) read(cmd *cobra.Command, paths []string) (*spec.Environment, spec.Manifests, error) {
	env := new(spec.DefaultEnvironment())
	if f.env != "" {
		var err error
		if env, err = spec.ReadEnvironment(sourceOf(cmd), f.env); err != nil {
			return nil, nil, err
		}
		warn(cmd, env.Findings())
	}
	manifests, err := spec.ReadManifests(sourceOf(cmd), env, paths)
	return env, manifests, err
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
		env, manifests, err := f.read(cmd, paths)
		if err != nil {
			return err
		}
		findings := lint.Check(manifests, lint.Options{Env: env, EnvStated: f.env != "", Advice: true})
		return f.report(cmd, metrics.NewReview(buildinfo.Version(), len(manifests), findings))
	}
	return cmd
}

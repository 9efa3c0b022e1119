package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/explain"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/sim"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE...",
		Short: "Say what of these manifests or this dump runs, what is stuck, and why",
		Example: `  raysim explain manifests/
  kubectl get nodes,pods,rayclusters,podgroups -A -o yaml | raysim explain -
  raysim explain dump.yaml new-job.yaml --env environment.yaml`,
		Args: cobra.MinimumNArgs(1),
	}
	f := addReviewFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		env, err := spec.ReadEnvironment(all.Kinds, sourceOf(cmd), f.env)
		if err != nil {
			return err
		}
		manifests, err := spec.ReadManifests(sourceOf(cmd), env, paths)
		if err != nil {
			return err
		}
		review, err := explain.Explain(cmd.Context(), manifests, explain.Options{Env: env, EnvStated: f.env != "", Simulator: sim.NewTarget})
		if err != nil {
			return err
		}
		return f.report(cmd, review)
	}
	return cmd
}

package main

import (
	"maps"
	"slices"
	"testing/fstest"
	"time"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/explain"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/sim"
)

func newExplainCommand() *cobra.Command {
	var access cluster.Access
	cmd := &cobra.Command{
		Use:   "explain [FILE...]",
		Short: "Say what of these manifests, this dump or this namespace runs, what is stuck, and why",
		Example: `  raysim explain manifests/
  raysim explain --context staging --namespace ml
  kubectl get nodes,pods,rayclusters,podgroups,events -A -o yaml | raysim explain -
  raysim explain dump.yaml new-job.yaml --env environment.yaml`,
	}
	f := addReviewFlags(cmd)
	addAccessFlags(cmd.Flags(), &access)
	addRequestTimeoutFlag(cmd.Flags(), &access)
	live := func() bool { return access.Context != "" || access.Namespace != "" || access.Kubeconfig != "" }
	cmd.Args = func(cmd *cobra.Command, paths []string) error {
		if live() {
			return nil
		}
		return cobra.MinimumNArgs(1)(cmd, paths)
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		env, err := spec.ReadEnvironment(all.Kinds, sourceOf(cmd), f.env)
		if err != nil {
			return err
		}
		options := explain.Options{Env: env, EnvStated: f.env != "", Simulator: sim.NewTarget}
		var dumped, written spec.Manifests
		if live() {
			dumped, options.Gathered, err = gather(cmd, access, env)
		}
		if err == nil && len(paths) > 0 {
			written, err = spec.ReadManifests(sourceOf(cmd), env, paths)
		}
		if err != nil {
			return err
		}
		review, err := explain.Explain(cmd.Context(), append(dumped, written...), options)
		if err != nil {
			return err
		}
		return f.report(cmd, review)
	}
	return cmd
}

// gather reads a namespace as if it were a dump's files.
func gather(cmd *cobra.Command, access cluster.Access, env *spec.Environment) (spec.Manifests, *explain.Gathered, error) {
	err := prepareAccess(access.RequestTimeout)
	if err != nil {
		return nil, nil, err
	}
	dump, err := cluster.Gather(cmd.Context(), access)
	if err != nil {
		return nil, nil, err
	}
	env.DumpedAt = time.Now()
	gathered := &explain.Gathered{Own: "the cluster", Others: "other namespaces", Listed: dump.Listed, Forbidden: dump.Forbidden}
	files, source := fstest.MapFS{gathered.Own: {Data: dump.Own}}, sourceOf(cmd)
	if dump.Others != nil {
		files[gathered.Others] = &fstest.MapFile{Data: dump.Others}
	}
	source.FS = files
	manifests, err := spec.ReadManifests(source, env, slices.Sorted(maps.Keys(files)))
	return manifests, gathered, err
}

package main

import (
	"maps"
	"slices"
	"testing/fstest"
	"time"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/explain"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/mend"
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
  raysim explain manifests/ --mend
  raysim explain --context staging --namespace ml
  kubectl get nodes,pods,rayclusters,podgroups,events -A -o yaml | raysim explain -
  raysim explain dump.yaml new-job.yaml --env environment.yaml`,
	}
	f, mends := addReviewFlags(cmd), addMendFlag(cmd)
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
		source, err := orShipped(sourceOf(cmd), paths, &f.env)
		if err != nil {
			return err
		}
		in := &explainInput{cmd: cmd, paths: paths, env: f.env}
		if live() {
			in.access = &access
		}
		if *mends {
			source = source.Remembering()
		}
		manifests, options, err := in.read(source)
		if err != nil {
			return err
		}
		review, err := explain.Explain(cmd.Context(), manifests, options)
		if err == nil && *mends {
			review.Mends, err = mendReview(cmd, mend.Review{Source: source, Read: in.read, File: f.env})
		}
		if err != nil {
			return err
		}
		return f.outputs.end(review, review.Verdict)
	}
	return cmd
}

// explainInput can be read again with some of its files edited. A cluster is asked only the first time.
type explainInput struct {
	cmd    *cobra.Command
	paths  []string
	env    string
	access *cluster.Access

	dumped   spec.Manifests
	gathered *explain.Gathered
	dumpedAt time.Time
}

func (in *explainInput) read(source input.Source) (spec.Manifests, explain.Options, error) {
	env, err := spec.ReadEnvironment(all.Kinds, source, in.env)
	if err == nil && in.access != nil && in.gathered == nil {
		in.dumped, in.gathered, err = gather(in.cmd, *in.access, env)
		in.dumpedAt = env.DumpedAt
	}
	var written spec.Manifests
	if err == nil && len(in.paths) > 0 {
		env.DumpedAt = in.dumpedAt
		written, err = spec.ReadManifests(source, env, in.paths)
	}
	options := explain.Options{Env: env, EnvStated: in.env != "", Simulator: sim.NewTarget, Gathered: in.gathered}
	return slices.Concat(in.dumped, written), options, err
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

package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/revision"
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

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Find what in these manifests will not do what its author thinks",
		Example: `  raysim lint scenarios/manifests/gang-cluster.yaml
  helm template my-chart | raysim lint -
  raysim lint --base main scenarios/manifests/gang-cluster.yaml
  raysim lint manifests/ -o sarif=raysim.sarif`,
		Args: cobra.MinimumNArgs(1),
	}
	f := addReviewFlags(cmd)
	base := cmd.Flags().String("base", "", "report only what is new since this git `REVISION`")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		review, err := f.lint(cmd, *base, paths)
		if err != nil {
			return err
		}
		return f.outputs.end(review, review.Verdict)
	}
	return cmd
}

func (f *reviewFlags) lint(cmd *cobra.Command, base string, paths []string) (*metrics.Review, error) {
	if cmd.Flags().Changed("base") {
		return f.since(cmd.Context(), base, sourceOf(cmd).Remembering(), paths)
	}
	source, err := orShipped(sourceOf(cmd), paths, &f.env)
	if err != nil {
		return nil, err
	}
	return lintFiles(source, f.env, paths)
}

func lintFiles(source input.Source, envPath string, paths []string) (*metrics.Review, error) {
	env, err := spec.ReadEnvironment(all.Kinds, source, envPath)
	if err != nil {
		return nil, err
	}
	sets, err := spec.ReadAlternatives(source, env, paths)
	if err != nil {
		return nil, err
	}
	return all.Lint.Review(sets, env, envPath != ""), nil
}

// since leaves out the findings that a revision has too. One of which that cannot be told counts as new.
func (f *reviewFlags) since(ctx context.Context, name string, source input.Source, paths []string) (*metrics.Review, error) {
	now, err := lintFiles(source, f.env, paths)
	if err != nil {
		return nil, err
	}
	base, err := revision.Open(ctx, name, paths[0])
	if err != nil {
		return nil, err
	}
	before, unread := f.findingsAt(base, source, paths)
	if base.Err() != nil {
		return nil, base.Err()
	}
	files := base.Unversioned()
	review := now.Since(name, slices.DeleteFunc(before, func(f metrics.Finding) bool { return files[f.File] != "" }))
	if unread != nil {
		review.Verdict.Reason += fmt.Sprintf("; all count as new, since %v", inRevision(name, unread))
	} else if remarks := unversioned(base); len(remarks) > 0 {
		review.Verdict.Reason += "; all count as new in " + remarks[0]
		if len(remarks) > 1 {
			review.Verdict.Reason += fmt.Sprintf(", and in %d more that git does not keep", len(remarks)-1)
		}
	}
	return review, nil
}

func (f *reviewFlags) findingsAt(base *revision.Revision, source input.Source, paths []string) ([]metrics.Finding, error) {
	var then []string
	for _, path := range paths {
		old, err := base.PathOf(path)
		if err != nil {
			return nil, err
		}
		if old != "" {
			then = append(then, old)
		}
	}
	if len(then) == 0 {
		return nil, nil
	}
	env, err := base.PathOf(f.env)
	if err != nil {
		return nil, err
	}
	review, err := lintFiles(base.Source(source), env, then)
	if err != nil {
		return nil, err
	}
	return review.Findings, nil
}

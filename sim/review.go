package sim

import (
	"context"
	"io/fs"

	"github.com/raysim/raysim/internal/explain"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// ReviewOptions are those of `raysim explain` and `raysim lint`.
type ReviewOptions struct {
	// Env names a file with the versions and settings, as --env does.
	Env string
	// FS, if set, takes the place of the machine's files.
	FS fs.FS
}

// Explain says what of some manifests or a dump runs, what is stuck, and why. Paths name files and folders.
func Explain(ctx context.Context, paths []string, opts ReviewOptions) (*metrics.Review, error) {
	return opts.review(paths, func(source input.Source, env *spec.Environment) (*metrics.Review, error) {
		manifests, err := spec.ReadManifests(source, env, paths)
		if err != nil {
			return nil, err
		}
		return explain.Explain(ctx, manifests, explain.Options{Env: env, EnvStated: opts.Env != "", Simulator: NewTarget})
	})
}

// Lint finds what in some manifests will not do what its author thinks. It runs nothing.
func Lint(paths []string, opts ReviewOptions) (*metrics.Review, error) {
	return opts.review(paths, func(source input.Source, env *spec.Environment) (*metrics.Review, error) {
		sets, err := spec.ReadAlternatives(source, env, paths)
		if err != nil {
			return nil, err
		}
		return all.Lint.Review(sets, env, opts.Env != ""), nil
	})
}

func (o ReviewOptions) review(paths []string, do func(input.Source, *spec.Environment) (*metrics.Review, error)) (*metrics.Review, error) {
	return withFiles(o.FS, func(source input.Source) (*metrics.Review, error) {
		if len(paths) == 0 {
			return nil, input.Errorf("no manifest is named")
		}
		env, err := spec.ReadEnvironment(all.Kinds, source, o.Env)
		if err != nil {
			return nil, err
		}
		return do(source, env)
	})
}

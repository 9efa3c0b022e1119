package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/scenarios"
)

// orShipped leads to the files of `raysim scenarios` if the paths are theirs, and nothing is there on disk. It then cleans the paths.
// Beside are those that flags name, which may be "". One source cannot hold both shipped files and the user's.
func orShipped(source input.Source, paths []string, beside ...*string) (input.Source, error) {
	var named []*string
	for i := range paths {
		named = append(named, &paths[i])
	}
	named = slices.DeleteFunc(append(named, beside...), func(file *string) bool { return *file == "" })
	shipped := slices.IndexFunc(named, func(file *string) bool { return onlyShipped(*file) })
	if shipped < 0 {
		return source, nil
	}
	if own := slices.IndexFunc(named, func(file *string) bool { return !onlyShipped(*file) }); own >= 0 {
		return source, input.Position{File: *named[shipped]}.
			Errorf("this is not here, and the shipped one cannot be read beside %s", input.Name(*named[own])).
			WithMend("write it out with `%s`", copyCommand(""))
	}
	source.FS = scenarios.FS()
	for _, file := range named {
		*file = shippedPath(*file)
		// A gate that runs in the wrong folder would otherwise pass for the user's own.
		if spec.IsScenario(source, *file) {
			source.Note(input.Errorf("there is no file %s here, so this is the shipped scenario, with its own manifests", *file))
		} else {
			source.Note(input.Errorf("there is no %s here, so this is the one that is shipped with raysim", *file))
		}
	}
	return source, nil
}

func shippedPath(file string) string { return path.Clean(filepath.ToSlash(file)) }

func onlyShipped(file string) bool {
	_, onDisk := os.Stat(file)
	_, inside := fs.Stat(scenarios.FS(), shippedPath(file))
	return errors.Is(onDisk, fs.ErrNotExist) && inside == nil && strings.HasPrefix(shippedPath(file), scenarios.Dir+"/")
}

// copyCommand writes out a shipped scenario with its files or, for "", all of them.
func copyCommand(scenario string) string {
	if scenario == "" {
		return "raysim scenarios --copy " + scenarios.Dir
	}
	return fmt.Sprintf("raysim scenarios %s --copy %s", strings.TrimSuffix(path.Base(scenario), ".yaml"), scenarios.Dir)
}

// noteShipped says where to get the files that patches are to, if those are not on disk.
func noteShipped(mends metrics.Mends, source input.Source, scenario string) {
	if source.FS != nil && len(mends.Fixes) > 0 {
		mends.Search.Notes = append(mends.Search.Notes, "The patches are to shipped files, which `"+copyCommand(scenario)+"` writes out.")
	}
}

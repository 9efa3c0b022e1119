package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/scenarios"
)

func sourceOf(cmd *cobra.Command) input.Source {
	f := filesOf(cmd)
	return input.Source{Stdin: cmd.InOrStdin(), Interrupt: cmd.Context().Done(), Guard: f.outputs.Spare, Note: f.note, Secrets: f.secrets}
}

// openScenario reads a file or, where there is none, the shipped scenario of that path. It can be compiled again, even from a pipe.
func openScenario(cmd *cobra.Command, file string) (*spec.File, error) {
	source, file := orShipped(sourceOf(cmd).Remembering(), file)
	return spec.Open(all.Kinds, source, file)
}

func orShipped(source input.Source, file string) (input.Source, string) {
	shipped := path.Clean(filepath.ToSlash(file))
	_, onDisk := os.Stat(file)
	_, inside := fs.Stat(scenarios.FS(), shipped)
	if errors.Is(onDisk, fs.ErrNotExist) && inside == nil && strings.HasPrefix(shipped, scenarios.Dir+"/") {
		// A gate that runs in the wrong folder would otherwise pass for the user's own.
		source.Note(input.Errorf("there is no file %s here, so this is the shipped scenario, with its own manifests", file))
		source.FS, file = scenarios.FS(), shipped
	}
	return source, file
}

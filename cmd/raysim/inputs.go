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
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/scenarios"
)

func sourceOf(cmd *cobra.Command) input.Source {
	f := filesOf(cmd)
	return input.Source{Stdin: cmd.InOrStdin(), Interrupt: cmd.Context().Done(), Guard: f.outputs.Spare, Note: f.note, Secrets: f.secrets}
}

// openScenario reads a file or, where there is none, the shipped scenario of that path.
func openScenario(cmd *cobra.Command, file string) (*spec.File, error) {
	source := sourceOf(cmd)
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		if shipped := path.Clean(filepath.ToSlash(file)); strings.HasPrefix(shipped, scenarios.Dir+"/") {
			if _, err := fs.Stat(scenarios.FS(), shipped); err == nil {
				source.FS, file = scenarios.FS(), shipped
			}
		}
	}
	return spec.Open(source, file)
}

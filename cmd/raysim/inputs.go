package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

func sourceOf(cmd *cobra.Command) input.Source {
	f := filesOf(cmd)
	return input.Source{Stdin: cmd.InOrStdin(), Interrupt: cmd.Context().Done(), Guard: f.outputs.Spare, Note: f.note, Secrets: f.secrets}
}

// openScenario reads a file or, where there is none, the shipped scenario of that path. It can be compiled again, even from a pipe.
func openScenario(cmd *cobra.Command, file string) (*spec.File, error) {
	paths := []string{file}
	source, err := orShipped(sourceOf(cmd).Remembering(), paths)
	if err != nil {
		return nil, err
	}
	return spec.Open(all.Kinds, source, paths[0])
}

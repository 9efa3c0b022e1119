package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/buildinfo"
	"github.com/raysim/raysim/internal/output"
)

func newVersionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "version", Short: "Print raysim's version", Example: "  raysim version\n  raysim version -o json", Args: cobra.NoArgs,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		build := struct {
			Version  string `json:"version"`
			Go       string `json:"go"`
			Platform string `json:"platform"`
		}{buildinfo.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		if *asJSON {
			return output.JSON(cmd.OutOrStdout(), build)
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "raysim %s (%s, %s)\n", build.Version, build.Go, build.Platform)
		return err
	}
	return cmd
}

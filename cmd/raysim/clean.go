package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
)

// cleaning is what `raysim clean -o json` writes.
type cleaning struct {
	APIVersion string             `json:"apiVersion"`
	Kind       string             `json:"kind"`
	DryRun     bool               `json:"dryRun"`
	Objects    []cluster.Leftover `json:"objects"`
}

func newCleanCommand() *cobra.Command {
	var (
		access  cluster.Access
		options cluster.CleanOptions
		asJSON  *jsonFlag
	)
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove what a killed or kept run left on a real cluster",
		Example: `  raysim clean --context staging --namespace ray-tests --dry-run
  raysim clean --context staging --namespace ray-tests --run x7k2m9qp`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := prepareAccess(access.RequestTimeout, access.CleanTimeout)
			if err != nil {
				return err
			}
			found, err := cluster.Clean(cmd.Context(), access, options)
			if err != nil {
				return err
			}
			result := cleaning{metrics.APIVersion, "Cleaning", options.DryRun, append([]cluster.Leftover{}, found...)}
			if *asJSON {
				return output.JSON(cmd.OutOrStdout(), result)
			}
			result.writeText(cmd.OutOrStdout(), access.Namespace)
			return nil
		},
	}
	addAccessFlags(cmd.Flags(), &access)
	addTimeoutFlags(cmd.Flags(), &access)
	cmd.Flags().StringVar(&options.Run, "run", "", "remove only the objects of the run with this `ID`")
	cmd.Flags().BoolVar(&options.All, "all", false, "remove the objects of every run in the namespace, also of those still going")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "only list the objects")
	asJSON = addJSONFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("run", "all")
	return cmd
}

func (c cleaning) writeText(w io.Writer, namespace string) {
	verb := "removed"
	if c.DryRun {
		verb = "would remove"
	}
	for _, leftover := range c.Objects {
		fmt.Fprintf(w, "%s %s, of run %s\n", verb, leftover, leftover.Run)
	}
	if len(c.Objects) == 0 {
		fmt.Fprintf(w, "nothing to remove in namespace %s\n", namespace)
	}
}

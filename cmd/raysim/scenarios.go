package main

import (
	"fmt"
	"io"
	"io/fs"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/starter"
	"github.com/raysim/raysim/scenarios"
)

func newScenariosCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenarios [NAME...]",
		Short: "List the scenarios that come with raysim, print one, or copy them out to edit",
		Example: `  raysim scenarios
  raysim scenarios scale-down
  raysim scenarios scale-down --copy my-scenarios`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			all, _ := starter.Shipped(nil)
			var names []string
			for _, example := range all {
				names = append(names, cobra.CompletionWithDesc(example.Name, example.Summary))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	dir := cmd.Flags().String("copy", "", "copy the scenarios, with the files that they use, into `FOLDER`")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		chosen, err := starter.Shipped(names)
		if err == nil && *dir != "" {
			err = starter.Copy(chosen, *dir)
		}
		switch {
		case err != nil:
			return err
		case bool(*asJSON):
			return output.JSON(cmd.OutOrStdout(), map[string][]starter.Example{"scenarios": chosen})
		case len(names) == 1 && *dir == "":
			text, err := fs.ReadFile(scenarios.FS(), chosen[0].Path)
			if err != nil {
				return err
			}
			return writeBytes(cmd.OutOrStdout(), text)
		}
		return listScenarios(cmd.OutOrStdout(), chosen)
	}
	return cmd
}

func listScenarios(w io.Writer, examples []starter.Example) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, example := range examples {
		fmt.Fprintf(table, "%s\t%s\n", example.Path, example.Summary)
	}
	return table.Flush()
}

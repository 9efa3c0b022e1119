package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/spec"
)

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenarios, for an editor",
		Example: `  raysim schema > raysim.schema.json
  # then begin a scenario with this line:
  # yaml-language-server: $schema=raysim.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := spec.JSONSchema()
			if err != nil {
				return err
			}
			return output.JSON(cmd.OutOrStdout(), schema)
		},
	}
	// The schema's own text is JSON, so both formats are one.
	addJSONFlag(cmd)
	return cmd
}

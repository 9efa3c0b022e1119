package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
)

// jsonFlag is the flag -o of a command that writes no report, and so has only its own text and JSON.
type jsonFlag bool

func addJSONFlag(cmd *cobra.Command) *jsonFlag {
	asJSON := new(jsonFlag)
	cmd.Flags().VarP(asJSON, "output", "o", "write text or json")
	return asJSON
}

func (*jsonFlag) choices() []string { return []string{"text", "json"} }

func (*jsonFlag) Type() string   { return "FORMAT" }
func (*jsonFlag) String() string { return "" }

func (f *jsonFlag) Set(value string) error {
	*f = jsonFlag(strings.EqualFold(value, "json"))
	if !bool(*f) && !strings.EqualFold(value, "text") {
		return input.Errorf("there is no format %q", value).WithMend("use text or json")
	}
	return nil
}

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/starter"
)

func newInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init MANIFEST...",
		Short: "Write a first scenario around your own manifests",
		Long: `Write a first scenario around your own manifests.

It applies them to nodes on which they fit, and expects them to come up.`,
		Example: `  raysim init ray-cluster.yaml --out scenario.yaml
  raysim init manifests/ | raysim run -
  helm template ray kuberay/ray-cluster | raysim init - > scenario.yaml`,
		Args: cobra.MinimumNArgs(1),
	}
	out := cmd.Flags().String("out", input.Stdin, "write the scenario to a new `FILE`")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		text, err := starter.Scenario(sourceOf(cmd), paths, filepath.Dir(*out))
		if err != nil {
			return err
		}
		if bytes.Contains(text, []byte(secret.Hidden)) {
			filesOf(cmd).note(input.Errorf("what came from standard input is in the scenario with %s for variables, arguments and Secrets",
				secret.Hidden).WithMend("for a real cluster, save the manifests to a file and name that"))
		}
		write := func(w io.Writer) error { return writeScenario(w, text, *asJSON) }
		if *out == input.Stdin {
			return write(cmd.OutOrStdout())
		}
		if _, err := os.Lstat(*out); err == nil {
			return input.Position{File: *out}.Errorf("the file exists").WithMend("name another, or remove it")
		}
		if err := output.WriteFile(*out, write); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Next: %s\n", *out, output.RunCommand(*out, nil))
		return nil
	}
	return cmd
}

func writeScenario(w io.Writer, text []byte, asJSON jsonFlag) error {
	if !asJSON {
		_, err := w.Write(text)
		return err
	}
	converted, err := yaml.YAMLToJSON(text)
	if err != nil {
		return err
	}
	return output.JSON(w, json.RawMessage(converted))
}

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/replay"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/starter"
)

type initFlags struct {
	out     string
	asJSON  *jsonFlag
	history *historyFlags
}

func newInitCommand() *cobra.Command {
	f := &initFlags{}
	cmd := &cobra.Command{
		Use:   "init [MANIFEST...] [--from SOURCE]",
		Short: "Write a first scenario around your own manifests, or one that replays your history",
		Long: `Write a first scenario around your own manifests.

It applies them to nodes on which they fit, gives them work, and says what must hold.

With --from, it replays what really happened, and "run" prints the recorded figures beside the
simulated ones. A source is known by its content:

  jobs      sacct, any CSV or JSON Lines, kubectl get rayjobs,jobs,workloads -o json
  load      Locust, k6, vegeta, vllm bench serve, a log of requests
  both      the URL of a Prometheus

Traces are written beside the scenario. Manifests are then optional: a job among them is the
template of the replayed ones, and a RayService takes the load.`,
		Example: `  raysim init ray-cluster.yaml --out scenario.yaml
  raysim init manifests/ | raysim run -
  helm template ray kuberay/ray-cluster | raysim init - > scenario.yaml
  raysim init job.yaml --from sacct.txt --out week.yaml
  raysim init service.yaml --from run_stats.csv --out load.yaml
  raysim init --from http://localhost:9090 --since 7d --out week.yaml`,
		RunE: f.run,
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(f.history.from) > 0 {
			return nil
		}
		return cobra.MinimumNArgs(1)(cmd, args)
	}
	cmd.Flags().StringVar(&f.out, "out", input.Stdin, "write the scenario to a new `FILE`")
	f.asJSON, f.history = addJSONFlag(cmd), addHistoryFlags(cmd)
	return cmd
}

func (f *initFlags) run(cmd *cobra.Command, paths []string) error {
	if f.out != input.Stdin && exists(f.out) {
		return input.Position{File: f.out}.Errorf("the file exists").WithMend("name another, or remove it")
	}
	err := f.history.check(cmd)
	if err != nil {
		return err
	}
	var written *replay.Written
	if len(f.history.from) > 0 {
		written, err = f.replay(cmd, paths)
	} else {
		written, err = f.start(cmd, paths)
	}
	if err != nil {
		return err
	}
	tell(cmd, written.Account)
	if bytes.Contains(written.Scenario, []byte(secret.Hidden)) {
		filesOf(cmd).note(input.Errorf("objects are written into the scenario with %s for variables, arguments and Secrets", secret.Hidden).
			WithMend("for a real cluster, save each manifest to a file and name that"))
	}
	return f.write(cmd, written)
}

func (f *initFlags) start(cmd *cobra.Command, paths []string) (*replay.Written, error) {
	source, err := orShipped(sourceOf(cmd), paths)
	if err != nil {
		return nil, err
	}
	text, err := starter.Scenario(source, paths, filepath.Dir(f.out))
	return &replay.Written{Scenario: text}, err
}

func (f *initFlags) replay(cmd *cobra.Command, paths []string) (*replay.Written, error) {
	source := sourceOf(cmd).Remembering()
	records, err := f.history.read(cmd, source)
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(f.out, filepath.Ext(f.out))
	if f.out == input.Stdin {
		stem = "replay"
	}
	return replay.Write(cmd.Context(), replay.Task{
		Source: source, Manifests: paths, Records: records, Stem: stem, Exists: exists, Simulate: simulate(cmd),
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// write leaves no file behind if one fails.
func (f *initFlags) write(cmd *cobra.Command, written *replay.Written) error {
	var made []string
	keep := func(path string, render func(io.Writer) error) error {
		err := output.WriteFile(path, render)
		if err == nil {
			made = append(made, path)
			return nil
		}
		for _, path := range made {
			err = errors.Join(err, os.Remove(path))
		}
		return err
	}
	for _, file := range written.Files {
		err := keep(file.Path, func(w io.Writer) error { return writeBytes(w, file.Text) })
		if err != nil {
			return err
		}
	}
	render := func(w io.Writer) error { return writeScenario(w, written.Scenario, *f.asJSON) }
	if f.out == input.Stdin {
		if len(made) > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s, which the scenario needs beside it.\n", strings.Join(made, ", "))
		}
		return render(cmd.OutOrStdout())
	}
	err := keep(f.out, render)
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Next: %s\n", strings.Join(made, ", "), output.RunCommand(f.out, nil))
	}
	return err
}

func writeScenario(w io.Writer, text []byte, asJSON jsonFlag) error {
	if !asJSON {
		return writeBytes(w, text)
	}
	converted, err := yaml.YAMLToJSON(text)
	if err != nil {
		return err
	}
	return output.JSON(w, json.RawMessage(converted))
}

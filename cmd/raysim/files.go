package main

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
)

// files ties what one command reads to what it writes: no output replaces an input, or shows an input's secrets.
// That holds for any command that reads through sourceOf, and names its outputs with addOutputFlag and addFileFlag.
type files struct {
	outputs output.Destinations
	secrets *secret.Set
	stderr  secret.Writer
	// noted holds the notes that were given, as a study reads its files for every candidate.
	noted sync.Map
}

type filesKey struct{}

func filesOf(cmd *cobra.Command) *files { return cmd.Context().Value(filesKey{}).(*files) }

func newFiles(args []string, stderr io.Writer) *files {
	secrets := &secret.Set{}
	// An error of usage quotes its argument.
	for _, arg := range args {
		name, value, _ := strings.Cut(strings.TrimPrefix(arg, "--set="), "=")
		secrets.AddParameter(name, value)
	}
	return &files{secrets: secrets, stderr: secret.Writer{To: stderr, Secrets: secrets}}
}

// prepare claims the outputs that a command's flags name, before it reads anything.
func (f *files) prepare(cmd *cobra.Command) error {
	f.outputs = output.Destinations{Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: f.stderr.To}
	var destinations []output.Destination
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if value, ok := flag.Value.(interface{ destinations() []output.Destination }); ok {
			destinations = append(destinations, value.destinations()...)
		}
	})
	for _, destination := range destinations {
		err := f.outputs.Claim(destination)
		if err != nil {
			return err
		}
	}
	kubeconfig := cmd.Flags().Lookup("kubeconfig")
	if kubeconfig == nil {
		return nil
	}
	// These are the only inputs that a library reads for itself.
	for _, path := range append(clientcmd.NewDefaultClientConfigLoadingRules().Precedence, kubeconfig.Value.String()) {
		err := f.outputs.Spare(path)
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *files) note(remark *input.Error) {
	_, given := f.noted.LoadOrStore(*remark, true)
	if !given {
		fmt.Fprintln(f.stderr, "note:", output.OneLine(remark.Error()))
	}
}

func writeText(cmd *cobra.Command, path string, text []byte) error {
	return filesOf(cmd).outputs.Write(path, func(w io.Writer) error { return writeBytes(w, text) })
}

func writeBytes(w io.Writer, text []byte) error {
	_, err := w.Write(text)
	return err
}

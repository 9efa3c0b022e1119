// Raysim tells what Ray on Kubernetes will do with your manifests, how often it will go wrong, and why.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// exitCode is also the error by which a command that has said all it has to say sets its exit code.
type exitCode int

const (
	exitHolds exitCode = iota
	exitFails
	exitBadInput
	exitBroken
)

func (c exitCode) Error() string { return fmt.Sprintf("exit %d", int(c)) }

func main() {
	spareLargeHeaps()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for the results so far, and the second ends raysim at once.
	context.AfterFunc(ctx, stop)
	os.Exit(int(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "raysim",
		Short: "Find out what Ray on Kubernetes will do with your manifests, how often it fails, and why",
		Example: `  raysim survive ray-service.yaml
  raysim run scenarios/scale-down.yaml
  raysim explain manifests/`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	group := func(question string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: question, Title: question})
		for _, cmd := range commands {
			cmd.GroupID = question
		}
		root.AddCommand(commands...)
	}
	group("What is wrong with these manifests, and what takes them down?", newSurviveCommand(), newExplainCommand(), newLintCommand())
	group("Does my scenario hold?", newInitCommand(), newScenariosCommand(), newRunCommand(), newReportCommand())
	group("Which settings, and how many nodes?", newTuneCommand(), newPlanCommand())
	group("How flaky is it, and did my change make it worse?", newFlakesCommand(), newCompareCommand())
	group("Does the simulator match my cluster?", newDiffCommand(), newCalibrateCommand())
	root.AddCommand(newCleanCommand(), newSchemaCommand(), newVersionCommand())
	return root
}

func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) exitCode {
	files := newFiles(args, stderr)
	stderr = files.stderr
	root := newRootCommand()
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		completeFormats(root)
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Any error that comes before a command has begun is one of usage.
	began := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if err != nil {
			return err
		}
		began = true
		return files.prepare(cmd)
	}
	cmd, err := root.ExecuteContextC(context.WithValue(ctx, filesKey{}, files))
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	fmt.Fprintln(stderr, "raysim:", err)
	if !began {
		fmt.Fprintf(stderr, "See `%s --help`.\n", cmd.CommandPath())
	}
	if _, bad := errors.AsType[*input.Error](err); bad || !began {
		return exitBadInput
	}
	return exitBroken
}

// exitFor is nil for a verdict that holds.
func exitFor(verdict metrics.Verdict) error {
	switch verdict.Status {
	case metrics.Holds:
		return nil
	case metrics.Incomplete:
		return exitBroken
	default:
		return exitFails
	}
}

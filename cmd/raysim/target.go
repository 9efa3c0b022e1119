package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/sim"
)

const (
	targetSim     = "sim"
	targetCluster = "cluster"
	targetLab     = "lab"
)

// targetFlags choose where a scenario is played.
type targetFlags struct {
	name    string
	options cluster.Options
	realRay bool
	// meantFor names the targets of each flag that only some have.
	meantFor map[string][]string
	// real is the target that has to be closed, if any.
	real *cluster.Target
}

func addTargetFlags(cmd *cobra.Command) *targetFlags {
	f := &targetFlags{meantFor: map[string][]string{}}
	cmd.Flags().StringVar(&f.name, "target", targetSim, "where to play it: sim, cluster or lab")
	add := func(define func(*pflag.FlagSet), targets ...string) {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		define(flags)
		flags.VisitAll(func(flag *pflag.Flag) { f.meantFor[flag.Name] = targets })
		cmd.Flags().AddFlagSet(flags)
	}
	add(func(flags *pflag.FlagSet) {
		addAccessFlags(flags, &f.options.Access)
		flags.BoolVar(&f.options.AllowClusterScoped, "allow-cluster-scoped", false,
			"let the scenario create cluster-scoped objects on a real cluster")
		flags.BoolVar(&f.options.Keep, "keep", false, "leave the last trial's objects on a real cluster")
	}, targetCluster)
	add(func(flags *pflag.FlagSet) { addTimeoutFlags(flags, &f.options.Access) }, targetCluster, targetLab)
	add(func(flags *pflag.FlagSet) { addLoadFlags(flags, &f.options.Loads) }, targetCluster, targetLab)
	add(func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.options.Unthrottled, "lab-unthrottled", false,
			"lift the client rate limits of the lab's schedulers, controller manager and Kueue")
		flags.BoolVar(&f.realRay, "lab-ray", false, "run the commands of the lab's Ray pods on this machine, with real Ray")
	}, targetLab)
	return f
}

func addAccessFlags(flags *pflag.FlagSet, access *cluster.Access) {
	flags.StringVar(&access.Kubeconfig, "kubeconfig", "", "read this kubeconfig `FILE`, in place of $KUBECONFIG and ~/.kube/config")
	flags.StringVar(&access.Context, "context", "", "the kubeconfig context of the real cluster; in a pod, "+cluster.InCluster)
	flags.StringVarP(&access.Namespace, "namespace", "n", "", "the one namespace to work in on the real cluster")
}

func addRequestTimeoutFlag(flags *pflag.FlagSet, access *cluster.Access) {
	flags.DurationVar(&access.RequestTimeout, "request-timeout", time.Minute, "how long a real cluster may take to answer")
}

func addTimeoutFlags(flags *pflag.FlagSet, access *cluster.Access) {
	addRequestTimeoutFlag(flags, access)
	flags.DurationVar(&access.CleanTimeout, "clean-timeout", 5*time.Minute, "how long deleted objects may take to go")
}

// prepareAccess checks the timeouts, and silences client-go's log, whose news reaches the user as errors.
func prepareAccess(timeouts ...time.Duration) error {
	if slices.Min(timeouts) <= 0 {
		return input.Errorf("--request-timeout and --clean-timeout must be above 0")
	}
	klog.SetLogger(logr.Discard())
	return nil
}

// arguments are the flags that choose the same target again. One that is meant for another target is refused,
// since `--context prod` on its own would simulate, and be taken for the real thing.
func (f *targetFlags) arguments(cmd *cobra.Command) (words []string, err error) {
	if targets := []string{targetSim, targetCluster, targetLab}; !slices.Contains(targets, f.name) {
		return nil, input.Errorf("there is no target %q", f.name).WithChoices(f.name, targets)
	}
	if f.name != targetSim {
		words = []string{"--target", f.name}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch targets := f.meantFor[flag.Name]; {
		case targets == nil:
		case slices.Contains(targets, f.name):
			words = append(words, "--"+flag.Name+"="+writtenValue(flag))
		default:
			err = input.Errorf("--%s does nothing with --target %s", flag.Name, f.name).WithMend("remove it, or use --target %s", targets[0])
		}
	})
	return words, err
}

func (f *targetFlags) open(cmd *cobra.Command, scenario *spec.Scenario) (_ trial.Target, err error) {
	if f.name == targetSim {
		return sim.NewTarget(scenario)
	}
	err = prepareAccess(f.options.Access.RequestTimeout, f.options.Access.CleanTimeout)
	if err != nil {
		return nil, err
	}
	if err := checkLoadFlags(f.options.Loads); err != nil {
		return nil, err
	}
	if httpload.NeedsNoCluster(scenario) {
		return httpload.NewTarget(scenario, f.options.Loads, cmd.ErrOrStderr())
	}
	if f.realRay {
		if err := realray.Check(); err != nil {
			return nil, err
		}
		f.options.Runtime = realray.New(cmd.ErrOrStderr())
	}
	open := cluster.New
	if f.name == targetLab {
		open = cluster.NewLab
	}
	f.options.Notices = cmd.ErrOrStderr()
	f.real, err = open(cmd.Context(), scenario, f.options)
	if err != nil {
		return nil, err
	}
	return f.real, nil
}

// close returns how the command ends. Objects that are left behind break a run, unless it fails already.
func (f *targetFlags) close(cmd *cobra.Command, outcome error) error {
	if f.real == nil {
		return outcome
	}
	err := f.real.Close()
	if err == nil {
		return outcome
	}
	if outcome == nil || errors.Is(outcome, exitBroken) {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "raysim:", err)
	return outcome
}

// writtenValue is a flag's value as it would be typed.
func writtenValue(flag *pflag.Flag) string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return strings.Join(list.GetSlice(), ",")
	}
	return flag.Value.String()
}

// Package cluster is the real Target: a user's cluster, or a lab that it starts.
//
// It labels what it creates, and changes or counts only those objects and their descendants. Other people's nodes,
// queues, quotas and classes are read, since they explain what happens. When it cannot tell what the cluster did,
// the trial is broken, never failed.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"al.essio.dev/pkg/shellescape"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Options are the settings of a run on a real target.
type Options struct {
	// Access is for a user's cluster. The lab takes only its timeouts.
	Access
	AllowClusterScoped bool
	// Keep leaves the last trial's objects in place.
	Keep bool
	// Unthrottled, EveryAPI and Runtime are the lab's, as in lab.Options.
	Unthrottled, EveryAPI bool
	Runtime               func(*lab.Lab) (lab.Runtime, error)
	// Loads bound the load steps.
	Loads httpload.Limits
	// Notices takes lines for whoever is watching.
	Notices io.Writer
}

// Target plays one scenario, one trial at a time.
type Target struct {
	scenario *spec.Scenario
	options  Options
	run      string
	secrets  secrets

	conn *connection
	// lab is nil on a user's cluster.
	lab *lab.Lab
	// substitutes are the releases that the lab runs in place of the scenario's.
	substitutes []metrics.Assumption
	// watched are the modelled kinds that the cluster has and the user may read.
	watched []watched
	// seesAllPods means that the pods of other namespaces count toward what is free on a node.
	seesAllPods bool
	seesEvents  bool
	// alias is what the scenario calls the run's namespace.
	alias string

	// kept is a closed world whose objects are still there.
	kept *world
	// earlier are the objects of the trial before.
	earlier map[types.UID]bool
	// unclean is why a clean-up gave up.
	unclean error
}

func newTarget(scenario *spec.Scenario, options Options) *Target {
	return &Target{
		scenario: scenario, options: options, run: rand.String(8), secrets: secretsOf(scenario.Manifests()),
		alias: view.DefaultNamespace,
	}
}

// New checks that a user's cluster can play the scenario. It creates nothing.
func New(ctx context.Context, scenario *spec.Scenario, options Options) (*Target, error) {
	t := newTarget(scenario, options)
	config, err := options.config()
	if err != nil {
		return nil, err
	}
	if err := t.checkPlayable(t.whyNotOnCluster); err != nil {
		return nil, err
	}
	t.conn, err = connect(ctx, config, options.RequestTimeout)
	if err != nil {
		return nil, err
	}
	if err := t.preflight(ctx); err != nil {
		return nil, t.secrets.hide(err)
	}
	return t, nil
}

// Open implements trial.Target. The trial before must have been closed.
func (t *Target) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	w, err := t.open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Assumptions implements trial.Assuming.
func (t *Target) Assumptions() []metrics.Assumption {
	if t.lab == nil {
		return nil
	}
	pods := metrics.Assumption{
		Name: "lab.kubelet", Value: "stand-in", Message: "The lab's kubelet is a stand-in, which starts and stops pods at once.",
	}
	if t.options.Runtime != nil {
		pods = metrics.Assumption{
			Name: "lab.runtime", Value: "processes",
			Message: "The lab runs Ray's pods as processes on this machine, with no images and no CPU or memory limits.",
		}
	}
	return append([]metrics.Assumption{pods}, t.substitutes...)
}

var _ trial.Assuming = (*Target)(nil)

func (t *Target) open(ctx context.Context, seed uint64, record trial.Recorder) (*world, error) {
	if t.lab != nil {
		return t.openLab(ctx, seed, record)
	}
	if t.kept != nil && t.unclean == nil {
		t.cleanKept(ctx)
	}
	if t.unclean != nil {
		return nil, errors.New("the objects of an earlier trial are still there")
	}
	return t.watch(ctx, seed, record)
}

// release ends a trial. Where the objects may stay, they go only if another trial needs their names.
func (t *Target) release(w *world) {
	t.kept = w
	if t.lab == nil && !t.options.Keep {
		t.cleanKept(context.Background()) // It runs after an interrupt too.
	}
}

func (t *Target) cleanKept(ctx context.Context) {
	const aWhile = 10 * time.Second
	slow := time.AfterFunc(aWhile, func() { t.notice("still cleaning up; if you stop raysim now, finish with:\n  %s", t.cleanCommand()) })
	defer slow.Stop()
	t.unclean = t.kept.clean(ctx)
	t.forgetKept()
}

func (t *Target) forgetKept() {
	if t.kept != nil {
		t.kept.stopWatching()
		t.kept, t.earlier = nil, t.kept.inventory.ours
	}
}

// Close ends the lab. On a user's cluster it says how to remove what is left, which is an error unless Keep is set.
func (t *Target) Close() error {
	kept := t.kept != nil && len(t.kept.written) > 0
	t.forgetKept()
	switch {
	case t.lab != nil:
		t.lab.Close()
	case t.unclean != nil:
		return fmt.Errorf("clean-up failed: %w\nto finish it:\n  %s", t.unclean, t.cleanCommand())
	case kept:
		t.notice("kept the objects labelled %s=%s; to remove them:\n  %s", runLabel, t.run, t.cleanCommand())
	}
	return nil
}

func (t *Target) cleanCommand() string {
	command := fmt.Sprintf("raysim clean --context %s --namespace %s --run %s",
		shellescape.Quote(t.options.Context), t.options.Namespace, t.run)
	if t.options.Kubeconfig != "" {
		command += " --kubeconfig " + shellescape.Quote(t.options.Kubeconfig)
	}
	return command
}

func (t *Target) notice(format string, args ...any) {
	if t.options.Notices != nil {
		fmt.Fprintf(t.options.Notices, format+"\n", args...)
	}
}

// namespace is where an object goes that the scenario puts into written.
func (t *Target) namespace(written string) string {
	switch {
	case t.lab == nil:
		return t.options.Namespace
	case written == "":
		return view.DefaultNamespace
	}
	return written
}

package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/accounting"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/model/clusterautoscaler"
	"github.com/raysim/raysim/internal/model/gangscheduling"
	"github.com/raysim/raysim/internal/model/gitops"
	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/model/karpenter"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/model/kuberay"
	"github.com/raysim/raysim/internal/model/kueue"
	"github.com/raysim/raysim/internal/model/nodelifecycle"
	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/scheduler"
	"github.com/raysim/raysim/internal/model/serve"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/model/workloads"
	"github.com/raysim/raysim/internal/model/yunikorn"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// world is one trial's cluster: the API server, and every model that works through it.
type world struct {
	api       *kube.API
	kubelets  *kubelet.Kubelet
	jobs      *workloads.Jobs
	ray       *ray.Model
	operator  *kuberay.Operator
	serve     *serve.Model
	fleet     *cloud.Fleet
	faults    *nodelifecycle.Faults
	books     *accounting.Books
	gitops    *gitops.Controller
	karpenter *karpenter.Controller

	written       map[view.Object]writing
	defaultDelays map[*random.Delay]metrics.Assumption
}

func newWorld(env *spec.Environment, seed uint64, record trial.Recorder) *world {
	api := kube.NewAPI(env, seed, record)
	w := &world{api: api, written: map[view.Object]writing{}}
	if env.Anywhere {
		placeAnywhere(api)
	}
	w.kubelets = kubelet.Start(api)
	gangscheduling.Start(api, scheduler.Start(api))
	volcano.Start(api)
	kai.Start(api)
	yunikorn.Start(api)
	w.jobs = workloads.Start(api)
	w.ray = ray.Start(api, w.kubelets)
	w.operator = kuberay.Start(api, w.kubelets, w.ray)
	w.serve = serve.Start(api, w.ray)
	w.operator.StartServices(w.serve)
	kueue.Start(api)
	w.gitops = gitops.Start(api, w.sync)
	w.karpenter = karpenter.Start(api)
	w.books = accounting.Start(api)
	w.faults, w.fleet = nodelifecycle.Start(api), cloud.New(api)
	clusterautoscaler.Start(api, w.fleet.Pools)
	provisioning.Start(api, w.fleet.Pools)
	// The pools' nodes come last, so that every model sees them arrive.
	w.fleet.Start()
	return w
}

// Start implements trial.World.
func (w *world) Start(_ context.Context, action spec.Action, draws random.Stream) error {
	switch a := action.(type) {
	case *spec.ApplyObject:
		return w.apply(a)
	case *spec.Patch:
		return w.patch(a)
	case *spec.Delete:
		return w.delete(a, draws)
	case *spec.Complete:
		return w.complete(a)
	case spec.RayWork:
		return w.ray.Submit(a, draws)
	case *spec.Load:
		return w.serve.StartLoad(a)
	case *spec.Stop:
		w.ray.Stop(a.Name)
		w.serve.StopLoad(a.Name)
		return nil
	case *spec.Fail:
		if a.Head != "" {
			return w.loseHead(a.Head)
		}
		if node := view.Get[*view.Node](&w.api.State, view.Key{Name: a.Node}); node != nil && a.Notice != nil {
			cloud.Reclaim(w.api, node, *a.Notice)
			return nil
		}
		return w.faults.Fail(a, draws)
	case *spec.EndContainer:
		w.kubelets.End(view.Get[*view.Pod](&w.api.State, a.Pod), a.Container, a.Termination, w.api.Decide(diagnose.EndedByStep))
		return nil
	case *spec.Drain:
		return w.faults.Drain(a, draws)
	case *spec.Restart:
		w.operator.Restart(a.For)
		return nil
	}
	return fmt.Errorf("the simulator cannot play a %s step", action.Verb())
}

// Advance implements trial.World.
func (w *world) Advance(ctx context.Context, until time.Duration, watching bool) error {
	revision := w.api.Revision()
	err := w.api.Run(until, func() bool { return watching && w.api.Revision() != revision || ctx.Err() != nil })
	if limit, ok := errors.AsType[*engine.LimitError](err); ok {
		return input.Errorf("%v", limit)
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}

// View implements trial.World.
func (w *world) View() *view.State {
	w.api.State.Now = w.api.Now()
	return &w.api.State
}

// Measure implements trial.World.
func (w *world) Measure() []metrics.Measurement {
	pools := slices.Concat(w.fleet.Measure(), w.karpenter.Measure())
	if slices.ContainsFunc(pools, func(m metrics.Measurement) bool { return m.Name == metrics.Cost }) {
		pools = append(pools, metrics.Measurement{Metric: metrics.Bill, Value: w.api.State.Cost.At(w.api.Now())})
	}
	return slices.Concat(pools, w.books.Measure())
}

// Effort is for trial.EffortOf. A snapshot's objects take time without any event.
func (w *world) Effort() uint64 {
	const eventsPerObject = 40
	return w.api.Fired() + eventsPerObject*w.api.State.Made()
}

// Export implements trial.World.
func (w *world) Export(to io.Writer) error { return all.Kinds.WriteState(to, w.View()) }

// Close implements trial.World.
func (*world) Close() error { return nil }

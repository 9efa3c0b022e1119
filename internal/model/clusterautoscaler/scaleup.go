package clusterautoscaler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

const (
	backoffReset = 3 * time.Hour
	// mostPerScaleUp is the default of --max-nodes-per-scaleup.
	mostPerScaleUp = 1000
)

var groupBackoff = kube.Backoff{First: 5 * time.Minute, Most: 30 * time.Minute}

// option is what growing one pool would do.
type option struct {
	group *group
	nodes int
	// first is one of the pods that it would help.
	first *view.Pod
	waste float64
}

func (a *autoscaler) giveUpOnLateNodes() {
	now := a.api.Now()
	for _, g := range a.groups {
		late := false
		for len(g.Coming) > 0 && g.Size() > g.Min && a.elapsed(g.Coming[0].AskedAt+a.settings.MaxNodeProvisionTime) {
			a.api.Event(g.Coming[0].Node, "ScaleUpTimedOut", "the node did not come within %v", a.settings.MaxNodeProvisionTime)
			g.Cancel(g.Coming[0])
			late = true
		}
		if !late {
			continue
		}
		if now > g.lastFailure+backoffReset {
			g.failures = 0
		}
		g.failures++
		g.lastFailure, g.BackoffUntil = now, now+groupBackoff.Nth(g.failures)
		a.api.ViewChanged()
	}
}

// planScaleUp picks the one pool to grow in this scan, if any.
func (a *autoscaler) planScaleUp(growable []*group, left [][]*placement.Pod) *option {
	if len(growable) == 0 || len(left) == 0 || !a.elapsed(ripeAt(left)) {
		return nil
	}
	var options []*option
	for _, g := range growable {
		if o := a.estimate(g, left); o.nodes > 0 {
			options = append(options, o)
		}
	}
	if len(options) == 0 {
		return nil
	}
	expander := a.settings.Expander
	if expander == "priority" {
		return options[0]
	}
	if expander == "least-waste" || expander == "" && a.api.Versions.On(leastWasteByDefault) {
		least := slices.MinFunc(options, func(x, y *option) int { return cmp.Compare(x.waste, y.waste) })
		options = slices.DeleteFunc(options, func(o *option) bool { return o.waste > least.waste })
	}
	return options[a.stream.IntN(len(options))]
}

// ripeAt is when the autoscaler stops waiting for more pods of the same burst.
func ripeAt(left [][]*placement.Pod) time.Duration {
	oldest, oldestWithGPU := view.Never, view.Never
	for _, pods := range left {
		oldest = min(oldest, pods[0].Created)
		if pods[0].Spec.Requests.GPUs() > 0 {
			oldestWithGPU = min(oldestWithGPU, pods[0].Created)
		}
	}
	if oldestWithGPU != view.Never {
		return oldestWithGPU + 30*time.Second
	}
	return oldest + 2*time.Second
}

// estimate packs the pods, largest first, onto new nodes of a pool.
func (a *autoscaler) estimate(g *group, left [][]*placement.Pod) *option {
	has := g.Template.Spec.Allocatable
	size := func(r view.Resources) float64 {
		return float64(r.CPU)/float64(max(has.CPU, 1)) + float64(r.Memory)/float64(max(has.Memory, 1))
	}
	suited := slices.DeleteFunc(slices.Clone(left), func(pods []*placement.Pod) bool { return !cloud.Suits(&g.Pool.Pool, pods[0].Spec) })
	slices.SortStableFunc(suited, func(x, y []*placement.Pod) int {
		return cmp.Compare(size(y[0].Spec.Requests), size(x[0].Spec.Requests))
	})
	o, kept := &option{group: g}, len(a.moves)
	var bins []*placement.Node
	for _, pods := range suited {
		bins = a.pack(g, pods, bins)
	}
	var used view.Resources
	for _, bin := range bins {
		if len(bin.Pods()) > 0 {
			o.nodes, o.first = o.nodes+1, bins[0].Pods()[0].Pod
			used.AddTimes(bin.Requested(), 1)
		}
	}
	o.waste = 2 - size(used)/float64(max(o.nodes, 1))
	a.undo(kept)
	for _, bin := range bins {
		a.cache.RemoveNode(bin)
	}
	return o
}

// pack gives each of some like pods the first bin that takes it, and adds bins while the pool may grow.
func (a *autoscaler) pack(g *group, pods []*placement.Pod, bins []*placement.Node) []*placement.Node {
	next := 0
	for _, p := range pods {
		if !a.needy(p) {
			continue
		}
		for ; ; next++ {
			if next == len(bins) {
				if next >= min(g.Max-g.Size(), mostPerScaleUp) || next > 0 && len(bins[next-1].Pods()) == 0 {
					return bins
				}
				bins = append(bins, a.cache.AddNode(g.NewNode("new-"+strconv.Itoa(next))))
			}
			if a.cache.Ask(p).Check(bins[next]).Fits() {
				break
			}
		}
		a.suppose(p, bins[next])
	}
	return bins
}

func (a *autoscaler) scaleUp(o *option) {
	g := o.group
	a.lastScaleUp = a.api.Now()
	message := fmt.Sprintf("pod triggered scale-up: [{%s %d->%d (max: %d)}]", g.Name, g.Size(), g.Size()+o.nodes, g.Max)
	a.api.Event(o.first, "TriggeredScaleUp", "%s", message)
	a.api.Emit(o.first, "TriggeredScaleUp", "%s", message)
	for range o.nodes {
		g.Grow()
	}
}

// expendable reports whether a pod's priority is so low that Cluster Autoscaler neither adds nor keeps a node for it.
func expendable(priority int32) bool { return priority < -10 }

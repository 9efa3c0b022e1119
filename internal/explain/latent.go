package explain

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// noteLatent finds the Ray clusters of a dump that run now, but would not come back if their pods were evicted.
func (e *explainer) noteLatent(settled *outcome) error {
	var clusters []*view.RayCluster
	for cluster := range view.All[*view.RayCluster](settled.State) {
		if _, stuck := settled.stuckOf(view.Root(cluster)); !stuck && e.isStored(cluster) {
			clusters = append(clusters, cluster)
		}
	}
	// Those with a stale PodGroup go first, as the budget may not reach all.
	stale := func(c *view.RayCluster) int {
		if group := view.Get[*view.PodGroup](settled.State, c.Key); group != nil && group.DueMembers() != group.Spec.MinMember {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(clusters, func(a, b *view.RayCluster) int { return stale(a) - stale(b) })
	// They may overdraw it by this much.
	const forStale = 20
	e.budget = max(e.budget, 0)
	for i, cluster := range clusters {
		if e.budget <= 0 && stale(cluster) > 0 || e.budget <= -forStale {
			e.add(nil, metrics.Finding{
				Severity: metrics.Note, Rule: "not-tried", Object: view.Describe(cluster), File: cluster.Source.File, Line: cluster.Source.Line,
				Message: fmt.Sprintf("the input is large, so an eviction was not tried on this and %d more clusters", len(clusters)-i-1),
				Mend:    "dump one namespace at a time",
			})
			break
		}
		if err := e.tryEviction(cluster, view.Get[*view.PodGroup](settled.State, cluster.Key)); err != nil {
			return err
		}
	}
	return nil
}

func (e *explainer) afterEviction(manifests spec.Manifests, cluster *view.RayCluster) (*outcome, error) {
	e.budget--
	o, err := e.settle(manifests)
	if err != nil {
		return nil, err
	}
	evict := &spec.Delete{Ref: spec.Ref{Kind: "Pod", Namespace: cluster.Namespace},
		Selector: labels.Set{view.RayClusterLabel: cluster.Name}.AsSelector()}
	err = o.world.Start(e.ctx, evict, random.Stream{})
	if err != nil {
		return nil, err
	}
	return o, e.wait(o)
}

func (e *explainer) tryEviction(cluster *view.RayCluster, group *view.PodGroup) error {
	o, err := e.afterEviction(e.manifests, cluster)
	if err != nil {
		return err
	}
	f := metrics.Finding{Severity: metrics.Warning, Object: view.Describe(cluster), File: cluster.Source.File, Line: cluster.Source.Line}
	var chain, outdated diagnose.Chain
	if group != nil {
		outdated = o.Gang(group)
	}
	if again := view.Get[*view.RayCluster](o.State, cluster.Key); again != nil {
		chain = o.Object(again)
	}
	stuck := diagnose.Stuck{Object: cluster, Chain: chain}
	switch {
	case len(chain.Links) > 0 && e.doubt(stuck) == "":
		f.Rule, f.Quote = stuck.Finding(metrics.Warning).Rule, chain.Quote
		outcome := "would not come back"
		if len(outdated.Links) > 0 && chain.Root().Is(outdated.Root()) {
			outcome = "will deadlock"
		}
		f.Message = "it runs now, but " + outcome + " at the next eviction of its pods: " + strings.Join(chain.Links, "; ")
	case group != nil && group.Spec.MinMember < group.DueMembers():
		f.Rule = outdated.Root().Name
		f.Message = fmt.Sprintf("the minMember of its PodGroup is stale, %d for a cluster of %d pods: "+
			"after an eviction, part of the cluster can start without the rest",
			group.Spec.MinMember, group.DueMembers())
	default:
		return nil
	}
	if f.Rule == outdated.Root().Name {
		f.Mend, err = e.mendLatent(cluster, changesFor(o, diagnose.Stuck{Object: cluster, Chain: outdated}))
		if err != nil {
			return err
		}
	}
	e.add(e.manifestOf(cluster), f)
	return nil
}

// mendLatent returns the words of the first change after which a cluster comes back from an eviction, or "".
func (e *explainer) mendLatent(cluster *view.RayCluster, changes []fix.Change) (string, error) {
	for _, change := range changes {
		manifests, err := e.applyChange(change, e.manifests)
		if err != nil {
			continue
		}
		o, err := e.afterEviction(manifests, cluster)
		if err != nil {
			return "", err
		}
		if _, still := o.stuckOf(view.Root(cluster)); !still {
			return change.Words + tried, nil
		}
	}
	return "", nil
}

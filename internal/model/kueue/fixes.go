package kueue

import (
	"cmp"
	"fmt"
	"strconv"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// queueChanges are for a workload that waits in a queue.
func queueChanges(w *Workload) fix.Offer {
	return func(o fix.Scene) []fix.Change {
		if queue := queueOf(o.State, w); queue != nil {
			return changesToQueue(o, queue, w)
		}
		return nil
	}
}

func changesToQueue(o fix.Scene, queue *ClusterQueue, workload *Workload) (changes []fix.Change) {
	at := o.Manifests.Find(queue)
	if queue.Spec.Stop != NotStopped {
		changes = append(changes, fix.Change{
			Words: "set the stopPolicy of ClusterQueue " + queue.Name + " to None", Target: at,
			Edits: []spec.Edit{{Path: "spec.stopPolicy", Value: "None"}},
		})
	}
	changes = append(changes, quotaChanges(o, at, queue, workload)...)
	if job, ok := workload.Owner.(*view.RayJob); ok && job.Spec.Mode == rayv1.K8sJobMode {
		changes = append(changes, fix.Change{
			Words: "use submissionMode HTTPMode, which has no submitter pod", Target: o.Manifests.Find(job),
			Edits: []spec.Edit{{Path: "spec.submissionMode", Value: "HTTPMode"}},
		})
	}
	if queue.Spec.StrictFIFO {
		changes = append(changes, fix.Change{
			Words: "make ClusterQueue " + queue.Name + " BestEffortFIFO", Target: at,
			Edits: []spec.Edit{{Path: "spec.queueingStrategy", Value: "BestEffortFIFO"}},
		})
	}
	return changes
}

func faultChanges(fault queueFault) fix.Offer {
	return func(o fix.Scene) []fix.Change {
		if at := o.Manifests.Find(view.Root(fault.Object)); at != nil {
			return changesToFault(o, at, fault)
		}
		return nil
	}
}

func changesToFault(o fix.Scene, at *spec.Manifest, fault queueFault) []fix.Change {
	if fault.Rule == codeNoNamespaceSelector.Name || fault.Rule == codeNamespaceNotSelected.Name {
		if local, ok := fault.Object.(*LocalQueue); ok {
			at = o.Manifests.Find(view.Get[*ClusterQueue](o.State, view.Key{Name: local.Spec.ClusterQueue}))
		}
		return []fix.Change{{
			Words: "set namespaceSelector of " + at.String() + " to {}", Target: at,
			Edits: []spec.Edit{{Path: "spec.namespaceSelector", Value: "{}"}},
		}}
	}
	name := at.Text(fault.Path)
	if fault.Missing == "" || name == "" {
		return nil
	}
	var changes []fix.Change
	if near := o.Nearest(fault.Missing, at.Key.Namespace, name); near != "" {
		changes = append(changes, fix.Change{
			Words: fmt.Sprintf("change the %s that %s names from %s to %s", fault.Missing, at, name, near), Target: at,
			Edits: []spec.Edit{{Path: fault.Path, Value: strconv.Quote(near)}},
		})
	}
	create := func(words, rest string) {
		text := fmt.Sprintf("{apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {name: %q, namespace: %q}%s}", fault.Missing, name, at.Key.Namespace, rest)
		changes = append(changes, fix.Change{Words: fmt.Sprintf("create the %s %s%s", fault.Missing, name, words), Added: []string{text}})
	}
	switch fault.Missing {
	case "ResourceFlavor":
		create("", "")
	case "WorkloadPriorityClass":
		create("", ", value: 0")
	case "LocalQueue":
		for queue := range view.All[*ClusterQueue](o.State) {
			if len(changes) < 4 {
				create(" in namespace "+at.Key.Namespace+", for ClusterQueue "+queue.Name, fmt.Sprintf(", spec: {clusterQueue: %q}", queue.Name))
			}
		}
	}
	return changes
}

// quotaChanges raise the quota for the workload alone, and then also for those that wait ahead of it and would take it first.
func quotaChanges(o fix.Scene, at *spec.Manifest, queue *ClusterQueue, workload *Workload) []fix.Change {
	var own, withAhead view.Resources
	addNeeds(&own, workload)
	for other := range view.All[*Workload](o.State) {
		ahead := cmp.Or(cmp.Compare(workload.Spec.Priority, other.Spec.Priority), cmp.Compare(other.Created, workload.Created)) <= 0
		if ahead && !other.Reserving() && !other.Status.Finished && queueOf(o.State, other) == queue {
			addNeeds(&withAhead, other)
		}
	}
	changes := raiseQuota(o, at, queue, own)
	if !withAhead.Equal(own) {
		changes = append(changes, raiseQuota(o, at, queue, withAhead)...)
	}
	return changes
}

func addNeeds(needs *view.Resources, workload *Workload) {
	for _, set := range workload.Spec.PodSets {
		needs.AddTimes(set.Spec.With(rules.RequestLimits).Requests, int64(set.Count))
		needs.AddAmount("pods", int64(set.Count))
	}
}

// raiseQuota has a change for each flavor: the quota that holds the needs beside what is admitted now.
func raiseQuota(o fix.Scene, at *spec.Manifest, queue *ClusterQueue, needs view.Resources) []fix.Change {
	used := map[FlavorResource]int64{}
	for other := range view.All[*Workload](o.State) {
		if other.Reserving() && other.Status.Admission.ClusterQueue == queue.Name {
			for held := range other.Held() {
				used[held.FlavorResource] += held.Value
			}
		}
	}
	var changes []fix.Change
	for g, group := range queue.Spec.Groups {
		for f, flavor := range group.Flavors {
			raise := fix.Change{Target: at}
			var named []fix.Amount
			for r, quota := range flavor.Quotas {
				due := used[FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}] + needs.Get(quota.Resource)
				if needs.Get(quota.Resource) > 0 && due > quota.Nominal {
					to := view.Quantity(quota.Resource, due).String()
					path := fmt.Sprintf("spec.resourceGroups[%d].flavors[%d].resources[%d].nominalQuota", g, f, r)
					raise.Edits = append(raise.Edits, spec.Edit{Path: path, Value: strconv.Quote(to)})
					named = append(named, fix.Amount{Path: path, Name: string(quota.Resource), To: "to " + to})
				}
			}
			if len(named) > 0 {
				where := fmt.Sprintf(" in flavor %s of ClusterQueue %s", flavor.Flavor, queue.Name)
				changes = append(changes, raise.Saying(fix.Amounts{Before: "raise the nominalQuota of ", After: where, Set: named}))
			}
		}
	}
	return changes
}

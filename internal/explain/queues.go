package explain

import (
	"cmp"
	"fmt"
	"strconv"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// queueChanges are for an object that is suspended.
func queueChanges(o *outcome, m *spec.Manifest, obj view.Object) []change {
	if !rules.Queueable(obj) || !rules.QueuedSuspended(obj) {
		return nil
	}
	if rules.QueueName(o.State, obj) == "" {
		return []change{{words: "set suspend to false", target: m, edits: []spec.Edit{{Path: "spec.suspend", Value: "false"}}}}
	}
	var changes []change
	for _, fault := range rules.NewQueueCheck(o.State, o.Env.Kueue.Queueing()).Obstacles(obj) {
		if at := find(o.manifests, view.Root(fault.Object)); at != nil {
			changes = append(changes, faultChanges(o, at, fault)...)
		}
	}
	workload := view.WorkloadOf(obj)
	if workload == nil || o.State.QueueOf(workload) == nil {
		return changes
	}
	queue := o.State.QueueOf(workload)
	at := find(o.manifests, queue)
	if queue.Spec.Stop != view.NotStopped {
		changes = append(changes, change{words: "set the stopPolicy of ClusterQueue " + queue.Name + " to None", target: at, edits: []spec.Edit{{Path: "spec.stopPolicy", Value: "None"}}})
	}
	changes = append(changes, quotaChanges(o, at, queue, workload)...)
	if job, ok := obj.(*view.RayJob); ok && job.Spec.Mode == rayv1.K8sJobMode {
		changes = append(changes, change{words: "use submissionMode HTTPMode, which has no submitter pod", target: m, edits: []spec.Edit{{Path: "spec.submissionMode", Value: "HTTPMode"}}})
	}
	if queue.Spec.StrictFIFO {
		changes = append(changes, change{words: "make ClusterQueue " + queue.Name + " BestEffortFIFO", target: at, edits: []spec.Edit{{Path: "spec.queueingStrategy", Value: "BestEffortFIFO"}}})
	}
	return changes
}

func faultChanges(o *outcome, at *spec.Manifest, fault rules.QueueFault) []change {
	if fault.Rule == "no-namespace-selector" || fault.Rule == "namespace-not-selected" {
		if local, ok := fault.Object.(*view.LocalQueue); ok {
			at = find(o.manifests, view.Get[*view.ClusterQueue](o.State, view.Key{Name: local.Spec.ClusterQueue}))
		}
		return []change{{words: "set namespaceSelector of " + at.String() + " to {}", target: at, edits: []spec.Edit{{Path: "spec.namespaceSelector", Value: "{}"}}}}
	}
	name := at.Text(fault.Path)
	if fault.Missing == "" || name == "" {
		return nil
	}
	var changes []change
	if near := nearest(o, fault.Missing, at.Key.Namespace, name); near != "" {
		changes = append(changes, change{
			words: fmt.Sprintf("change the %s that %s names from %s to %s", fault.Missing, at, name, near), target: at, edits: []spec.Edit{{Path: fault.Path, Value: strconv.Quote(near)}},
		})
	}
	create := func(words, rest string) {
		text := fmt.Sprintf("{apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {name: %q, namespace: %q}%s}", fault.Missing, name, at.Key.Namespace, rest)
		changes = append(changes, change{words: fmt.Sprintf("create the %s %s%s", fault.Missing, name, words), added: []string{text}})
	}
	switch fault.Missing {
	case "ResourceFlavor":
		create("", "")
	case "WorkloadPriorityClass":
		create("", ", value: 0")
	case "LocalQueue":
		for queue := range view.All[*view.ClusterQueue](o.State) {
			if len(changes) < 4 {
				create(" in namespace "+at.Key.Namespace+", for ClusterQueue "+queue.Name, fmt.Sprintf(", spec: {clusterQueue: %q}", queue.Name))
			}
		}
	}
	return changes
}

// quotaChanges raise the quota for the workload alone, and then also for those that wait ahead of it and would take it first.
func quotaChanges(o *outcome, at *spec.Manifest, queue *view.ClusterQueue, workload *view.Workload) []change {
	var own, withAhead view.Resources
	addNeeds(&own, workload)
	for other := range view.All[*view.Workload](o.State) {
		ahead := cmp.Or(cmp.Compare(workload.Spec.Priority, other.Spec.Priority), cmp.Compare(other.Created, workload.Created)) <= 0
		if ahead && !other.Reserving() && !other.Status.Finished && o.State.QueueOf(other) == queue {
			addNeeds(&withAhead, other)
		}
	}
	changes := raiseQuota(o, at, queue, own)
	if !withAhead.Equal(own) {
		changes = append(changes, raiseQuota(o, at, queue, withAhead)...)
	}
	return changes
}

func addNeeds(needs *view.Resources, workload *view.Workload) {
	for _, set := range workload.Spec.PodSets {
		needs.AddTimes(set.Spec.With(rules.RequestLimits).Requests, int64(set.Count))
		needs.AddAmount("pods", int64(set.Count))
	}
}

// raiseQuota has a change for each flavor: the quota that holds the needs beside what is admitted now.
func raiseQuota(o *outcome, at *spec.Manifest, queue *view.ClusterQueue, needs view.Resources) []change {
	used := map[view.FlavorResource]int64{}
	for other := range view.All[*view.Workload](o.State) {
		if other.Reserving() && other.Status.Admission.ClusterQueue == queue.Name {
			for held := range other.Held() {
				used[held.FlavorResource] += held.Value
			}
		}
	}
	var changes []change
	for g, group := range queue.Spec.Groups {
		for f, flavor := range group.Flavors {
			raise := change{target: at}
			var named []amount
			for r, quota := range flavor.Quotas {
				if due := used[view.FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}] + needs.Get(quota.Resource); needs.Get(quota.Resource) > 0 && due > quota.Nominal {
					to := view.Quantity(quota.Resource, due).String()
					path := fmt.Sprintf("spec.resourceGroups[%d].flavors[%d].resources[%d].nominalQuota", g, f, r)
					raise.edits = append(raise.edits, spec.Edit{Path: path, Value: strconv.Quote(to)})
					named = append(named, amount{path: path, name: string(quota.Resource), to: "to " + to})
				}
			}
			if len(named) > 0 {
				where := fmt.Sprintf(" in flavor %s of ClusterQueue %s", flavor.Flavor, queue.Name)
				changes = append(changes, raise.saying(amounts{"raise the nominalQuota of ", where, named}))
			}
		}
	}
	return changes
}

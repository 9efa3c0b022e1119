package kueue

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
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
			Words: "set the stopPolicy of ClusterQueue " + queue.Name + " to None", Target: at, Toll: fix.Drastic,
			Edits: []spec.Edit{{Path: "spec.stopPolicy", Value: "None"}},
		})
	}
	if at != nil {
		changes = slices.Concat(changes, quotaChanges(o, at, queue, workload), cover(at, queue, workload))
	}
	if job, ok := workload.Owner.(*view.RayJob); ok && job.Spec.Mode == rayv1.K8sJobMode {
		changes = append(changes, fix.Change{
			Words: "use submissionMode HTTPMode, which has no submitter pod", Target: o.Of(job), Toll: fix.Drastic,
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
		if at := o.Of(fault.Object); at != nil {
			return append(changesToFault(o, at, fault), repairs(o, at, fault)...)
		}
		return nil
	}
}

func changesToFault(o fix.Scene, at *spec.Manifest, fault queueFault) []fix.Change {
	if fault.Rule == codeNoNamespaceSelector.Name || fault.Rule == codeNamespaceNotSelected.Name {
		if local, ok := fault.Object.(*LocalQueue); ok {
			at = o.Manifests.Find(view.Get[*ClusterQueue](o.State, view.Key{Name: local.Spec.ClusterQueue}))
		}
		if at == nil {
			return nil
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
		meta := fmt.Sprintf("name: %q", name)
		if fault.Missing == "LocalQueue" {
			meta += fmt.Sprintf(", namespace: %q", at.Key.Namespace)
		}
		text := fmt.Sprintf("{apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {%s}%s}", fault.Missing, meta, rest)
		changes = append(changes, fix.Change{Words: fmt.Sprintf("create the %s %s%s", fault.Missing, name, words), Target: at,
			Added: []string{text}, Toll: fix.Capacity})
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
			raise := fix.Change{Target: at, Toll: fix.Capacity}
			var named []fix.Amount
			for r, quota := range flavor.Quotas {
				due := used[FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}] + needs.Get(quota.Resource)
				if needs.Get(quota.Resource) > 0 && due > quota.Nominal {
					to := view.Quantity(quota.Resource, due).String()
					path := quotaPath(g, f, r)
					raise.Edits = append(raise.Edits, spec.Edit{Path: path, Value: to})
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

// preemptionChanges offers the policies under which a workload could take the quota of those who hold it.
func preemptionChanges(w *Workload, queue *ClusterQueue, holders []holding) fix.Offer {
	var menders []fix.Mender
	for _, h := range holders {
		switch own := h.Status.Admission.ClusterQueue == queue.Name; {
		case own && h.Spec.Priority < w.Spec.Priority && queue.Spec.WithinQueue == PreemptNever:
			menders = append(menders, fix.Field("spec.preemption.withinClusterQueue", "LowerPriority", fix.Slight))
		case !own:
			menders = append(menders, fix.Field("spec.preemption.reclaimWithinCohort", "Any", fix.Slight))
		}
	}
	return fix.On(queue, menders...)
}

// spare offers what would have kept a workload from being preempted.
func (r *preemption) spare(s fix.Scene) []fix.Change {
	if r.by == nil || queueOf(s.State, r.by) == nil {
		return nil
	}
	policy := "spec.preemption.reclaimWithinCohort"
	if r.policy == inQueue {
		policy = "spec.preemption.withinClusterQueue"
	}
	return fix.On(queueOf(s.State, r.by), moreQuota, fix.Field(policy, "Never", fix.Drastic))(s)
}

// moreQuota multiplies all of a queue's quotas, for waits that no one workload accounts for.
func moreQuota(_ fix.Scene, m *spec.Manifest) []fix.Change {
	queue := m.Object.(*ClusterQueue)
	return fix.Each([]int64{2, 3, 4, 6, 8}, func(times int64) fix.Change {
		c := fix.Change{Words: fmt.Sprintf("give %s %d times its quotas", m, times), Target: m, Toll: fix.Capacity}
		for g, group := range queue.Spec.Groups {
			for f, flavor := range group.Flavors {
				for r, quota := range flavor.Quotas {
					if quota.Nominal > 0 {
						c.Edits = append(c.Edits, spec.Edit{Path: quotaPath(g, f, r), Value: view.Quantity(quota.Resource, times*quota.Nominal).String()})
					}
				}
			}
		}
		return c
	})
}

func quotaPath(group, flavor, resource int) string {
	return fmt.Sprintf("spec.resourceGroups[%d].flavors[%d].resources[%d].nominalQuota", group, flavor, resource)
}

// cover gives a queue quota for what a workload needs and it has none of.
func cover(m *spec.Manifest, queue *ClusterQueue, workload *Workload) []fix.Change {
	var needs view.Resources
	addNeeds(&needs, workload)
	c, added := fix.Change{Target: m, Toll: fix.Capacity}, []string{}
	for name, amount := range needs.All() {
		covers := func(group ResourceGroup) bool { return slices.Contains(group.Covered, name) }
		if len(queue.Spec.Groups) == 0 || name == corev1.ResourcePods || slices.ContainsFunc(queue.Spec.Groups, covers) {
			continue
		}
		const group = "spec.resourceGroups[0]"
		at, quota := len(queue.Spec.Groups[0].Covered)+len(added), view.Quantity(name, amount).String()
		c.Edits = append(c.Edits, spec.Edit{Path: fmt.Sprintf("%s.coveredResources[%d]", group, at), Value: string(name)})
		for f := range queue.Spec.Groups[0].Flavors {
			c.Edits = append(c.Edits, spec.Edit{
				Path: fmt.Sprintf("%s.flavors[%d].resources[%d]", group, f, at), Value: fmt.Sprintf("{name: %s, nominalQuota: %s}", name, quota),
			})
		}
		added = append(added, quota+" "+string(name))
	}
	c.Words = "give ClusterQueue " + queue.Name + " a quota of " + strings.Join(added, " and ")
	return []fix.Change{c}
}

func longerForPods(s fix.Scene) []fix.Change {
	waiting := configOf(s.Env).WaitForPodsReady
	if waiting == nil {
		return nil
	}
	return fix.Each(fix.Longer(int(waiting.Timeout.Seconds())), func(seconds int) fix.Change {
		timeout := diagnose.Duration(time.Duration(seconds) * time.Second)
		return fix.Setting("kueue.waitForPodsReady.timeout", timeout, "raise Kueue's waitForPodsReady.timeout to "+timeout)
	})
}

var unblock = fix.These(fix.Setting("kueue.waitForPodsReady.blockAdmission", "false",
	"turn Kueue's blockAdmission off").Taking(fix.Drastic))

// repairs are the changes for a fault that lies in how one object is written.
func repairs(s fix.Scene, m *spec.Manifest, fault queueFault) (changes []fix.Change) {
	field := fault.Path[strings.LastIndex(fault.Path, ".")+1:]
	switch {
	case fault.Rule == "queue-annotation":
		to := strings.Replace(fault.Path, "annotations", "labels", 1)
		return []fix.Change{{Words: "make " + fault.Path + " of " + m.String() + " a label", Target: m,
			Edits: []spec.Edit{{From: fault.Path, Path: to}}}}
	case fault.Rule == codeCohortCycle.Name:
		for cohort := range s.State.OfKind("Cohort") {
			changes = append(changes, fix.On(cohort, fix.Field("spec.parentName", "null", fix.Drastic))(s)...)
		}
	case fault.Rule == codeMissingLocalQueue.Name && fault.Missing == "":
		for local := range view.In[*LocalQueue](s.State, m.Key.Namespace) {
			changes = append(changes, fix.Set(m, `metadata.labels["`+queueLabel+`"]`, strconv.Quote(local.Name),
				"send "+m.String()+" to LocalQueue "+local.Name))
		}
		changes = append(changes, fix.Setting("kueue.manageJobsWithoutQueueName", "false",
			"turn Kueue's manageJobsWithoutQueueName off").Taking(fix.Drastic))
	case fault.Rule == "provisioning-pod-sets":
		for config := range s.State.OfKind("ProvisioningRequestConfig") {
			changes = append(changes, fix.On(config, fix.Field("spec.podSetMergePolicy", "IdenticalWorkloadSchedulingRequirements", fix.Slight),
				fix.Field("spec.managedResources", `["nvidia.com/gpu"]`, fix.Slight))(s)...)
		}
	case fault.Rule == codeInvalidWorkload.Name:
		for _, pods := range m.PodSources() {
			if pods.Role == view.Workers && (pods.Group.Name == "head" || pods.Group.Name == "submitter") {
				changes = append(changes, fix.Field(pods.GroupPath()+".groupName", pods.Group.Name+"-workers", fix.Slight)(s, m)...)
			}
		}
	case fault.Rule == codeNoMatchingFlavor.Name:
		return fix.Unselect(s, m)
	case fault.Rule == codeNoRequest.Name:
		return fix.Field("spec.submissionMode", string(rayv1.K8sJobMode), fix.Slight)(s, m)
	case fault.Rule != "kueue-webhook":
	case field == "shutdownAfterJobFinishes":
		return fix.Field(fault.Path, "true", fix.Slight)(s, m)
	case field == "groupName":
		return fix.Field(fault.Path, m.Text(fault.Path)+"-workers", fix.Slight)(s, m)
	case field == "enableInTreeAutoscaling":
		elastic := fix.Set(m, `metadata.annotations["`+elasticAnnotation+`"]`, `"true"`, "make "+m.String()+" an elastic job")
		gate := fix.Setting("kueue.featureGates.ElasticJobsViaWorkloadSlices", "true",
			"turn on Kueue's feature gate ElasticJobsViaWorkloadSlices")
		if queueingOf(configOf(s.Env)).ElasticJobs {
			changes = append(changes, elastic)
		}
		changes = slices.Concat(changes, []fix.Change{elastic.And(gate)}, fix.Field(fault.Path, "false", fix.Drastic)(s, m))
	}
	return changes
}

package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/raysim/raysim/metrics"
)

// sign shows that a model has had work to do, and was not only set up.
type sign struct {
	// model is the folder of one, and what its row.
	model, what string
	shown       func(ending) bool
}

var signs = []sign{
	{"apiserver", "Admission refuses a pod", either(event("", "FailedCreate"), event("", "FailedToCreatePod"))},
	{"kubelet", "A container restarts", event("Pod", "Restarted")},
	{"workloads", "A Job completes", event("Job", "Complete")},
	{"workloads", "A Deployment makes pods", event("ReplicaSet", "Created")},
	{"scheduler", "kube-scheduler preempts", with("priorities", event("Pod", "Preempted"))},
	{"scheduler", "Coscheduling holds a gang", event("PodGroup", "Created")},
	{"gangscheduling", "Kubernetes' own gangs", event("KubernetesPodGroup", "Created")},
	{"volcano", "Volcano enqueues a gang", event("VolcanoPodGroup", "Inqueue")},
	{"kai", "KAI groups pods", event("KAIPodGroup", "Created")},
	{"yunikorn", "YuniKorn binds a pod", with("YuniKorn", event("Pod", "Scheduled"))},
	{"kueue", "Kueue admits", event("", "Admitted")},
	{"kueue", "Kueue evicts, with fair sharing", with("Kueue's fair sharing", event("", "Evicted"))},
	{"kueue", "Kueue admits by topology", with("Kueue's topologies", event("", "Admitted"))},
	{"provisioning", "A ProvisioningRequest is met", event("ProvisioningRequest", "Provisioned")},
	{"clusterautoscaler", "Cluster Autoscaler scales up", event("Pod", "TriggeredScaleUp")},
	{"karpenter", "Karpenter launches a node", event("NodeClaim", "Launched")},
	{"cloud", "A spot node is reclaimed", event("Node", "Reclaimed")},
	{"nodelifecycle", "A node is lost", event("Node", "NodeNotReady")},
	{"nodelifecycle", "A node is drained", event("Node", "Draining")},
	{"gitops", "Argo CD undoes drift", with("Argo CD", event("", "Synced"))},
	{"gitops", "Flux undoes drift", with("Flux", event("", "Synced"))},
	{"kuberay", "A RayJob runs", event("RayJob", "Running")},
	{"kuberay", "A RayService is upgraded", event("RayService", "UpgradeStarted")},
	{"ray", "Ray ends tasks, actors or a placement group", event("RayCluster", "WorkEnded")},
	{"ray", "Ray's autoscaler acts", event("RayCluster", "Autoscaler")},
	{"ray", "A training run goes back to its checkpoint", measured(metrics.ScopeTraining, "lost")},
	{"serve", "Serve answers a load", measured(metrics.ScopeLoad, metrics.LoadRPS)},
	{"serve", "A language model streams tokens", measured(metrics.ScopeLoad, metrics.LoadTokensPerSecond)},
	{"", "A step's fault strikes a pod", func(end ending) bool {
		return slices.ContainsFunc(end.Hits, func(hit metrics.Hit) bool { return hit.Pods != "" })
	}},
}

// event takes "" for any kind of object.
func event(kind, reason string) func(ending) bool {
	return func(end ending) bool {
		return slices.ContainsFunc(end.Detail.Events, func(e metrics.Event) bool {
			return e.Reason == reason && (kind == "" || strings.HasPrefix(e.Object, kind+" "))
		})
	}
}

func measured(scope metrics.Scope, name string) func(ending) bool {
	return func(end ending) bool {
		return slices.ContainsFunc(end.Measurements, func(m metrics.Measurement) bool {
			return m.Scope == scope && m.Name == name && m.Value > 0
		})
	}
}

func with(part string, shown func(ending) bool) func(ending) bool {
	return func(end ending) bool { return slices.Contains(end.scenario.Parts, part) && shown(end) }
}

func either(a, b func(ending) bool) func(ending) bool {
	return func(end ending) bool { return a(end) || b(end) }
}

type summary struct {
	played, twice, faults, steps int
	// reached counts the scenarios with each of the signs.
	reached []int
}

func (s *summary) add(end ending) {
	s.played++
	if end.twice {
		s.twice++
	}
	if end.fault != "" {
		s.faults++
		return
	}
	s.steps += len(end.scenario.AllSteps())
	for i, sign := range signs {
		if sign.shown(end) {
			s.reached[i]++
		}
	}
}

func (s *summary) print(to io.Writer, first uint64) {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Model\tIn which\tScenarios")
	for i, sign := range signs {
		fmt.Fprintf(w, "%s\t%s\t%d\n", sign.model, sign.what, s.reached[i])
	}
	_ = w.Flush() // The line below is the one that counts.
	fmt.Fprintf(to, "\n%d scenarios from seed %d on, of %d steps in all. %d were played twice. %d broke the simulator.\n",
		s.played, first, s.steps, s.twice, s.faults)
}

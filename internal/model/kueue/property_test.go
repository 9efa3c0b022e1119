package kueue

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

var testFlavors = []string{"on-demand", "spot"}

func drawQuotas(t *rapid.T, limited bool) []FlavorQuota {
	var flavors []FlavorQuota
	for _, name := range testFlavors[:rapid.IntRange(1, 2).Draw(t, "flavors")] {
		flavor := cpus(name, rapid.Int64Range(0, 8).Draw(t, "nominal"))
		if quota := &flavor.Quotas[0]; limited {
			quota.BorrowingLimit = rapid.SampledFrom([]int64{unlimited, 0, 3000}).Draw(t, "borrowingLimit")
			quota.LendingLimit = rapid.SampledFrom([]int64{unlimited, 0, min(2000, quota.Nominal)}).Draw(t, "lendingLimit")
		}
		flavors = append(flavors, flavor)
	}
	return flavors
}

// drawCluster has up to four queues with any policies, alone or in a tree of cohorts.
func drawCluster(t *rapid.T, strict bool) (*cluster, []string) {
	c := newCluster(t.Fatal, rapid.Uint64().Draw(t, "seed"), func(settings *config.Kueue) {
		if rapid.Bool().Draw(t, "fair") {
			settings.FairSharing = &config.FairSharing{}
		}
	}, testFlavors...)
	return drawQueues(t, c, 4, strict)
}

func drawQueues(t *rapid.T, c *cluster, most int, strict bool) (*cluster, []string) {
	c.add(&Cohort{Meta: named("", "branch"), Spec: quotasIn("root", drawQuotas(t, true)...)})
	queues := strings.Split("abcdefghij", "")[:rapid.IntRange(1, most).Draw(t, "queues")]
	for _, name := range queues {
		parent := rapid.SampledFrom([]string{"root", "branch", ""}).Draw(t, "parent")
		queue := queueSpec(parent, drawQuotas(t, parent != "")...)
		policy := func(others ...PreemptionPolicy) PreemptionPolicy {
			return rapid.SampledFrom(append(others, PreemptLowerPriority, PreemptNever)).Draw(t, "policy")
		}
		queue.WithinQueue, queue.ReclaimWithinCohort = policy(PreemptLowerOrNewerEqualPriority), policy(PreemptAny)
		if queue.ReclaimWithinCohort != PreemptNever {
			queue.BorrowWithinCohort = policy()
		}
		queue.StrictFIFO = strict && rapid.Bool().Draw(t, "strict")
		queue.BorrowTriesNext, queue.PreemptTriesNext = rapid.Bool().Draw(t, "borrowTriesNext"), rapid.Bool().Draw(t, "preemptTriesNext")
		queue.Weight = rapid.SampledFrom([]float64{1, 2, 0}).Draw(t, "weight")
		c.addQueue(name, queue)
	}
	return c, queues
}

// withinQuota checks the quota of one flavor from first principles, with extra in use as well. It shares no code with the model.
func withinQuota(state *view.State, flavor string, extra map[string]int64) bool {
	used, within := map[string]int64{}, true
	for w := range view.All[*Workload](state) {
		for i := 0; w.Reserving() && i < len(w.Spec.PodSets); i++ {
			if admission := w.Status.Admission; admission.PodSets[i].Usage[0].Flavor == flavor {
				used[admission.ClusterQueue] += w.Spec.PodSets[i].Spec.Requests.CPU
			}
		}
	}
	// surplus is what a node offers its parent, or, if negative, takes from it.
	var surplus func(name string, spec QuotaSpec) int64
	surplus = func(name string, spec QuotaSpec) int64 {
		quota := Quota{BorrowingLimit: unlimited, LendingLimit: unlimited}
		for _, group := range spec.Groups {
			for _, one := range group.Flavors {
				if one.Flavor == flavor {
					quota = one.Quotas[0]
				}
			}
		}
		left := quota.Nominal - used[name] - extra[name]
		for queue := range view.All[*ClusterQueue](state) {
			if queue.Spec.Parent == name {
				left += surplus(queue.Name, queue.Spec.QuotaSpec)
			}
		}
		for cohort := range view.All[*Cohort](state) {
			if cohort.Spec.Parent == name {
				left += surplus(cohort.Name, cohort.Spec)
			}
		}
		within = within && -left <= quota.BorrowingLimit && (left >= 0 || spec.Parent != "")
		return min(left, quota.LendingLimit)
	}
	surplus("root", QuotaSpec{})
	for queue := range view.All[*ClusterQueue](state) {
		if queue.Spec.Parent == "" {
			surplus(queue.Name, queue.Spec.QuotaSpec)
		}
	}
	return within
}

func submitSome(t *rapid.T, c *cluster, queues []string, mostSets int, runtimes ...time.Duration) {
	for range rapid.IntRange(1, 30).Draw(t, "workloads") {
		sizes := rapid.SliceOfN(rapid.Int64Range(1, 6), 1, mostSets).Draw(t, "sizes")
		c.submit(fmt.Sprint("w", c.State.Made()), rapid.SampledFrom(queues).Draw(t, "queue"), rapid.Int32Range(0, 2).Draw(t, "priority"), rapid.SampledFrom(runtimes).Draw(t, "runtime"), sizes...)
		c.pass(rapid.SampledFrom([]time.Duration{0, 300 * time.Millisecond, 5 * time.Second}).Draw(t, "pause"))
	}
}

func TestQuotaIsNeverExceededAndNoWorkloadIsLost(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c, queues := drawCluster(t, true)
		kube.Watch(c.API, func(w *Workload, _ kube.Change) {
			for _, flavor := range testFlavors {
				if !withinQuota(&c.State, flavor, nil) {
					t.Fatalf("%s takes flavor %s past its quota at %v", w.Name, flavor, c.Now())
				}
			}
		})
		submitSome(t, c, queues, 3, 0, 2*time.Second, 20*time.Second)
		c.pass(15 * time.Minute)
		counted := map[string]view.QueueStatus{}
		for w := range view.All[*Workload](&c.State) {
			status := counted[w.Spec.Queue]
			if w.Reserving() {
				status.Admitted++
			} else if !w.Status.Finished {
				status.Pending++
			}
			counted[w.Spec.Queue] = status
		}
		for queue := range view.All[*ClusterQueue](&c.State) {
			if want := counted[queue.Name]; queue.Status.Pending != want.Pending || queue.Status.Admitted != want.Admitted {
				t.Fatalf("queue %s counts %+v, but has %+v", queue.Name, queue.Status, counted[queue.Name])
			}
		}
	})
}

func TestEverythingThatFitsRuns(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c, queues := drawCluster(t, false)
		submitSome(t, c, queues, 1, 2*time.Second, 20*time.Second)
		c.pass(time.Hour)
		if !c.Idle() {
			t.Fatal("Kueue has not come to rest")
		}
		for w := range view.All[*Workload](&c.State) {
			for _, flavor := range queueOf(&c.State, w).Spec.Groups[0].Flavors {
				if !w.Status.Finished && withinQuota(&c.State, flavor.Flavor, map[string]int64{w.Spec.Queue: w.Spec.PodSets[0].Spec.Requests.CPU}) {
					t.Fatalf("%s fits flavor %s, but has not run: %s", w.Name, flavor.Flavor, w.Waiting.Message())
				}
			}
		}
	})
}

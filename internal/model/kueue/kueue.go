// Package kueue models Kueue 0.17, with the defaults of 0.18 and 0.19: its webhooks, the controllers that turn jobs into Workloads and
// start and stop them, the queues, the scheduler with classic and fair-sharing preemption,
// topology-aware scheduling, and the admission check that makes ProvisioningRequests.
//
// It leaves out MultiKueue, admission fair sharing and the
// integrations other than Job and the Ray kinds.
// Where a backlog is short beside the time between its retries, waiting workloads of one shape are tried once for all.
package kueue

import (
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

const name = "Kueue"

type kueue struct {
	api    *kube.API
	client *kube.Client
	config *config.Kueue
	classifier
	stream random.Stream
	// phase is how far into a second of the wall clock the trial began.
	phase time.Duration

	// queues and trees follow the queue objects, through rebuild.
	queues  []*queue
	trees   []*tree
	rebuilt *engine.Timer
	// finalized looks whether a queue or a flavor that was deleted is still in use.
	finalized *engine.Timer
	// sites are the flavors' domains, as far as they have been asked for, and siteChanges rises when their room may have changed.
	sites       []*domains
	siteChanges int
	// unsettled has the holders of domains that the node controller is yet to find sound.
	unsettled []*workload
	// resiting follows a change to the nodes.
	resiting *engine.Timer
	// altered lists the objects whose change has yet to wake their queues.
	altered []view.Object

	// refused lists the jobs that no Workload could be made for.
	refused []*job
	// writing is set while this controller changes an object, so that it does not wake itself.
	writing bool
	// lastCreation is when the latest Workload is made. They are made one at a time, in the order of their jobs.
	lastCreation time.Duration

	templates templates
	search    search
	// stepwise plays every cycle, for the test that holds passOver against that.
	stepwise bool

	// unready counts the workloads that hold quota and whose pods are not ready. With blockAdmission, blocked waits for them.
	unready int
	blocked *workload
}

// Start runs Kueue on a cluster.
func Start(api *kube.API) {
	k := &kueue{
		api: api, client: kube.NewClient(api, name, clientQPS, clientBurst), config: configOf(api.Env), stream: api.Stream(name, ""),
		classifier: classifier{state: &api.State, rules: queueingOf(configOf(api.Env)), quotas: &Quotas{}},
	}
	k.phase = random.Between(0, time.Second).Draw(&k.stream)
	k.rebuilt = api.NewTimer(name, k.rebuild)
	k.finalized = api.NewTimer(name, k.finalize)
	k.resiting = api.NewTimer(name, k.resite)
	k.search.kueue = k
	keepsWhileInUse[*ClusterQueue](k)
	keepsWhileInUse[*ResourceFlavor](k)

	kube.Watch(api, k.freezeStatus)
	configures[*ClusterQueue](k)
	configures[*LocalQueue](k)
	configures[*Cohort](k)
	configures[*ResourceFlavor](k)
	configures[*Topology](k)
	configures[*AdmissionCheck](k)
	configures[*ProvisioningRequestConfig](k)
	configures[*view.Namespace](k)
	configures[*view.LimitRange](k)
	configures[*view.RuntimeClass](k)
	kube.Admit(api, keepClusterQueue)
	kube.Admit(api, keepPodSets)
	kube.Watch(api, k.priorityClassChanged)
	kube.Watch(api, func(*view.PriorityClass, kube.Change) { k.retryRefused() })
	kube.Watch(api, k.workloadChanged)
	kube.Watch(api, k.watchSubmitter)
	kube.Watch(api, k.requestChanged)
	kube.Watch(api, k.nodeChanged)
	k.startUngater()
	k.startHotSwap()

	integrates[*view.Job](k)
	integrates[*view.RayJob](k)
	integrates[*view.RayCluster](k)
	integrates[*view.RayService](k)
	if k.rules.ElasticJobs {
		k.startElastic()
	}
}

func configures[T view.Object](k *kueue) {
	kube.Watch(k.api, func(obj T, change kube.Change) {
		if change.Has(kube.Added | kube.SpecChanged | kube.Terminating | kube.Removed) {
			k.altered = append(k.altered, obj)
			k.forgetSites()
			k.rebuilt.NoLaterThan(k.api.Now())
		}
	})
}

func integrates[T view.Queueable](k *kueue) {
	kube.Admit(k.api, func(r kube.Request[T]) error {
		var none T
		if view.Object(r.Old) == view.Object(none) {
			return k.reviewCreation(r.Object)
		}
		return k.reviewUpdate(r.Object, r.Old, r.Touches)
	})
	kube.Watch(k.api, func(obj T, change kube.Change) { k.jobChanged(obj, change) })
}

// second is a time as the API server stores it, which is all that Kueue can order by.
func (k *kueue) second(t time.Duration) int64 {
	t += k.phase
	if t < 0 {
		t -= time.Second - 1
	}
	return int64(t / time.Second)
}

// changed announces a write of this controller's own.
func (k *kueue) changed(obj view.Object, change kube.Change) {
	was := k.writing
	k.writing = true
	k.api.Changed(obj, change)
	k.writing = was
}

package kuberay

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/view"
)

const (
	// statusRequeue follows a pass that changed the status. Suspending takes several such passes.
	statusRequeue = 2 * time.Second
	// noHeadRestart keeps the operator from replacing the head of a cluster that was provisioned.
	noHeadRestart = "ray.io/disable-provisioned-head-restart"
)

type clusterController struct {
	*Operator
	queue     *kube.Queue[*view.RayCluster]
	memory    map[*view.RayCluster]*clusterMemory
	namesakes namesakes
}

// clusterMemory is what the operator holds in memory about a cluster.
type clusterMemory struct {
	lastPass time.Duration
	expectations
	census census
	// lost is by group. It is nil until a pod is lost.
	lost map[string]kube.Losses
}

func startClusters(o *Operator) *clusterController {
	c := &clusterController{Operator: o, memory: map[*view.RayCluster]*clusterMemory{}, namesakes: namesakes{}}
	c.queue = kube.NewQueue(o.api, "KubeRay's RayCluster controller", c.reconcile)
	c.queue.Workers, c.queue.Delayed = o.api.Env.KubeRay.ReconcileConcurrency, c.noteDelay
	kube.Admit(o.api, keepControllersWrites)
	kube.Admit(o.api, keepLastStatus)
	c.watchNamesakes()
	kube.Watch(o.api, func(job *view.Job, _ kube.Change) {
		if cluster, ok := job.Owner.(*view.RayCluster); ok && !cluster.Gone {
			c.queue.Add(cluster)
		}
	})
	kube.Watch(o.api, func(cluster *view.RayCluster, change kube.Change) {
		if change.Has(kube.Added | kube.SpecChanged | kube.Terminating | kube.Removed) {
			c.queue.Add(cluster)
		}
	})
	kube.Watch(o.api, func(pod *view.Pod, change kube.Change) {
		if cluster, ok := pod.Owner.(*view.RayCluster); ok && !cluster.Gone {
			c.countPod(cluster, pod, change)
			c.queue.Add(cluster)
		}
	})
	return c
}

// noteDelay is kept off the timeline, as most such waits last for moments.
func (c *clusterController) noteDelay(cluster, behind *view.RayCluster) {
	if cluster.Waiting == nil {
		cluster.Waiting = c.api.Decide(operatorBusy{behind, c.api.Now()})
	}
}

// keepControllersWrites carries what the autoscaler or a queue wrote over an update that does not reach it.
func keepControllersWrites(r kube.Request[*view.RayCluster]) error {
	if r.Old == nil {
		return nil
	}
	next, old := &r.Object.Spec, &r.Old.Spec
	if !r.Touches("spec.suspend") {
		next.Suspend, next.SuspendUnset = old.Suspend, old.SuspendUnset
	}
	if !r.Touches("spec.idleSuspend") {
		next.IdleSuspend = old.IdleSuspend
	}
	for i := range next.EditWorkers() {
		group, path := &next.Workers[i], "spec.workerGroupSpecs."+strconv.Itoa(i)
		before := old.Group(group.Name)
		if before != nil && !r.Touches(path+".replicas") {
			group.Replicas = before.Replicas
		}
		if before != nil && !r.Touches(path+".scaleStrategy") {
			group.WorkersToDelete = before.WorkersToDelete
		}
	}
	return nil
}

// keepLastStatus runs ahead of an update after which the operator writes no more.
func keepLastStatus(r kube.Request[*view.RayCluster]) error {
	if r.Old != nil && r.Old.Spec.Invalid == nil && r.Object.Spec.Invalid != nil {
		r.Old.Status.LastWritten = new(exportClusterStatus(r.Old))
	}
	return nil
}

func (c *clusterController) memoryOf(cluster *view.RayCluster) *clusterMemory {
	m := c.memory[cluster]
	if m == nil {
		m = &clusterMemory{}
		c.memory[cluster] = m
	}
	return m
}

func (c *clusterController) countPod(cluster *view.RayCluster, pod *view.Pod, change kube.Change) {
	m, counts := c.memoryOf(cluster), &cluster.Status.Workers
	if change.Has(kube.Removed) {
		m.noteLoss(pod)
	}
	m.census.note(pod)
	counts.Pods, counts.Ready = m.census.workers()
	counts.Peak = max(counts.Peak, counts.Ready)
}

func (m *clusterMemory) noteLoss(pod *view.Pod) {
	lost := m.lost[pod.Ray.Group]
	lost.Note(pod)
	if len(lost) == 0 {
		return
	}
	if m.lost == nil {
		m.lost = map[string]kube.Losses{}
	}
	m.lost[pod.Ray.Group] = lost
}

func (c *clusterController) reconcile(cluster *view.RayCluster) kube.Result {
	if _, delayed := view.ReasonOf[operatorBusy](cluster.Waiting); delayed {
		cluster.Waiting = nil
	}
	switch {
	case cluster.Gone:
		delete(c.memory, cluster)
		return kube.Result{}
	case ignores(c.api.Env, cluster, cluster.Spec.API.ManagedBy):
		return kube.Result{}
	case cluster.Spec.Invalid != nil:
		c.api.Event(cluster, "InvalidRayClusterSpec", "The RayCluster spec is invalid %s: %v", cluster.Key, cluster.Spec.Invalid)
		c.api.Warn(cluster, "InvalidRayClusterSpec", "The RayCluster spec is invalid %s: %v", cluster.Key, cluster.Spec.Invalid)
		return kube.Result{}
	}
	p := &pass{clusterController: c, cluster: cluster, clusterMemory: c.memoryOf(cluster)}
	p.lastPass = c.api.Now()
	if cluster.Deleting {
		return p.finalize()
	}
	if c.cleansRedis(cluster) && !hasRedisFinalizer(cluster) {
		cluster.Finalizers = append(slices.Clip(cluster.Finalizers), operator.GCSFaultToleranceRedisCleanupFinalizer)
	}
	return p.begin()
}

// pass is one run over a cluster. It takes time, since it creates pods one call after another.
type pass struct {
	*clusterController
	*clusterMemory
	cluster *view.RayCluster
	// err ends the pass with a back-off; refusal is what keeps pods from being made.
	err     error
	refusal diagnose.Reason
	// recheck is above 0 if the routine pass would find something to do.
	recheck time.Duration
	// unheardOf is the pod that it made last, if the answer to that call came before the watch's word. The status goes by the cache.
	unheardOf *view.Pod
	// unreadyInCache means that one which it deleted is still there in the same way.
	unreadyInCache bool
}

func (p *pass) begin() kube.Result {
	cluster := p.cluster
	head := p.censusNamed(cluster).head()
	outdated := head != nil && head.Ray.Hash != "" && head.Ray.Hash != cluster.Spec.Hash && recreates(cluster.Spec.API)
	switch {
	case cluster.Status.Suspended:
		p.batch.release(cluster, nil)
		return p.end()
	case cluster.Status.Suspending, outdated && !cluster.Spec.WantsNoPods():
		why := recreated
		if cluster.Status.Suspending {
			why = suspended
		}
		for pod := range cluster.Pods() {
			p.delete(pod, p.api.Decide(why))
		}
		if why == recreated {
			p.expectations = nil
		}
		return p.end()
	case cluster.Spec.WantsNoPods():
		return p.end()
	}
	p.err = p.batch.prepare(cluster)
	if p.err != nil {
		p.refusal = blocked{p.err}
		return p.end()
	}
	switch {
	case !p.satisfied(view.HeadGroup):
		return p.groupsFrom(0)
	case head != nil && shouldDeletePod(head):
		p.delete(head, p.api.Decide(unhealthy))
		p.err = fmt.Errorf("the head Pod %s is %s", head.Name, head.Status.Phase)
		return p.end()
	case head != nil:
		return p.groupsFrom(0)
	case cluster.Status.Provisioned && cluster.Annotations[noHeadRestart] == "true":
		return p.end()
	}
	return p.create(&cluster.Spec.Head, true, []int{0}, func() kube.Result {
		if p.err != nil {
			return p.end()
		}
		return p.groupsFrom(0)
	})
}

func recreates(api *rayv1.RayClusterSpec) bool {
	return api.UpgradeStrategy != nil && ptr.Deref(api.UpgradeStrategy.Type, "") == rayv1.RayClusterRecreate
}

func (p *pass) delete(pod *view.Pod, why *view.Decision) {
	if shouldDeletePod(pod) && pod.Waiting != nil {
		why = pod.Waiting // It was lost when Ray ended, though a sidecar ran on.
	}
	p.unreadyInCache = p.unreadyInCache || !pod.Status.Ready && p.unlessHeardOf(pod) != nil
	p.api.Delete(pod, why)
	// It expects nothing of the pods that it deletes all at once.
	if why.Reason != suspended && why.Reason != recreated {
		p.expectDeletion(pod)
	}
}

// end writes the status, even after an error.
func (p *pass) end() kube.Result {
	cluster := p.cluster
	if cluster.Gone {
		return kube.Result{}
	}
	if !cluster.Spec.WantsNoPods() {
		p.sawCreations()
	}
	before := cluster.Status
	p.computeStatus()
	_, wasRefused := view.ReasonOf[apiserver.PodsRefused](cluster.Waiting)
	_, isRefused := p.refusal.(apiserver.PodsRefused)
	switch p.refusal.(type) {
	case nil:
		p.api.Proceed(cluster)
	case unseenPod:
		p.api.Wait(cluster, "Waiting", p.api.Decide(p.refusal))
	default:
		p.api.Wait(cluster, "FailedToCreatePod", p.api.Decide(p.refusal))
	}
	after := cluster.Status
	if wasRefused == isRefused && before == after {
		return kube.Result{After: p.recheck, Failed: p.err != nil}
	}
	if before.State != after.State {
		p.api.Event(cluster, "StateChanged", "to %s", after.State)
	}
	p.api.Changed(cluster, kube.StatusChanged)
	return kube.Result{After: statusRequeue, Failed: p.err != nil}
}

func (p *pass) computeStatus() {
	spec, status := &p.cluster.Spec, &p.cluster.Status
	listed := p.censusNamed(p.cluster)
	seen := listed.all
	if unheard, counted := listed.counted[p.unheardOf]; counted {
		seen.add(unheard, -1)
	}
	pods, allReady := seen.pods, !p.unreadyInCache && seen.ready == seen.pods
	status.HeadReady = slices.ContainsFunc(listed.heads, func(head *view.Pod) bool { return head != p.unheardOf && head.Status.Ready })
	// Nothing here ever takes the state back from ready.
	if p.err == nil && allReady && pods == spec.DesiredWorkers()+1 {
		status.State, status.ReadyAt = view.ClusterReady, min(status.ReadyAt, p.api.Now())
	}
	switch {
	case status.Suspending:
		if pods == 0 {
			status.Suspending, status.Suspended, status.Provisioned = false, true, false
		}
	case status.Suspended:
		status.Suspended = spec.WantsNoPods() || spec.SuspendUnset && !p.api.Versions.On(resumesWhenUnset)
	default:
		status.Suspending = spec.WantsNoPods()
		status.Provisioned = status.Provisioned || pods > 0 && allReady
	}
	if spec.WantsNoPods() && pods == 0 {
		status.State = view.ClusterSuspended
	}
}

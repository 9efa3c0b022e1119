// Package kuberay models the KubeRay operator's three controllers, and their batch schedulers.
//
// It follows KubeRay 1.7 and 1.8, and for batch schedulers 1.5 and 1.6 too. It leaves out Ingresses and
// RBAC, most alpha feature gates and ENABLE_ZERO_DOWNTIME.
// A RayService's Services, Gateway and HTTPRoute are ready as soon as the controller would write them.
package kuberay

import (
	"cmp"

	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/gangscheduling"
	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/model/yunikorn"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Operator is one KubeRay deployment.
type Operator struct {
	api    *kube.API
	client *kube.Client
	batch  batchScheduler

	clusters *clusterController
	jobs     *jobController
	services *serviceController
	comeback *engine.Timer
}

// Start runs the operator.
func Start(api *kube.API, kubelets *kubelet.Kubelet, runtime *ray.Model) *Operator {
	settings := &api.Env.KubeRay
	o := &Operator{api: api, client: kube.NewClient(api, "KubeRay", max(1, int(min(settings.QPS, 1e6))), settings.Burst)}
	holdTransitionRules(api)
	o.clusters, o.jobs = startClusters(o), startJobs(o, runtime)
	kubelets.Install(o.jobs.submitterIn)
	switch api.Env.KubeRay.BatchScheduler {
	case spec.SchedulerPlugins:
		o.batch = startSchedulerPlugins(o)
	case volcano.Name:
		o.batch = startVolcano(o)
	case kai.Name:
		o.batch = kaiScheduler{}
	case gangscheduling.Name:
		o.batch = startKubernetesScheduler(o)
	case yunikorn.Name:
		o.batch = yuniKornScheduler{}
	default:
		o.batch = noBatchScheduler{}
	}
	return o
}

// Complete ends a RayJob's entrypoint now. Without an outcome, its annotation says how.
func (o *Operator) Complete(job *view.RayJob, outcome view.Outcome) {
	o.jobs.complete(job, cmp.Or(outcome, job.Spec.Outcome))
}

// ignores reports whether an object is another controller's, or in a namespace that the operator does not watch.
func ignores(env *spec.Environment, obj view.Object, managedBy *string) bool {
	return !managedHere(managedBy) || !env.KubeRay.Watches(obj.Metadata().Namespace)
}

// managedHere reports whether managedBy leaves an object to this operator.
func managedHere(managedBy *string) bool {
	return ptr.Deref(managedBy, operator.KubeRayController) == operator.KubeRayController
}

// batchScheduler is the operator's side of a gang scheduler.
type batchScheduler interface {
	// name is the schedulerName that every pod gets, or "" to leave the template's.
	name() string
	// prepare runs in each pass before pods are made: over a RayCluster, or over a RayJob that is Initializing.
	prepare(owner view.Object) error
	// mark adds to the labels, annotations or spec of a cluster's pod or a job's submitter. It must replace a map, not write to it.
	mark(owner view.Object, group string, template *view.Template)
	// release runs in each pass over a RayCluster that is suspended, or a RayJob that is suspended, retrying or finished.
	// Left is the cluster that a finished job still has, or nil. It reports whether it wrote a group that stays.
	release(owner view.Object, left *view.RayClusterSpec) bool
}

type noBatchScheduler struct{}

func (noBatchScheduler) name() string                                   { return "" }
func (noBatchScheduler) prepare(view.Object) error                      { return nil }
func (noBatchScheduler) mark(view.Object, string, *view.Template)       {}
func (noBatchScheduler) release(view.Object, *view.RayClusterSpec) bool { return false }

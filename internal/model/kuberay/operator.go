// Package kuberay models the KubeRay operator's three controllers, and their batch schedulers.
//
// It follows KubeRay 1.7 and 1.8, and for batch schedulers 1.5 and 1.6 too. It leaves out Services, Ingresses and
// RBAC, GCS fault tolerance, the alpha feature gates, the operator's restarts and ENABLE_ZERO_DOWNTIME.
// A RayService's Services, Gateway and HTTPRoute are ready as soon as the controller would write them.
package kuberay

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Operator is one KubeRay deployment, which manages every namespace.
type Operator struct {
	api    *kube.API
	client *kube.Client
	batch  batchScheduler

	clusters *clusterController
	jobs     *jobController
}

// Start runs the operator.
func Start(api *kube.API, runtime *ray.Model) *Operator {
	const qps, burst = 100, 200
	o := &Operator{api: api, client: kube.NewClient(api, "KubeRay", qps, burst)}
	o.clusters, o.jobs = startClusters(o), startJobs(o, runtime)
	switch api.Env.KubeRay.BatchScheduler {
	case spec.SchedulerPlugins:
		o.batch = startSchedulerPlugins(o)
	case volcano.Name:
		o.batch = startVolcano(o)
	default:
		o.batch = noBatchScheduler{}
	}
	return o
}

// Complete ends a RayJob's entrypoint well, now.
func (o *Operator) Complete(job *view.RayJob) { o.jobs.complete(job) }

// batchScheduler is the operator's side of a gang scheduler.
type batchScheduler interface {
	// name is the schedulerName that every pod gets, or "" to leave the template's.
	name() string
	// prepare runs in each pass before pods are made: over a RayCluster, or over a RayJob that is Initializing.
	prepare(owner view.Object) error
	// mark adds to the labels and annotations of a cluster's pod or a job's submitter. It must replace a map, not write to it.
	mark(owner view.Object, group string, template *view.Template)
	// release runs in each pass over a RayCluster that is suspended, or a RayJob that is suspended, retrying or finished.
	release(owner view.Object)
}

type noBatchScheduler struct{}

func (noBatchScheduler) name() string                             { return "" }
func (noBatchScheduler) prepare(view.Object) error                { return nil }
func (noBatchScheduler) mark(view.Object, string, *view.Template) {}
func (noBatchScheduler) release(view.Object)                      {}

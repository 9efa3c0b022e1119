package serve

import (
	"cmp"
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// mostReplicas is the limit for one deployment.
const mostReplicas = 100_000

// deployment keeps a target number of replicas.
type deployment struct {
	*controller
	app  *application
	name string
	// replicaName is how a cause speaks of one.
	replicaName string
	handler     spec.Handler
	config      *serveconfig.Deployment
	flow        *flow.Deployment
	// version differs between replicas that cannot be updated in place.
	version string

	target   int
	replicas []*replica
	// made counts the replicas so far.
	made   int
	counts [replicaStates]int
	scaler scaler
	demand *view.RayDemand
	// scaled is the autoscaler's last change to the target.
	scaled *view.Decision
	starts starts
	// deploying lasts from a change of config or capacity, and unhealthy from a replica's death, until the target is met.
	deploying, unhealthy, retired bool
}

// starts is how the replicas of one version have fared.
type starts struct {
	failed    int
	succeeded bool
	// failure is the last one's, and next is when another may be tried.
	failure *view.Decision
	next    time.Duration
}

var startBackoff = kube.Backoff{First: time.Second, Most: 64 * time.Second}

func (d *deployment) noteFailure(why *view.Decision, starting bool) {
	// Past this many, each round takes as long as the trial so far, so that one which waits in vain comes to its end at once.
	const roundsShown = 1000
	d.starts.failure = why
	if starting {
		d.starts.failed++
	}
	if past := d.starts.failed - d.startThreshold(); past > roundsShown {
		d.starts.next = 2 * d.api.Now()
	} else if past >= 0 {
		d.starts.next = d.api.Now() + startBackoff.Nth(past+1)
	}
}

// startThreshold is _failed_to_start_threshold.
func (d *deployment) startThreshold() int {
	const maxConstructorRetries, perReplica = 20, 3
	return min(maxConstructorRetries, perReplica*max(d.target, 1))
}

// givenUp is _terminally_failed.
func (d *deployment) givenUp() bool {
	return !d.starts.succeeded && d.starts.failed >= d.startThreshold()
}

func newDeployment(app *application, name string) *deployment {
	d := &deployment{
		controller: app.controller, app: app, name: name, replicaName: "a replica of " + name, handler: app.api.Env.Serve.Handlers[name],
	}
	d.flow = d.plane.NewDeployment(name, d.handler, d.wake)
	d.flow.Cluster = d.cluster
	return d
}

func (d *deployment) configure(config *serveconfig.Deployment) {
	version, target := d.app.code+config.Actor, d.target
	restarts := version != d.version
	changed := restarts || !config.Same(d.config)
	d.config, d.version = config, version
	if changed {
		d.starts = starts{succeeded: d.starts.succeeded && !restarts}
	}
	d.flow.Configure(config)
	d.configureEngine()
	switch scaling := config.Autoscaling; {
	case scaling == nil:
		target = serveconfig.Scaled(config.Replicas, d.capacity)
	case changed && scaling.Initial >= 0:
		target = d.bounded(scaling.Initial)
	default:
		target = d.bounded(target)
	}
	if changed || target != d.target {
		d.target, d.deploying, d.scaler = target, true, scaler{}
	}
}

func (d *deployment) reconcile() {
	for _, r := range d.replicas {
		r.advance()
	}
	d.replicas = slices.DeleteFunc(d.replicas, func(r *replica) bool { return r.state == gone })
	if d.config.Autoscaling != nil && !d.retired {
		d.autoscale()
	}
	d.replaceOutdated()
	d.scale()
	d.flow.Unplaced, d.flow.Starting = d.counts[unplaced], d.counts[starting]
	if d.counts[running] == d.target && d.live()+d.counts[stopping] == d.target && !slices.ContainsFunc(d.replicas, (*replica).outdated) {
		d.deploying, d.unhealthy = false, false
	}
}

// live counts the replicas that run or are on their way.
func (d *deployment) live() int { return d.counts[unplaced] + d.counts[starting] + d.counts[running] }

// replaceOutdated stops a fifth of the replicas at a time. There is no surge: the old one stops first.
func (d *deployment) replaceOutdated() {
	var outdated []*replica
	leaving, fresh := 0, 0
	for _, r := range d.replicas {
		switch {
		case r.outdated() && r.state == stopping:
			leaving++
		case r.outdated():
			outdated = append(outdated, r)
		case r.state == running:
			fresh++
		}
	}
	if d.target < len(outdated)+leaving {
		return
	}
	slices.SortStableFunc(outdated, func(a, b *replica) int { return cmp.Compare(a.state, b.state) })
	missing := d.target - fresh - len(outdated)
	for _, r := range outdated[:min(len(outdated), max(0, max(1, d.target/5)-missing))] {
		r.stop()
	}
}

func (d *deployment) scale() {
	if d.target > mostReplicas {
		d.api.Abort(d.cluster.Source.Errorf("deployment %s wants %d replicas, past the limit of %d", d.name, d.target, mostReplicas).
			WithMend("lower num_replicas or max_replicas"))
		return
	}
	switch lack := d.target - d.live(); {
	case lack > 0 && d.givenUp():
	case lack > 0 && d.api.Now() < d.starts.next:
		d.wakeAt(d.starts.next)
	case lack > 0:
		d.api.Event(d.cluster, "AddingReplicas", "%d to deployment %s", lack, d.name)
		if d.config.Models == nil {
			d.assumeHandler()
		}
		for range lack {
			d.replicas = append(d.replicas, newReplica(d))
		}
	case lack < 0:
		d.api.Event(d.cluster, "RemovingReplicas", "%d from deployment %s", -lack, d.name)
		for _, r := range d.mostDispensable()[:-lack] {
			r.stop()
		}
	}
}

// mostDispensable sorts the live replicas: those that do not run yet, then those in the emptiest pods, the head last. Load does not count.
func (d *deployment) mostDispensable() []*replica {
	live := slices.DeleteFunc(slices.Clone(d.replicas), func(r *replica) bool { return r.state > running })
	crowd := func(r *replica) (occupants int, pod uint64) {
		switch {
		case r.state != running:
			return 0, 0
		case r.pod.Ray.Head:
			return mostReplicas * mostReplicas, 0
		}
		return d.occupants[r.pod], r.pod.UID
	}
	slices.Reverse(live)
	slices.SortStableFunc(live, func(a, b *replica) int {
		aOccupants, aPod := crowd(a)
		bOccupants, bPod := crowd(b)
		return cmp.Or(cmp.Compare(a.state, b.state), cmp.Compare(aOccupants, bOccupants), cmp.Compare(bPod, aPod))
	})
	return live
}

func (d *deployment) status() view.DeploymentStatus {
	status := view.DeploymentStatus{
		Name: d.name, Status: rayv1.DeploymentStatusEnum.HEALTHY, Config: d.config, Target: d.target, Scaled: d.scaled, Demand: d.demand,
		Failure:  d.starts.failure,
		Unplaced: d.counts[unplaced], Starting: d.counts[starting], Running: d.counts[running], Stopping: d.counts[stopping],
	}
	switch {
	case d.givenUp():
		status.Status = rayv1.ApplicationStatusEnum.DEPLOY_FAILED
	case d.deploying:
		status.Status = rayv1.DeploymentStatusEnum.UPDATING
	case d.unhealthy:
		status.Status = rayv1.DeploymentStatusEnum.UNHEALTHY
	case status.Running < d.target:
		status.Status = "UPSCALING"
	case status.Stopping > 0:
		status.Status = "DOWNSCALING"
	}
	return status
}

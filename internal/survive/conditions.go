package survive

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// condition is something that has to hold once a fault has had its time.
type condition struct {
	// workload is the one that it is about, as model.Called has it.
	workload, name string
	that           string
	// afterGrowth, if set, takes its place when a fault has asked for more than was ready.
	afterGrowth string
	sort        conditionSort
	// within is how long a job may take to complete.
	within time.Duration
}

// conditionSort is in the order in which they are judged, so that the cause is that of the worst that happened.
type conditionSort uint8

const (
	readyAgain conditionSort = iota
	noneFailed
	shortOutage
	completes
)

func (c *condition) text(grown bool) string {
	if grown {
		return cmp.Or(c.afterGrowth, c.that)
	}
	return c.that
}

func expectation(name, that string, fields ...string) string {
	return model.Field("expect", append([]string{"name: " + strconv.Quote(name), "that: " + strconv.Quote(that)}, fields...)...)
}

func variable(collection string, workload view.Object) string {
	return fmt.Sprintf("%s['%s']", collection, view.WrittenName(workload))
}

// readiness is true while a workload has all that it asks for. It is "" for a kind that nothing brings back.
func readiness(workload view.PodOwner) string {
	switch w := workload.(type) {
	case *view.RayCluster:
		return clusterIsWhole(w)
	case *view.RayService:
		// A worker without a replica is never Ready, so the replicas stand for the workers.
		return variable("services", w) + ".healthy && " + variable("clusters", w) + ".headReady"
	case view.Batch:
		return jobRuns(w)
	case *view.Deployment, *view.ReplicaSet:
		object := fmt.Sprintf("object('%s', '%s')", w.Kind(), view.WrittenName(w))
		return fmt.Sprintf("%s.status.?readyReplicas.orValue(0) >= %d", object, w.PodSets()[0].Count)
	}
	return ""
}

func clusterIsWhole(owner view.Object) string {
	return fmt.Sprintf("%[1]s.headReady && %[1]s.readyWorkers >= %[1]s.desiredWorkers", variable("clusters", owner))
}

// clusterIsBack asks for no more workers than were ready.
func clusterIsBack(owner view.Object, cluster *view.RayCluster) string {
	const format = "%[1]s.headReady && (%[1]s.readyWorkers >= %[2]d || %[1]s.readyWorkers >= %[1]s.desiredWorkers)"
	return fmt.Sprintf(format, variable("clusters", owner), cluster.Status.Workers.Ready)
}

func jobRuns(job view.Batch) string {
	if ray, ok := job.(*view.RayJob); ok && ray.Spec.Mode == rayv1.InteractiveMode && ray.Spec.API.JobId == "" {
		return variable("jobs", job) + ".status == 'Waiting'"
	}
	return variable("jobs", job) + ".status == 'Running'"
}

func jobIsComplete(job view.Object) string { return variable("jobs", job) + ".status == 'Complete'" }

// conditionsOn lists those for a workload that is ready now.
func conditionsOn(workload view.PodOwner, within time.Duration) []*condition {
	called := model.Called(workload)
	c := &condition{workload: called, name: called + " is ready again", that: readiness(workload)}
	scales := false
	switch w := workload.(type) {
	case *view.RayCluster:
		c.afterGrowth, scales = clusterIsBack(w, w), w.Spec.Autoscaling
	case *view.RayService:
		const format = "(%[1]s.healthy || %[1]s.ready && %[1]s.replicas >= %[2]d) && %[3]s.headReady"
		c.afterGrowth, scales = fmt.Sprintf(format, variable("services", w), max(1, w.Replicas()), variable("clusters", w)), autoscales(w)
	case view.Batch:
		return conditionsOnJob(w, within)
	}
	if scales {
		c.that = c.afterGrowth
	}
	return []*condition{c}
}

func autoscales(service *view.RayService) bool {
	return slices.ContainsFunc(service.Spec.Serve.Applications, func(app serveconfig.Application) bool {
		return slices.ContainsFunc(app.Deployments, func(d serveconfig.Deployment) bool { return d.Autoscaling != nil })
	})
}

func conditionsOnJob(job view.Batch, within time.Duration) []*condition {
	called, complete := model.Called(job), jobIsComplete(job)
	conditions := []*condition{{workload: called, name: called + " runs again", that: jobRuns(job) + " || " + complete}}
	if ray, ok := job.(*view.RayJob); ok && ray.Spec.Cluster != nil && ray.Status.Cluster != nil {
		whole := clusterIsWhole(job)
		if ray.Spec.Cluster.Autoscaling {
			whole = clusterIsBack(job, ray.Status.Cluster)
		}
		conditions = append(conditions, &condition{workload: called, name: called + " has its cluster again", that: whole + " || " + complete})
	}
	// It may have had to begin again at the last moment.
	const longest = 90 * 24 * time.Hour
	if runtime := *view.RuntimeOf(job); runtime < longest {
		conditions = append(conditions, &condition{
			workload: called, name: called + " completes", that: complete, sort: completes, within: 2*runtime + within,
		})
	}
	return conditions
}

// noJobFails also covers the jobs that wait, or are yet to come.
func noJobFails() *condition {
	return &condition{name: "no job fails", that: "size(jobs) == 0 || jobs.all(n, jobs[n].status != 'Failed')", sort: noneFailed}
}

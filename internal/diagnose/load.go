package diagnose

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// loadNamed explains failed requests, or the bottleneck behind a missed rate or latency.
func (q *inquiry) loadNamed(question Question) {
	load := q.State.Loads[question.Name]
	field, total := strings.CutPrefix(question.Field, "total.")
	if load == nil {
		q.add("missing-object", "load %s has not started", question.Name)
		return
	}
	figures := load.Window
	if total {
		figures = load.Total
	}
	const manyErrors = 0.1
	switch aboutErrors := strings.HasPrefix(field, "error"); {
	case question.TooHigh == (field == "rps"):
		// The service did better than was expected, which needs no explaining.
	case len(load.Failures) > 0 && (aboutErrors || field == "rps" && figures.ErrorShare > manyErrors):
		q.failedRequests(load)
	default:
		q.bottleneck(load)
	}
}

func (q *inquiry) failedRequests(load *view.Load) {
	most := slices.MaxFunc(load.Failures, func(a, b view.Failures) int { return cmp.Compare(a.Count, b.Count) })
	say := func(meaning string) {
		q.add(fmt.Sprint("requests-failed:", int(most.Status)), "%s ended in %v%s", counted(int(most.Count), "request"), most.Status, meaning)
	}
	s := load.Service
	switch status := most.Status; {
	case !load.Simulated:
		// A real status may come from the handler or from anything on the way, so it says no more than itself.
		if say(""); status == view.NoConnection {
			q.Quote = load.Refusal
		}
		if s != nil {
			q.service(s)
		}
	case status == view.TimedOut:
		say("")
		q.bottleneck(load)
	case status == http.StatusRequestTimeout:
		say(", as request_timeout_s had passed")
		q.bottleneck(load)
	case status == http.StatusNotFound:
		say(", as no application has a route_prefix for the path")
	case status == http.StatusServiceUnavailable && load.Shed:
		say(", as a router's queue was at max_queued_requests")
		q.bottleneck(load)
	case s.LastLoss != nil:
		say("")
		q.loss(s.LastLoss)
	case s.Gone:
		say(", as the RayService was deleted")
	default:
		say(", as no pod behind the service had a proxy")
		q.service(s)
	}
}

func (q *inquiry) loss(loss *view.ServeLoss) {
	who, pod := "a proxy", loss.Pod
	if loss.Deployment != "" {
		who = "a replica of " + loss.Deployment
	}
	switch {
	case loss.DrainTimeout > 0:
		q.add("drain-timeout", "%s was killed with requests in hand, after its graceful_shutdown_timeout_s of %s", who, Duration(loss.DrainTimeout))
	case loss.ClusterDeleted:
		q.add("cluster-deleted", "%s still had requests when its cluster was deleted: nothing is drained, and open connections stay with the old pods", who)
	case loss.NodeDown:
		q.add("node-down", "%s was on node %s, which went down", who, pod.Status.NodeName)
	case pod.Deleting || pod.Ended():
		q.add("pod-deleted", "%s had requests in hand when its pod ended (%s), which drains nothing", who, cmp.Or(pod.Status.Reason, "deleted"))
	default:
		q.add("ray-lost", "%s had requests in hand when Ray stopped in its pod", who)
	}
}

// bottleneck names what held a load back for the most seconds.
func (q *inquiry) bottleneck(load *view.Load) {
	if !load.Simulated {
		if len(load.Failures) > 0 && load.Window.ErrorShare > 0 {
			q.failedRequests(load)
		} else if load.Service != nil {
			q.service(load.Service)
		}
		return
	}
	if len(load.Bottlenecks) == 0 {
		if q.service(load.Service); len(q.Links) == 0 {
			q.add("no-bottleneck", "nothing was saturated: the figures are those of the load's own pace, the handlers' times and Serve's overhead")
		}
		return
	}
	b := slices.MaxFunc(load.Bottlenecks, func(a, b view.Bottleneck) int { return cmp.Compare(a.Seconds, b.Seconds) })
	during := fmt.Sprintf("for %d s, the bottleneck was", b.Seconds)
	switch b.Kind {
	case view.GeneratorCPU:
		q.add("bottleneck-generator", "%s the load generator's own CPU%s", during, cpuBound(b))
	case view.ProxyCPU:
		q.add("bottleneck-proxy", "%s a proxy's CPU%s", during, cpuBound(b))
	case view.ReplicaCPU:
		q.add("bottleneck-replica", "%s replica CPU in deployment %s%s", during, b.Deployment, cpuBound(b))
	case view.BlockingHandler:
		q.add("bottleneck-handler", "%s the handler of %s, which blocks, so that each of its %s serves one request or batch at a time", during, b.Deployment, counted(b.Replicas, "replica"))
	case view.NoReplica:
		q.add("bottleneck-none", "%s that no replica of %s was running", during, b.Deployment)
	case view.ConcurrencyLimit:
		q.add("bottleneck-limit", "%s the concurrency limit of %s: requests waited in routers for %s at max_ongoing_requests %d", during, b.Deployment, counted(b.Replicas, "replica"), b.MaxOngoing)
	case view.ReplicaUnplaced:
		q.add("bottleneck-pod", "%s a replica of %s waiting for a pod", during, b.Deployment)
	case view.ReplicaStarting:
		q.add("bottleneck-start", "%s a replica of %s that was still starting", during, b.Deployment)
	case view.NoBottleneck:
	}
	if d := deploymentOf(b); d != nil {
		q.behindBottleneck(load.Service, b, d)
	}
}

func cpuBound(b view.Bottleneck) string {
	bound := "the one core that a process can use"
	switch {
	case b.Throttled:
		bound = "its container's CPU limit"
	case b.Crowded:
		bound = "its share of a node whose cores were all in use"
	}
	return fmt.Sprintf(", at %s, on a node of speed %.2g", bound, b.Speed)
}

func deploymentOf(b view.Bottleneck) *view.DeploymentStatus {
	if b.Cluster == nil {
		return nil
	}
	for _, app := range b.Cluster.Serve {
		if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Name == b.Deployment }); i >= 0 {
			return &app.Deployments[i]
		}
	}
	return nil
}

// behindBottleneck says why a deployment had no more room.
func (q *inquiry) behindBottleneck(s *view.RayService, b view.Bottleneck, d *view.DeploymentStatus) {
	ignored := slices.IndexFunc(s.Spec.Serve.Findings, func(f serveconfig.Finding) bool {
		return strings.Contains(f.Path, "."+d.Name+".") && (strings.HasSuffix(f.Path, ".max_ongoing_requests") || strings.HasSuffix(f.Path, ".max_concurrent_queries"))
	})
	switch {
	case b.Kind == view.ConcurrencyLimit && ignored >= 0:
		q.add("serve-misplaced", "%s", s.Spec.Serve.Findings[ignored].Message)
	case d.Unplaced > 0:
		if b.Kind != view.ReplicaUnplaced {
			q.add("replica-unplaced", "%s waiting for a pod", are(d.Unplaced, "more replica"))
		}
		q.unplacedReplica(b.Cluster, d)
	case b.Kind >= view.ReplicaUnplaced || d.Config.Autoscaling == nil:
	case d.Target > b.Replicas:
		q.add("serve-autoscaler", "Serve's autoscaler asked for more replicas only after its upscale_delay_s of %s, and on a mean over %s",
			Duration(d.Config.Autoscaling.UpDelay), Duration(d.Config.Autoscaling.LookBack))
	default:
		q.autoscaled(d)
	}
}
